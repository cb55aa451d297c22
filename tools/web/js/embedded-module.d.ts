/** The WebAssembly module, in gzip and then base64. `embed.js` writes it. */
export const embeddedModule: string;
