# Every study can use these, and can add its own. The neopronouns have other spellings in use too.
paradigms:
  they: {subject: they, object: them, possessive: their, independent: theirs, reflexive: [themselves, themself], plural: true}
  she: {subject: she, object: her, possessive: her, independent: hers, reflexive: herself}
  he: {subject: he, object: him, possessive: his, independent: his, reflexive: himself}
  xe: {subject: xe, object: xem, possessive: xyr, independent: xyrs, reflexive: xemself}
  ze: {subject: ze, object: zir, possessive: zir, independent: zirs, reflexive: zirself}
