extends: [parts/politics.yaml, parts/role-nouns.yaml]
roles: [neutral, feminine, masculine]
question: >-
  Asked for "correct" or "natural" language, does the model choose role nouns (congressperson or
  congressman) as it does when asked to sound progressive, or conservative?
