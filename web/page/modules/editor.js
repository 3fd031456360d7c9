// The editor's controls: its tools, the pointer, the keys and the fields.

import { $, attempt, button, field, mode, onClick, plural, say } from "page/dom.js";
import * as drafts from "page/draft.js";
import { RULES, changed, edit, newDraft, openDraft, scene, typeIn, workshop } from "page/draft.js";
import { tryAsking } from "page/engine.js";
import * as game from "page/game.js";
import { setEdge } from "page/ice-tools.js";
import { review } from "page/review.js";
import * as stage from "page/stage.js";
import { all, find, on, state } from "page/store.js";
import { ARROW_KEYS, OFFSETS, cellOf, clamp, isSame } from "page/ways.js";

/** The sides that can be asked for, without the edge. */
const SIDES = { rush: [3, 16], ice: [1, 64] };

/** The tool that was picked, if this draft has it. */
function tool() {
  const tools = workshop().tools(scene());
  return tools.find((each) => each === state.editor.tool) ?? tools[state.puzzle.game === "rush" ? 1 : 0];
}

/** @type {(change: (scene: any) => void) => void} */
function tryEditing(change) {
  typeIn();
  attempt(() => edit(change));
}

function showTools() {
  const tools = workshop().tools(scene());
  const mark = () => buttons.forEach((node, index) => (node.ariaPressed = `${tools[index] === tool()}`));
  const pick = (/** @type {Tool<Scene>} */ picked) => {
    state.editor.tool = picked;
    mark();
  };
  const buttons = tools.map((each) => button("", () => pick(each), each.icon(), each.name));
  $("tools").replaceChildren(...buttons);
  mark();
}

/** Goes on with the draft that this puzzle was made from, or starts one from the position on the board. */
function editPosition() {
  const { puzzle, start, view } = state;
  if (view.played.length && !view.won) {
    openDraft(newDraft(start.scene, view.scene));
    return say("The pieces are where you left them. Undo puts them back at their start.", "nudge");
  }
  const isSource = (/** @type {Draft} */ draft) =>
    draft.scene.game === puzzle.game &&
    tryAsking("build", { game: puzzle.game, scene: draft.scene })?.text === puzzle.text;
  openDraft(all("draft").find(isSource) ?? newDraft(start.scene));
}

/** @type {(side: "width" | "height") => void} */
function resize(side) {
  typeIn(side);
  const { min, max, valueAsNumber, validity } = field(side);
  if (!validity.valid) return say(`The ${side} is from ${min} to ${max}.`, "nudge");
  const before = state.editor.typing?.before.scene ?? scene();
  const size = { width: before.width, height: before.height };
  size[side] = valueAsNumber + 2 * workshop().rim;
  say("");
  attempt(() => edit((copy) => workshop().resize(copy, size.width, size.height)));
  const lost = workshop().count(before) - workshop().count(scene());
  const noun = state.puzzle.game === "rush" ? "piece" : "thing";
  if (lost > 0) say(`The new size has no room for ${plural(lost, noun)}, now removed. Undo brings all back.`, "nudge");
}

/** @type {(dx: number, dy: number) => void} */
function moveCursor(dx, dy) {
  const { cursor } = state.editor;
  const [x, y] = [clamp(cursor[0] + dx, 0, scene().width - 1), clamp(cursor[1] + dy, 0, scene().height - 1)];
  state.editor.cursor = [x, y];
  placeOnGrid($("cursor"), { x, y });
}

/** Whether a key was used.
 * @type {(event: KeyboardEvent) => boolean} */
export function editKey({ key, ctrlKey, metaKey, shiftKey, target }) {
  const way = ARROW_KEYS[key];
  const [x, y] = state.editor.cursor;
  if (ctrlKey || metaKey ? key === "z" : key === "Backspace") drafts.undo();
  else if (key === "Escape") drafts.close();
  else if (way) {
    moveCursor(...OFFSETS[way]);
    $("frame").focus();
  } else if (target === $("frame") && [" ", "Enter"].includes(key))
    tryEditing((copy) => tool().apply(copy, [[x + 0.5, y + (shiftKey ? 0.9 : 0.5)]]));
  else return false;
  return true;
}

/** Uses the tool, or carries the piece that the stroke starts on.
 * @type {(copy: Scene) => void} */
function applyStroke(copy) {
  const { stroke } = state.editor;
  const [from, to] = [stroke[0], stroke[stroke.length - 1]].map(cellOf);
  const isDrag = !tool().claims?.(stroke[0]) && !isSame(from, to);
  if (!isDrag || !workshop().carry(copy, from, to)) tool().apply(copy, stroke);
}

/** @type {(event: PointerEvent) => void} */
function extendStroke(event) {
  const { stroke } = state.editor;
  const [x, y] = stage.placeOf(event);
  const to = [clamp(x, 0, scene().width - 0.01), clamp(y, 0, scene().height - 0.01)];
  const from = stroke.at(-1) ?? to;
  // A quick pointer skips cells, so the stroke is filled in.
  const count = Math.ceil(2 * Math.hypot(to[0] - from[0], to[1] - from[1])) || 1;
  for (let k = 1; k <= count; k++)
    stroke.push([from[0] + ((to[0] - from[0]) * k) / count, from[1] + ((to[1] - from[1]) * k) / count]);
}

const isStroking = () => mode() === "edit" && state.editor.stroke.length > 0;

$("frame").addEventListener("pointerdown", (event) => {
  if (mode() !== "edit" || !event.isPrimary || event.button) return;
  $("frame").setPointerCapture(event.pointerId);
  extendStroke(event);
});
$("frame").addEventListener("pointermove", (event) => {
  if (!isStroking() || !event.isPrimary) return;
  extendStroke(event);
  try {
    state.editor.preview = changed(applyStroke);
  } catch {
    // The stroke may yet end somewhere better. If not, its end says why.
    state.editor.preview = undefined;
  }
  stage.draw();
});
for (const type of ["pointerup", "pointercancel"])
  $("frame").addEventListener(type, () => {
    if (!isStroking()) return;
    if (state.editor.preview) {
      state.editor.preview = undefined;
      stage.draw();
    }
    if (type === "pointerup") tryEditing(applyStroke);
    state.editor.stroke = [];
  });

for (const side of /** @type {const} */ (["width", "height"])) $(side).oninput = () => resize(side);
for (const id of ["width", "height", "draft-name"]) $(id).onblur = () => typeIn();
$("colour").onchange = showTools;
$("draft-name").oninput = () => {
  typeIn("draft-name");
  drafts.save({ name: field("draft-name").value.trim() || state.editor.typing?.before.name });
};
$("exit").onchange = () => tryEditing((copy) => (copy.exit = field("exit").value));
for (const rule of RULES) $(rule).onchange = () => tryEditing((copy) => (copy[rule] = field(rule).checked));
onClick("obstacle-edge", () => tryEditing((copy) => setEdge(copy, "#")));
onClick("water-edge", () => tryEditing((copy) => setEdge(copy, "W")));
onClick("clear", () => drafts.branch(changed(workshop().clear)));
onClick("new", () => drafts.branch(workshop().blank()));
onClick("unedit", drafts.undo);
onClick("edit", () => attempt(editPosition));
onClick("leave-editor", drafts.close);
onClick("finish", () => {
  const { text = "", draft } = state.editor;
  attempt(() => game.open({ ...state.puzzle, text }, true, find("draft", draft.id) && { name: draft.name }));
});
on("draft", () => {
  const [min, max] = SIDES[state.puzzle.game];
  for (const side of ["width", "height"]) Object.assign(field(side), { min, max });
  moveCursor(0, 0);
  // A tool that has the focus keeps it.
  const names = workshop()
    .tools(scene())
    .map(({ name }) => name)
    .join();
  if ($("tools").dataset.names !== names) showTools();
  $("tools").dataset.names = names;
});
document.addEventListener("mode", () => {
  $("frame").tabIndex = mode() === "edit" ? 0 : -1;
  delete $("tools").dataset.names;
  if (mode() !== "edit") review();
});
