import assert from "node:assert/strict";
import { readFileSync } from "node:fs";

import { PuzzlebaseError } from "puzzlebase";

/** A file of the Rust tests. */
export const shared = (path, encoding) => readFileSync(new URL(`../../../tests/${path}`, import.meta.url), encoding);

/** The digests that the released command gave. */
export const DIGESTS = Object.fromEntries(
  shared("golden/cube-digests.txt", "utf8")
    .trim()
    .split("\n")
    .map((line) => line.split(" ")),
);

export async function fails(call, kind, words) {
  await assert.rejects(
    async () => call(),
    (error) => {
      assert(error instanceof PuzzlebaseError, error);
      assert.equal(error.kind, kind, error.message);
      assert.match(error.message, words);
      return true;
    },
  );
}
