// The editor. It changes a draft freely, and the library says whether that is a puzzle yet.

import { $, attempt, complain, element, enable, field, mode, onClick, say, setMode } from "page/dom.js";
import { ask } from "page/engine.js";
import * as game from "page/game.js";
import { iceWorkshop, setEdge } from "page/ice-tools.js";
import { writeLink } from "page/link.js";
import { rushWorkshop } from "page/rush-tools.js";
import * as stage from "page/stage.js";
import { ARROW_KEYS, OFFSETS, clamp } from "page/ways.js";

/** The sides that can be asked for. An ice map's count its edge. */
const SIDES = { rush: [3, 16], ice: [3, 64] };
const RULES = /** @type {const} */ (["stop", "drowning", "anyRobot"]);

/** The draft is the last of these. The others are for undo.
 * @type {Scene[]} */
let drafts = [];
/** The draft as text, if it is a puzzle.
 * @type {string | undefined} */
let draftText;
/** @type {Workshop<any>} */
let workshop;
/** @type {Tool<Scene>} */
let tool;
/** The places that the pointer has gone through since it went down.
 * @type {Point[]} */
let stroke = [];
/** The cell at which the keyboard edits.
 * @type {Point} */
let cursor = [1, 1];

const draft = () => drafts[drafts.length - 1];

/** @type {(change: (draft: any) => void) => Scene} */
function changed(change) {
  const copy = structuredClone(draft());
  change(copy);
  return copy;
}

/** Makes a scene the draft, or throws if it cannot even be drawn.
 * @type {(wanted: unknown) => void} */
function adopt(wanted) {
  const { scene, text, fault } = ask("build", { game: game.puzzle.game, scene: wanted });
  drafts.push(scene);
  draftText = text;
  stage.draw(scene);
  moveCursor(0, 0);
  say(fault ? `Not a puzzle yet: ${fault}` : "", fault ? "nudge" : "");
  enable("finish", !fault);
  enable("unedit", drafts.length > 1);
  field("width").value = `${scene.width}`;
  field("height").value = `${scene.height}`;
  if (scene.game === "rush") field("exit").value = scene.exit;
  else RULES.forEach((rule) => (field(rule).checked = scene[rule]));
  writeLink(game.progress(), { draft: scene });
}

/** @type {(change: (draft: any) => void) => void} */
function edit(change) {
  try {
    adopt(changed(change));
  } catch (error) {
    stage.draw(draft());
    complain(error);
  }
}

function undo() {
  if (drafts.length > 1) adopt(drafts.splice(-2)[0]);
}

/** @type {(wanted: Tool<Scene>) => void} */
function pickTool(wanted) {
  tool = wanted;
  workshop.tools.forEach((each, index) => ($("tools").children[index].ariaPressed = `${each === tool}`));
}

/** Starts from a scene, which may come from a link and be anything.
 * @type {(scene: unknown) => void} */
export function startEditor(scene) {
  drafts = [];
  adopt(scene);
  workshop = game.puzzle.game === "rush" ? rushWorkshop : iceWorkshop;
  const buttons = workshop.tools.map((each) =>
    Object.assign(element("button", "", each.icon(), each.name), { onclick: () => pickTool(each) }),
  );
  $("tools").replaceChildren(...buttons);
  pickTool(workshop.tools[game.puzzle.game === "rush" ? 1 : 0]);
  const [min, max] = SIDES[game.puzzle.game];
  for (const id of ["width", "height"]) Object.assign(field(id), { min, max });
  setMode("edit");
}

/** @type {(dx: number, dy: number) => void} */
function moveCursor(dx, dy) {
  cursor = [clamp(cursor[0] + dx, 0, draft().width - 1), clamp(cursor[1] + dy, 0, draft().height - 1)];
  placeOnGrid($("cursor"), { x: cursor[0], y: cursor[1] });
}

/** Whether a key was used.
 * @type {(event: KeyboardEvent) => boolean} */
export function editKey({ key, ctrlKey, metaKey, target }) {
  const way = ARROW_KEYS[key];
  if (ctrlKey || metaKey ? key === "z" : key === "Backspace") undo();
  else if (way) {
    moveCursor(...OFFSETS[way]);
    $("frame").focus();
  } else if (target === $("frame") && [" ", "Enter"].includes(key))
    edit((copy) => tool.apply(copy, [[cursor[0] + 0.5, cursor[1] + 0.5]]));
  else return false;
  return true;
}

/** @type {(event: PointerEvent) => void} */
function extendStroke(event) {
  const [x, y] = stage.placeOf(event);
  const to = [clamp(x, 0, draft().width - 0.01), clamp(y, 0, draft().height - 0.01)];
  const from = stroke.at(-1) ?? to;
  // A quick pointer skips cells, so the stroke is filled in.
  const count = Math.ceil(2 * Math.hypot(to[0] - from[0], to[1] - from[1])) || 1;
  for (let k = 1; k <= count; k++)
    stroke.push([from[0] + ((to[0] - from[0]) * k) / count, from[1] + ((to[1] - from[1]) * k) / count]);
  stage.draw(changed((copy) => tool.apply(copy, stroke)));
}

$("frame").addEventListener("pointerdown", (event) => {
  if (mode() !== "edit" || !event.isPrimary || event.button) return;
  $("frame").setPointerCapture(event.pointerId);
  extendStroke(event);
});
$("frame").addEventListener("pointermove", (event) => stroke.length && event.isPrimary && extendStroke(event));
$("frame").addEventListener("lostpointercapture", () => {
  if (stroke.length && mode() === "edit") edit((copy) => tool.apply(copy, stroke));
  stroke = [];
});

$("width").onchange = $("height").onchange = (event) => {
  const [width, height] = [field("width"), field("height")];
  if (!(/** @type {HTMLInputElement} */ (event.target).reportValidity())) return;
  edit((copy) => workshop.resize(copy, width.valueAsNumber || copy.width, height.valueAsNumber || copy.height));
};
$("exit").onchange = () => edit((copy) => (copy.exit = field("exit").value));
for (const rule of RULES) $(rule).onchange = () => edit((copy) => (copy[rule] = field(rule).checked));
onClick("rock-edge", () => edit((copy) => setEdge(copy, "#")));
onClick("water-edge", () => edit((copy) => setEdge(copy, "W")));
onClick("clear", () => edit(workshop.clear));
onClick("unedit", undo);
onClick("edit", () => attempt(() => startEditor(game.start.scene)));
onClick("leave-editor", game.resume);
onClick("finish", () => attempt(() => game.open({ ...game.puzzle, text: /** @type {string} */ (draftText) })));
document.addEventListener("mode", () => ($("frame").tabIndex = mode() === "edit" ? 0 : -1));
