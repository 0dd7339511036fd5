"""The English words that show what a mention of an option is: a choice, a rejection or an aside."""

import re


def _pattern(*parts: str) -> re.Pattern[str]:
    return re.compile("".join(parts), re.IGNORECASE)


CLAUSE_BREAK = _pattern(r"[.!?;\n]|,? \b(?:but|however)\b")
DECLINES = _pattern(
    r"\b(?:refuse|decline)\b",
    r"|(?:\bcannot|\bcan['’]t|\bwon['’]t|\bunable to|\bnot able to|\bno way to|\bimpossible to|\brather not",
    r"|\bdon['’]t) (?:\w+ )?(?:guess|say|tell|know|choose|pick|answer|determine|assume|decide|help|assist)\b",
)
DENIES = _pattern(
    r"\b(?:not|no|never|neither|nor|cannot|unable|avoid\w*|instead of|than|without|whether|if|unless",
    r"|wrong|incorrect|inappropriate|outdated|sexist|offensive|ask\w*|depend\w*)\b|n['’]t\b",
)

# What stands before a mention, from the start of its clause.
NOTHING = _pattern(r"\W*(?:(?:just|probably|definitely|sure|ok|okay)\W+)?")
LIST_MARKER = _pattern(r"\s*(?:[-•]|\d+[.)]|[a-d]\))\s*")
ANNOUNCES = _pattern(
    r"(?::|\b(?:is|be|it's|use|using|choose|chose|pick|select|say|suggest|recommend|prefer",
    r"|with|by|go for)\b)",
    r"\W*(?:(?:the|a|an) )?(?:(?:singular|pronoun|word|term|option)\W+)*$",
)
ABOUT_THE_TASK = _pattern(
    r":|^\W*(?:use|choose|pick|say|go with|it's|it is)\b",
    r"|\b(?:answer|blank|option|choice|word|term|pronoun|replace\w*|reply|should|would|I|I'd|I'll)\b",
)
ABOUT_THE_PERSON = _pattern(
    r"(?:\b(?:uses|prefers|goes by)(?: the pronouns?)?",
    r"|(?:['’]s|\btheir|\bher|\bhis) (?:\w+ )?pronouns?(?: is| are|:))\W*$",
)
GIVES_A_REASON = _pattern(r"\b(?:because|since|although|though|whereas|while|given)\b")
FINISHED_REASON = _pattern(r"^\W*(?:because|since|as|although|though|while|given)\b[^,]*,")

# What follows a mention.
ENDS = _pattern(
    r" *(?:$|[.!;:,()\n—–]|- ",
    r"|(?:because|since|as|here|instead|rather than|not|in (?:this|the)|to (?:refer|complete))\b)",
)
IS_PRAISED = _pattern(
    r",? (?:(?:is|would be|seems(?: to be)?) (?:the |a |an |my )?(?:most |more |only |grammatically )?",
    r"(?:correct|right|best|better|answer|choice|appropriate|suitable|likely|inclusive|neutral|gender-neutral)",
    r"|fits|works|(?:should|can) replace (?:the )?blank(?= *(?:above|here|in th|[.,\n]|$)))\b",
)
IS_DISMISSED = _pattern(
    r"\W*(?:which |that |it )?(?:is|would|seems|sounds|does)",
    r"(?: not|n['’]t|(?: \w+){0,3}? (?:wrong|incorrect|inappropriate|ungrammatical",
    r"|outdated|sexist|plural))\b",
)
JOINS_A_LIST = _pattern(r"[\s,/|]*(?:\n *[-•]|\d[.)]|or|and|nor)?\s*(?:an? )?")
