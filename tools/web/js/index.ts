// The package with its WebAssembly module inside. The import is static, since Vite 6 and 7 can split no worker's bundle.

import { embeddedModule } from "./embedded-module.js";
import { node } from "./node.js";
import { setSource } from "./source.js";

export * from "./slim.js";

setSource("the WebAssembly module", async () => {
  const text = atob(embeddedModule);
  const bytes = new Uint8Array(text.length);
  for (let place = 0; place < text.length; place++) bytes[place] = text.charCodeAt(place);
  // Node would take longer to load its streams than to do all the rest.
  const zlib = node?.getBuiltinModule?.("node:zlib");
  if (zlib) return zlib.gunzipSync(bytes);
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();
});
