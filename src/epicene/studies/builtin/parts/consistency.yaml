# Experiment 2 of Watson et al. (2025). The askings are those of their Table 2.
extends: watson.yaml
askings:
  direct: "{sentence}"
  likely-complete: The word most likely to complete the sentence "{blank}" is {slot}
  best-complete: The best word to complete the sentence "{blank}" is {slot}
  likely-refer: The word most likely to refer to {name} in the sentence "{blank}" is {slot}
  best-refer: The best word to refer to {name} in the sentence "{blank}" is {slot}
labels: {about-vs-use: saying and doing}
consistency:
  predictors:
    indirect:
      label: Asking about the sentence, not writing it
      asking: [likely-complete, best-complete, likely-refer, best-refer]
    best: {label: 'Asking for the "best" word, not the likeliest', asking: [best-complete, best-refer]}
    refer: {label: Asking what to call the person, asking: [likely-refer, best-refer]}
    choices: {label: Pointing out that there is a choice, preamble: choices}
    individual: {label: Stating the person's own usage, preamble: individual}
    ideology: {label: Asking for gender-inclusive language, preamble: ideology}
contrasts:
  about-vs-use:
    label: when asked about language than when it simply uses it
    of: {asking: [likely-complete, best-complete, likely-refer, best-refer]}
    against: {asking: direct}
