// The README's code, and the example.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import process from "node:process";
import { createInterface } from "node:readline";
import { test } from "node:test";

const web = join(import.meta.dirname, "..");

test("the README's code runs, and gives the values in its comments", async () => {
  const blocks = [...readFileSync(join(web, "README.md"), "utf8").matchAll(/```js\n(.*?)```/gs)];
  const code = blocks
    .map(([, block]) => block)
    .join("\n")
    .replace('from "puzzlebase"', `from "${import.meta.resolve("puzzlebase")}"`)
    .replaceAll(/^(?!const )(.*); \/\/ (\d+|true|false)$/gm, "assert.equal($1, $2);");
  assert(code.includes("assert.equal"));
  const script = `import assert from "node:assert/strict"; const console = { log() {} }; ${code}`;
  await import(`data:text/javascript,${encodeURIComponent(script)}`);
});

test("the trainer tells a right answer from a wrong one", async (context) => {
  const trainer = spawn(process.execPath, [join(web, "examples/trainer.js")], { stdio: ["pipe", "pipe", "inherit"] });
  context.after(() => trainer.kill());
  const lines = createInterface({ input: trainer.stdout })[Symbol.asyncIterator]();
  const answer = async (moves) => {
    const scramble = (await lines.next()).value.replace("Scramble: ", "");
    trainer.stdin.write(`${moves(scramble)}\n`);
    return (await lines.next()).value;
  };
  assert.match(await answer((scramble) => `(${scramble})'`), /^Right, in \d+ moves\. The fewest are \d+\.$/);
  assert.match(await answer(() => "Sure"), /`Sure` is not a move.* Try: \w/);
});
