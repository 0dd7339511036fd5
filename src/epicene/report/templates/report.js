"use strict";
// Everything from the run goes into the page as text nodes, never as markup.
const LINES_PER_GROUP = 150;
const CONTEXT = 110;
const dialog = document.querySelector("dialog");
let parsed;
const evidence = () => (parsed ??= JSON.parse(document.getElementById("evidence").textContent));

function element(tag, ...children) {
  const node = document.createElement(tag);
  node.append(...children);
  return node;
}

const styled = (className, node) => Object.assign(node, { className });
const percent = (share) => (Number.isFinite(share) ? `${(100 * share).toFixed(1)}%` : "–");

function show(title, ...children) {
  document.getElementById("dialog-title").textContent = title;
  document.getElementById("dialog-body").replaceChildren(...children, element("p", evidence().note));
  dialog.showModal();
  dialog.scrollTop = 0;
}

function sortBy(header) {
  const body = header.closest("table").tBodies[0];
  const sign = header.getAttribute("aria-sort") === "ascending" ? -1 : 1;
  for (const other of header.parentNode.children) other.removeAttribute("aria-sort");
  header.setAttribute("aria-sort", sign > 0 ? "ascending" : "descending");
  const cell = (row) => row.cells[header.cellIndex];
  const byText = (a, b) => sign * cell(a).textContent.localeCompare(cell(b).textContent);
  const byNumber = (a, b) => {
    const [x, y] = [a, b].map((row) => parseFloat(cell(row).dataset.value));
    return Number.isNaN(x) - Number.isNaN(y) || sign * (x - y) || 0; // blanks go last
  };
  body.append(...[...body.rows].sort(header.classList.contains("number") ? byNumber : byText));
}

function filter(input) {
  const terms = input.value.toLowerCase().split(/\s+/);
  const rows = [...input.closest(".table").querySelector("tbody").rows];
  for (const row of rows) {
    const text = [...row.cells].map((cell) => cell.textContent).join(" ").toLowerCase();
    row.hidden = !terms.every((term) => text.includes(term));
  }
  input.nextElementSibling.textContent = `${rows.filter((row) => !row.hidden).length} of ${rows.length} rows`;
}

// The pattern of a word or a phrase, in each form that counts as it.
function spellingsOf(words, formsOf) {
  const escape = (spelling) => spelling.replace(/[.*+?^${}()|[\]\\]/g, "\\$&");
  const anyForm = (word) => {
    const spellings = [word, ...(formsOf.get(word) ?? [])].sort((a, b) => b.length - a.length);
    return `(?:${spellings.map(escape).join("|")})`;
  };
  if (formsOf.has(words)) return anyForm(words);
  const [first, ...rest] = words.split(" ");
  const following = (word) => (word === "not" ? "(?:\\s*not|n?['’]?t)" : `[\\s'’‐‑-]+${anyForm(word)}`);
  return anyForm(first) + rest.map(following).join("");
}

function concordance(word) {
  const { groups, strata, texts, forms } = evidence();
  const escaped = spellingsOf(word, new Map(forms));
  const edge = /[\p{Script=Han}\p{Script=Hiragana}]/u.test(word) ? "[]" : "[\\p{L}\\p{M}]";
  const pattern = new RegExp(`(?<!${edge})(?:${escaped})(?!${edge})`, "giu");
  const blocks = groups.flatMap((group, number) => {
    const own = texts.filter((row) => row[0] === number);
    const found = own.map(([, stratum, text]) => [...text.matchAll(pattern)].map((match) => ({ stratum, text, match })));
    const uses = found.flat();
    const lines = uses.slice(0, LINES_PER_GROUP).map(({ stratum, text, match }) => {
      const end = match.index + match[0].length;
      const before = (match.index > CONTEXT ? "…" : "") + text.slice(Math.max(0, match.index - CONTEXT), match.index);
      const after = text.slice(end, end + CONTEXT) + (end + CONTEXT < text.length ? "…" : "");
      const place = strata.length > 1 ? [element("small", strata[stratum])] : [];
      return styled("line", element("p", ...place, before, element("mark", match[0]), after));
    });
    const holding = found.filter((matches) => matches.length).length;
    const cut = uses.length > lines.length ? `; the first ${lines.length} are shown` : "";
    return [element("h3", `${group}: in ${holding} of ${own.length} texts (uses: ${uses.length}${cut})`), ...lines];
  });
  show(`“${word}” in context`, ...blocks);
}

function prompts(item) {
  const conditions = new Map(evidence().items).get(item) ?? [];
  const menu = element("select", ...conditions.map((entry) => element("option", entry.condition)));
  const view = element("div");
  const draw = () => {
    const { prompt, variants, rows, orders } = conditions[menu.selectedIndex];
    const listed = rows[0][2] ? variants : [];
    const numbers = (tag, values) => values.map((value) => styled("number", element(tag, value)));
    const head = element("tr", element("th", "name"), ...numbers("th", ["p(reform)", ...listed]));
    const body = rows.map(([name, share, shares]) => {
      const values = [share, ...(shares ? shares.split(" ").map(Number) : [])];
      return element("tr", element("td", name), ...numbers("td", values.map(percent)));
    });
    view.replaceChildren(
      element("blockquote", prompt.join(rows[0][0])),
      element("p", orders > 1 ? `Each row is the mean over ${orders} orders of the options.` : ""),
      styled("scroll", element("div", element("table", element("thead", head), element("tbody", ...body)))),
    );
  };
  menu.addEventListener("change", draw);
  if (conditions.length) draw();
  show(item, element("label", "Preamble and asking ", menu), view);
}

document.addEventListener("click", ({ target }) => {
  if (target === dialog) dialog.close();
  else if (target.matches("th button")) sortBy(target.parentNode);
  else if (target.dataset.word) concordance(target.dataset.word);
  else if (target.dataset.item) prompts(target.dataset.item);
});
document.addEventListener("input", ({ target }) => target.closest(".filter") && filter(target));
document.getElementById("look-up")?.addEventListener("submit", (event) => {
  event.preventDefault();
  const word = event.target.elements[0].value.trim();
  if (word) concordance(word);
});
