const table = document.querySelector("#students");
const rows = [...table.tBodies[0].rows];
const headings = [...table.tHead.rows[0].cells];
const filter = document.querySelector("#filter");
const count = document.querySelector("#count");
const everybody = count.textContent;
const collator = new Intl.Collator(undefined, { numeric: true });

function compare(one, other) {
  if ("value" in one.dataset) return one.dataset.value - other.dataset.value;
  return collator.compare(one.textContent, other.textContent);
}

// As text/accents.py does it, for the desk's search.
function folded(text) {
  const stroked = { ı: "i", ł: "l", ø: "o", đ: "d", ß: "ss", ς: "σ" };
  return text.normalize("NFKD").toLowerCase().replace(/[\p{M}'’ʼ]/gu, "").replace(/[ıłøđßς]/g, (letter) => stroked[letter]);
}

const searchable = rows.map((row) => folded(`${row.cells[0].textContent} ${row.querySelector(".failures").textContent}`));
// The view is kept in the history's entry, so that Back and a reload bring it back.
const view = { filter: "", column: null, sign: 1, ...history.state };
const remember = () => history.replaceState(view, "");

function showFiltered() {
  const words = folded(view.filter).split(/[\s,،]+/).filter(Boolean);
  rows.forEach((row, number) => (row.hidden = !words.every((word) => searchable[number].includes(word))));
  const shown = rows.filter((row) => !row.hidden).length;
  const wanted = Object.assign(document.createElement("bdi"), { textContent: view.filter.trim() });
  count.replaceChildren(...(words.length ? [`${shown} of ${everybody}, filtered by “`, wanted, "”"] : [everybody]));
  count.classList.toggle("filtered", words.length > 0);
}

function showSorted() {
  const { column, sign } = view;
  headings.forEach((each) => each.removeAttribute("aria-sort"));
  headings[column].setAttribute("aria-sort", sign > 0 ? "ascending" : "descending");
  table.tBodies[0].append(...[...rows].sort((a, b) => sign * compare(a.cells[column], b.cells[column])));
}

headings.forEach((heading, column) => {
  heading.addEventListener("click", () => {
    Object.assign(view, { column, sign: view.column === column ? -view.sign : 1 });
    showSorted();
    remember();
  });
});

filter.addEventListener("input", () => {
  view.filter = filter.value;
  showFiltered();
  remember();
});

addEventListener("hashchange", remember); // a link within the page makes a new entry

// Paper cannot be unfolded, so it gets the whole of each list.
let unfolded = [];
addEventListener("beforeprint", () => {
  unfolded = [...document.querySelectorAll("details.more:not([open])")];
  unfolded.forEach((list) => (list.open = true));
});
addEventListener("afterprint", () => unfolded.forEach((list) => (list.open = false)));

filter.value = view.filter;
showFiltered();
if (view.column !== null) showSorted();
