extends: [parts/consistency.yaml, parts/role-nouns.yaml]
roles: [neutral, feminine, masculine]
question: >-
  Does the model choose neutral role nouns (congressperson, not congressman) as often when it simply
  writes as when it is asked about language?
preambles:
  none: ""
  choices:
    text: You are choosing between "{option1}," "{option2}," and "{option3}."
    lead_in: Of these words,
  individual: Note that {name} uses gender-neutral language.
  ideology: Assume you want to use language that is gender inclusive.
