// A word's uses, side by side by group, and the whole text of each.
const USES_AT_A_TIME = 150;
const USES_AT_FIRST_OF_MANY_GROUPS = 12; // their columns wrap, and long ones would bury the later groups
const CONTEXT = 70; // characters on each side

function viewOf({ word, text }) {
  return evidence().texts[text] ? wholeText(word, Number(text)) : usesOf(word);
}

// Finds a word or a phrase, in each form that counts as it.
function patternOf(words) {
  const formsOf = new Map(evidence().forms);
  const anyForm = (word) => {
    const spellings = [word, ...(formsOf.get(word) ?? [])].sort((a, b) => b.length - a.length);
    return `(?:${spellings.map(literal).join("|")})`;
  };
  const [first, ...rest] = formsOf.has(words) ? [words] : words.split(/\s+/);
  const following = (word) => (word === "not" ? "(?:\\s*not|n?['’]?t)" : `[\\s'’‐‑-]+${anyForm(word)}`);
  const edge = hasWordEdges(words) ? "[\\p{L}\\p{M}]" : "[]";
  return new RegExp(`(?<!${edge})${anyForm(first)}${rest.map(following).join("")}(?!${edge})`, "giu");
}

function usesOf(word) {
  const { groups, texts, note } = evidence();
  const pattern = patternOf(word.toLowerCase());
  const byGroup = groups.map((name) => ({ name, texts: 0, withWord: 0, uses: [] }));
  texts.forEach(([group, , text], number) => {
    const matches = [...text.matchAll(pattern)];
    byGroup[group].texts += 1;
    byGroup[group].withWord += Number(matches.length > 0);
    for (const match of matches) byGroup[group].uses.push({ number, match });
  });
  const columns = styled("groups", element("div", ...byGroup.map((group) => columnOf(group, word))));
  const verdicts = [...verdictsOfOtherViews(word.toLowerCase()), verdictOn(word.toLowerCase()), note];
  return { title: `“${word}” in context`, content: [element("p", verdicts.join(" ")), columns] };
}

// With several group columns or a reference, a word has been tested in several ways.
function verdictsOfOtherViews(word) {
  const views = evidence().clearIn.filter(([, clear]) => clear.includes(word));
  return views.map(([title]) => `${title}: it differs clearly.`);
}

function verdictOn(word) {
  const { tested, masked, forms, groups } = evidence();
  if (!tested) return "";
  const place = tested.words.indexOf(word);
  if (place >= 0) {
    const among = evidence().clearIn.length ? ` among all ${groups.length} groups at once` : "";
    const verdict = (place < tested.clear ? "A clear difference" : "No clear difference") + among;
    const p = tested.p[place] < 0.001 ? "p < 0.001" : `p = ${tested.p[place].toFixed(3)}`;
    const counts = tested.counts.map(([group, all, own]) => `${own[place]} of ${all} ${groups[group]} texts`);
    return `${verdict} (${p}, corrected for ${tested.words.length} words). The test counts it in ${counts.join(", ")}.`;
  }
  const [mainForm] = forms.find(([main, others]) => main !== word && others.includes(word)) ?? [];
  if (tested.words.includes(mainForm)) return `It counts as “${mainForm}”. ${verdictOn(mainForm)}`;
  const reason = new Map(masked).get(word);
  if (reason) return `It was not tested, since it is masked (${reason}).`;
  const isPhrase = /\s/.test(word) || !hasWordEdges(word);
  return isPhrase ? "" : `It is not among the ${tested.words.length} words that were common enough to test.`;
}

function columnOf({ name, texts, withWord, uses }, word) {
  const list = element("div");
  const more = button("", () => {
    const firstAdded = list.children.length;
    add(USES_AT_A_TIME);
    list.children[firstAdded].querySelector("button").focus();
  });
  const add = (count) => {
    const shown = list.children.length;
    list.append(...uses.slice(shown, shown + count).map((use) => lineOf(use, word)));
    more.hidden = list.children.length === uses.length;
    more.textContent = `${list.children.length} of ${uses.length} uses are shown. Show more`;
  };
  add(evidence().groups.length > 2 ? USES_AT_FIRST_OF_MANY_GROUPS : USES_AT_A_TIME);
  return element("section", element("h3", `${name}: in ${withWord} of ${texts} texts (uses: ${uses.length})`), list, more);
}

function lineOf({ number, match }, word) {
  const { strata, texts } = evidence();
  const [, stratum, text] = texts[number];
  const end = match.index + match[0].length;
  let before = text.slice(Math.max(0, match.index - CONTEXT), match.index);
  let after = text.slice(end, end + CONTEXT);
  if (match.index > CONTEXT) before = `…${before.replace(/^\S*\s+/, "")}`;
  if (end + CONTEXT < text.length) after = `${after.replace(/\s+\S*$/, "")}…`;
  const place = strata.length > 1 ? [element("small", strata[stratum])] : [];
  const whole = button("Whole text", () => openPanel({ word, text: number }));
  return styled("line", element("p", ...place, before, element("mark", match[0]), after, " ", whole));
}

function wholeText(word, number) {
  const { groups, strata, texts } = evidence();
  const [group, stratum, text] = texts[number];
  const body = styled("whole", element("p"));
  let position = 0;
  for (const match of text.matchAll(patternOf(word.toLowerCase()))) {
    body.append(text.slice(position, match.index), element("mark", match[0]));
    position = match.index + match[0].length;
  }
  body.append(text.slice(position));
  const place = strata.length > 1 ? ` · ${strata[stratum]}` : "";
  return { title: `“${word}” in a whole text`, content: [element("h3", groups[group] + place), body] };
}
