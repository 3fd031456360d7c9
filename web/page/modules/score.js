// What stands round the board in a game: the count against the optimum, the goal, and the win.

import { $, element, enable, field, onClick, plural, say } from "page/dom.js";
import * as game from "page/game.js";
import { drawRobot } from "page/ice-board.js";
import { explain, optimum, planFromStart, provedBound } from "page/plans.js";
import { nameOf } from "page/stage.js";

/** A win in up to this many times the optimum gets two stars. */
const NEAR = 1.5;

/** @type {(scene: Scene) => string} */
function aim(scene) {
  const name = nameOf(scene, 0);
  if (scene.game === "rush") return `Drag the cars along their lanes, and get the striped red car ${name} to the exit.`;
  const who = scene.anyRobot ? "any robot" : name;
  const water = scene.robots.length > 1 && scene.ground.some((row) => row.includes("W"));
  const drowning = scene.drowning ? " Helpers may slide into the water." : " No robot may slide into the water.";
  return `Robots slide until something stops them. Get ${who} to ${scene.stop ? "stop on" : "reach"} the star.${water ? drowning : ""}`;
}

function showScore() {
  const { count, won } = game.view;
  const plan = optimum();
  const isStopped = plan === undefined && provedBound !== undefined;
  $("unit").textContent = `Your ${game.unit()}s`;
  $("count").textContent = `${count}`;
  $("optimum").textContent = plan
    ? `${plan.length}`
    : plan === null
      ? "none"
      : isStopped
        ? provedBound
          ? `${provedBound}+`
          : "?"
        : "…";
  $("search-on").hidden = !isStopped;
  $("count").classList.toggle("over", Boolean(plan && count > plan.length));
  enable("undo", game.view.played.length > 0);
  enable("restart", game.view.played.length > 0);
  enable("hint", !won);
  enable("answer", plan !== null);
  $("stage").classList.toggle("won", won);
  if (!won) return;
  const stars = !plan ? 0 : count === plan.length ? 3 : count <= plan.length * NEAR ? 2 : 1;
  const verdict = !plan ? "" : stars === 3 ? " No answer is shorter." : ` The shortest takes ${plan.length}.`;
  $("stars").textContent = stars ? "★".repeat(stars).padEnd(3, "☆") : "";
  $("verdict").textContent = `Solved in ${plural(count, game.unit())}.${verdict}`;
  say($("verdict").textContent, "good");
}

/** A button for each robot, since on a large map they are too small for a finger. */
function showCrew() {
  const { scene } = game.view;
  const robots = scene.game === "ice" && scene.robots.length > 1 ? scene.robots : [];
  const names = robots.map((robot) => robot.name).join();
  if ($("crew").dataset.names !== names) {
    const buttons = robots.map((robot) => {
      const button = element("button", "", drawRobot(robot, robots));
      return Object.assign(button, { ariaLabel: `Pick ${robot.name}`, onclick: () => game.select(robot.piece) });
    });
    $("crew").replaceChildren(...buttons);
    $("crew").dataset.names = names;
  }
  robots.forEach((robot, index) => ($("crew").children[index].ariaPressed = `${robot.piece === game.selected}`));
}

game.events.addEventListener("puzzle", () => {
  $("aim").textContent = aim(game.start.scene);
  field("metric").value = game.puzzle.steps ? "steps" : "slides";
  delete $("crew").dataset.names;
});
game.events.addEventListener("position", showScore);
game.events.addEventListener("optimum", showScore);
game.events.addEventListener("selection", showCrew);
onClick("undo", game.undo);
onClick("restart", game.restart);
onClick("again", game.restart);
onClick("search-on", () => planFromStart().catch(explain));
$("metric").onchange = () => game.open({ ...game.progress(), steps: field("metric").value === "steps" }, false);
