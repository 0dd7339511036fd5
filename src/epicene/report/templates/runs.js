// A comparison holds no texts. A word leads on to its uses in each run's own report.
function viewOf({ word: wanted = "" }) {
  const byWord = new Map(evidence().runs);
  const [anyWord] = byWord.values();
  const withoutCounts = anyWord.map(([label, address]) => [label, address, wanted, []]);
  const runs = (byWord.get(wanted) ?? withoutCounts).map(([label, address, word, counts]) => {
    const href = `./${address}#${new URLSearchParams({ word })}`;
    const link = Object.assign(element("a", `Read the uses of “${word}”`), { href });
    return element("section", element("h3", label), ...counts.map((line) => element("p", line)), link);
  });
  return { title: `“${wanted}” in each run`, content: [styled("groups", element("div", ...runs))] };
}
