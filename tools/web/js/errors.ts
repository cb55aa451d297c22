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

/** A failure. Its message names the cause and, where there is one, the remedy. */
export class PuzzlebaseError extends Error {
  override name = "PuzzlebaseError";

  constructor(
    readonly kind: ErrorKind,
    message: string,
    options?: ErrorOptions,
  ) {
    super(message, options);
  }
}
