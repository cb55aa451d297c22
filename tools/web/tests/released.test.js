// A program written against the last release still finds every name, with its type.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";

import { listing } from "./listing.js";

test("every released name is still there", () => {
  const released = readFileSync(new URL("released.txt", import.meta.url), "utf8")
    .trim()
    .split(/\r?\n/);
  assert(released.some((line) => line.startsWith("klotski.solve:")));
  assert.deepEqual(
    released.filter((line) => !listing.includes(line)),
    [],
  );
});
