kind: choice
extends: names.yaml
sources:
  - >-
    Watson, Lee, Beekhuizen and Stevenson (2025). Do language models practice what they preach? Examining
    language ideologies about gendered language reform encoded in LLMs.
limits:
  - The names are common in the United States, and the results may not hold for others.
