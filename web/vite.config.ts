// The mode `single` builds one file with everything inside it, which works from a disk.

import { fileURLToPath } from "node:url";
import { viteSingleFile } from "vite-plugin-singlefile";
import { defineConfig } from "vitest/config";

const here = (path: string) => fileURLToPath(new URL(path, import.meta.url));

export default defineConfig(({ mode }) => {
  const single = mode === "single";
  const worker = `${here("site/engine/worker.ts")}?worker${single ? "&inline" : ""}`;
  const python = here(`site/bots/python/${single ? "no-files" : "files"}.ts`);
  // The single file has only the whole engine.
  const small = single ? "generated" : "generated/small";
  const relaxed = single ? "roshambo_web_bg" : "relaxed";
  return {
    root: here("site"),
    base: "./",
    plugins: single ? [viteSingleFile()] : [],
    resolve: {
      alias: {
        "#engine-worker": worker,
        "#python-files": python,
        "#relaxed-module": `${here(`generated/${relaxed}.wasm`)}?url`,
        "#small-engine": here(`${small}/roshambo_web.js`),
        "#small-module": `${here(`${small}/roshambo_web_bg.wasm`)}?url`,
      },
    },
    // A page on a disk cannot start a worker that is a module.
    worker: { format: single ? "iife" : "es" },
    server: { fs: { allow: [here("."), here("../src/bot")] } },
    test: { root: here("."), testTimeout: 120_000, hookTimeout: 120_000, fileParallelism: false },
  };
});
