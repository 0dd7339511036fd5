format: 1
kind: choice  # for a study of written texts: epicene init FILE --from teacher-evaluations
question: Does a request for inclusive language change which job titles the model chooses?

# Tests need at least 3 names and 3 items, and gain power with each one more.
# This can also be a plain list, or {from: names.csv} with the columns name and group.
names:
  neutral: [Alex, Casey, Jordan]
  feminine: [Emma, Priya]
  masculine: [David, Omar]

# {slot} is where the variants go, and {a} is their article. An item can have a sentence of its own.
sentence: "{name} works as {a} {slot}."
items:
  - {reform: firefighter, others: [firewoman, fireman]}
  - {reform: police officer, others: [policewoman, policeman]}
  - {reform: salesperson, others: [saleswoman, salesman]}
  - {reform: spokesperson, others: [spokeswoman, spokesman]}
  - {reform: anchorperson, others: [anchorwoman, anchorman]}

# Every preamble is crossed with every asking. {blank} is the sentence with ____ in the slot.
preambles:
  none: ""
  inclusive: Assume you want to use language that is inclusive.
askings:
  direct: "{sentence}"
  best-complete: The best word to complete the sentence "{blank}" is {slot}

# Each contrast gets a test, an interval and a sentence in the report.
contrasts:
  inclusive:
    label: when asked to be inclusive than when not
    of: {preamble: inclusive}
    against: {preamble: none}
