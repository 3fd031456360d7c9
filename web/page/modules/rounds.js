// Rounds of Ricochet Robots: which target is played, and the turning rule. While an answer is on show, the
// page follows a game at a real table.

import { $, attempt, field, mode, say } from "page/dom.js";
import { ask } from "page/engine.js";
import * as game from "page/game.js";
import { putRobot } from "page/ice-tools.js";
import * as replay from "page/replay.js";
import { placeOf } from "page/stage.js";
import { on, state } from "page/store.js";
import { cellOf, isSame } from "page/ways.js";

const table = () => (state.start.scene.game === "ice" ? state.start.scene.table : null);

/** The robots stay where a win has left them. As in the board game, an unfinished round is taken back.
 * @type {(target?: number) => void} */
export function nextRound(target) {
  const isTakenBack = !state.view.won && state.view.played.length > 0;
  const text = ask("round", { progress: game.progress(state.view.won ? state.view.played : []), target });
  game.reopen({ ...state.puzzle, text });
  if (isTakenBack) say("The robots are back where that round began. Its moves wait with its target.", "nudge");
}

/** Plays the target on a cell, and says whether there is another there. During a round, a tap is a move.
 * @type {(cell: Point) => boolean} */
export function tapTarget(cell) {
  const index = table()?.targets.findIndex(({ at }) => isSame(at, cell)) ?? -1;
  const isBetweenRounds = state.view.won || !state.view.played.length;
  if (index < 0 || index === table()?.played || !isBetweenRounds) return false;
  attempt(() => nextRound(index));
  return true;
}

/** Opens a round, and shows its answer.
 * @type {(text: string) => void} */
export function solveRound(text) {
  game.open({ game: "ice", text, steps: false });
  replay.showAnswer();
}

/** The next round starts where the answer ends.
 * @type {(cell: Point) => void} */
function solveNext(cell) {
  const target = table()?.targets.findIndex(({ at }) => isSame(at, cell)) ?? -1;
  if (target >= 0) solveRound(ask("round", { progress: game.progress(state.replay.plan), target }));
}

/** Moves a robot from the position on show. The table then waits for a target.
 * @type {(from: Point, to: Point) => void} */
function putRight(from, to) {
  const scene = /** @type {IceScene} */ (structuredClone(state.replay.view.scene));
  const robot = scene.robots.find(({ at }) => isSame(at, from));
  if (!robot) return;
  putRobot(scene, robot, to);
  const puzzle = { ...state.puzzle, text: ask("build", { game: "ice", scene }).text ?? "" };
  // Several robots may be put right, and that is one game.
  if (state.replay.plan.length || state.kept.played.length) game.open(puzzle);
  else game.openKept(state.kept, false, { puzzle });
  replay.start([], true);
}

$("frame").addEventListener("pointerdown", (event) => {
  state.input.carried = mode() === "replay" && table() ? cellOf(placeOf(event)) : undefined;
  if (state.input.carried) replay.pause();
});
$("frame").addEventListener("pointerup", (event) => {
  const [from, to] = [state.input.carried, cellOf(placeOf(event))];
  if (from && mode() === "replay") attempt(() => (isSame(from, to) ? solveNext(to) : putRight(from, to)));
});
on("puzzle", () => {
  const { targets = [], played } = table() ?? {};
  $("rounds").hidden = !table();
  const options = targets.map(
    ({ colour, symbol = "target", at }, index) => new Option(`${colour} ${symbol} at ${at}`, `${index}`),
  );
  $("target").replaceChildren(...options);
  field("target").value = `${played}`;
  field("turning").checked = state.start.scene.game === "ice" && state.start.scene.mustTurn;
});
$("target").onchange = () => attempt(() => nextRound(Number(field("target").value)));
$("turning").onchange = () => {
  const { text = state.puzzle.text } = ask("build", {
    game: "ice",
    scene: { ...state.start.scene, mustTurn: field("turning").checked },
  });
  game.switchTo({ ...state.puzzle, text });
};
