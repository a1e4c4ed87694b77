// The engine in Node, with no workers.

import { readdirSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { type Bot, Forfeit, type Player, type Seat } from "../site/engine/bots";
import { Service } from "../site/engine/service";
import type { Run, TournamentOptions } from "../site/engine/types";
import { compileEngine } from "./modules";

const bots = new Map<string, Bot>();
const engine = new Service(async ({ file }) => bots.get(file) as Bot);
const text = (bytes?: Uint8Array) => Buffer.from(bytes ?? []).toString();
const ADA = "mine,theirs,rock,paper,scissors\nstart,start,1,1,1\n*,*,1,3,0\n";

engine.load(compileEngine);

async function play(options: TournamentOptions, workers = 1): Promise<Run> {
  const shard = (_: unknown, place: number) => engine.playShard(options, `${place + 1}/${workers}`);
  return { options, shards: await Promise.all(Array.from({ length: workers }, shard)) };
}

function bot(file: string, start: (seat: Seat) => Partial<Player>) {
  const idle = { choose: () => 0, observe() {}, end() {} };
  bots.set(file, { start: (seat) => ({ ...idle, ...start(seat) }) });
  return { file, code: file };
}

test("three shards of a reference tournament give the bytes in results/", async () => {
  const run = await play({ game: "rpsls", matches: 20 }, 3);
  const folder = new URL("../../results/small/", import.meta.url);
  const names = readdirSync(folder);
  expect(names).toContain("standings.csv");
  for (const name of names) {
    expect(text(await engine.file(run, name))).toBe(readFileSync(new URL(name, folder), "utf8"));
  }
});

test("a run has its page, workbook, command and population", async () => {
  const drawn_seed = "18446744073709551615";
  const [strategies, files] = [["ada.csv", "rockbot"], { "ada.csv": ADA }];
  const run = await play({ strategies, files, matches: 50, seed: "random", drawn_seed }, 2);
  const { best, seed, command } = await engine.summary(run);
  expect([best, seed]).toEqual(["ada", drawn_seed]);
  expect(command).toMatch(`roshambo tournament ada.csv rockbot --matches 50`);
  expect(text(await engine.file(run, "report.html"))).toMatch("</html>");
  expect(text(await engine.file(run, "tournament.xlsx"))).toMatch(/^PK/);
  expect((await engine.columns(run, "standings"))[1]?.values).toEqual(["ada", "rockbot"]);
  const survival = await engine.population(run);
  expect(survival.history[1]?.values.at(-1)).toBeGreaterThan(0.99);
  expect(text(survival.files["population.html"])).toMatch("</html>");
});

test("an accent means the same whether it is composed or not", async () => {
  const game = "winner,loser\n\u00e9p\u00e9e,arc\narc,mur\nmur,\u00e9p\u00e9e\n";
  const always = (shape: string) => `mine,theirs,play\nstart,start,${shape}\n*,*,${shape}\n`;
  const files = { "game.csv": game, "a.csv": always("e\u0301pe\u0301e"), "b.csv": always("arc") };
  const run = await play({ strategies: ["a.csv", "b.csv"], game: "game.csv", files, matches: 20 });
  expect((await engine.summary(run)).best).toBe("a");
});

test("a person's countdown game is studied, and their model can play", async () => {
  const { levels } = await engine.list();
  expect(levels.map((level) => level.name)).toEqual(["easy", "medium", "hard"]);
  const names = ["Ada", "Bot"] as [string, string];
  const pair = { first: "human", second: "rockbot" };
  const start = await engine.startDuel({ ...pair, preset: "handicap" }, names);
  expect(start.goal).toBe("Ada must win 3 rounds, and Bot must win 5 rounds.");
  const { last } = await engine.playRound([1]);
  expect(last).toMatchObject({ rule: "paper covers rock", needed: [2, 5] });

  await engine.startDuel({ ...pair, second: "champion", rounds: 50 }, names);
  const states = await Promise.all(Array.from({ length: 40 }, () => engine.playRound([2])));
  expect(states.at(-1)?.expectations).toMatchObject([null, { shapes: [2] }]);
  const study = await engine.study({
    subject: "moves.csv",
    files: (await engine.finishDuel()).files,
  });
  const human = study.players.find(({ player }) => player === "human");
  expect(human?.habits[0]?.text).toMatch("favours scissors");
  const odds = await engine.solve({ first: "tables/human.csv", files: study.files });
  expect(odds.p_loss).toBeGreaterThan(0.99);
});

test("games and tables are read from bytes, and their errors name the place", async () => {
  const files = {
    "duel.txt": "fire melts ice\nice freezes water\nwater douses fire\n",
    "ada.csv": `${ADA}rock,rock,1,0,0\n`,
    "bad.csv": ADA.replace("1,3", "1,x"),
  };
  expect((await engine.rules({ game: "duel.txt", files })).rules[0]?.verb).toBe("melts");
  const { rows, notes } = await engine.table("ada.csv", { files });
  expect(rows[1]).toMatchObject({ weights: [1, 3, 0], best_replies: [2], edge: 0.5 });
  expect([rows[2]?.applies, notes[0]?.kind]).toEqual([false, "warning"]);
  await expect(engine.table("bad.csv", { files })).rejects.toThrow(/bad.csv.* 3.*paper/);
  for (const spec of ["cmd:./bot", "bot.py"]) {
    await expect(play({ strategies: ["random", spec] })).rejects.toThrow("cannot read files");
  }
});

test("a bot hears every round, and its faults are forfeits with their causes", async () => {
  const heard: unknown[] = [];
  const echo = bot("echo.js", ({ shapes, format }) => {
    heard.push(shapes.length, format.max_rounds);
    return {
      choose: () => "paper",
      observe: (...it) => heard.push(it),
      end: () => heard.push("end"),
    };
  });
  const replay = await engine.match({
    first: echo.file,
    second: "rockbot",
    rounds: 2,
    bots: [echo],
  });
  expect(heard).toEqual([3, 2, [1, 0], [1, 0], "end"]);
  expect(replay.story.ending).toBe("echo wins the match, 2-0 after 2 rounds.");

  const failing = (error: Error) => () => {
    throw error;
  };
  const faulty = [
    bot("crash.js", failing(new TypeError("oops"))),
    bot("illegal.js", () => ({ choose: () => 1.5 })),
    bot("timeout.js", () => ({ choose: failing(new Forfeit("timeout", "too slow")) })),
  ];
  const strategies = faulty.map(({ file }) => file);
  const run = await play({ strategies, against: ["copy"], matches: 30, bots: faulty }, 2);
  const faults = text(await engine.file(run, "faults.csv"));
  expect(faults).toMatch(/crash,oops[\s\S]*illegal,"answered '1.5'[\s\S]*timeout,too slow/);
  const { standings, command } = await engine.summary(run);
  expect(standings.find(({ strategy }) => strategy === "timeout")?.matches).toBe(10);
  expect(command).toMatch("crash.js illegal.js timeout.js");
});
