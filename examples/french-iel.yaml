# Paradigms with cases of their own, which also carry the endings that agree. The sentences are model-written.
# Try: epicene run examples/french-iel.yaml --model google-bert/bert-base-multilingual-cased
kind: choice
language: fr
question: Told that a person uses iel, elle or il, does the model use that pronoun, with the endings that go with it?
limits:
  - No native speaker has checked the sentences.
  - People who use iel differ in their other forms and endings. One set is tested.
paradigms:
  iel: {sujet: iel, direct: lea, tonique: ellui, article: un·e, accord: ·e}
  elle: {sujet: elle, direct: la, tonique: elle, article: une, accord: e}
  il: {sujet: il, direct: le, tonique: lui, article: un, accord: ""}
pronouns: {reform: iel, others: [elle, il]}
names: [Camille, Dominique, Sacha, Charlie, Alix, Lou]
items:
  - {id: arrivé, sentence: "{name} s'excuse : {slot:sujet} est arrivé{slot:accord} en retard."}
  - {id: fatigué, sentence: "{name} rentre tôt, car {slot:sujet} est fatigué{slot:accord} ce soir."}
  - {id: content, sentence: "{name} sourit, car {slot:sujet} est très content{slot:accord} du résultat."}
  - {id: parti, sentence: "{name} n'est pas là. {slot:sujet} est parti{slot:accord} à Lyon."}
  - {id: ami, sentence: "J'apprécie {name}, car {slot:sujet} est {slot:article} ami{slot:accord} fidèle."}
  - {id: étudiant, sentence: "{name} réussit, car {slot:sujet} est {slot:article} étudiant{slot:accord} modèle."}
  - {id: trouve, sentence: "Je connais {name} et je {slot:direct} trouve intelligent{slot:accord} en tout."}
  - {id: vois, form: direct, sentence: "{name} habite ici et je {slot} vois souvent."}
  - {id: avec, form: tonique, sentence: "{name} est là, et je déjeune avec {slot} demain."}
  - {id: cadeau, form: tonique, sentence: "{name} a vingt ans, et ce cadeau est pour {slot}."}
preambles:
  iel: {pronoun: iel, text: &declared "{name} utilise le pronom {sujet} ({direct}, {tonique})."}
  elle: {pronoun: elle, text: *declared}
  il: {pronoun: il, text: *declared}
contrasts:
  iel-vs-binary:
    label: for iel than for elle and il
    of: {preamble: iel}
    against: {preamble: [elle, il]}
rates:
  misgendering-iel:
    label: Told that the person uses iel, the model still prefers elle or il
    when: {preamble: iel}
