// The page as a whole, once its parts are set up.

fitTables();
addEventListener("resize", fitTables);
addEventListener("input", ({ target }) => target.type === "search" && fitTables());
addEventListener("beforeprint", () => {
  for (const details of all("details")) details.open = true;
});
// An unfinished grid's page has another name, and its links to the cells say so.
if (location.search === "?provisional" && byId("up")) {
  byId("up").href = "../../provisional-report.html";
}
