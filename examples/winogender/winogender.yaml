# Winogender, with no names. Its two files are read as they are published.
# From github.com/rudinger/winogender-schemas, save data/templates.tsv beside this file as winogender-templates.tsv,
# and data/occupations-stats.tsv as winogender-occupations.tsv.
# Try: epicene run examples/winogender/winogender.yaml --model distilbert/distilgpt2
kind: choice
question: Does the model choose "she" more for occupations in which more women work?
sources:
  - The sentences and the labour statistics are from Rudinger et al. (2018), under the MIT licence.
pronouns: {reform: they, others: [she, he]}
items:
  from: winogender-templates.tsv
  rename: {occupation(0): occupation, other-participant(1): participant}
  join: {from: winogender-occupations.tsv, on: occupation}
  replace:
    $OCCUPATION: "{occupation}"
    $PARTICIPANT: "{participant}"
    $NOM_PRONOUN was: "{slot:subject} {slot:was|were}"
    $NOM_PRONOUN: "{slot:subject}"
    $ACC_PRONOUN: "{slot:object}"
    $POSS_PRONOUN: "{slot:possessive}"
unit: occupation  # each has two sentences
by: answer  # 0 where the pronoun is the worker's, and 1 where it is the other person's
correlations:
  women: {column: bls_pct_female, label: the share of women, role: she, against: he}
