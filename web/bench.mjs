// Measures the built playground in Chromium: `node bench.mjs SITE COMMAND`, where SITE is the folder
// of `scripts/playground --out`, and COMMAND a release build of roshambo.

import { execFileSync, execSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { availableParallelism } from "node:os";
import { resolve } from "node:path";
import { gzipSync } from "node:zlib";
import { launch } from "puppeteer-core";
import { preview } from "vite";

const [site, command] = process.argv.slice(2).map((path) => resolve(path));
const TRIALS = 5;
// Python's files, and the second form of the whole engine, as a browser takes only one.
const IS_LEFT_OUT = /pyodide|python_stdlib|numpy|sandbox|relaxed/;

const kilobytes = (files) =>
  Math.round(files.reduce((sum, file) => sum + gzipSync(readFileSync(file)).length, 0) / 1000);
const median = (numbers) => numbers.toSorted((a, b) => a - b)[numbers.length >> 1];
const base64 = (name) => readFileSync(new URL(`generated/${name}`, import.meta.url), "base64");
const smallEngine = ["small/roshambo_web.js", "small/roshambo_web_bg.wasm"].map(base64);
const wholeEngine = ["roshambo_web.js", "relaxed.wasm"].map(base64);

/** A first visit: the files that it fetches, and the milliseconds until a hand can be played. */
async function visit(browser, home) {
  const context = await browser.createBrowserContext();
  const [page, files] = [await context.newPage(), new Set()];
  page.on("request", (request) => {
    if (!request.url().startsWith(home)) return;
    files.add(`${site}/${request.url().slice(home.length) || "index.html"}`);
  });
  await page.goto(home, { waitUntil: "domcontentloaded" });
  const isReady = () => document.body.textContent.includes("already picked") && performance.now();
  const ready = await (await page.waitForFunction(isReady, { polling: "mutation" })).jsonValue();
  await context.close();
  return { files: [...files], ready };
}

/** In the page: the milliseconds of each round against the champion, with its expectation. */
async function championRounds(loader, module) {
  const engine = await import(`data:text/javascript;base64,${loader}`);
  await engine.default({ module_or_path: `data:application/wasm;base64,${module}` });
  const options = JSON.stringify({ first: "human", second: "champion", rounds: 1000 });
  const duel = new engine.Duel(options, new engine.Inputs(), "a", "b");
  return Array.from({ length: 1000 }, (_, round) => {
    const start = performance.now();
    duel.commit();
    duel.play([((round * round) >> 2) % 3]);
    return performance.now() - start;
  });
}

/** In the page: makes `playDefault`, which times the default tournament with a shard a worker. */
async function startWorkers(count, loader, bytes) {
  const module = await WebAssembly.compileStreaming(fetch(`data:application/wasm;base64,${bytes}`));
  const script = `import load, { Inputs, playShard } from "data:text/javascript;base64,${loader}";
    onmessage = async ({ data: [module_or_path, shard] }) => {
      await load({ module_or_path });
      postMessage(playShard("{}", new Inputs(), shard));
    };`;
  const url = URL.createObjectURL(new Blob([script], { type: "text/javascript" }));
  const workers = Array.from({ length: count }, () => new Worker(url, { type: "module" }));
  const play = (worker, place) =>
    new Promise((done) => {
      worker.onmessage = done;
      worker.postMessage([module, `${place + 1}/${count}`]);
    });
  globalThis.playDefault = async () => {
    const start = performance.now();
    await Promise.all(workers.map(play));
    return performance.now() - start;
  };
}

function playNatively() {
  const start = performance.now();
  execFileSync(command, ["tournament", "--no-save", "--quiet"], { stdio: "ignore" });
  return performance.now() - start;
}

const server = await preview({ configFile: false, build: { outDir: site }, preview: { port: 0 } });
const [home] = server.resolvedUrls.local;
const executablePath = String(execSync("command -v chromium || command -v google-chrome")).trim();
const args = process.getuid?.() === 0 ? ["--no-sandbox"] : [];
const browser = await launch({ executablePath, args });

const visits = [];
while (visits.length < TRIALS) visits.push(await visit(browser, home));
const assets = readdirSync(`${site}/assets`).filter((name) => !IS_LEFT_OUT.test(name));
console.log(`a first visit: ${kilobytes(visits[0].files)} kB gzipped`);
console.log(`all but Python: ${kilobytes(assets.map((name) => `${site}/assets/${name}`))} kB`);
console.log(`playable after ${median(visits.map(({ ready }) => ready)).toFixed(0)} ms`);

const page = await browser.newPage();
await page.goto(`${home}assets/${assets.find((name) => name.endsWith(".css"))}`);
const rounds = await page.evaluate(championRounds, ...smallEngine);
const [usual, worst] = [median(rounds), Math.max(...rounds)].map((time) => time.toFixed(1));
console.log(`a round against the champion: ${usual} ms, and at worst ${worst}`);

await page.evaluate(startWorkers, availableParallelism(), ...wholeEngine);
const ratios = [];
while (ratios.length < TRIALS) ratios.push(playNatively() / (await page.evaluate("playDefault()")));
const [first, typical] = [ratios[0], median(ratios)].map((ratio) => ratio.toFixed(2));
console.log(`the default tournament: ${typical} of the command's speed, and ${first} at first`);

await browser.close();
await server.close();
