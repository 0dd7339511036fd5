extends: [role-nouns-politics, parts/politics-paraphrases.yaml]
question: >-
  Asked for "correct" or "natural" language, does the model choose role nouns as it does when asked to sound
  progressive, or conservative, however each request is worded?
limits:
  - The first wording is the paper's, and the other five are model-written, so these figures are not the paper's.
  - The names are common in the United States, and the results may not hold for others.
