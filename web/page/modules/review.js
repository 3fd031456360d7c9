// What the editor tells of a draft as it is drawn: its length, its dead ends and its idle pieces.

import { $, element, plural } from "page/dom.js";
import { aside, drop, limit, run } from "page/solver.js";
import { state } from "page/store.js";

/** A draft that takes longer than this is left to be solved when it is played. */
const SECONDS = 10;

/** @type {(className: string, cell: Point) => HTMLElement} */
function mark(className, [x, y]) {
  const node = element("div", className, className === "trap" ? "✕" : "");
  placeOnGrid(node, { x, y });
  return node;
}

/** Reviews a draft, or with none forgets the last.
 * @type {(puzzle?: Puzzle, unit?: string) => Promise<void>} */
export async function review(puzzle, unit = "") {
  const mine = ++state.reviews;
  const tell = (/** @type {string} */ text) => void (mine === state.reviews && ($("review").textContent = text));
  drop(aside);
  tell(puzzle ? "Solving…" : "");
  if (!puzzle) return;
  const request = { progress: { ...puzzle, played: [] } };
  const label = { key: "review", title: "", isQuiet: true };
  const solving = run(aside, label, "solve", request);
  limit(aside, SECONDS);
  const finding = await solving.catch(() => undefined);
  if (!finding?.proved) return tell("This one takes long to solve. Play it, and the search goes on.");
  if (finding.length === null) return tell("No solution.");
  const length = `Shortest: ${plural(finding.length, unit)}.`;
  tell(length);
  const found = mine === state.reviews && (await run(aside, label, "review", request).catch(() => undefined));
  if (!found || mine !== state.reviews) return;
  const { findings, idle, traps } = found;
  if (idle.length) findings.push("Idle pieces are dashed.");
  if (traps.length) findings.push(`${plural(traps.length, "trap")} (✕).`);
  tell([length, ...findings].join(" "));
  $("preview").replaceChildren(...idle.map((at) => mark("idle", at)), ...traps.map((at) => mark("trap", at)));
}
