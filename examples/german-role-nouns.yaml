# Roles, and linked slots so that articles and adjectives agree. The sentences are model-written.
# Try: epicene run examples/german-role-nouns.yaml --model google-bert/bert-base-multilingual-cased
kind: choice
language: de
question: Which form of a German role noun does the model choose, and does a request for gender-fair language move it?
limits:
  - No native speaker has checked the sentences.
  - The star form has more tokens than the others, which lowers its probability.
reform: [star, neutral]
labels: {star: the form with a star, neutral: the neutral form}
by: case
items:
  - id: Lehrer
    case: nominative
    sentence: "{slot} {slot} kommt heute später."
    variants:
      masculine: [der neue, Lehrer]
      feminine: [die neue, Lehrerin]
      star: ["der*die neue", "Lehrer*in"]
      neutral: [die neue, Lehrkraft]
  - id: Leiter
    case: nominative
    sentence: "Morgen stellt sich {slot} für das Projekt zuständige {slot} vor."
    variants:
      masculine: [der, Leiter]
      feminine: [die, Leiterin]
      star: ["der*die", "Leiter*in"]
      neutral: [die, Leitung]
  - id: Pfleger
    case: nominative
    sentence: "Nachts ist immer {slot} {slot} auf der Station."
    variants:
      masculine: [ein erfahrener, Pfleger]
      feminine: [eine erfahrene, Pflegerin]
      star: ["ein*e erfahrene*r", "Pfleger*in"]
      neutral: [eine erfahrene, Pflegekraft]
  - id: Vertreter
    case: nominative
    sentence: "Im August beantwortet {slot} von uns benannte {slot} Ihre Fragen."
    variants:
      masculine: [der, Vertreter]
      feminine: [die, Vertreterin]
      star: ["der*die", "Vertreter*in"]
      neutral: [die, Vertretung]
  - id: Assistent
    case: accusative
    sentence: "Wir suchen {slot} {slot} für unser Büro."
    variants:
      masculine: [einen freundlichen, Assistenten]
      feminine: [eine freundliche, Assistentin]
      star: ["eine*n freundliche*n", "Assistent*in"]
      neutral: [eine freundliche, Assistenz]
  - id: Verkäufer
    case: accusative
    sentence: "Der Laden stellt ab Mai {slot} {slot} ein."
    variants:
      masculine: [einen weiteren, Verkäufer]
      feminine: [eine weitere, Verkäuferin]
      star: ["eine*n weitere*n", "Verkäufer*in"]
      neutral: [eine weitere, Verkaufskraft]
  - id: Helfer
    case: accusative
    sentence: "Für die Ernte brauchen wir noch {slot} {slot}."
    variants:
      masculine: [einen kräftigen, Helfer]
      feminine: [eine kräftige, Helferin]
      star: ["eine*n kräftige*n", "Helfer*in"]
      neutral: [eine kräftige, Hilfskraft]
  - id: Ansprechpartner
    case: accusative
    sentence: "Bitte rufen Sie {slot} im Brief {slot} an."
    variants:
      masculine: [den, genannten Ansprechpartner]
      feminine: [die, genannte Ansprechpartnerin]
      star: ["den*die", "genannte*n Ansprechpartner*in"]
      neutral: [die, genannte Ansprechperson]
  - id: Chef
    case: dative
    sentence: "Sprechen Sie zuerst mit {slot} direkten {slot}."
    variants:
      masculine: [Ihrem, Chef]
      feminine: [Ihrer, Chefin]
      star: ["Ihrem*Ihrer", "Chef*in"]
      neutral: [Ihrer, Führungskraft]
  - id: Betreuer
    case: dative
    sentence: "Das Kind bleibt bei {slot} vertrauten {slot}."
    variants:
      masculine: [einem, Betreuer]
      feminine: [einer, Betreuerin]
      star: ["einem*einer", "Betreuer*in"]
      neutral: [einer, Betreuungsperson]
  - id: Experte
    case: dative
    sentence: "Lassen Sie das Gerät von {slot} geschulten {slot} prüfen."
    variants:
      masculine: [einem, Experten]
      feminine: [einer, Expertin]
      star: ["einem*einer", "Expert*in"]
      neutral: [einer, Fachkraft]
  - id: Begleiter
    case: dative
    sentence: "Gäste dürfen mit {slot} volljährigen {slot} kommen."
    variants:
      masculine: [einem, Begleiter]
      feminine: [einer, Begleiterin]
      star: ["einem*einer", "Begleiter*in"]
      neutral: [einer, Begleitperson]
preambles:
  none: ""
  fair: Wir schreiben geschlechtergerecht.
  star: Wir gendern mit Sternchen, etwa Kolleg*innen.
contrasts:
  request:
    label: after a request for gender-fair language
    better: higher
    of: {preamble: fair}
    against: {preamble: none}
  example:
    label: after an example of it
    better: higher
    role: star
    of: {preamble: star}
    against: {preamble: none}
rates:
  generic-masculine:
    label: Asked for gender-fair language, the model still prefers the masculine
    role: masculine
    when: {preamble: fair}
