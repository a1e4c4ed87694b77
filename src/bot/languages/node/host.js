// Plays a JavaScript or TypeScript bot over the line protocol, as the plan that `plan.rs` describes
// says. Its arguments are the plan's folder, the bot's file, and the adapter's if there is one.

import fs from "node:fs";
import path from "node:path";
import { Readable } from "node:stream";
import util from "node:util";
import v8 from "node:v8";
import vm from "node:vm";
import { diceFor } from "./dice.js";
import { keepHistory } from "./history.js";
import { Realm, Sources } from "./modules.js";

/** Node does not free all of a match's modules, so past this size the host makes way for a new one. */
const LARGEST_HEAP = 128 << 20;
const [SHAPE_MARK, MATCH_OVER, LINE_END] = [128, 255, 10];

const [folder, file, adapter] = process.argv.slice(2);
const read = (/** @type {string} */ name) => fs.readFileSync(path.join(folder, name), "utf8");
const plan = read("plan")
  .split("\n")
  .map((line) => line.split("\t"));
const rows = (/** @type {string} */ key) =>
  plan.filter((row) => row[0] === key).map((row) => row.slice(1));
const row = (/** @type {string} */ key) => rows(key)[0] ?? [];

/** @param {string} text */
const literal = (text) => (text[0] === "#" ? JSON.parse(text.slice(1)) : text.slice(1));
const [spelling, outcomes] = ["spelling", "outcomes"].map((key) => row(key).map(literal));
const [firstMove] = row("first").map((text) => (text === "-" ? undefined : literal(text)));

// The last line shows the host what the file does not export.
const names = row("names").map((it) => `${it}: typeof ${it} === "undefined" ? undefined : ${it}`);
const sources = new Sources(row("typescript")[0]);
sources.provide(file, `${read("bot")}\n;globalThis.__topLevel = { ${names.join(", ")} };`);
if (adapter) sources.provide(adapter, read("adapter"));
const newHistory = new vm.Script(`(${keepHistory})()`);

/** @type {Map<string, string[]>} */
const beats = new Map();
/** @type {string[]} */
let shapes = [];
/** Those of the match whose turn it is. */
let dice = diceFor(0);
/** @type {Realm[]} */
const realms = [];

/** What has happened in a match, in the forms that a bot can ask for. */
class Match {
  /** @param {Realm} realm @param {number} length */
  constructor(realm, length) {
    this.realm = realm;
    this.length = length;
    /** @type {number[]} */
    this.mine = [];
    /** @type {number[]} */
    this.theirs = [];
  }

  /** 0 for a win, 1 for a loss and 2 for a draw. @param {number} round */
  outcome(round) {
    const [mine, theirs] = [shapes[this.mine[round]], shapes[this.theirs[round]]];
    return beats.get(mine)?.includes(theirs) ? 0 : beats.get(theirs)?.includes(mine) ? 1 : 2;
  }

  /**
   * One list serves the whole match, unless the bot changes its length or may rearrange it.
   * @param {(round: number) => unknown} item
   */
  list(item) {
    const [items, isCopied] = [this.realm.newArray(), rows("rearranges").length > 0];
    let lent = items.slice();
    return () => {
      if (isCopied || lent.length !== items.length) lent = items.slice();
      while (items.length < this.mine.length) {
        const next = item(items.length);
        items.push(next);
        lent.push(next);
      }
      return lent;
    };
  }

  /** @param {number[]} moves */
  text(moves) {
    let text = "";
    return () => {
      while (text.length < moves.length) text += spelling[moves[text.length]];
      return text;
    };
  }

  /**
   * Gives an object with the plan's fields, which refuses any other rather than give `undefined`.
   * @param {string} key
   */
  record(key) {
    const fields = rows(key).map(([name, role]) => ({ name, value: this.argument(role) }));
    /** @type {ProxyHandler<object>} */
    const strict = {
      get(target, name) {
        if (name in target || typeof name === "symbol" || name === "then" || name === "toJSON") {
          return Reflect.get(target, name);
        }
        throw new TypeError(`what the field '${name}' should hold is not known; use an adapter`);
      },
    };
    return (/** @type {number} */ round) =>
      new Proxy(Object.fromEntries(fields.map(({ name, value }) => [name, value(round)])), strict);
  }

  /**
   * @param {string} role
   * @returns {(round: number) => unknown} The value after that round, which is -1 at the start.
   */
  argument(role) {
    const { mine, theirs } = this;
    switch (role) {
      case "my-last":
        return (round) => (round < 0 ? firstMove : spelling[mine[round]]);
      case "their-last":
        return (round) => (round < 0 ? firstMove : spelling[theirs[round]]);
      case "my-moves":
        return this.list((round) => spelling[mine[round]]);
      case "their-moves":
        return this.list((round) => spelling[theirs[round]]);
      case "my-letters":
        return this.text(mine);
      case "their-letters":
        return this.text(theirs);
      case "outcome":
        return (round) => (round < 0 ? firstMove : outcomes[this.outcome(round)]);
      case "won":
        return (round) => round >= 0 && this.outcome(round) === 0;
      case "round-from-0":
        return (round) => round + 1;
      case "round-from-1":
        return (round) => round + 2;
      case "length":
        return () => this.length;
      case "random-number":
        return dice.unit;
      case "random-source":
        return () => Object.assign(() => dice.unit(), dice, generatorMethods());
      case "rounds":
        return this.list(this.record("round-field"));
      case "last-round": {
        const record = this.record("round-field");
        return (round) => (round < 0 ? firstMove : record(round));
      }
      case "state":
        return this.record("state-field");
      case "history": {
        const historyAfter = this.realm.run(newHistory);
        let told = -1;
        // A bot that is asked again is not told the round twice.
        return (round) => historyAfter(told < round ? mine[++told] : -1, theirs[round]);
      }
      case "dice":
        return () => dice;
      case "game": {
        const game = this.realm.parse(row("game")[0]);
        return () => game;
      }
      default:
        return () => (role === "-" ? undefined : literal(role));
    }
  }

  /** @param {string[]} roles */
  arguments(roles) {
    const values = roles.map((role) => this.argument(role));
    const given = Array(values.length);
    return () => {
      for (let at = 0; at < given.length; at++) given[at] = values[at](this.mine.length - 1);
      return given;
    };
  }
}

/** The names that random number generators usually have. */
function generatorMethods() {
  const { unit, below } = dice;
  return { random: unit, nextFloat: unit, nextDouble: unit, nextInt: below };
}

/**
 * The class, object or function that the plan names, or else all that the file defines.
 * @param {any} exported
 * @param {object} topLevel
 */
function entryIn(exported, topLevel) {
  const main = util.types.isModuleNamespaceObject(exported) ? exported.default : exported;
  const all = { ...topLevel, ...exported, default: main };
  const [name] = row("entry");
  return { main, entry: name ? name.split(".").reduce((it, key) => it[key], all) : all };
}

async function endMatches() {
  const hasPlayed = realms.length > 0;
  for (const realm of realms.splice(0)) realm.close();
  // Lets Node collect their rubbish.
  await new Promise(setImmediate);
  if (hasPlayed && v8.getHeapStatistics().used_heap_size > LARGEST_HEAP) process.exit();
}

/**
 * Loads the bot afresh.
 * @param {number} seed @param {number} length
 */
async function start(seed, length) {
  dice = diceFor(seed);
  const realm = new Realm(sources, file);
  realms.push(realm);
  // First, so that it can provide what the bots use.
  const adapterModule = adapter && (await realm.load(adapter)).exported;
  const { exported } = await realm.load(file);
  const { main, entry } = entryIn(exported, realm.global.__topLevel);
  const isMade = typeof entry === "function" && entry.prototype && main instanceof entry;
  const match = new Match(realm, length);
  const bot = adapterModule
    ? await adapted(adapterModule, isMade ? main : entry, match)
    : await planned(isMade ? main : entry, match);
  say(`loaded ${row("shown")}`);
  return { match, dice, ...bot };
}

/** @param {any} entry @param {Match} match */
async function planned(entry, match) {
  const [roles] = rows("make");
  const bot = roles && typeof entry === "function" ? new entry(...match.arguments(roles)()) : entry;
  const calls = (/** @type {string} */ key) =>
    rows(key).map(([name, ...roles]) => {
      const given = match.arguments(roles);
      return () => Reflect.apply(bot[name], bot, given());
    });
  const [[choose], learners] = [calls("choose"), calls("learn")];
  for (const call of calls("start")) await call();
  return { choose, learners };
}

/** @param {any} module @param {unknown} bot @param {Match} match */
async function adapted(module, bot, match) {
  const choose = await (module.adapt ?? module.default?.adapt ?? module.default ?? module)(bot);
  if (typeof choose !== "function") {
    throw new TypeError(
      `the adapter's adapt(bot) gave ${util.inspect(choose)}, and not a function`,
    );
  }
  const [mine, theirs] = [match.argument("my-moves"), match.argument("their-moves")];
  return { choose: () => choose(mine(0), theirs(0)), learners: [] };
}

const asLine = (/** @type {string} */ text) => `${text.replace(/\s+/g, " ").slice(0, 500)}\n`;

/** The answers that wait for those of the other matches. */
let held = "";

function sendHeld() {
  if (held) fs.writeSync(1, held);
  held = "";
}

/** @param {string} text */
function say(text) {
  held += asLine(text);
  sendHeld();
}

/** Prints the trace without the host's own frames, and sums it up in a line. @param {any} error */
function report(error) {
  const text = util.types.isNativeError(error) ? String(error) : util.inspect(error);
  const places = sources.placesIn(String(error?.stack ?? ""));
  const trace = places.slice(0, 10).map(({ file, line }) => `    at ${file}:${line}\n`);
  process.stderr.write(`${text.slice(0, 2000)}\n${trace.join("")}`);
  const place = places[0] ? ` (${path.basename(places[0].file)}, line ${places[0].line})` : "";
  say(`crash ${text.split("\n")[0].slice(0, 300)}${place}`);
}

const incoming = Buffer.alloc(1 << 16);
let [taken, received] = [0, 0];

/** Reads without the event loop, which would cost more than a quick move does. */
function nextByte() {
  if (taken === received) {
    sendHeld();
    taken = 0;
    received = fs.readSync(0, incoming, 0, incoming.length, null) || process.exit();
  }
  return incoming[taken++];
}

/** @param {number} first The byte that has been taken. */
function restOfLine(first) {
  const bytes = [];
  for (let byte = first; byte !== LINE_END; byte = nextByte()) bytes.push(byte);
  return Buffer.from(bytes).toString().split(" ");
}

/** The reply for each answer so far. @type {Map<unknown, string>} */
const replies = new Map();

/** @param {unknown} move */
function answer(move) {
  if (typeof move === "object") return say(`move ${util.inspect(move)}`);
  let reply = replies.get(move);
  if (!reply) {
    reply = asLine(`move ${String(move)}`);
    replies.set(move, reply);
  }
  held += reply;
}

/** @param {unknown} error */
function giveUp(error) {
  report(error);
  process.exit();
}

// The bot reads nothing, and prints to stderr. Packages take their chance from this `Math`.
Object.defineProperty(process, "stdin", { value: Readable.from([]) });
Object.defineProperty(process, "stdout", { value: process.stderr });
Math.random = () => dice.unit();
process.on("uncaughtException", giveUp);
process.on("beforeExit", () => giveUp(new Error("it waits for a promise that nothing can settle")));

/** One for each match in play. @type {Awaited<ReturnType<typeof start>>[]} */
let bots = [];
for (;;) {
  let first = nextByte();
  try {
    if (first >= SHAPE_MARK) {
      for (const bot of bots) {
        const [mine, theirs] = [first, nextByte()];
        first = nextByte();
        if (mine === MATCH_OVER) continue;
        dice = bot.dice;
        bot.match.mine.push(mine - SHAPE_MARK);
        bot.match.theirs.push(theirs - SHAPE_MARK);
        if (bot.learners.length) for (const learn of bot.learners) await learn();
        const move = bot.choose();
        // Waiting for what is no promise would cost as much as the rest of the round.
        answer(typeof move === "object" ? await move : move);
      }
      continue;
    }
    const [word, ...words] = restOfLine(first);
    if (word === "beats") beats.set(words[0], words.slice(1));
    if (word === "again") answer(await bots[0].choose());
    if (word !== "new") continue;
    [shapes, bots] = [words.slice(4), []];
    await endMatches();
    for (const seed of words[0].split(",")) {
      const bot = await start(Number(seed), Number(words[3]) || Number(row("length")));
      bots.push(bot);
      answer(await bot.choose());
    }
  } catch (error) {
    report(error);
  }
}
