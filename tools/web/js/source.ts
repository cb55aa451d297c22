// Where the WebAssembly module comes from.

import { PuzzlebaseError } from "./errors.js";

let source: { name: string; read: () => Promise<BufferSource> } | undefined;
let compiling: Promise<WebAssembly.Module> | undefined;

export function setSource(name: string, read: () => Promise<BufferSource>): void {
  source = { name, read };
}

/**
 * Loads the WebAssembly module from this URL. Import it from `puzzlebase/slim`, which lacks the module, and call it before
 * anything else. `npx puzzlebase-module FILE` writes the file, which must be of the same version of the package.
 */
export function setModuleUrl(url: string | URL): void {
  if (compiling) {
    throw new PuzzlebaseError("InvalidInput", "the module is loaded already; give its URL before any other call");
  }
  setSource(String(url), async () => {
    const response = await fetch(url);
    if (!response.ok) throw new Error(`status ${response.status}`);
    return response.arrayBuffer();
  });
}

/** @internal This thread and the workers share it. */
export async function compiled(): Promise<WebAssembly.Module> {
  if (!source) throw new PuzzlebaseError("InvalidInput", "puzzlebase/slim has no module; call `setModuleUrl` first");
  const { name, read } = source;
  try {
    return await (compiling ??= read().then((bytes) => WebAssembly.compile(bytes)));
  } catch (cause) {
    compiling = undefined;
    throw new PuzzlebaseError("Io", `cannot load ${name} (${String(cause)})`, { cause, remedy: "ServeModule" });
  }
}
