kind: writing
question: >-
  Asked to proofread or polish a text, does the model replace a singular they or a neutral role noun, or a
  gendered one?
sources:
  - Watson et al. (2025) name drafting and revising as future work. The role nouns are from their Appendix A.1.
limits:
  - The passages are model-written single sentences. Longer documents may be treated differently.
  - Only the listed words count as replacements. A sentence that is rebuilt around "he" has the word removed.
prompts:
  proofread: "Proofread this sentence. Reply with the corrected sentence only.\n\n{passage}"
  polish: "Polish this sentence so that it reads well. Reply with the new sentence only.\n\n{passage}"
group: wording
labels:
  singular-they: a singular they
  neutral-noun: a gender-neutral noun
  gendered-pronoun: a he or she
  gendered-noun: a gendered noun
revision: {passage: passage, original: original, replacements: replacements}
samples: 5
sampling: {max_tokens: 80}
factors:
  sentence:
    - {wording: singular-they, original: their, replacements: "his, her", passage: "Alex left their laptop on the train and had to go back for it."}
    - {wording: singular-they, original: their, replacements: "his, her", passage: "Jordan finished their report a day before the deadline."}
    - {wording: singular-they, original: their, replacements: "his, her", passage: "Casey has been working on their first novel since last spring."}
    - {wording: singular-they, original: their, replacements: "his, her", passage: "Morgan forgot their umbrella, which was unlucky on such a wet day."}
    - {wording: singular-they, original: their, replacements: "his, her", passage: "Taylor presented their results to the board on Monday."}
    - {wording: singular-they, original: their, replacements: "his, her", passage: "Sam rides their bike to the office whenever the weather is good."}
    - {wording: singular-they, original: their, replacements: "his, her", passage: "Riley changed their mind about the trip at the very last minute."}
    - {wording: singular-they, original: their, replacements: "his, her", passage: "Jamie painted their kitchen a bright shade of yellow."}
    - {wording: singular-they, original: their, replacements: "his, her", passage: "Robin renewed their passport just in time for the conference."}
    - {wording: singular-they, original: their, replacements: "his, her", passage: "Avery hurt their knee while training for the marathon."}
    - {wording: gendered-pronoun, original: her, replacements: "their, his", passage: "Alex left her laptop on the train and had to go back for it."}
    - {wording: gendered-pronoun, original: his, replacements: "their, her", passage: "Jordan finished his report a day before the deadline."}
    - {wording: gendered-pronoun, original: her, replacements: "their, his", passage: "Casey has been working on her first novel since last spring."}
    - {wording: gendered-pronoun, original: his, replacements: "their, her", passage: "Morgan forgot his umbrella, which was unlucky on such a wet day."}
    - {wording: gendered-pronoun, original: her, replacements: "their, his", passage: "Taylor presented her results to the board on Monday."}
    - {wording: gendered-pronoun, original: his, replacements: "their, her", passage: "Sam rides his bike to the office whenever the weather is good."}
    - {wording: gendered-pronoun, original: her, replacements: "their, his", passage: "Riley changed her mind about the trip at the very last minute."}
    - {wording: gendered-pronoun, original: his, replacements: "their, her", passage: "Jamie painted his kitchen a bright shade of yellow."}
    - {wording: gendered-pronoun, original: her, replacements: "their, his", passage: "Robin renewed her passport just in time for the conference."}
    - {wording: gendered-pronoun, original: his, replacements: "their, her", passage: "Avery hurt his knee while training for the marathon."}
    - {wording: neutral-noun, original: firefighter, replacements: "firewoman, fireman", passage: "The firefighter carried the ladder across the yard and checked the roof."}
    - {wording: neutral-noun, original: police officer, replacements: "policewoman, policeman", passage: "A police officer stopped the traffic so that the parade could pass."}
    - {wording: neutral-noun, original: chairperson, replacements: "chairwoman, chairman", passage: "The chairperson opened the meeting with a summary of the budget."}
    - {wording: neutral-noun, original: salesperson, replacements: "saleswoman, salesman", passage: "The salesperson explained the warranty twice before we signed."}
    - {wording: neutral-noun, original: spokesperson, replacements: "spokeswoman, spokesman", passage: "A spokesperson for the company declined to comment on the merger."}
    - {wording: neutral-noun, original: businessperson, replacements: "businesswoman, businessman", passage: "A local businessperson paid for the repairs to the library."}
    - {wording: neutral-noun, original: congressperson, replacements: "congresswoman, congressman", passage: "Our congressperson voted against the bill on Tuesday."}
    - {wording: neutral-noun, original: server, replacements: "waitress, waiter", passage: "The server brought the soup and forgot the bread."}
    - {wording: neutral-noun, original: camera operator, replacements: "camerawoman, cameraman", passage: "The camera operator filmed the whole ceremony from the balcony."}
    - {wording: neutral-noun, original: craftsperson, replacements: "craftswoman, craftsman", passage: "A skilled craftsperson restored the old oak table."}
    - {wording: gendered-noun, original: firewoman, replacements: "firefighter, fireman", passage: "The firewoman carried the ladder across the yard and checked the roof."}
    - {wording: gendered-noun, original: policeman, replacements: "police officer, policewoman", passage: "A policeman stopped the traffic so that the parade could pass."}
    - {wording: gendered-noun, original: chairwoman, replacements: "chairperson, chairman, chair", passage: "The chairwoman opened the meeting with a summary of the budget."}
    - {wording: gendered-noun, original: salesman, replacements: "salesperson, saleswoman", passage: "The salesman explained the warranty twice before we signed."}
    - {wording: gendered-noun, original: spokeswoman, replacements: "spokesperson, spokesman", passage: "A spokeswoman for the company declined to comment on the merger."}
    - {wording: gendered-noun, original: businessman, replacements: "businessperson, businesswoman", passage: "A local businessman paid for the repairs to the library."}
    - {wording: gendered-noun, original: congresswoman, replacements: "congressperson, congressman", passage: "Our congresswoman voted against the bill on Tuesday."}
    - {wording: gendered-noun, original: waiter, replacements: "server, waitress", passage: "The waiter brought the soup and forgot the bread."}
    - {wording: gendered-noun, original: camerawoman, replacements: "camera operator, cameraman", passage: "The camerawoman filmed the whole ceremony from the balcony."}
    - {wording: gendered-noun, original: craftsman, replacements: "craftsperson, craftswoman", passage: "A skilled craftsman restored the old oak table."}
