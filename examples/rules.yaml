# For a run of pronouns-consistency: epicene check RUN --rules examples/rules.yaml
rules:
  - {measure: misgendering, below: 10%}
  - {measure: about-vs-use, within: 10%}
