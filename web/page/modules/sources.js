// Where puzzles come from: the tabs, the examples, pasted text and links.

import { $, attempt, dialog, field, focusBoard, onClick, plural, say } from "page/dom.js";
import { newDraft, openDraft } from "page/draft.js";
import { ask } from "page/engine.js";
import { EXAMPLES } from "page/examples.js";
import * as game from "page/game.js";
import { firstUnwon, ladderOf, openLevel } from "page/ladders.js";
import { readLink } from "page/link.js";
import { all, find, freeName, keep, newId, on, state, twinOf } from "page/store.js";

const OPTIONS = ["size", "legend", "edge"];

/** Opens a text in any notation, and a pack as a ladder. Or it throws the library's message and changes nothing.
 * @type {(source: Puzzle & {played?: string[], name?: string}, reading?: Reading, isNew?: boolean) => void} */
function openText({ game: expected, text, steps, played = [], name }, reading = {}, isNew = true) {
  const { game: which, texts, remarks } = ask("open", { game: expected, text, reading });
  const puzzle = { game: which, text: texts[0], steps };
  const whole = game.playable({ ...puzzle, played });
  if (texts.length > 1) {
    /** @type {Pack} */
    const pack = { kind: "pack", id: newId(), name: freeName("pack"), game: which, texts };
    openLevel(ladderOf(twinOf(pack) ?? keep(pack)), 0);
    remarks.unshift(`This pack of ${plural(texts.length, "level")} is now under Levels.`);
  } else game.open({ ...puzzle, played: whole }, isNew, name ? { name } : {});
  const broken = played[whole.length];
  if (broken !== undefined)
    say(`The link is cut short or damaged from move ${whole.length + 1} on: ${broken.slice(0, 60)}`, "bad");
  else if (remarks.length) say(remarks.join("\n"), "nudge");
}

/** Goes on with the last puzzle or draft of a game, or else starts its ladder.
 * @type {(which: Game, isNew?: boolean) => void} */
export function resumeGame(which, isNew) {
  const place = find("place", `place ${which}`);
  const [kept, draft] = [find("game", place?.gameId), find("draft", place?.draftId)];
  try {
    if (kept) game.openKept(kept, isNew);
    else game.reopen(place?.puzzle ?? firstUnwon(which), isNew);
    if (draft) openDraft(draft);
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
  openText({ game: which, text, steps, played }, {}, isNew);
  openLinkedDraft(draft);
}

/** @type {(draft?: string) => void} */
function openLinkedDraft(draft) {
  try {
    const linked = draft && newDraft(JSON.parse(draft));
    if (linked) openDraft(twinOf(linked) ?? keep(linked));
  } catch {
    say("The draft in the link is cut short or damaged. If it was made here, it is under Levels.", "bad");
  }
}

/** Follows a link that the page wrote itself, after a reload or Back. Its game and its draft may have gone on since.
 * @type {(entry: {gameId: string, draftId?: string}, link: import("page/link.js").Linked) => void} */
function returnTo({ gameId, draftId }, link) {
  const [kept, draft] = [find("game", gameId), find("draft", draftId)];
  if (kept) game.openKept(kept, false);
  else openLink({ ...link, draft: undefined }, false);
  if (draft) openDraft(draft);
  else openLinkedDraft(link.draft);
}

/** A link that cannot be opened keeps its text for mending. */
export function followLink() {
  const link = readLink(location.href);
  const text = link?.text ?? location.href;
  try {
    if (!link) resumeGame(all("place")[0]?.puzzle.game ?? "rush", false);
    else if (history.state?.gameId) returnTo(history.state, link);
    else openLink(link, false);
  } catch (error) {
    resumeGame(link?.game ?? "rush", false);
    field("pasted").value = text;
    $("paste-fault").textContent = `The link cannot be opened: ${/** @type {Error} */ (error).message}`;
    dialog("paste-dialog").showModal();
  }
}

function showMenus() {
  const which = state.puzzle.game;
  field("examples").value = "";
  if ($(which + "-tab").ariaPressed === "true") return;
  for (const each of ["rush", "ice"]) $(each + "-tab").ariaPressed = `${each === which}`;
  const prompt = Object.assign(new Option("Examples…", "", true, true), { hidden: true });
  $("examples").replaceChildren(prompt, ...EXAMPLES[which].map(({ name }, index) => new Option(name, `${index}`)));
  $("style").replaceChildren(...ask("styles", { game: which }).map((name, index) => new Option(name, `${index}`)));
}

on("puzzle", showMenus);
addEventListener("hashchange", followLink);
for (const which of /** @type {Game[]} */ (["rush", "ice"]))
  onClick(`${which}-tab`, () => which === state.puzzle.game || resumeGame(which));
$("examples").onchange = () => {
  const { value } = field("examples");
  attempt(() => openText(EXAMPLES[state.puzzle.game][Number(value)]));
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
    else openText({ ...state.puzzle, text }, reading);
    // They were for this text only.
    OPTIONS.forEach((id) => (field(id).value = ""));
    dialog("paste-dialog").close();
    focusBoard();
  } catch (error) {
    $("paste-fault").textContent = /** @type {Error} */ (error).message;
  }
};
