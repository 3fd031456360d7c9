// The editor. It changes a draft freely, and the library says whether that is a puzzle yet.

import { $, attempt, button, complain, enable, field, mode, onClick, say, setMode } from "page/dom.js";
import { ask } from "page/engine.js";
import * as game from "page/game.js";
import { blankTable, iceWorkshop, setEdge } from "page/ice-tools.js";
import { writeLink } from "page/link.js";
import { cancel } from "page/plans.js";
import { review } from "page/review.js";
import { rushWorkshop } from "page/rush-tools.js";
import * as stage from "page/stage.js";
import { save, saved } from "page/store.js";
import { ARROW_KEYS, OFFSETS, cellOf, clamp, isSame } from "page/ways.js";

/** The sides that can be asked for, without the edge. */
const SIDES = { rush: [3, 16], ice: [1, 64] };
const RULES = /** @type {const} */ (["stop", "drowning", "anyRobot", "mustTurn"]);

/** The draft is the last of these. The others are for undo.
 * @type {Scene[]} */
let drafts = [];
/** Where the draft is saved, from its first change on. */
let slot = "";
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
let isTouch = false;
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
  review(text ? { ...game.puzzle, text } : undefined, game.unit());
  enable("finish", !fault);
  enable("unedit", drafts.length > 1);
  field("width").value = `${scene.width - 2 * workshop.rim}`;
  field("height").value = `${scene.height - 2 * workshop.rim}`;
  if (scene.game === "rush") field("exit").value = scene.exit;
  else RULES.forEach((rule) => (field(rule).checked = scene[rule]));
  document.body.classList.toggle("on-table", scene.game === "ice" && Boolean(scene.table));
  writeLink(game.progress(), { draft: scene });
}

const keep = () => save(({ drafts: kept }) => (kept[slot] = draft()));

/** @type {(change: (draft: any) => void) => void} */
function edit(change) {
  try {
    const next = changed(change);
    if (JSON.stringify(next) === JSON.stringify(draft())) return stage.draw(draft());
    adopt(next);
    keep();
  } catch (error) {
    stage.draw(draft());
    complain(error);
  }
}

function undo() {
  if (drafts.length < 2) return;
  adopt(drafts.splice(-2)[0]);
  if (slot in saved.drafts) keep();
}

function close() {
  game.resume();
  if (slot in saved.drafts) say("Your draft is kept under Levels.");
  $("edit").focus({ preventScroll: true });
}

/** @type {(wanted: Tool<Scene>) => void} */
function showTools(wanted) {
  const tools = workshop.tools(draft());
  const buttons = tools.map((each) => button("", () => pick(each), each.icon(), each.name));
  const pick = (/** @type {Tool<Scene>} */ picked) => {
    tool = picked;
    buttons.forEach((node, index) => (node.ariaPressed = `${tools[index] === tool}`));
  };
  $("tools").replaceChildren(...buttons);
  pick(wanted);
}

/** Starts from the last of some scenes, which may come from a link and be anything. Undo goes through the others.
 * @type {(scenes: unknown[], id?: string) => void} */
export function startEditor(scenes, id) {
  workshop = game.puzzle.game === "rush" ? rushWorkshop : iceWorkshop;
  // It throws before anything has changed.
  scenes.forEach((scene) => ask("build", { game: game.puzzle.game, scene }));
  cancel();
  drafts = [];
  scenes.forEach(adopt);
  const isDraft = (/** @type {string} */ key) => JSON.stringify(saved.drafts[key]) === JSON.stringify(draft());
  slot = id ?? Object.keys(saved.drafts).find(isDraft) ?? new Date().toISOString();
  showTools(workshop.tools(draft())[game.puzzle.game === "rush" ? 1 : 0]);
  const [min, max] = SIDES[game.puzzle.game];
  for (const side of ["width", "height"]) Object.assign(field(side), { min, max });
  setMode("edit");
}

function editPosition() {
  if (!game.view.played.length) return startEditor([game.start.scene]);
  startEditor([game.start.scene, game.view.scene]);
  say("The pieces are where you left them. Undo puts them back at their start.", "nudge");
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
  else if (key === "Escape") close();
  else if (way) {
    moveCursor(...OFFSETS[way]);
    $("frame").focus();
  } else if (target === $("frame") && [" ", "Enter"].includes(key))
    edit((copy) => tool.apply(copy, [[cursor[0] + 0.5, cursor[1] + 0.5]]));
  else return false;
  return true;
}

/** Uses the tool, or carries the piece that the stroke starts on. A finger that goes elsewhere may mean
 * to scroll, so it only paints.
 * @type {(copy: Scene) => void} */
function applyStroke(copy) {
  const [from, to] = [stroke[0], stroke[stroke.length - 1]].map(cellOf);
  const isDrag = !tool.isBrush && !isSame(from, to);
  if (!isDrag || !(workshop.carry(copy, from, to) || isTouch)) tool.apply(copy, stroke);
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
}

$("frame").addEventListener("pointerdown", (event) => {
  if (mode() !== "edit" || !event.isPrimary || event.button) return;
  $("frame").setPointerCapture(event.pointerId);
  isTouch = event.pointerType === "touch";
  extendStroke(event);
});
$("frame").addEventListener("pointermove", (event) => {
  if (!stroke.length || !event.isPrimary) return;
  extendStroke(event);
  try {
    stage.draw(changed(applyStroke));
  } catch {
    // The stroke may yet end somewhere better. If not, its end says why.
    stage.draw(draft());
  }
});
$("frame").addEventListener("pointerup", () => {
  if (stroke.length && mode() === "edit") edit(applyStroke);
  stroke = [];
});
// The browser has taken the stroke for scrolling.
$("frame").addEventListener("pointercancel", () => {
  if (stroke.length && mode() === "edit") stage.draw(draft());
  stroke = [];
});

$("width").onchange = $("height").onchange = () => {
  const sides = [field("width"), field("height")];
  const [width, height] = sides.map((side) => side.valueAsNumber + 2 * workshop.rim);
  if (sides.every((side) => side.reportValidity())) edit((copy) => workshop.resize(copy, width, height));
};
$("colour").onchange = () => showTools(tool);
$("exit").onchange = () => edit((copy) => (copy.exit = field("exit").value));
for (const rule of RULES) $(rule).onchange = () => edit((copy) => (copy[rule] = field(rule).checked));
onClick("rock-edge", () => edit((copy) => setEdge(copy, "#")));
onClick("water-edge", () => edit((copy) => setEdge(copy, "W")));
onClick("clear", () => edit(workshop.clear));
onClick("unedit", undo);
onClick("edit", () => attempt(editPosition));
onClick("draw-table", () => startEditor([blankTable()]));
onClick("leave-editor", close);
onClick("finish", () => attempt(() => game.open({ ...game.puzzle, text: /** @type {string} */ (draftText) })));
document.addEventListener("mode", () => {
  $("frame").tabIndex = mode() === "edit" ? 0 : -1;
  if (mode() !== "edit") review();
});
