// Loads a bot's files, which may be CommonJS, ES modules, plain scripts or TypeScript. Each is
// compiled once, and evaluated anew among fresh globals for every match.

import { spawnSync } from "node:child_process";
import fs from "node:fs";
import Module from "node:module";
import path from "node:path";
import { pathToFileURL } from "node:url";
import vm from "node:vm";
import { withoutTypes } from "./typescript.js";

/** Node's additions to the language's own globals. */
const GLOBALS = `process Buffer URL URLSearchParams TextEncoder TextDecoder AbortController
  structuredClone queueMicrotask performance crypto atob btoa clearTimeout clearInterval
  setImmediate clearImmediate`.split(/\s+/);
const ENDINGS = ["", ".js", ".ts", ".mjs", ".cjs", ".json", "/index.js", "/index.ts"];
const WRAPPER = "(function (exports, require, module, __filename, __dirname) {";
const GLOBAL_OBJECT = new vm.Script("globalThis");

/**
 * @typedef {object} Source
 * @property {string} code
 * @property {Module.SourceMap} [map] From the code's lines to the TypeScript's.
 * @property {vm.Script} [script] An ES module has none.
 */

export class Sources {
  /** @type {Map<string, string>} */
  #texts = new Map();
  /** @type {Map<string, Source>} */
  #compiled = new Map();
  /** @type {Map<string, string>} */
  #found = new Map();

  /** @param {string} [typescript] The folder of the compiler whose `tsc` is on the path. */
  constructor(typescript) {
    this.typescript = typescript;
  }

  /** Has this text stand for the file's own. @param {string} file @param {string} text */
  provide(file, text) {
    this.#texts.set(file, text);
  }

  /**
   * The bot's own file that an import means, or nothing for a package.
   * @param {string} name @param {string} from
   */
  find(name, from) {
    if (!/^\.\.?(\/|$)/.test(name) && !path.isAbsolute(name)) return;
    const start = path.resolve(path.dirname(from), name);
    const isFile = (/** @type {string} */ it) => fs.existsSync(it) && fs.statSync(it).isFile();
    // TypeScript names a file by what it will be compiled to.
    const candidates = [...ENDINGS.map((end) => start + end), start.replace(/js$/, "ts")];
    const file = this.#found.get(start) ?? candidates.find(isFile);
    if (!file) throw new Error(`Cannot find module '${name}'`);
    this.#found.set(start, file);
    return file;
  }

  /** @param {string} file */
  get(file) {
    const source = this.#compiled.get(file) ?? this.#compile(file);
    this.#compiled.set(file, source);
    return source;
  }

  /** The lines of the bot's own files that a stack names, innermost first. @param {string} stack */
  placesIn(stack) {
    const files = [...this.#texts.keys()];
    return stack.split("\n").flatMap((frame) => {
      const file = files.find((file) => frame.includes(`${file}:`));
      const [line, column] = (file ? frame.split(`${file}:`)[1] : "").match(/\d+/g) ?? [];
      if (!file || !line) return [];
      const map = this.#compiled.get(file)?.map;
      const entry = map?.findEntry(Number(line) - 1, Number(column ?? 1e6) - 1);
      return { file, line: entry && "originalLine" in entry ? entry.originalLine + 1 : line };
    });
  }

  /** @param {string} file @returns {Source} */
  #compile(file) {
    const text = this.#texts.get(file) ?? fs.readFileSync(file, "utf8");
    this.#texts.set(file, text);
    const plain = text.replace(/^\uFEFF/, "").replace(/^#!/, "//");
    const { code, map } = /\.[cm]?ts$/i.test(file)
      ? withoutTypes(plain, file, this.typescript)
      : { code: file.endsWith(".json") ? `module.exports = ${plain}` : plain, map: undefined };
    try {
      const options = { filename: file, lineOffset: -1 };
      return { code, map, script: new vm.Script(`${WRAPPER}\n${code}\n})`, options) };
    } catch (error) {
      // As in Node, what does not compile as CommonJS may be an ES module.
      if (/\b(import|export|await)\b/.test(code)) return { code, map };
      throw error;
    }
  }
}

/** The globals and modules of one match. */
export class Realm {
  /** @type {Map<string, { exports: unknown }>} */
  #commonJS = new Map();
  /** @type {Map<string, vm.Module>} */
  #modules = new Map();
  /** @type {NodeJS.Timeout[]} */
  #timers = [];

  /** @param {Sources} sources @param {string} main The bot's file. */
  constructor(sources, main) {
    this.sources = sources;
    // Where Node has this mode, globals are as quick to reach as in any script.
    this.context = vm.createContext(Object(vm.constants).DONT_CONTEXTIFY);
    this.global = this.run(GLOBAL_OBJECT);
    const timed =
      (/** @type {Function} */ start) =>
      (/** @type {unknown[]} */ ...given) =>
        this.#timers[this.#timers.push(start(...given)) - 1];
    for (const name of GLOBALS) this.global[name] = Reflect.get(globalThis, name);
    // A file may mix `import` with these, as TypeScript allows.
    this.module = { exports: {} };
    Object.assign(this.global, {
      global: this.global,
      console: Object.create(console),
      fetch: (/** @type {Parameters<typeof fetch>} */ ...given) => fetch(...given),
      setTimeout: timed(setTimeout),
      setInterval: timed(setInterval),
      require: this.#requirer(main),
      module: this.module,
    });
    this.global.Math.random = Math.random;
  }

  /** @param {vm.Script} script */
  run(script) {
    return script.runInContext(this.context);
  }

  /** @returns {unknown[]} */
  newArray() {
    return this.global.Array.of();
  }

  /** @param {string} json */
  parse(json) {
    return this.global.JSON.parse(json);
  }

  close() {
    for (const timer of this.#timers) clearTimeout(timer);
  }

  /** What a file exports is wrapped, since a promise would look for its `then`. @param {string} file */
  async load(file) {
    if (this.sources.get(file).script) return { exported: this.#require(file) };
    const before = this.module.exports;
    const { namespace } = await this.#evaluated(this.#module(file));
    return { exported: this.module.exports === before ? namespace : this.module.exports };
  }

  /** @param {string} from */
  #requirer(from) {
    const load = (/** @type {string} */ name) => {
      const file = this.sources.find(name, from);
      return file ? this.#require(file) : Module.createRequire(from)(name);
    };
    const resolve = (/** @type {string} */ name) => Module.createRequire(from).resolve(name);
    return Object.assign(load, { resolve });
  }

  /** @param {string} file */
  #require(file) {
    let module = this.#commonJS.get(file);
    if (module) return module.exports;
    const { script } = this.sources.get(file);
    if (!script) throw new Error(`${path.basename(file)} is an ES module, so it needs \`import\``);
    module = { exports: {} };
    this.#commonJS.set(file, module);
    const { exports } = module;
    this.run(script).call(exports, exports, this.#requirer(file), module, file, path.dirname(file));
    return module.exports;
  }

  /** @param {vm.Module} module */
  async #evaluated(module) {
    if (module.status === "unlinked") {
      await module.link((name, from) => this.#imported(name, from.identifier));
    }
    await module.evaluate();
    return module;
  }

  /** @param {string} name @param {string} from */
  async #imported(name, from) {
    const file = this.sources.find(name, from);
    if (file) return this.#module(file);
    const place = Module.createRequire(from).resolve(name);
    const loaded = await import(path.isAbsolute(place) ? pathToFileURL(place).href : place);
    return this.#exporting({ ...loaded.default, ...loaded });
  }

  /** @param {string} file */
  #module(file) {
    const module = this.#modules.get(file) ?? this.#newModule(file);
    this.#modules.set(file, module);
    return module;
  }

  /** @param {string} file @returns {vm.Module} */
  #newModule(file) {
    const { code, script } = this.sources.get(file);
    if (script) {
      const exported = this.#require(file);
      return this.#exporting({ default: exported, ...Object(exported) });
    }
    const about = { url: pathToFileURL(file).href, filename: file, dirname: path.dirname(file) };
    const imports = async (/** @type {string} */ name) =>
      this.#evaluated(await this.#imported(name, file));
    try {
      return new vm.SourceTextModule(code, {
        context: this.context,
        identifier: file,
        initializeImportMeta: (meta) => Object.assign(meta, about),
        importModuleDynamically: /\bimport\(/.test(code) ? Object(imports) : undefined,
      });
    } catch (error) {
      // Only Node's own check of a module says where its syntax is wrong.
      const check = spawnSync(process.execPath, ["--input-type=module", "--check"], {
        input: code,
      });
      throw Object.assign(Object(error), { stack: String(check.stderr).replace("[stdin]", file) });
    }
  }

  /** @param {Record<string, unknown>} values */
  #exporting(values) {
    const names = Object.keys(values);
    const fill = () => {
      for (const name of names) module.setExport(name, values[name]);
    };
    const module = new vm.SyntheticModule(names, fill, { context: this.context });
    return module;
  }
}
