// What the package's own worker runs.

import { type ErrorKind, PuzzlebaseError } from "./errors.js";
import { type Job, node, performHere } from "./module.js";
import type { Progress } from "./progress.js";

export interface Request {
  job: Job;
  json: string;
}

export type Reply = { progress: Progress } | { result: string | Uint8Array } | { kind: ErrorKind; message: string };

const port = (node?.getBuiltinModule?.("node:worker_threads").parentPort ?? globalThis) as unknown as MessagePort;

function send(reply: Reply, ...transfer: Transferable[]): void {
  port.postMessage(reply, transfer);
}

async function answer({ job, json }: Request): Promise<void> {
  try {
    const result = await performHere(job, json, (progress) => send({ progress }));
    if (typeof result === "string") return send({ result });
    const bytes = result.bytes();
    result.free();
    send({ result: bytes }, bytes.buffer);
  } catch (error) {
    send(
      error instanceof PuzzlebaseError
        ? { kind: error.kind, message: error.message }
        : { kind: "Internal", message: String(error) },
    );
  }
}

port.onmessage = (event: MessageEvent<Request>) => void answer(event.data);
