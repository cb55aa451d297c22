import { execFileSync } from "node:child_process";
import process from "node:process";

import { chromium } from "playwright-core";
import { preview } from "vite";

/** `CHROMIUM` names the browser where it is not `chromium` on the PATH. */
export function launch() {
  const executablePath = execFileSync("which", [process.env.CHROMIUM ?? "chromium"], { encoding: "utf8" }).trim();
  return chromium.launch({ executablePath });
}

/** Serves a folder's files as they are, with no special headers. */
export function serve(root) {
  return preview({
    root,
    configFile: false,
    logLevel: "error",
    appType: "mpa",
    build: { outDir: "." },
    preview: { port: 0 },
  });
}
