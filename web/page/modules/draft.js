// The draft in the editor, and how it is kept. The library says whether it is a puzzle yet.

import { $, enable, field, mode, say, setMode } from "page/dom.js";
import { ask, tryAsking } from "page/engine.js";
import * as game from "page/game.js";
import { iceWorkshop } from "page/ice-tools.js";
import { writeLink } from "page/link.js";
import { cancel } from "page/plans.js";
import { review } from "page/review.js";
import { rushWorkshop } from "page/rush-tools.js";
import * as stage from "page/stage.js";
import { announce, find, freeName, isSaved, keep, newId, on, state } from "page/store.js";

export const RULES = /** @type {const} */ (["stop", "drowning", "anyRobot", "mustTurn"]);
/** How many characters of a draft's earlier scenes are kept for Undo after a reload. */
const KEPT_HISTORY = 60_000;

/** @returns {Workshop<any>} */
export const workshop = () => (state.puzzle.game === "rush" ? rushWorkshop : iceWorkshop);
export const scene = () => state.editor.draft.scene;

/** A scene as the library spells it. It may come from a link and be anything, so this throws if it cannot be drawn.
 * @type {(wanted: unknown) => Scene} */
const checked = (wanted) => ask("build", { game: state.puzzle.game, scene: wanted }).scene;

/** A draft of the last of some scenes, which is kept from its first change on. Undo goes through the others.
 * @type {(...scenes: unknown[]) => Draft} */
export function newDraft(...scenes) {
  const earlier = scenes.map(checked);
  return { kind: "draft", id: newId(), name: freeName("draft"), scene: /** @type {Scene} */ (earlier.pop()), earlier };
}

/** Opens a draft, or throws and changes nothing. Undo leads from its start back to `cameFrom`.
 * @type {(draft: Draft, cameFrom?: Editor) => void} */
export function openDraft(draft, cameFrom) {
  const { tool, cursor } = mode() === "edit" ? state.editor : { tool: undefined, cursor: undefined };
  state.editor = {
    draft: { ...draft, scene: checked(draft.scene) },
    cameFrom,
    tool,
    cursor: cursor ?? [1, 1],
    stroke: [],
  };
  cancel();
  if (mode() !== "edit") setMode("edit");
  show();
}

function fillFields() {
  const { draft, typing } = state.editor;
  const drawn = draft.scene;
  const edge = 2 * workshop().rim;
  const values = { "draft-name": draft.name, width: drawn.width - edge, height: drawn.height - edge };
  for (const [id, value] of Object.entries(values)) if (id !== typing?.id) field(id).value = `${value}`;
  if (drawn.game === "rush") field("exit").value = drawn.exit;
  else RULES.forEach((rule) => (field(rule).checked = drawn[rule]));
}

function show() {
  const { draft, cameFrom } = state.editor;
  const { text, fault } = ask("build", { game: state.puzzle.game, scene: draft.scene });
  state.editor.text = text;
  stage.draw();
  say(fault ? `Not a puzzle yet: ${fault}` : "", fault ? "nudge" : "");
  review(text ? { ...state.puzzle, text } : undefined, game.unit());
  enable("finish", !fault);
  enable("unedit", draft.earlier.length > 0 || Boolean(cameFrom));
  fillFields();
  document.body.classList.toggle("on-ricochet", draft.scene.game === "ice" && Boolean(draft.scene.table));
  writeLink(game.progress(), { draft });
  game.markPlace(draft.id);
  announce("draft");
}

/** Keeps the draft with some changes.
 * @type {(changes: Partial<Draft>) => void} */
export function save(changes) {
  const draft = { ...state.editor.draft, ...changes };
  const room = Math.ceil(KEPT_HISTORY / JSON.stringify(draft.scene).length);
  state.editor.draft = { ...keep({ ...draft, earlier: draft.earlier.slice(-room) }), earlier: draft.earlier };
  show();
}

/** A copy of a scene with a change.
 * @type {(change: (scene: any) => void, original?: Scene) => Scene} */
export function changed(change, original = scene()) {
  const copy = structuredClone(original);
  change(copy);
  return copy;
}

/** Changes the scene, or throws and changes nothing. Each key that is typed in a field replaces the change
 * of the last, so that the 1 of a 12 cuts nothing off.
 * @type {(change: (scene: any) => void) => void} */
export function edit(change) {
  const { scene: before, earlier } = state.editor.typing?.before ?? state.editor.draft;
  const next = checked(changed(change, before));
  if (JSON.stringify(next) !== JSON.stringify(scene())) save({ scene: next, earlier: [...earlier, before] });
}

/** Notes which field is being typed in, if any. The others show what the draft holds.
 * @type {(id?: string) => void} */
export function typeIn(id) {
  const { editor } = state;
  if (mode() !== "edit" || editor.typing?.id === id) return;
  editor.typing = id ? { id, before: editor.draft } : undefined;
  if (!id) fillFields();
}

/** Goes on with a new draft. The one that was open stays as it is.
 * @type {(wanted: Scene) => void} */
export function branch(wanted) {
  const { draft } = state.editor;
  openDraft(newDraft(wanted), state.editor);
  if (isSaved(draft)) say(`This is a new draft. ${draft.name} is kept under Levels.`, "nudge");
}

export function undo() {
  typeIn();
  const { draft, cameFrom } = state.editor;
  const last = tryAsking("build", { game: state.puzzle.game, scene: draft.earlier.at(-1) })?.scene;
  if (!last) return void (cameFrom && openDraft(find("draft", cameFrom.draft.id) ?? cameFrom.draft, cameFrom.cameFrom));
  const changes = { scene: last, earlier: draft.earlier.slice(0, -1) };
  if (find("draft", draft.id)) return save(changes);
  Object.assign(draft, changes);
  show();
}

export function close() {
  game.resume();
  if (isSaved(state.editor.draft)) say("Your draft is kept under Levels.");
  $("edit").focus({ preventScroll: true });
}

on("items", () => {
  const latest = mode() === "edit" && find("draft", state.editor.draft.id);
  if (!latest || latest.lineage?.[0] === state.editor.draft.lineage?.[0]) return;
  Object.assign(state.editor, { draft: latest, typing: undefined });
  show();
});
