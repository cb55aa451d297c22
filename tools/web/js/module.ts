// Calls the WebAssembly module on this thread.

import { PuzzlebaseError } from "./errors.js";
import instantiate, * as native from "./native.js";
import { type Listener, listening } from "./progress.js";
import { compiled } from "./source.js";

/** The functions of the module that take their arguments as JSON. */
export type Job = Exclude<keyof typeof native, "default" | "initSync" | "start" | "Table">;

export async function load(): Promise<void> {
  await instantiate({ module_or_path: await compiled() });
}

export function asJson(...values: unknown[]): string {
  const plain = (_: string, value: unknown) => (ArrayBuffer.isView(value) ? [...(value as Uint32Array)] : value);
  try {
    return JSON.stringify(values, plain);
  } catch (cause) {
    throw new PuzzlebaseError("InvalidInput", `the arguments must be text or plain data (${String(cause)})`, { cause });
  }
}

export async function performHere(job: Job, json: string, listener: Listener): Promise<string | native.Table> {
  await load();
  return listening(listener, () => native[job](json));
}
