/** How far a long call has come. */
export interface Progress {
  /** The table that is being built; empty while a search searches. */
  table: string;
  /** What is being done, in words for people. */
  stage: string;
  /** The work done, in the unit of `total`. */
  done: number;
  /** All the work, or 0 where that is not known. */
  total: number;
}

export type Listener = (progress: Progress) => void;

let current: { listener: Listener; thrown?: { reason: unknown } } | undefined;

/** The module calls this. An exception must not cross its frames, so it is kept, and the work told to stop. */
export function report(table: string, stage: string, done: number, total: number): boolean {
  const call = current;
  if (call && !call.thrown) {
    try {
      call.listener({ table, stage, done, total });
    } catch (reason) {
      call.thrown = { reason };
    }
  }
  return !call?.thrown;
}

/** Runs `work`, which ends with the listener's own exception if that throws one. */
export function listening<T>(listener: Listener, work: () => T): T {
  const call: typeof current = (current = { listener });
  try {
    const result = work();
    if (!call.thrown) return result;
  } catch (error) {
    call.thrown ??= { reason: error };
  } finally {
    current = undefined;
  }
  throw call.thrown.reason;
}
