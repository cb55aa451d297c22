// What every asynchronous function has in common.

import { performInWorker } from "./background.js";
import { asJson, type Job, performHere } from "./module.js";
import type { Table } from "./native.js";
import type { Progress } from "./progress.js";
import { compiled } from "./source.js";

/** The options that every asynchronous function takes. */
export interface Control {
  /** Called as the work advances, about every 20 ms. If it throws, the call stops and rejects with that. */
  onProgress?: (progress: Progress) => void;
  /** Stops the call, which rejects with the signal's reason. */
  signal?: AbortSignal;
  /**
   * Runs the call in the package's own worker, and leaves this thread free. It is the default with a `signal`, since a
   * busy thread hears of no abort but one from `onProgress`. Calls take turns there. Give a name for a further worker, so that
   * quick calls need not wait for a long one.
   */
  worker?: boolean | string;
}

/** @internal */
export async function perform(job: Job, values: unknown[], options: Control): Promise<string | Uint8Array | Table> {
  const { onProgress, signal, worker = Boolean(signal), ...own } = options;
  signal?.throwIfAborted();
  const json = asJson(...values, own);
  const listener = (progress: Progress) => {
    onProgress?.(progress);
    signal?.throwIfAborted();
  };
  if (!worker) return performHere(job, json, listener);
  return performInWorker(worker, { module: await compiled(), job, json }, listener, signal);
}

/** @internal */
export async function ask<T>(job: Exclude<Job, "build">, values: unknown[], options: Control = {}): Promise<T> {
  return JSON.parse((await perform(job, values, options)) as string) as T;
}
