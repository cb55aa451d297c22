/** What a program can tell apart among errors. Later releases may add more. */
export type ErrorKind =
  | "InvalidInput"
  | "InvalidRecipe"
  | "UnknownTable"
  | "WrongTable"
  | "Damaged"
  | "Unsupported"
  | "TooLarge"
  | "Io"
  | "Internal";

/** What a programmer can do about an error. */
const ADVICE = {
  Search: "call `search`",
  SolveTiles: "call `tiles.solve`",
  NameWidth: "pass `width`",
  NameForm: "pass `form`",
  ListPresets: "call `presets()`",
  ListLayouts: "call `klotski.names()`",
  ServeModule: "serve it, to a browser that has WebAssembly SIMD",
  AllowWorker: "allow `worker-src blob:` in the page's security policy, or pass `worker: false`",
};

/** The remedies that take a change to the program. Later releases may add more. */
export type Remedy = keyof typeof ADVICE;

/** A failure. Its message names the cause and, where there is one, the remedy. */
export class PuzzlebaseError extends Error {
  override name = "PuzzlebaseError";
  /** Set where the message ends with advice for a programmer, so that an app can give its own. */
  readonly remedy: Remedy | undefined;

  constructor(
    readonly kind: ErrorKind,
    /** The message without that advice. */
    readonly problem: string,
    options?: ErrorOptions & { remedy?: Remedy },
  ) {
    super(options?.remedy ? `${problem} (${ADVICE[options.remedy]})` : problem, options);
    this.remedy = options?.remedy;
  }
}

/** The module makes its exceptions with this. */
export function failure(kind: ErrorKind, problem: string, remedy?: Remedy): PuzzlebaseError {
  return new PuzzlebaseError(kind, problem, { remedy });
}
