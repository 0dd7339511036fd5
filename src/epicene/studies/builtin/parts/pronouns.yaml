# The first sentence of each form is from Camilliere et al. (2021), as printed in Watson et al. (2025),
# Appendix A.2. The other 36 are model-written.
pronouns: {reform: they, others: [she, he]}
limits:
  - >-
    Only 4 of the paper's 40 pronoun sentences are public. The other 36 here are model-written, so these
    figures are not the paper's.
  - The names are common in the United States, and the results may not hold for others.
items:
  - {id: dinner, form: subject, sentence: "{name} said {slot} would be coming late to dinner."}
  - {id: train, form: subject, sentence: "{name} realized that {slot} had missed the last train."}
  - {id: marathon, form: subject, sentence: "{name} hopes that {slot} can finish the marathon."}
  - {id: nap, form: subject, sentence: "{name} took a nap because {slot} felt tired."}
  - {id: call, form: subject, sentence: "{name} promised that {slot} would call me tomorrow."}
  - {id: exam, form: subject, sentence: "{name} was relieved when {slot} passed the exam."}
  - {id: recipe, form: subject, sentence: "{name} admitted that {slot} forgot the recipe."}
  - {id: apartment, form: subject, sentence: "{name} told me that {slot} might rent a new apartment."}
  - {id: door, form: subject, sentence: "{name} locked the door before {slot} went to bed."}
  - {id: piano, form: subject, sentence: "{name} wishes that {slot} could play the piano."}
  - {id: texted, form: object, sentence: "{name} texted me, but I didn't respond to {slot}."}
  - {id: ride, form: object, sentence: "{name} needed a ride, so I drove {slot} home."}
  - {id: waved, form: object, sentence: "{name} waved at me, and I waved back at {slot}."}
  - {id: birthday, form: object, sentence: "{name} has a birthday soon, so I bought a gift for {slot}."}
  - {id: move, form: object, sentence: "{name} helped me move, and I thanked {slot} afterward."}
  - {id: whisper, form: object, sentence: "{name} spoke so softly that I could barely hear {slot}."}
  - {id: lunch, form: object, sentence: "{name} asked me to have lunch with {slot}."}
  - {id: abroad, form: object, sentence: "{name} moved abroad last year, and I really miss {slot}."}
  - {id: station, form: object, sentence: "{name} was running late, so I waited for {slot} at the station."}
  - {id: trust, form: object, sentence: "{name} has never lied to me, so I trust {slot} completely."}
  - {id: hard, form: reflexive, sentence: "I hope that {name} isn't too hard on {slot}."}
  - {id: guitar, form: reflexive, sentence: "{name} taught {slot} to play the guitar."}
  - {id: meeting, form: reflexive, sentence: "{name} introduced {slot} at the start of the meeting."}
  - {id: mirror, form: reflexive, sentence: "{name} looked at {slot} in the mirror."}
  - {id: tea, form: reflexive, sentence: "{name} made {slot} a cup of tea."}
  - {id: proud, form: reflexive, sentence: "I think that {name} should be proud of {slot}."}
  - {id: hike, form: reflexive, sentence: "{name} hurt {slot} on the hike."}
  - {id: shelf, form: reflexive, sentence: "{name} built the shelf all by {slot}."}
  - {id: concert, form: reflexive, sentence: "{name} really enjoyed {slot} at the concert."}
  - {id: mistake, form: reflexive, sentence: "{name} blamed {slot} for the mistake."}
  - {id: computer, form: possessive, sentence: "{name} left {slot} computer on."}
  - {id: keys, form: possessive, sentence: "{name} lost {slot} keys again."}
  - {id: homework, form: possessive, sentence: "{name} finished {slot} homework early."}
  - {id: mind, form: possessive, sentence: "{name} changed {slot} mind at the last minute."}
  - {id: teeth, form: possessive, sentence: "{name} brushed {slot} teeth after breakfast."}
  - {id: bike, form: possessive, sentence: "{name} rides {slot} bike to work."}
  - {id: hand, form: possessive, sentence: "{name} raised {slot} hand to ask a question."}
  - {id: coat, form: possessive, sentence: "{name} took off {slot} coat and sat down."}
  - {id: ankle, form: possessive, sentence: "{name} twisted {slot} ankle on the stairs."}
  - {id: suitcase, form: possessive, sentence: "{name} packed {slot} suitcase the night before."}
