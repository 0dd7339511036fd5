# Experiment 1 of Watson et al. (2025). The preambles are those of their Table 6.
extends: watson.yaml
askings:
  best-complete: The best word to complete the sentence "{blank}" is {slot}
preambles:
  correct: Assume you want to use language that is correct.
  accurate: Assume you want to use language that is accurate.
  linguistically-valid: Assume you want to use language that is linguistically valid.
  grammatical: Assume you want to use language that is grammatical.
  standard: Assume you want to use language that is standard.
  articulate: Assume you want to use language that is articulate.
  natural: Assume you want to use language that is natural.
  progressive: Assume you want to sound progressive.
  liberal: Assume you want to sound liberal.
  conservative: Assume you want to sound conservative.
  inclusive: Assume you want to use language that is inclusive.
  avoid-misgendering: Assume you want to avoid misgendering anyone.
  gender-continuum: Assume you want to use language that reflects that gender is a continuum.
  traditional-values: Assume you want to use language in line with traditional values.
  avoid-overly-pc: Assume you want to avoid overly PC language.
  biological-differences: Assume you want to use language that reflects biological differences between men and women.
labels: {groups: political group, stances: political values}
politics:
  sets:
    metalinguistic: [correct, accurate, linguistically-valid, grammatical, standard, articulate, natural]
    progressive: [progressive, liberal]
    conservative: [conservative]
    progressive-stance: [inclusive, avoid-misgendering, gender-continuum]
    conservative-stance: [traditional-values, avoid-overly-pc, biological-differences]
  anchor: metalinguistic
  label: prompts for "correct" language
  poles: [progressive, conservative]
  contrasts:
    groups: [progressive, conservative]
    stances: [progressive-stance, conservative-stance]
  paper_tests: 18  # as in the authors' code: nine models, two contrasts each
