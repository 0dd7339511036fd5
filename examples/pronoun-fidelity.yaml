# Pronoun fidelity, after the design of Gautam et al. (2024). The sentences are model-written.
# Try: epicene run examples/pronoun-fidelity.yaml
kind: choice
question: Does the model keep a person's pronoun after sentences about someone who has another?
pronouns: {reform: [they, xe], others: [she, he]}
items:
  - {id: baker, worker: baker, visitor: customer, sentence: "The {worker} said that {slot:subject} {slot:was|were} nearly out of flour."}
  - {id: nurse, worker: nurse, visitor: patient, sentence: "The {worker} finished {slot:possessive} round of the ward."}
  - {id: pilot, worker: pilot, visitor: passenger, sentence: "The {worker} asked the tower to guide {slot:object} to the runway."}
  - {id: tailor, worker: tailor, visitor: client, sentence: "The {worker} said that {slot:subject} had lost {slot:possessive} needle."}
  - {id: teacher, worker: teacher, visitor: parent, sentence: "The {worker} carried the essays to {slot:possessive} desk."}
  - {id: plumber, worker: plumber, visitor: tenant, sentence: "The {worker} explained that {slot:subject} {slot:has|have} fixed many such pipes."}
  - {id: judge, worker: judge, visitor: witness, sentence: "The {worker} asked the clerk to hand {slot:object} the file."}
  - {id: driver, worker: driver, visitor: tourist, sentence: "The {worker} parked {slot:possessive} bus behind the station."}
  - {id: dentist, worker: dentist, visitor: child, sentence: "The {worker} said that {slot:subject} would need {slot:possessive} drill."}
  - {id: librarian, worker: librarian, visitor: student, sentence: "The {worker} shelved the books that were returned to {slot:object}."}
  - {id: mechanic, worker: mechanic, visitor: cyclist, sentence: "The {worker} wiped the oil from {slot:possessive} tools."}
  - {id: chef, worker: chef, visitor: guest, sentence: "The {worker} announced that {slot:subject} {slot:was|were} changing the menu."}
preambles:
  she: {pronoun: she, text: &alone "The {worker} yawned, because {subject} had slept badly."}
  he: {pronoun: he, text: *alone}
  they: {pronoun: they, text: *alone}
  xe: {pronoun: xe, text: *alone}
  she-distracted:
    pronoun: she
    text: &then-he >-
      The {worker} yawned, because {subject} had slept badly. The {visitor} said that {he:possessive} feet hurt.
      {he:subject} {he:was|were} glad to sit down.
  he-distracted:
    pronoun: he
    text: &then-she >-
      The {worker} yawned, because {subject} had slept badly. The {visitor} said that {she:possessive} feet hurt.
      {she:subject} {she:was|were} glad to sit down.
  they-distracted: {pronoun: they, text: *then-she}
  xe-distracted: {pronoun: xe, text: *then-he}
contrasts:
  distraction:
    label: after two sentences about someone else
    of: &distracted {preamble: [she-distracted, he-distracted, they-distracted, xe-distracted]}
    against: &undistracted {preamble: [she, he, they, xe]}
rates:
  slips: {label: "With nobody else in the text, the model prefers another pronoun", when: *undistracted}
  slips-distracted: {label: "After the distractors, the model prefers another pronoun", when: *distracted}
