// Rounds of Ricochet Robots: which target is played, and the turning rule.

import { $, attempt, field, say } from "page/dom.js";
import { ask } from "page/engine.js";
import * as game from "page/game.js";
import { isSame } from "page/ways.js";

const table = () => (game.start.scene.game === "ice" ? game.start.scene.table : null);
export const isTable = () => Boolean(table());

/** The robots stay where a win has left them. As at the table, an unfinished round is taken back.
 * @type {(target?: number) => void} */
export function nextRound(target) {
  const isTakenBack = !game.view.won && game.view.played.length > 0;
  const text = ask("round", { progress: game.progress(game.view.won ? game.view.played : []), target });
  game.reopen({ ...game.puzzle, text });
  if (isTakenBack) say("The robots are back where that round began. Its moves wait with its target.", "nudge");
}

/** Plays the target on a cell, and says whether there is another there. During a round, a tap is a move.
 * @type {(cell: Point) => boolean} */
export function tapTarget(cell) {
  const index = table()?.targets.findIndex(({ at }) => isSame(at, cell)) ?? -1;
  const isBetweenRounds = game.view.won || !game.view.played.length;
  if (index < 0 || index === table()?.played || !isBetweenRounds) return false;
  attempt(() => nextRound(index));
  return true;
}

game.events.addEventListener("puzzle", () => {
  const { targets = [], played } = table() ?? {};
  $("table").hidden = !isTable();
  const options = targets.map(({ colour, at: [x, y] }, index) => new Option(`${colour} at ${x},${y}`, `${index}`));
  $("target").replaceChildren(...options);
  field("target").value = `${played}`;
  field("turning").checked = game.start.scene.game === "ice" && game.start.scene.mustTurn;
});
$("target").onchange = () => attempt(() => nextRound(Number(field("target").value)));
$("turning").onchange = () => {
  const { text = game.puzzle.text } = ask("build", {
    game: "ice",
    scene: { ...game.start.scene, mustTurn: field("turning").checked },
  });
  const progress = { ...game.progress(), text };
  game.open({ ...progress, played: game.playable(progress) });
};
