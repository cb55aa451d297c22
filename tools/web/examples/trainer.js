// An OLL trainer for a terminal: `node trainer.js`. It scrambles a random case, and scores the algorithm that you type.

import process from "node:process";
import { createInterface } from "node:readline";

import { cases, score, scrambles, search } from "puzzlebase";

const olls = await cases("cube-oll", { given: "cube-f2l", before: "U" });

async function nextScramble() {
  const oll = olls[Math.floor(Math.random() * olls.length)];
  // The case is turned to a random side, and the pieces of the last layer are in random places.
  const [scramble] = await scrambles("cube", { given: "cube-oll", case: oll, before: "U" });
  console.log(`Scramble: ${scramble}`);
  return scramble;
}

let scramble = await nextScramble();
for await (const moves of createInterface({ input: process.stdin })) {
  const { solved, reason, length, optimal } = await score("cube-oll", scramble, moves);
  if (solved) {
    console.log(`Right, in ${length} moves. The fewest are ${optimal}.`);
  } else {
    const { solutions } = await search("cube-oll", scramble);
    console.log(`${reason ?? "That does not solve it"}. Try: ${solutions[0]}`);
  }
  scramble = await nextScramble();
}
