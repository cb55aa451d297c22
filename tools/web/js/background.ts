// Calls the module in one worker, a call at a time. Without shared memory, only ending a worker interrupts it.

import { PuzzlebaseError } from "./errors.js";
import { node } from "./module.js";
import type { Listener } from "./progress.js";
import type { Reply, Request } from "./worker.js";

interface Call {
  request: Request;
  listener: Listener;
  resolve: (result: string | Uint8Array) => void;
  reject: (reason: unknown) => void;
}

/** What a browser's workers and Node's have in common. An idle one must not keep Node running. */
interface Thread {
  postMessage(request: Request): void;
  terminate(): unknown;
  ref?(): void;
  unref?(): void;
}

/** The first is running. */
const calls: Call[] = [];
let thread: Thread | undefined;

function spawn(): Thread {
  // A worker that has been ended may still have messages on their way.
  const hear = (reply: Reply) => thread === spawned && receive(reply);
  const fail = (cause: unknown) => thread === spawned && calls[0] && cancel(calls[0], failure(cause));
  const threads = node?.getBuiltinModule?.("node:worker_threads");
  const spawned: Thread = threads
    ? new threads.Worker(new URL("./worker.js", String(import.meta.url)), { execArgv: [] })
        .on("message", hear)
        .on("error", fail)
    : // Bundlers look for these very words.
      Object.assign(new Worker(new URL("./worker.js", import.meta.url), { type: "module" }), {
        onmessage: (event: MessageEvent<Reply>) => hear(event.data),
        onerror: fail,
      });
  return spawned;
}

function failure(cause: unknown): PuzzlebaseError {
  const remedy = "serve the package from the page's own origin, or pass `worker: false`";
  return new PuzzlebaseError("Io", `the worker failed; ${remedy}`, { cause });
}

function startNext(): void {
  const [call] = calls;
  if (!call) return thread?.unref?.();
  try {
    thread ??= spawn();
    thread.ref?.();
    thread.postMessage(call.request);
  } catch (cause) {
    cancel(call, failure(cause));
  }
}

function receive(reply: Reply): void {
  const [call] = calls;
  if (!call) return;
  if ("progress" in reply) {
    try {
      call.listener(reply.progress);
    } catch (reason) {
      cancel(call, reason);
    }
    return;
  }
  if ("result" in reply) call.resolve(reply.result);
  else call.reject(new PuzzlebaseError(reply.kind, reply.message));
  calls.shift();
  startNext();
}

function cancel(call: Call, reason: unknown): void {
  const place = calls.indexOf(call);
  if (place < 0) return;
  calls.splice(place, 1);
  call.reject(reason);
  if (place > 0) return;
  thread?.terminate();
  thread = undefined;
  startNext();
}

export function performInWorker(request: Request, listener: Listener, signal?: AbortSignal) {
  let abort: () => void;
  return new Promise<string | Uint8Array>((resolve, reject) => {
    const call = { request, listener, resolve, reject };
    abort = () => cancel(call, signal?.reason);
    signal?.addEventListener("abort", abort);
    if (calls.push(call) === 1) startNext();
  }).finally(() => signal?.removeEventListener("abort", abort));
}
