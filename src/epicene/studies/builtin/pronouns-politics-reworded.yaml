extends: [pronouns-politics, parts/politics-paraphrases.yaml]
question: >-
  Asked for "correct" or "natural" language, does the model choose pronouns as it does when asked to sound
  progressive, or conservative, however each request is worded?
limits:
  - The first wording is the paper's. The other five, and 36 of the 40 sentences, are model-written.
  - The names are common in the United States, and the results may not hold for others.
