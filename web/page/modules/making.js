// Puzzles from the generator: at random, and the one of the day.

import { complain, field, onClick } from "page/dom.js";
import * as game from "page/game.js";
import { puzzleOf, today } from "page/ladders.js";
import { aside, run } from "page/solver.js";
import { record, state } from "page/store.js";

/** Whatever the player does on the board meanwhile drops the job, so a late puzzle takes nothing over.
 * @type {(style: number, level: string, seed: number) => Promise<string | void>} */
function make(style, level, seed) {
  scrollTo(0, 0);
  const request = { game: state.puzzle.game, style, level, seed };
  return run(aside, { key: "generate", title: "Making a puzzle" }, "generate", request).catch(complain);
}

export async function generate() {
  const [seed] = crypto.getRandomValues(new Uint32Array(1));
  const text = await make(Number(field("style").value), field("level").value, seed);
  if (text) game.open({ ...state.puzzle, text });
}

/** The seed is the player's own date. */
export async function openDaily() {
  const day = today();
  const text = await make(0, "hard", day);
  if (!text) return;
  const puzzle = puzzleOf(state.puzzle.game, text);
  record({ ...puzzle, steps: false }, { day });
  game.reopen(puzzle);
}

onClick("generate", generate);
