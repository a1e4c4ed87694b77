// The engine in a worker, so that the page never freezes.

import { proxy, type Remote, wrap } from "comlink";
import { relaxedSimd } from "wasm-feature-detect";
import EngineWorker from "#engine-worker";
import relaxedUrl from "#relaxed-module";
import smallUrl from "#small-module";
import wholeUrl from "../../generated/roshambo_web_bg.wasm?url";
import { Frames } from "../bots/python/frames";
import type { Compile, Size } from "./modules";
import type { Service } from "./service";

const compiled: Partial<Record<Size, ReturnType<Compile>>> = {};

async function urlOf(size: Size): Promise<string> {
  if (size === "small") return smallUrl;
  return (await relaxedSimd()) ? relaxedUrl : wholeUrl;
}

/** Compiles a module once, for all workers. A failed download is tried again the next time. */
function compile(size: Size): ReturnType<Compile> {
  // Not streamed, which would need the server to know the file's type.
  compiled[size] ??= urlOf(size)
    .then(fetch)
    .then(async (response) => {
      if (!response.ok) throw new Error(`the engine could not be fetched (${response.status})`);
      const bytes = await response.arrayBuffer();
      // From a disk, Chromium passes no compiled module through a port, so each worker compiles it.
      return location.protocol === "file:" ? bytes : WebAssembly.compile(bytes);
    })
    .catch((error) => {
      delete compiled[size];
      throw error;
    });
  return compiled[size];
}

interface Running {
  worker: Worker;
  service: Remote<Service>;
  loaded: Promise<void>;
  frames: Frames;
  /** Rejects each call that has no answer yet. */
  pending: Set<(reason: unknown) => void>;
}

/** One worker, which starts when it is needed. It does one thing at a time, and holds one duel. */
export class Engine {
  #running?: Running;

  /**
   * As in `engine.use((it) => it.list())`. Bad input rejects with an error whose message is for
   * the user. Wrap a callback in Comlink's `proxy`. If `signal` aborts, the worker is stopped.
   */
  async use<T>(work: (service: Remote<Service>) => Promise<T>, signal?: AbortSignal): Promise<T> {
    signal?.throwIfAborted();
    this.#running ??= this.#start();
    const { service, loaded, pending } = this.#running;
    const abort = () => this.stop(signal?.reason);
    let fail: (reason: unknown) => void = abort;
    signal?.addEventListener("abort", abort);
    try {
      return await new Promise<T>((resolve, reject) => {
        fail = reject;
        pending.add(fail);
        loaded.then(() => work(service)).then(resolve, reject);
      });
    } catch (error) {
      // A trap, such as running out of memory, can leave the module in any state.
      if (error instanceof Error && error.name === "RuntimeError") this.stop(error);
      throw error;
    } finally {
      pending.delete(fail);
      signal?.removeEventListener("abort", abort);
    }
  }

  /** Ends the worker at once, with its calls and its duel. The next call starts another. */
  stop(reason: unknown = new DOMException("cancelled", "AbortError")): void {
    this.#running?.worker.terminate();
    this.#running?.frames.end();
    for (const fail of this.#running?.pending ?? []) fail(reason);
    this.#running = undefined;
  }

  #start(): Running {
    const worker = new EngineWorker();
    const service = wrap<Service>(worker);
    const stop = (reason: unknown) => this.#running?.worker === worker && this.stop(reason);
    worker.onerror = (event) => stop(new Error(event.message || "the engine could not start"));
    const frames = new Frames();
    const loaded = service.load(proxy(compile), proxy(frames));
    loaded.catch(stop);
    return { worker, service, loaded, frames, pending: new Set() };
  }
}
