// Hints that give away a little more each time: the moves left, the piece, the move.

import { $, mode, onClick, plural, say } from "page/dom.js";
import { ask } from "page/engine.js";
import * as game from "page/game.js";
import { explain, planFromHere } from "page/plans.js";
import { nameOf, nudge } from "page/stage.js";

/** What the button offers, by how much has been given away in this position. */
const OFFERS = ["Hint", "Which piece?", "Which way?", "Play it"];
let given = 0;

/** @type {(level: number) => void} */
function offer(level) {
  given = level;
  $("hint").textContent = OFFERS[level];
}

export async function hint() {
  const { view } = game;
  const level = given;
  if (view.won) return;
  const plan = await planFromHere().catch(explain);
  if (plan === undefined || view !== game.view || mode() !== "play") return;
  if (!plan)
    return say(
      view.played.length ? "There is no way to win from here. Undo, or restart." : "This puzzle has no solution.",
      "bad",
    );
  const [move] = plan;
  if (level === OFFERS.length - 1) return game.play(move);
  const name = `${view.scene.game === "ice" ? "robot" : "vehicle"} ${nameOf(view.scene, move.piece)}`;
  const way = move.distance > 1 ? `${move.way} ${move.distance}` : move.way;
  say(`${plural(plan.length, game.unit())} left.${["", ` Move ${name}.`, ` Move ${name} ${way}.`][level]}`, "nudge");
  if (level > 0) {
    game.select(move.piece);
    nudge(move, level > 1 ? ask("view", { progress: game.progress(), next: move }) : undefined);
  }
  offer(level + 1);
}

onClick("hint", hint);
game.events.addEventListener("position", () => offer(0));
