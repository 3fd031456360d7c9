// What the editor tells of a draft as it is drawn: its length, its traps and its idle pieces.

import { $, element, plural } from "page/dom.js";
import { aside } from "page/solver.js";

/** A draft that takes longer than this is left to be solved when it is played. */
const SECONDS = 10;
/** Counts the drafts, so that a reply about an earlier one is known for that. */
let latest = 0;

/** @type {(className: string, cell: Point) => HTMLElement} */
function mark(className, [x, y]) {
  const node = element("div", className, className === "trap" ? "✕" : "");
  placeOnGrid(node, { x, y });
  return node;
}

/** Reviews a draft, or with none forgets the last.
 * @type {(puzzle?: Puzzle, unit?: string) => Promise<void>} */
export async function review(puzzle, unit = "") {
  const mine = ++latest;
  const tell = (/** @type {string} */ text) => void (mine === latest && ($("review").textContent = text));
  aside.drop();
  tell(puzzle ? "Solving…" : "");
  if (!puzzle) return;
  const request = { progress: { ...puzzle, played: [] } };
  const label = { key: "review", title: "", isQuiet: true };
  const timer = setTimeout(() => mine === latest && aside.job?.key === label.key && aside.drop(), SECONDS * 1000);
  const finding = await aside.run(label, "solve", request).catch(() => undefined);
  clearTimeout(timer);
  if (!finding?.proved) return tell("This one takes long to solve. Play it, and the search goes on.");
  if (finding.length === null) return tell("No solution.");
  const length = `Shortest: ${plural(finding.length, unit)}`;
  tell(`${length}.`);
  const found = mine === latest && (await aside.run(label, "review", request).catch(() => undefined));
  if (!found || mine !== latest) return;
  const { unique, idle, traps } = found;
  const ways = unique === null ? "" : unique ? ", in one way" : ", in several ways";
  const idlers = !idle
    ? ""
    : idle.length
      ? ` Idle (dashed): ${idle.map(([name]) => name).join(", ")}.`
      : " No piece is idle.";
  const hazards = !traps
    ? " Too many positions to count the traps."
    : traps.length
      ? ` ${plural(traps.length, "trap")} (✕).`
      : " No traps.";
  tell(`${length}${ways}.${idlers}${puzzle.game === "ice" ? hazards : ""}`);
  const idleCells = (idle ?? []).flatMap(([, cells]) => cells);
  $("preview").replaceChildren(
    ...idleCells.map((at) => mark("idle", at)),
    ...(traps ?? []).map((at) => mark("trap", at)),
  );
}
