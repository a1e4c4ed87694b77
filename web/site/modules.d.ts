/** `vite.config.ts` makes this a file beside the site, or text inside the single file. */
declare module "#engine-worker" {
  const EngineWorker: new () => Worker;
  export default EngineWorker;
}

/** `vite.config.ts` makes this `bots/python/files.ts`, or in the single file `no-files.ts`. */
declare module "#python-files" {
  export const urls: typeof import("./bots/python/files").urls | undefined;
  export const numpy: string | undefined;
}

/** `vite.config.ts` makes these the small engine's loader and the address of its module. */
declare module "#small-engine" {
  const load: (options: { module_or_path: WebAssembly.Module }) => Promise<unknown>;
  export default load;
}
declare module "#relaxed-module" {
  const url: string;
  export default url;
}
declare module "#small-module" {
  const url: string;
  export default url;
}
