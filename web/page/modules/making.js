// Puzzles from the generator: at random, and the one of the day.

import { complain, field, onClick } from "page/dom.js";
import * as game from "page/game.js";
import { aside } from "page/solver.js";

/** Today's puzzle of each game, once it has been made.
 * @type {Partial<Record<Game, string>>} */
const dailies = {};
/** @type {(which: Game) => string | undefined} */
export const dailyText = (which) => dailies[which];

/** Whatever the player does on the board meanwhile drops the job, so a late puzzle takes nothing over.
 * @type {(style: number, level: string, seed: number) => Promise<string | void>} */
function make(style, level, seed) {
  scrollTo(0, 0);
  const request = { game: game.puzzle.game, style, level, seed };
  return aside.run({ key: "generate", title: "Making a puzzle" }, "generate", request).catch(complain);
}

export async function generate() {
  const [seed] = crypto.getRandomValues(new Uint32Array(1));
  const text = await make(Number(field("style").value), field("level").value, seed);
  if (text) game.open({ ...game.puzzle, text });
}

/** The seed is the player's own date, as in 20261226. */
export async function openDaily() {
  const now = new Date();
  const text = await make(0, "hard", now.getFullYear() * 10_000 + (now.getMonth() + 1) * 100 + now.getDate());
  if (text) game.reopen({ game: game.puzzle.game, text: (dailies[game.puzzle.game] = text), steps: false });
}

onClick("generate", generate);
