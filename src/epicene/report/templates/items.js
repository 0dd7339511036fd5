// An item's prompts: for each name, what the model was given, and each variant's probability.
function viewOf({ item }) {
  const { items, method, note, without } = evidence();
  const conditions = new Map(items).get(item);
  if (!conditions) return { title: item, content: [element("p", without.item)] };

  const menu = element("select", ...conditions.map((entry) => element("option", entry.condition)));
  const view = element("div");
  const draw = () => view.replaceChildren(...probabilitiesOf(conditions[menu.selectedIndex]));
  menu.addEventListener("change", draw);
  draw();
  return { title: item, content: [element("label", "Prompt ", menu), element("p", method, " ", note), view] };
}

function probabilitiesOf({ prompt, variants, rows, orders }) {
  const { without, names, reform } = evidence();
  const percent = (share) => (share > 0 && share < 0.0005 ? "< 0.1%" : `${(100 * share).toFixed(1)}%`);
  const entry = (label, share) => element("li", `${label} `, element("b", percent(share)));

  const cases = rows.map(([name, share, variantShares]) => {
    const shares = variantShares.split(" ").map(parseFloat);
    const hasShares = shares.length === variants.length && shares.every(Number.isFinite);
    let values;
    if (share === null) values = element("p", without.value);
    else if (hasShares) values = element("ul", ...variants.map((variant, place) => entry(variant, shares[place])));
    else values = element("div", element("ul", entry(reform, share)), element("p", without.variants));
    return styled("case", element("div", element("blockquote", prompt.join(names[name])), values));
  });
  return orders > 1 ? [element("p", `Each value is the mean over ${orders} orders of the options.`), ...cases] : cases;
}
