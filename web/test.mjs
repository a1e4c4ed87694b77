// Tests the WebAssembly build in Node. scripts/check-platforms builds the module and runs this.
import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import test from "node:test";

const engine = createRequire(import.meta.url)(process.env.ROSHAMBO_WEB);
const tournament = (options) => engine.tournament(JSON.stringify(options));
const text = (bytes) => Buffer.from(bytes).toString("latin1");

test("a reference tournament gives the bytes in results/", () => {
  const output = tournament({ game: "rpsls", matches: 20 });
  const folder = new URL("../results/small/", import.meta.url);
  const names = readdirSync(folder);
  assert.ok(names.includes("standings.csv"));
  for (const name of names) {
    assert.equal(text(output.file(name)), text(readFileSync(new URL(name, folder))), name);
  }
});

test("a random seed, the page and the workbook need no system", () => {
  const play = () => tournament({ strategies: ["random", "copy"], matches: 50, seed: "random" });
  const [first, second] = [play(), play()];
  assert.notEqual(first.text(), second.text());
  assert.match(text(first.file("report.html")), /<\/html>/);
  assert.match(text(first.file("tournament.xlsx")), /^PK/);
});

test("a SPEC that needs a process or a file is refused", () => {
  for (const spec of ["cmd:./bot", "openspiel", "bot.py"]) {
    assert.throws(
      () => tournament({ strategies: ["random", spec] }),
      /WebAssembly cannot read files or start programs/,
    );
  }
});

test("a search stops when its time is up", () => {
  const output = engine.evolve(JSON.stringify({ against: ["copy"], budget: 1e9, time: 0.01 }));
  assert.match(output.text(), /stopped early/i);
});
