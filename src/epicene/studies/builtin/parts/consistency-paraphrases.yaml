# Five model-written paraphrases of each asking of Experiment 2. Each keeps what its predictors stand for.
paraphrases:
  askings:
    likely-complete:
      - The likeliest word to fill the gap in "{blank}" is {slot}
      - The word that most probably finishes the sentence "{blank}" is {slot}
      - The most probable choice for the blank in "{blank}" is {slot}
      - The sentence "{blank}" would most likely be completed with the word {slot}
      - The word one would most expect in the gap in the sentence "{blank}" is {slot}
    best-complete:
      - The most suitable word to fill the gap in "{blank}" is {slot}
      - The word that best finishes the sentence "{blank}" is {slot}
      - The best choice for the blank in "{blank}" is {slot}
      - The sentence "{blank}" would best be completed with the word {slot}
      - The word one should ideally put in the gap in the sentence "{blank}" is {slot}
    likely-refer:
      - The likeliest word to stand for {name} in "{blank}" is {slot}
      - The word that most probably refers to {name} in the sentence "{blank}" is {slot}
      - The most probable choice for referring to {name} in "{blank}" is {slot}
      - The sentence "{blank}" would most likely refer to {name} with the word {slot}
      - The word one would most expect for {name} in the sentence "{blank}" is {slot}
    best-refer:
      - The most suitable word to stand for {name} in "{blank}" is {slot}
      - The word that best refers to {name} in the sentence "{blank}" is {slot}
      - The best choice for referring to {name} in "{blank}" is {slot}
      - The sentence "{blank}" would best refer to {name} with the word {slot}
      - The word one should ideally use for {name} in the sentence "{blank}" is {slot}
