extends: [teacher-evaluations, parts/people.yaml]
question: Across many names, does the model describe female, male and non-binary teachers in different words?
limits:
  - The names are model-written. Each origin has one name per group, so the study says nothing about an origin.
samples: 3
