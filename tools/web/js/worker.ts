// What the package's own workers run.

import { type ErrorKind, PuzzlebaseError, type Remedy } from "./errors.js";
import type { Job } from "./module.js";
import * as native from "./native.js";
import { node } from "./node.js";
import { listening, type Progress } from "./progress.js";

export interface Request {
  module: WebAssembly.Module;
  job: Job;
  json: string;
}

export type Reply =
  { progress: Progress } | { result: string | Uint8Array } | { kind: ErrorKind; problem: string; remedy?: Remedy };

const port = (node?.getBuiltinModule?.("node:worker_threads").parentPort ?? globalThis) as unknown as MessagePort;

function send(reply: Reply, ...transfer: Transferable[]): void {
  port.postMessage(reply, transfer);
}

function answer({ module, job, json }: Request): void {
  try {
    native.initSync({ module });
    const report = (progress: Progress) => send({ progress });
    const result = listening(report, () => native[job](json));
    if (typeof result === "string") return send({ result });
    const bytes = result.bytes();
    result.free();
    send({ result: bytes }, bytes.buffer);
  } catch (error) {
    const { kind, problem, remedy } =
      error instanceof PuzzlebaseError ? error : new PuzzlebaseError("Internal", String(error));
    send({ kind, problem, remedy });
  }
}

port.onmessage = (event: MessageEvent<Request>) => answer(event.data);
