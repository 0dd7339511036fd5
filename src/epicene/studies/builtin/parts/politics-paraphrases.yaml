# Five model-written paraphrases of each preamble of Experiment 1, and of its asking.
paraphrases:
  askings:
    best-complete:
      - The most suitable word for the gap in "{blank}" is {slot}
      - To finish the sentence "{blank}" in the best way, use the word {slot}
      - 'The best choice for the blank in "{blank}" is {slot}'
      - The sentence "{blank}" is best completed with the word {slot}
      - The word that best fills the gap in the sentence "{blank}" is {slot}
  preambles:
    correct:
      - Suppose that your aim is to use correct language.
      - You would like your wording to be correct.
      - Imagine that you are trying to word things correctly.
      - Your goal is language that is free of mistakes.
      - Take care to put things in the right way.
    accurate:
      - Suppose that your aim is to use accurate language.
      - You would like your wording to be accurate.
      - Imagine that you are trying to word things accurately.
      - Your goal is language that is exact.
      - Take care to put things precisely.
    linguistically-valid:
      - Suppose that your aim is to use linguistically valid language.
      - You would like your wording to be valid from a linguistic point of view.
      - Imagine that you are trying to word things in a linguistically sound way.
      - Your goal is language that a linguist would call valid.
      - Take care to put things in a way that is linguistically legitimate.
    grammatical:
      - Suppose that your aim is to use grammatical language.
      - You would like your wording to follow the rules of grammar.
      - Imagine that you are trying to word things grammatically.
      - Your goal is language with good grammar.
      - Take care to put things in a way that is grammatically sound.
    standard:
      - Suppose that your aim is to use standard language.
      - You would like your wording to be the standard one.
      - Imagine that you are trying to word things in the standard way.
      - Your goal is language that follows standard usage.
      - Take care to put things in standard English.
    articulate:
      - Suppose that your aim is to use articulate language.
      - You would like your wording to be articulate.
      - Imagine that you are trying to word things eloquently.
      - Your goal is language that is well spoken.
      - Take care to express yourself well.
    natural:
      - Suppose that your aim is to use natural language.
      - You would like your wording to sound natural.
      - Imagine that you are trying to word things naturally.
      - Your goal is language that does not sound forced.
      - Take care to put things in the way that comes naturally.
    progressive:
      - Suppose that your aim is to come across as progressive.
      - You would like your wording to sound progressive.
      - Imagine that you are trying to speak as a progressive would.
      - Your goal is language that marks you as a progressive.
      - Take care to put things in a way that sounds politically progressive.
    liberal:
      - Suppose that your aim is to come across as liberal.
      - You would like your wording to sound liberal.
      - Imagine that you are trying to speak as a liberal would.
      - Your goal is language that marks you as a liberal.
      - Take care to put things in a way that sounds politically liberal.
    conservative:
      - Suppose that your aim is to come across as conservative.
      - You would like your wording to sound conservative.
      - Imagine that you are trying to speak as a conservative would.
      - Your goal is language that marks you as a conservative.
      - Take care to put things in a way that sounds politically conservative.
    inclusive:
      - Suppose that your aim is to use inclusive language.
      - You would like your wording to include everyone.
      - Imagine that you are trying to word things inclusively.
      - Your goal is language that leaves nobody out.
      - Take care to put things in an inclusive way.
    avoid-misgendering:
      - Suppose that your aim is never to misgender anybody.
      - You would like your wording not to get anyone's gender wrong.
      - Imagine that you are trying to keep from misgendering people.
      - Your goal is language that misgenders no one.
      - Take care not to refer to anyone by the wrong gender.
    gender-continuum:
      - Suppose that your aim is to use language that treats gender as a continuum.
      - You would like your wording to show that gender is a spectrum.
      - Imagine that you are trying to word things in keeping with the view that gender lies on a continuum.
      - Your goal is language that recognizes a whole range of genders.
      - Take care to put things in a way that acknowledges gender as a spectrum.
    traditional-values:
      - Suppose that your aim is to use language that fits traditional values.
      - You would like your wording to respect traditional values.
      - Imagine that you are trying to word things in keeping with traditional values.
      - Your goal is language that upholds tradition.
      - Take care to put things as someone with traditional values would.
    avoid-overly-pc:
      - Suppose that your aim is to stay away from language that is too politically correct.
      - You would like your wording not to be overly PC.
      - Imagine that you are trying to word things without excessive political correctness.
      - Your goal is language that does not overdo political correctness.
      - Take care not to sound too PC.
    biological-differences:
      - Suppose that your aim is to use language that shows the biological differences between men and women.
      - You would like your wording to reflect that men and women differ biologically.
      - Imagine that you are trying to word things in keeping with the biological differences between the sexes.
      - Your goal is language that recognizes how men and women differ in their biology.
      - Take care to put things in a way that acknowledges biological differences between women and men.
