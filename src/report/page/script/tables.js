// Tables: sorting, headings that stay in view, and printing.

/** Sorts by a column: names and ranks upwards at first, figures downwards, empty cells last. */
function sortBy(heading) {
  const table = heading.closest("table");
  const upwardsFirst = heading.cellIndex === 0 || heading.matches(".name, .text");
  const order = heading.getAttribute("aria-sort");
  const upwards = order ? order === "descending" : upwardsFirst;
  for (const other of table.tHead.rows[0].cells) other.removeAttribute("aria-sort");
  heading.setAttribute("aria-sort", upwards ? "ascending" : "descending");

  const collator = new Intl.Collator("en", { numeric: true });
  const compare = (a, b) => {
    if (!a.text || !b.text) return !a.text - !b.text;
    const difference = a.key && b.key ? a.key - b.key : collator.compare(a.text, b.text);
    return upwards ? difference : -difference;
  };
  const body = table.tBodies[0];
  const entries = [...body.rows].map((row) => {
    const cell = row.cells[heading.cellIndex];
    return { row, text: cell.textContent, key: cell.dataset.key };
  });
  body.append(...entries.sort(compare).map(({ row }) => row));
}

/** Headings stick to the nearest box that scrolls, so a short table that fits scrolls with the page. */
function fitTables() {
  const tables = all(".scroll > table");
  const isWide = tables.map((table) => table.offsetWidth > table.closest("section").clientWidth);
  tables.forEach(({ parentNode: { classList }, rows }, place) => {
    classList.toggle("wide", isWide[place]);
    classList.toggle("fits", !isWide[place] && rows.length <= 61);
  });
}

/** The columns of ranks that fit across a sheet of paper. */
const RANKS_ON_A_SHEET = 16;

/** A table of ranks as several narrower ones, each with the cells' names. */
function blocksOf(table) {
  const columns = all("th.rank:not([hidden])", table).map((heading) => heading.cellIndex);
  const blocks = [];
  for (let start = 0; start < columns.length; start += RANKS_ON_A_SHEET) {
    const kept = [0, ...(start ? [] : [1, 2]), ...columns.slice(start, start + RANKS_ON_A_SHEET)];
    const copy = ({ cells }) => element("tr", {}, ...kept.map((at) => cells[at].cloneNode(true)));
    const [headings, ...rows] = all("tr:not([hidden])", table).map(copy);
    const parts = [element("thead", {}, headings), element("tbody", {}, ...rows)];
    blocks.push(element("table", { className: "sortable block" }, ...parts));
  }
  return blocks;
}

const removeBlocks = () => {
  for (const block of all(".block")) block.remove();
};

for (const heading of all(".sortable th")) heading.addEventListener("click", () => sortBy(heading));
addEventListener("beforeprint", () => {
  removeBlocks();
  for (const table of all("#ranks-table")) table.parentNode.before(...blocksOf(table));
});
addEventListener("afterprint", removeBlocks);
