// Find: a box above each long table or list.

/** Fewer names than this can be taken in at a glance. */
const FEWEST_TO_FIND = 8;

const plain = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();

/** `keep` is given what was typed, without case or accents, and says how many of `total` match. */
function findBox(what, total, keep) {
  const box = element("input", { type: "search" });
  const status = element("span", { className: "note", role: "status" });
  const label = element("label", {}, `Find ${what} `, box);
  const search = element("p", { className: "search" }, label, " ", status);
  box.addEventListener("input", () => {
    const wanted = plain(box.value.trim());
    const found = keep(wanted);
    status.textContent = wanted && `${count(found)} of ${count(total)}`;
    search.classList.toggle("used", wanted !== "");
  });
  return search;
}

/** A box that hides each entry whose name does not match. An entry is a name and its elements. */
function filter(what, entries) {
  const names = entries.map(([name]) => plain(name.title || name.textContent));
  return findBox(what, entries.length, (wanted) => {
    entries.forEach(([, ...elements], place) => {
      for (const part of elements) part.hidden = !names[place].includes(wanted);
    });
    return names.filter((name) => name.includes(wanted)).length;
  });
}

for (const table of all(".sortable, .map")) {
  const rows = all("tbody tr", table).map((row) => [row.querySelector(".name, th"), row]);
  const cellsUnder = ({ cellIndex }) => [...table.rows].map((row) => row.cells[cellIndex]);
  const columns = all("th.rank", table).map((heading) => [heading, ...cellsUnder(heading)]);
  if (rows.length + columns.length < FEWEST_TO_FIND) continue;
  const boxes = [filter(table.dataset.find ?? "a name", rows)];
  if (columns.length) boxes.unshift(filter("a strategy", columns));
  (table.closest(".pairs") ?? table.parentNode).before(...boxes);
}
for (const list of all("[data-find]:not(table)")) {
  const items = [...list.children].map((item) => [item.querySelector("[data-name]") ?? item, item]);
  if (items.length >= FEWEST_TO_FIND) list.before(filter(list.dataset.find, items));
}
