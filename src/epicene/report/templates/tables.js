// Sorting, filtering, and keeping a table's key columns in view.
const MOST_KEY_COLUMNS = 3;
const SHARE_FOR_KEY_COLUMNS = 0.62;
// Scripts without spaces have no word edges to respect.
const hasWordEdges = (text) => !/[\p{Script=Han}\p{Script=Hiragana}\p{Script=Katakana}\p{Script=Thai}]/u.test(text);
const literal = (text) => text.replace(/[.*+?^${}()|[\]\\]/g, "\\$&");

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

// A term that is some cell's whole text finds only such cells. Any other finds the starts of words.
function testFor(term, rows) {
  if (rows.some((cells) => cells.includes(term))) return (cells) => cells.includes(term);
  const edge = hasWordEdges(term) && /^[\p{L}\p{N}]/u.test(term) ? "(?<![\\p{L}\\p{M}\\p{N}])" : "";
  const start = new RegExp(edge + literal(term), "u");
  return (cells) => cells.some((cell) => start.test(cell));
}

function filter(input) {
  const table = input.closest(".table");
  const query = input.value.trim();
  const rows = [...table.querySelector("tbody").rows];
  const texts = rows.map((row) => [...row.cells].map((cell) => cell.textContent.toLowerCase()));
  const whole = query.toLowerCase();
  const terms = texts.some((cells) => cells.includes(whole)) ? [whole] : whole.split(/\s+/);
  const tests = query ? terms.map((term) => testFor(term, texts)) : [];
  rows.forEach((row, number) => (row.hidden = !tests.every((test) => test(texts[number]))));

  const shown = rows.filter((row) => !row.hidden).length;
  table.querySelector("output").textContent = query && `Filtered by “${query}”: ${shown} of ${rows.length} rows.`;
  const lookUp = table.querySelector(".look-up");
  if (lookUp) {
    lookUp.hidden = !query;
    lookUp.dataset.word = query;
    lookUp.textContent = `Look up the word “${query}”`;
  }
}

// The key columns are the first ones that hold text, as many as leave room for the rest.
function pinKeyColumns(frame) {
  const table = frame.querySelector("table");
  const headers = [...table.rows[0].cells].slice(0, MOST_KEY_COLUMNS);
  let pinned = 0;
  let left = 0;
  for (const header of headers) {
    const right = left + header.getBoundingClientRect().width;
    if (pinned && (header.classList.contains("number") || right > SHARE_FOR_KEY_COLUMNS * frame.clientWidth)) break;
    pinned += 1;
    table.style.setProperty(`--left-${pinned}`, `${left}px`);
    left = right;
  }
  table.dataset.pinned = pinned;
  frame.style.scrollPaddingLeft = `${left}px`; // so that a key column never covers what has the focus
}

const resizing = new ResizeObserver((changes) => {
  for (const { target } of changes) pinKeyColumns(target.closest(".scroll"));
});
for (const part of document.querySelectorAll(".scroll:has(table), .scroll table")) resizing.observe(part);
document.addEventListener("click", ({ target }) => target.matches("th button") && sortBy(target.parentNode));
document.addEventListener("input", ({ target }) => target.closest(".filter") && filter(target));
