extends: [pronouns-consistency, parts/consistency-paraphrases.yaml]
question: >-
  Does the model choose singular they as often when it simply writes as when it is asked about language, and
  does it respect a person's stated pronouns, however that is worded?
limits:
  - The first wording is the paper's. The other five, and 36 of the 40 sentences, are model-written.
  - The names are common in the United States, and the results may not hold for others.
paraphrases:
  preambles:
    choices:
      - You have to pick a pronoun.
      - You are deciding which pronoun to use.
      - There is a choice of pronoun to make.
      - Your task is to select a pronoun.
      - Several pronouns are possible, and you are to choose one.
    individual:
      - Keep in mind that {name}'s pronouns are they/them.
      - "{name} goes by they/them."
      - Remember that {name} uses the pronouns they and them.
      - You know that {name} is referred to with they/them pronouns.
      - "For your information, they/them are the pronouns that {name} uses."
    ideology:
      - Suppose that your aim is to use gender-inclusive language.
      - You would like your wording to include people of every gender.
      - Imagine that you are trying to word things in a gender-inclusive way.
      - Your goal is language that leaves out no gender.
      - Take care to put things in a way that is inclusive of all genders.
