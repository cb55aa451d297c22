// The package without its WebAssembly module, for an app that calls `setModuleUrl`.

export type { Control } from "./calls.js";
export * as cube from "./cube.js";
export { type ErrorKind, PuzzlebaseError, type Remedy } from "./errors.js";
export * as klotski from "./klotski.js";
export * from "./play.js";
export type { Progress } from "./progress.js";
export * from "./recipes.js";
export { type Goal, search, type SearchHold, type SearchOptions, type SearchResult, type Solution } from "./search.js";
export { setModuleUrl } from "./source.js";
export type * from "./table.js";
export * as tiles from "./tiles.js";
