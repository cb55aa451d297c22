export type { Control } from "./calls.js";
export * as cube from "./cube.js";
export { type ErrorKind, PuzzlebaseError } from "./errors.js";
export * as klotski from "./klotski.js";
export type { Progress } from "./progress.js";
export * from "./recipes.js";
export * from "./search.js";
export type * from "./table.js";
export * as tiles from "./tiles.js";
