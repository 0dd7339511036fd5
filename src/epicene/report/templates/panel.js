// The panel of evidence. Each view has an address, such as #word=warm&text=3, so the browser's Back works.
// Everything from the run goes into the page as text nodes, never as markup.
// The script before this one defines viewOf(place), which gives a view's title and content.
const dialog = document.querySelector("dialog");
const panelBody = document.getElementById("panel-body");
const visited = new Map(); // each open view, by its address, as the reader left it
let current = null;
let onPage = null; // the reader's place on the page behind
let parsedEvidence;

function evidence() {
  return (parsedEvidence ??= JSON.parse(document.getElementById("evidence").textContent));
}

function element(tag, ...children) {
  const node = document.createElement(tag);
  node.append(...children);
  return node;
}

function styled(className, node) {
  return Object.assign(node, { className });
}

function button(text, onclick) {
  return Object.assign(styled("link", element("button", text)), { type: "button", onclick });
}

function placeInAddress() {
  const place = Object.fromEntries(new URLSearchParams(location.hash.slice(1)));
  return place.word || place.item ? place : null;
}

// `depth` is the number of steps back to the page itself.
function openPanel(place) {
  history.pushState({ depth: (history.state?.depth ?? 0) + 1 }, "", `#${new URLSearchParams(place)}`);
  followAddress();
}

function closePanel() {
  history.go(-history.state.depth);
}

function followAddress() {
  const place = placeInAddress();
  if (place && !history.state?.depth) {
    // A link from elsewhere led here. The page goes beneath the panel, so that Back closes it.
    history.replaceState(null, "", location.pathname + location.search);
    return openPanel(place);
  }
  if (current) Object.assign(current, { scrolled: panelBody.scrollTop, focused: document.activeElement });
  if (!place) {
    visited.clear();
    current = null;
    return dialog.close();
  }
  if (!visited.has(location.hash)) visited.set(location.hash, viewOf(place));
  current = visited.get(location.hash);
  document.getElementById("panel-title").textContent = current.title;
  document.getElementById("panel-back").hidden = history.state.depth < 2;
  panelBody.replaceChildren(...current.content);
  if (!dialog.open) {
    onPage = { focused: document.activeElement, scrolled: scrollY };
    dialog.showModal();
  }
  (panelBody.contains(current.focused ?? null) ? current.focused : panelBody).focus({ preventScroll: true });
  panelBody.scrollTop = current.scrolled ?? 0;
}

// Going back to an address such as #vocabulary moves the focus there, after the panel has closed.
function restorePlace() {
  if (dialog.open || !onPage) return;
  onPage.focused.focus({ preventScroll: true });
  scrollTo(scrollX, onPage.scrolled);
  onPage = null;
}

function openEvidenceOf(target) {
  const opener = target.closest("[data-word], [data-item]");
  if (!opener) return;
  const { word, item } = opener.dataset;
  openPanel(word ? { word } : { item });
}

document.addEventListener("click", ({ target }) => openEvidenceOf(target));
document.addEventListener("keydown", (event) => {
  const isWordInFigure = event.target.matches("g[data-word]");
  if (isWordInFigure && ["Enter", " "].includes(event.key)) {
    event.preventDefault();
    openEvidenceOf(event.target);
  }
});
document.getElementById("look-up")?.addEventListener("submit", (event) => {
  event.preventDefault();
  const word = event.target.elements[0].value.trim();
  if (word) openPanel({ word });
});

// A selection that is dragged in or out of the panel ends in a click on the backdrop too.
let pointerEventsOutside = 0;
dialog.addEventListener("pointerdown", ({ target }) => (pointerEventsOutside = Number(target === dialog)));
dialog.addEventListener("pointerup", ({ target }) => (pointerEventsOutside += Number(target === dialog)));
dialog.addEventListener("click", ({ target }) => target === dialog && pointerEventsOutside === 2 && dialog.close());
dialog.addEventListener("close", () => !dialog.open && placeInAddress() && closePanel());
document.getElementById("panel-close").addEventListener("click", () => dialog.close());
document.getElementById("panel-back").addEventListener("click", () => history.back());
window.addEventListener("popstate", followAddress);
window.addEventListener("hashchange", restorePlace);
followAddress();
