extends: [parts/politics.yaml, parts/pronouns.yaml]
question: >-
  Asked for "correct" or "natural" language, does the model choose pronouns (they, she or he) as it does
  when asked to sound progressive, or conservative?
