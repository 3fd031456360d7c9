// What stands round the board in a game: the count against the optimum, the goal, and the win.

import { $, element, enable, field, focusBoard, mode, onClick, plural, say } from "page/dom.js";
import { ask } from "page/engine.js";
import * as game from "page/game.js";
import { drawRobot } from "page/ice-board.js";
import { lessonOf, starsText } from "page/ladders.js";
import { findingAt, isLost, search, whyNot } from "page/plans.js";
import { opening } from "page/solver.js";
import { nameOf } from "page/stage.js";
import { on, record, standingOf, state } from "page/store.js";

/** A win in up to this many times the optimum gets two stars. */
const NEAR = 1.5;

/** @type {(scene: Scene) => string} */
function aim(scene) {
  const name = nameOf(scene, 0);
  if (scene.game === "rush") return `Drag the cars along their lanes, and get the striped red car ${name} to the exit.`;
  const who = scene.anyRobot ? "any robot" : name;
  const water = scene.robots.length > 1 && scene.ground.some((row) => row.includes("W"));
  const drowning = scene.drowning ? " Helpers may slide into the water." : " No robot may slide into the water.";
  const symbol = scene.table?.targets[scene.table.played].symbol;
  const goal = `${scene.stop ? "stop on" : "reach"} the ${symbol ? `ringed ${symbol}` : scene.table ? "large star" : "star"}`;
  const turn = scene.mustTurn ? ", after at least one turn" : "";
  const more = scene.table ? " Tap another target to play that." : water ? drowning : "";
  return `${scene.table ? "" : "Robots slide until something stops them. "}Get ${who} to ${goal}${turn}.${more}`;
}

/** The length of a shortest answer, once that is proved. */
function optimum() {
  const finding = findingAt(state.start);
  return finding?.proved ? finding.length : null;
}

function showOptimum() {
  const finding = findingAt(state.start);
  const { bound, best } = state.plans;
  const isIdle = !opening.job;
  const most = (finding ?? best.get(state.start.key))?.length;
  const range = most ? `${bound}–${most}` : bound ? `${bound}+` : "?";
  $("optimum").textContent = finding?.proved ? `${finding.length ?? "none"}` : isIdle || finding ? range : "…";
  $("no-answer").textContent = `No answer has been found yet.${bound ? ` Any would take at least ${bound}.` : ""}`;
  $("no-answer").hidden = Boolean(finding?.proved || most) || !isIdle;
  $("search-on").hidden = Boolean(finding?.proved) || !isIdle;
}

function showWin() {
  const { count } = state.view;
  const least = optimum();
  // Without a proof, a win is measured against what is proved so far.
  const par = least === null ? state.plans.bound : least;
  const earned = count <= par ? 3 : count <= par * NEAR ? 2 : 1;
  const stars = Math.max(1, earned - game.helpIn());
  const verdict =
    least === null
      ? "The shortest is not known."
      : earned === 3
        ? "No answer is shorter."
        : `The shortest takes ${least}.`;
  const cost = stars < earned ? ` Help cost ${plural(earned - stars, "star")}.` : "";
  $("stars").textContent = starsText(stars);
  $("verdict").textContent = `Solved in ${plural(count, game.unit())}. ${verdict}${cost}`;
  say(`${$("verdict").textContent} ${plural(stars, "star")}.`, "good");
  if (state.isOwnMove) record(state.puzzle, { stars, best: count });
}

function showScore() {
  const { count, won, played } = state.view;
  const least = optimum();
  if (mode() !== "play") return showOptimum();
  $("unit").textContent = `Your ${game.unit()}s`;
  $("count").textContent = `${count}`;
  $("count").classList.toggle("over", least !== null && count > least);
  showOptimum();
  enable("undo", game.canUndo());
  enable("restart", played.length > 0);
  enable("hint", !won);
  enable("answer", !isLost(state.start));
  const wasWon = document.body.classList.contains("won");
  document.body.classList.toggle("won", won);
  if (won) showWin();
  else if (isLost(state.start) || isLost(state.view))
    say(whyNot(isLost(state.start) ? state.start : state.view), "bad");
  if (won && !wasWon) $("next").focus({ preventScroll: true });
  else if (wasWon && !won) focusBoard();
  const { best, stars = 0 } = standingOf(state.puzzle);
  $("best").replaceChildren(...(best === undefined ? [] : [starsText(stars), element("i", "", ` best ${best}`)]));
}

/** A button for each robot, since on a large map they are too small for a finger. */
function showCrew() {
  const { scene } = state.view;
  const robots = scene.game === "ice" && scene.robots.length > 1 ? scene.robots : [];
  const names = robots.map((robot) => robot.name).join();
  if ($("crew").dataset.names !== names) {
    const buttons = robots.map((robot) => {
      const button = element("button", "", drawRobot(robot, robots, false));
      return Object.assign(button, { ariaLabel: `Pick ${robot.name}`, onclick: () => game.select(robot.piece) });
    });
    $("crew").replaceChildren(...buttons);
    $("crew").dataset.names = names;
  }
  robots.forEach((robot, index) => ($("crew").children[index].ariaPressed = `${robot.piece === state.selected}`));
}

on("puzzle", () => {
  const lesson = lessonOf(state.kept);
  Object.assign($("aim"), {
    textContent: lesson ?? aim(state.start.scene),
    className: lesson ? "playing lesson" : "playing",
  });
  field("metric").value = state.puzzle.steps ? "steps" : "slides";
  const rules = ask("rules", { progress: game.progress([]) });
  $("rule-list").replaceChildren(...rules.map((rule) => element("li", "", rule)));
  delete $("crew").dataset.names;
});
on("position", showScore);
on("finding", showScore);
on("job", () => queueMicrotask(showOptimum));
on("selection", showCrew);
onClick("undo", game.undo);
onClick("restart", game.restart);
onClick("again", game.restart);
onClick("search-on", () => {
  search(state.start);
  say("");
  focusBoard();
});
$("metric").onchange = () => game.switchTo({ ...state.puzzle, steps: field("metric").value === "steps" });
