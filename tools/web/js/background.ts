// Calls the module in workers, a call at a time in each. Without shared memory, only ending a worker interrupts it.

import { embeddedWorker } from "./embedded-worker.js";
import { PuzzlebaseError } from "./errors.js";
import { node } from "./node.js";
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

let scriptUrl: string | undefined;

function spawn(hear: (reply: Reply) => void, fail: (cause: unknown) => void): Thread {
  const threads = node?.getBuiltinModule?.("node:worker_threads");
  if (threads)
    return new threads.Worker(embeddedWorker, { eval: true, execArgv: [] }).on("message", hear).on("error", fail);
  scriptUrl ??= URL.createObjectURL(new Blob([embeddedWorker], { type: "text/javascript" }));
  return Object.assign(new Worker(scriptUrl), {
    onmessage: (event: MessageEvent<Reply>) => hear(event.data),
    onerror: fail,
  });
}

/** The calls that take turns in one worker. */
class Queue {
  /** The first is running. */
  readonly #calls: Call[] = [];
  #thread: Thread | undefined;

  add(call: Call): void {
    if (this.#calls.push(call) === 1) this.#startNext();
  }

  cancel(call: Call, reason: unknown): void {
    const place = this.#calls.indexOf(call);
    if (place < 0) return;
    this.#calls.splice(place, 1);
    call.reject(reason);
    if (place > 0) return;
    this.#thread?.terminate();
    this.#thread = undefined;
    this.#startNext();
  }

  #startNext(): void {
    const [call] = this.#calls;
    if (!call) return this.#thread?.unref?.();
    try {
      // A worker that has been ended may still have messages on their way.
      const thread: Thread = (this.#thread ??= spawn(
        (reply) => this.#thread === thread && this.#receive(reply),
        (cause) => this.#thread === thread && this.#fail(cause),
      ));
      thread.ref?.();
      thread.postMessage(call.request);
    } catch (cause) {
      this.#fail(cause);
    }
  }

  #fail(cause: unknown): void {
    const [call] = this.#calls;
    if (call) this.cancel(call, new PuzzlebaseError("Io", "the worker failed", { cause, remedy: "AllowWorker" }));
  }

  #receive(reply: Reply): void {
    const [call] = this.#calls;
    if (!call) return;
    if ("progress" in reply) {
      try {
        call.listener(reply.progress);
      } catch (reason) {
        this.cancel(call, reason);
      }
      return;
    }
    if ("result" in reply) call.resolve(reply.result);
    else call.reject(new PuzzlebaseError(reply.kind, reply.problem, { remedy: reply.remedy }));
    this.#calls.shift();
    this.#startNext();
  }
}

const queues = new Map<string | true, Queue>();

export function performInWorker(worker: string | true, request: Request, listener: Listener, signal?: AbortSignal) {
  const queue = queues.get(worker) ?? new Queue();
  queues.set(worker, queue);
  let abort: () => void;
  return new Promise<string | Uint8Array>((resolve, reject) => {
    signal?.throwIfAborted();
    const call = { request, listener, resolve, reject };
    abort = () => queue.cancel(call, signal?.reason);
    signal?.addEventListener("abort", abort);
    queue.add(call);
  }).finally(() => signal?.removeEventListener("abort", abort));
}
