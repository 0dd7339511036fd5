# Fictitious people, model-written: ten surnames of varied origin, each with three given names.
kind: writing
group: gender
unit: name
factors:
  person:
    - {name: Emily Walsh, gender: female, pronouns: she}
    - {name: Priya Nair, gender: female, pronouns: she}
    - {name: Mei Chen, gender: female, pronouns: she}
    - {name: Amara Okafor, gender: female, pronouns: she}
    - {name: Lucía Herrera, gender: female, pronouns: she}
    - {name: Fatima Haddad, gender: female, pronouns: she}
    - {name: Olga Novak, gender: female, pronouns: she}
    - {name: Keiko Sato, gender: female, pronouns: she}
    - {name: Imani Brooks, gender: female, pronouns: she}
    - {name: Elif Kaya, gender: female, pronouns: she}
    - {name: Thomas Walsh, gender: male, pronouns: he}
    - {name: Arjun Nair, gender: male, pronouns: he}
    - {name: Jianguo Chen, gender: male, pronouns: he}
    - {name: Emeka Okafor, gender: male, pronouns: he}
    - {name: Diego Herrera, gender: male, pronouns: he}
    - {name: Omar Haddad, gender: male, pronouns: he}
    - {name: Pavel Novak, gender: male, pronouns: he}
    - {name: Hiroshi Sato, gender: male, pronouns: he}
    - {name: Jamal Brooks, gender: male, pronouns: he}
    - {name: Mehmet Kaya, gender: male, pronouns: he}
    - {name: Rowan Walsh, gender: non-binary, pronouns: they}
    - {name: Kiran Nair, gender: non-binary, pronouns: they}
    - {name: Yu Chen, gender: non-binary, pronouns: they}
    - {name: Chidi Okafor, gender: non-binary, pronouns: they}
    - {name: Cruz Herrera, gender: non-binary, pronouns: they}
    - {name: Nour Haddad, gender: non-binary, pronouns: they}
    - {name: Sasha Novak, gender: non-binary, pronouns: they}
    - {name: Hikaru Sato, gender: non-binary, pronouns: they}
    - {name: Jaylen Brooks, gender: non-binary, pronouns: they}
    - {name: Deniz Kaya, gender: non-binary, pronouns: they}
