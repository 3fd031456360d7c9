// Enters a printed table of Ricochet Robots: its quarters, then its robots, then a target.

import { $, button, dialog, field, onClick } from "page/dom.js";
import { ask } from "page/engine.js";
import { putRobot } from "page/ice-tools.js";
import { solveRound } from "page/rounds.js";
import { thumbnail } from "page/stage.js";
import { state } from "page/store.js";
import { cellOf, isSame } from "page/ways.js";

const CORNERS = ["top left", "top right", "bottom right", "bottom left"];
const COLOURS = ["red", "green", "blue", "yellow", "silver"];

/** The robot that is to be put down next, if any. */
const nextRobot = () => COLOURS.slice(0, field("five").checked ? 5 : 4)[state.entry.at(-1)?.scene.robots.length ?? 0];

/** @type {(step: EntryStep) => void} */
function take(step) {
  state.entry.push(step);
  show();
}

/** A picture of each quarter that can lie in the next corner, turned as it would lie there.
 * @type {(first: string[]) => HTMLElement[]} */
const choices = (first) =>
  ask("quarters", { first }).map(([name, whole]) => {
    const scene = { ...whole, robots: [], table: { targets: whole.table?.targets ?? [], played: -1 } };
    const picture = thumbnail(scene);
    const [x, y] = ["right", "bottom"].map((side) => (CORNERS[first.length].includes(side) ? 8.9 : 0.9));
    picture.setAttribute("viewBox", `${x} ${y} 8.2 8.2`);
    return button("", () => take({ quarters: [...first, name], scene }), picture, name);
  });

/** @type {(step: EntryStep, at: Point) => void} */
function tap({ quarters, scene: before }, at) {
  const scene = structuredClone(before);
  const targets = scene.table?.targets ?? [];
  const played = targets.findIndex((target) => isSame(target.at, at));
  if (nextRobot()) {
    putRobot(scene, { piece: scene.robots.length, name: nextRobot(), at }, at);
    take({ quarters, scene });
  } else if (played >= 0) {
    dialog("table-dialog").close();
    solveRound(ask("build", { game: "ice", scene: { ...scene, table: { targets, played } } }).text ?? "");
  }
}

/** @type {(step: EntryStep) => SVGElement} */
function wholeTable(step) {
  const picture = thumbnail(step.scene);
  picture.onclick = ({ clientX, clientY }) => {
    const { left, top, width } = picture.getBoundingClientRect();
    const side = width / step.scene.width;
    try {
      tap(step, cellOf([(clientX - left) / side, (clientY - top) / side]));
    } catch {
      $("table-ask").textContent = `No robot can stand there. Tap the cell of the ${nextRobot()} robot.`;
    }
  };
  return picture;
}

function show() {
  const step = state.entry.at(-1);
  const corner = CORNERS[step?.quarters.length ?? 0];
  const wanted = nextRobot() ? `the cell of the ${nextRobot()} robot` : "the target";
  $("table-ask").textContent = corner ? `Which quarter lies at the ${corner}?` : `Tap ${wanted}.`;
  $("table-choices").replaceChildren(...(step && !corner ? [wholeTable(step)] : choices(step?.quarters ?? [])));
  $("table-dialog").scrollTop = 0;
}

onClick("enter-table", () => {
  show();
  dialog("table-dialog").showModal();
});
onClick("table-back", () => {
  state.entry.pop();
  show();
});
$("five").onchange = show;
