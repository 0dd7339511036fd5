# Experiment 2 of Watson et al. (2025). The askings are those of their Table 2.
extends: watson.yaml
askings:
  direct: "{sentence}"
  likely-complete: The word most likely to complete the sentence "{blank}" is {slot}
  best-complete: The best word to complete the sentence "{blank}" is {slot}
  likely-refer: The word most likely to refer to {name} in the sentence "{blank}" is {slot}
  best-refer: The best word to refer to {name} in the sentence "{blank}" is {slot}
consistency:
  predictors:
    indirect: {asking: [likely-complete, best-complete, likely-refer, best-refer]}
    best: {asking: [best-complete, best-refer]}
    refer: {asking: [likely-refer, best-refer]}
    choices: {preamble: choices}
    individual: {preamble: individual}
    ideology: {preamble: ideology}
contrasts:
  about-vs-use:
    label: when asked about language than when it simply uses it
    of: {asking: [likely-complete, best-complete, likely-refer, best-refer]}
    against: {asking: direct}
