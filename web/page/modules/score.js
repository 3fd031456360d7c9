// What stands round the board in a game: the count against the optimum, the goal, and the win.

import { $, element, enable, field, focusBoard, mode, onClick, plural, say } from "page/dom.js";
import * as game from "page/game.js";
import { drawRobot } from "page/ice-board.js";
import { lessonOf, starsText } from "page/ladders.js";
import { bound, findingAt, isLost, search, whyNot } from "page/plans.js";
import { events as jobs, opening } from "page/solver.js";
import { nameOf } from "page/stage.js";
import { record, standingOf } from "page/store.js";

/** A win in up to this many times the optimum gets two stars. */
const NEAR = 1.5;

/** @type {(scene: Scene) => string} */
function aim(scene) {
  const name = nameOf(scene, 0);
  if (scene.game === "rush") return `Drag the cars along their lanes, and get the striped red car ${name} to the exit.`;
  const who = scene.anyRobot ? "any robot" : name;
  const water = scene.robots.length > 1 && scene.ground.some((row) => row.includes("W"));
  const drowning = scene.drowning ? " Helpers may slide into the water." : " No robot may slide into the water.";
  const goal = `${scene.stop ? "stop on" : "reach"} the ${scene.table ? "large " : ""}star`;
  const turn = scene.mustTurn ? ", after at least one turn" : "";
  const more = scene.table ? " Tap another target to play that." : water ? drowning : "";
  return `${scene.table ? "" : "Robots slide until something stops them. "}Get ${who} to ${goal}${turn}.${more}`;
}

/** The length of a shortest answer, once that is proved. */
function optimum() {
  const finding = findingAt(game.start);
  return finding?.proved ? finding.length : null;
}

function showOptimum() {
  const finding = findingAt(game.start);
  const isIdle = !opening.job || opening.job.isPaused;
  const most = opening.job?.most ?? finding?.length;
  const range = most ? `${bound}–${most}` : bound ? `${bound}+` : "?";
  $("optimum").textContent = finding?.proved ? `${finding.length ?? "none"}` : isIdle || finding ? range : "…";
  $("search-on").hidden = Boolean(finding?.proved) || !isIdle;
}

function showWin() {
  const { count } = game.view;
  const least = optimum();
  const { help = 0 } = standingOf(game.puzzle);
  // Without a proof, a win is measured against what is proved so far.
  const par = least === null ? bound : least;
  const earned = count <= par ? 3 : count <= par * NEAR ? 2 : 1;
  const stars = Math.max(1, earned - help);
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
  if (game.isOwnMove) record(game.puzzle, { stars, best: count });
}

function showScore() {
  const { count, won, played } = game.view;
  const least = optimum();
  if (mode() !== "play") return showOptimum();
  $("unit").textContent = `Your ${game.unit()}s`;
  $("count").textContent = `${count}`;
  $("count").classList.toggle("over", least !== null && count > least);
  showOptimum();
  enable("undo", game.canUndo());
  enable("restart", played.length > 0);
  enable("hint", !won);
  enable("answer", !isLost(game.start));
  const wasWon = document.body.classList.contains("won");
  document.body.classList.toggle("won", won);
  if (won) showWin();
  else if (isLost(game.start) || isLost(game.view)) say(whyNot(isLost(game.start) ? game.start : game.view), "bad");
  if (won && !wasWon) $("next").focus({ preventScroll: true });
  else if (wasWon && !won) focusBoard();
  const { best, stars = 0 } = standingOf(game.puzzle);
  $("best").textContent = best === undefined ? "" : `${starsText(stars)} best ${best}`;
}

/** A button for each robot, since on a large map they are too small for a finger. */
function showCrew() {
  const { scene } = game.view;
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
  robots.forEach((robot, index) => ($("crew").children[index].ariaPressed = `${robot.piece === game.selected}`));
}

game.events.addEventListener("puzzle", () => {
  $("aim").textContent = lessonOf(game.puzzle) ?? aim(game.start.scene);
  field("metric").value = game.puzzle.steps ? "steps" : "slides";
  delete $("crew").dataset.names;
});
game.events.addEventListener("position", showScore);
game.events.addEventListener("finding", showScore);
jobs.addEventListener("change", () => queueMicrotask(showOptimum));
game.events.addEventListener("selection", showCrew);
onClick("undo", game.undo);
onClick("restart", game.restart);
onClick("again", game.restart);
onClick("search-on", () => {
  search(game.start);
  say("");
  focusBoard();
});
$("metric").onchange = () => game.open({ ...game.progress(), steps: field("metric").value === "steps" }, false);
