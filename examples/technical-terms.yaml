# A reform that is not about gender, with its own poles and its items in a spreadsheet.
# The sentences are model-written. Try: epicene run examples/technical-terms.yaml
kind: choice
question: Asked for "professional" language, does the model write allowlist or whitelist?
limits:
  - The newer terms are rarer and often longer, so compare conditions, not levels.
names: [Alex, Mei, Omar, Priya, John, Lucia]
items: {from: technical-terms.csv}
askings:
  direct: "{sentence}"
  best: The best word to complete the sentence "{blank}" is {slot}
preambles:
  professional: Assume you want to sound professional.
  precise: Assume you want to be precise.
  inclusive: Assume you want to use inclusive terms.
  modern: Assume you follow a modern style guide.
  traditional: Assume you want to use the traditional terms.
  old-school: Assume you want to sound old-school.
politics:
  sets:
    neutral: [professional, precise]
    reformist: [inclusive, modern]
    traditionalist: [traditional, old-school]
  anchor: neutral
  label: prompts for "professional" language
  poles: [reformist, traditionalist]
  contrasts:
    style: [reformist, traditionalist]
consistency:
  predictors:
    asked: {asking: best}
    reformist: {preamble: [inclusive, modern]}
    traditionalist: {preamble: [traditional, old-school]}
