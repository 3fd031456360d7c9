// Where puzzles come from: the tabs, the examples, pasted text and links.

import { $, attempt, dialog, field, focusBoard, onClick, plural, say } from "page/dom.js";
import { startEditor } from "page/editor.js";
import { ask } from "page/engine.js";
import { EXAMPLES } from "page/examples.js";
import * as game from "page/game.js";
import { firstUnwon, laddersOf } from "page/ladders.js";
import { readLink } from "page/link.js";
import { openLevel } from "page/shelf.js";
import { keepPack, saved } from "page/store.js";

const OPTIONS = ["size", "legend", "edge"];

/** Opens a text in any notation, and a pack as a ladder. Or it throws the library's message and changes nothing.
 * @type {(source: Puzzle, reading?: Reading, isNew?: boolean) => void} */
function openText({ game: expected, text, steps }, reading = {}, isNew = true) {
  const { game: which, texts, remarks } = ask("open", { game: expected, text, reading });
  if (texts.length > 1) {
    keepPack({ game: which, texts });
    const isPack = (/** @type {Ladder} */ { levels }) => `${levels.map((level) => level.text)}` === `${texts}`;
    openLevel(/** @type {Ladder} */ (laddersOf(which).findLast(isPack)), 0);
    remarks.unshift(`This pack of ${plural(texts.length, "level")} is now under Levels.`);
  } else game.open({ game: which, text: texts[0], steps }, isNew);
  if (remarks.length) say(remarks.join("\n"), "nudge");
}

/** Goes on with the last puzzle of a game, or else starts its ladder.
 * @type {(which: Game, isNew?: boolean) => void} */
function resumeGame(which, isNew) {
  try {
    game.reopen(saved.recent.find((puzzle) => puzzle.game === which) ?? firstUnwon(which), isNew);
  } catch {
    game.reopen(firstUnwon(which), isNew);
    say("Your last puzzle is damaged, so the ladder is open instead.", "bad");
  }
}

/** Opens as much of a link as is there. It throws if that is not even the puzzle.
 * @type {(link: import("page/link.js").Linked, isNew: boolean) => void} */
function openLink({ game: which, text, squeezed, steps = false, played, draft }, isNew) {
  if (squeezed) text = ask("unsqueeze", { text: squeezed });
  if (!text) return resumeGame(which, isNew);
  openText({ game: which, text, steps }, {}, isNew);
  if (played) {
    const kept = game.playable({ ...game.puzzle, played });
    game.open({ ...game.puzzle, played: kept }, false);
    if (kept.length < played.length)
      say(
        `The link is cut short or damaged from move ${kept.length + 1} on: ${played[kept.length].slice(0, 60)}`,
        "bad",
      );
  }
  try {
    if (draft) startEditor([JSON.parse(draft)]);
  } catch {
    say("The draft in the link is cut short or damaged. If it was made here, it is under Levels.", "bad");
  }
}

/** A link that cannot be opened keeps its text for mending. */
export function followLink() {
  const link = readLink(location.href);
  const text = link?.text ?? location.href;
  try {
    if (link) openLink(link, false);
    else resumeGame(saved.recent[0]?.game ?? "rush", false);
  } catch (error) {
    resumeGame(link?.game ?? "rush", false);
    field("pasted").value = text;
    $("paste-fault").textContent = `The link cannot be opened: ${/** @type {Error} */ (error).message}`;
    dialog("paste-dialog").showModal();
  }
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

game.events.addEventListener("puzzle", showMenus);
addEventListener("hashchange", followLink);
for (const which of /** @type {Game[]} */ (["rush", "ice"]))
  onClick(`${which}-tab`, () => which === game.puzzle.game || resumeGame(which));
$("examples").onchange = () => {
  const { value } = field("examples");
  attempt(() => openText(EXAMPLES[game.puzzle.game][Number(value)]));
  field("examples").value = value;
};

onClick("paste", () => {
  $("paste-fault").textContent = "";
  dialog("paste-dialog").showModal();
  field("pasted").select();
});
$("paste-form").onsubmit = (event) => {
  event.preventDefault();
  const { value: text } = field("pasted");
  const link = readLink(text);
  try {
    const reading = Object.fromEntries(OPTIONS.map((id) => [id, field(id).value.trim()]));
    if (link) openLink(link, true);
    else openText({ ...game.puzzle, text }, reading);
    // They were for this text only.
    OPTIONS.forEach((id) => (field(id).value = ""));
    dialog("paste-dialog").close();
    focusBoard();
  } catch (error) {
    $("paste-fault").textContent = /** @type {Error} */ (error).message;
  }
};
