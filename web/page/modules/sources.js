// Where puzzles come from: the examples, the generator, pasted text and the link. And where they go.

import { $, field, onClick, say } from "page/dom.js";
import { startEditor } from "page/editor.js";
import { ask } from "page/engine.js";
import { EXAMPLES } from "page/examples.js";
import * as game from "page/game.js";
import { readLink } from "page/link.js";
import { explain, findOptimum, optimum } from "page/plans.js";
import { run } from "page/solver.js";

/** The game that waits behind each tab.
 * @type {Partial<Record<Game, Progress>>} */
const waiting = {};

/** @type {(id: string) => HTMLDialogElement} */
const dialog = (id) => /** @type {HTMLDialogElement} */ ($(id));

/** Opens a text in any notation, or throws the library's message and changes nothing.
 * @type {(source: Puzzle, reading?: Reading, isNew?: boolean) => void} */
function openText({ game: expected, text, steps }, reading = {}, isNew = true) {
  const opened = ask("open", { game: expected, text, reading });
  game.open({ ...opened, steps }, isNew);
  if (opened.remarks.length) say(opened.remarks.join("\n"), "nudge");
}

/** @type {(which: Game, index: number, isNew?: boolean) => void} */
function openExample(which, index, isNew = true) {
  openText(EXAMPLES[which][index], {}, isNew);
  field("examples").value = `${index}`;
}

/** A bad link opens as much as it can, and keeps its text for mending. */
export function followLink() {
  const { game: which, text, steps = false, played, draft } = readLink();
  if (!text) return openExample(which, 0, false);
  try {
    openText({ game: which, text, steps }, {}, false);
  } catch (error) {
    openExample(which, 0, false);
    field("pasted").value = text;
    $("paste-fault").textContent = `The link cannot be opened: ${/** @type {Error} */ (error).message}`;
    return dialog("paste-dialog").showModal();
  }
  try {
    if (played) game.open({ ...game.puzzle, played }, false);
    if (draft) startEditor(JSON.parse(draft));
  } catch (error) {
    say(`Part of the link was left out: ${/** @type {Error} */ (error).message}`, "bad");
  }
}

async function generate() {
  const { game: which, steps } = game.puzzle;
  const [seed] = crypto.getRandomValues(new Uint32Array(1));
  const request = { game: which, style: Number(field("style").value), level: field("level").value, seed };
  const text = await run("Making a puzzle", "generate", request).catch(explain);
  if (text) game.open({ game: which, text, steps });
  else setTimeout(findOptimum);
}

function showMenus() {
  const which = game.puzzle.game;
  field("examples").value = "";
  if ($(which + "-tab").ariaPressed === "true") return;
  for (const each of ["rush", "ice"]) $(each + "-tab").ariaPressed = `${each === which}`;
  const prompt = Object.assign(new Option("Examples…", "", true, true), { hidden: true });
  $("examples").replaceChildren(prompt, ...EXAMPLES[which].map(({ name }, index) => new Option(name, `${index}`)));
  $("style").replaceChildren(...ask("styles", { game: which }).map((name, index) => new Option(name, `${index}`)));
}

/** @type {(which: Game) => void} */
function switchTo(which) {
  const left = waiting[which];
  if (which === game.puzzle.game) return;
  if (left) game.open(left);
  else openExample(which, 0);
}

/** The texts that can be copied out.
 * @type {Record<string, () => string>} */
const EXPORTS = {
  puzzle: () => game.puzzle.text,
  link: () => location.href,
  position: () => game.view.position,
  moves: () => game.view.transcript,
  answer() {
    const plan = optimum();
    return plan
      ? ask("view", { progress: game.progress(plan) }).transcript
      : plan === null
        ? "no solution"
        : "# not found yet";
  },
};

function showExport() {
  field("copied").value = EXPORTS[field("export").value]();
  $("to-clipboard").textContent = "Copy";
}

game.events.addEventListener("puzzle", showMenus);
game.events.addEventListener("position", () => (waiting[game.puzzle.game] = game.progress()));
addEventListener("hashchange", followLink);
onClick("rush-tab", () => switchTo("rush"));
onClick("ice-tab", () => switchTo("ice"));
onClick("generate", generate);
onClick("another", generate);

// After a pick with the pointer, the arrows should move a piece. From the keyboard, they go on through the list.
let isPointed = false;
$("examples").onpointerdown = $("examples").onkeydown = (/** @type {Event} */ { type }) =>
  void (isPointed = type === "pointerdown");
$("examples").onchange = () => {
  openExample(game.puzzle.game, Number(field("examples").value));
  if (isPointed) $("frame").focus({ preventScroll: true });
};

onClick("paste", () => {
  $("paste-fault").textContent = "";
  dialog("paste-dialog").showModal();
  field("pasted").select();
});
onClick("open-pasted", () => {
  const [size, legend, edge] = ["size", "legend", "edge"].map((id) => field(id).value.trim());
  try {
    openText({ ...game.puzzle, text: field("pasted").value }, { size, legend, edge });
    dialog("paste-dialog").close();
  } catch (error) {
    $("paste-fault").textContent = /** @type {Error} */ (error).message;
  }
});

onClick("copy", () => {
  showExport();
  dialog("copy-dialog").showModal();
});
$("export").onchange = showExport;
onClick("to-clipboard", async () => {
  field("copied").select();
  // A page that is not served securely has no clipboard, and the player then copies the selection.
  const isCopied = await navigator.clipboard?.writeText(field("copied").value).then(
    () => true,
    () => false,
  );
  $("to-clipboard").textContent = isCopied ? "Copied" : "Selected: press Ctrl+C";
});
