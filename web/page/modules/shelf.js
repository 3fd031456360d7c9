// The dialog that lists levels, packs, games and drafts, and exports and imports them.

import { $, attempt, button, dialog, element, field, onClick, plural } from "page/dom.js";
import { newDraft, openDraft, workshop } from "page/draft.js";
import { tryAsking } from "page/engine.js";
import { fromFile } from "page/formats.js";
import * as game from "page/game.js";
import { laddersOf, openLevel, placeOf, puzzleAt, starsText, titleOf } from "page/ladders.js";
import { openDaily } from "page/making.js";
import { resumeGame } from "page/sources.js";
import { thumbnail } from "page/stage.js";
import { add, all, amend, announce, exported, lastDeleted, on, remove, restore, starsOf, state } from "page/store.js";

/** Each game has a picture, so more than this many wait for a button. */
const FIRST_GAMES = 12;

/** @type {(action: () => void) => () => void} */
const leaving = (action) => () => {
  dialog("shelf").close();
  attempt(action);
};

/** @type {(ladder: Ladder, index: number) => HTMLElement} */
function levelButton(ladder, index) {
  const puzzle = puzzleAt(ladder, index);
  const stars = starsOf(puzzle);
  const open = leaving(() => openLevel(ladder, index));
  const node = button("", open, `${index + 1}`, element("small", stars ? "earned" : "", starsText(stars)));
  node.ariaLabel = `${ladder.prefix} ${index + 1}, ${plural(stars, "star")}`;
  node.ariaCurrent = `${puzzle.text === state.puzzle.text}`;
  return node;
}

/** @type {(work: Work) => string} */
const nameOf = (work) => (work.kind === "game" ? `${titleOf(work)}, ${game.lengthOf(work)}` : work.name);

/** Puts a field for a new name in the place of the buttons.
 * @type {(work: Draft | Pack, buttons: HTMLElement) => void} */
function rename(work, buttons) {
  const input = Object.assign(document.createElement("input"), { value: work.name, maxLength: 40, ariaLabel: "Name" });
  input.oninput = () => amend(work.kind, work.id, () => ({ name: input.value.trim() || work.name }));
  input.onkeydown = ({ key }) => void (key === "Enter" && setTimeout(fill));
  buttons.replaceChildren(
    input,
    button("", () => fill(), "Done"),
  );
  input.select();
}

/** @type {(work: Work) => HTMLElement} */
function controls(work) {
  const buttons = element("div", "row chores");
  const chore = (/** @type {string} */ verb, /** @type {() => void} */ action) =>
    buttons.append(Object.assign(button("", action, verb), { ariaLabel: `${verb} ${nameOf(work)}` }));
  if (work.kind !== "game") chore("Rename", () => rename(work, buttons));
  chore("Delete", () => {
    remove(work);
    fill();
    $("undelete").focus();
  });
  return buttons;
}

/** A game or a draft, with its picture if it is whole.
 * @type {(work: Work, scene: Scene | undefined, open: () => void) => HTMLElement} */
const card = (work, scene, open) =>
  element(
    "div",
    "card",
    button("", leaving(open), scene ? thumbnail(scene) : "Damaged", element("span", "", nameOf(work))),
    controls(work),
  );

/** @type {(kept: KeptGame) => HTMLElement} */
const gameCard = (kept) => card(kept, game.peek(kept)?.scene, () => game.openKept(kept));

/** @type {(draft: Draft) => HTMLElement} */
const draftCard = (draft) =>
  card(draft, tryAsking("build", { game: draft.scene.game, scene: draft.scene })?.scene, () => openDraft(draft));

/** @type {(ladder: Ladder) => HTMLElement[]} */
const ladderSection = (ladder) => [
  element("div", "row heading", element("h3", "", ladder.name), ladder.pack ? controls(ladder.pack) : ""),
  element("div", "levels", ...ladder.levels.map((_, index) => levelButton(ladder, index))),
];

/** @type {(title: string, cards: HTMLElement[]) => HTMLElement[]} */
const cardSection = (title, cards) =>
  cards.length ? [element("h3", "", title), element("div", "cards", ...cards)] : [];

function fill(mostGames = FIRST_GAMES) {
  const which = state.puzzle.game;
  // A level that has not been begun has its button in the ladder.
  const isListed = (/** @type {KeptGame} */ kept) => kept.played.length || kept.restarted.length || !placeOf(kept);
  const games = all("game").filter((kept) => kept.puzzle.game === which && isListed(kept));
  const drafts = all("draft").filter(({ scene }) => scene.game === which);
  const more = games.length > mostGames ? [button("", () => fill(Infinity), `Show all ${games.length} games`)] : [];
  $("shelves").replaceChildren(
    ...laddersOf(which).flatMap(ladderSection),
    ...cardSection("Your drafts", drafts.map(draftCard)),
    ...cardSection("Your games", games.slice(0, mostGames).map(gameCard)),
    ...more,
  );
  const deleted = lastDeleted();
  $("undelete").hidden = !deleted;
  $("undelete").textContent = deleted ? `Undo: bring back ${nameOf(deleted)}` : "";
  $("shelf-note").textContent = state.isKept ? "" : $("unsaved-note").textContent;
}

export function showShelf() {
  fill();
  dialog("shelf").showModal();
  /** @type {HTMLElement | null} */ ($("shelves").querySelector("[aria-current=true]"))?.focus();
}

/** What is wrong with an item that has the right shape, if anything.
 * @type {(item: Item) => string[]} */
function damageTo(item) {
  const opens = (/** @type {Progress} */ progress) => Boolean(tryAsking("view", { progress }));
  if (item.kind === "pack") {
    const { game: which, name, texts } = item;
    const bad = texts.flatMap((text, index) =>
      opens({ game: which, text, steps: false, played: [] }) ? [] : index + 1,
    );
    return bad.length ? [`In ${name}, ${bad.length > 1 ? "levels" : "level"} ${bad.join(", ")} cannot be opened.`] : [];
  }
  if (item.kind === "draft")
    return tryAsking("build", { game: item.scene.game, scene: item.scene }) ? [] : [`${item.name} cannot be opened.`];
  return item.kind !== "game" || game.peek(item) ? [] : ["A game cannot be played to its end."];
}

/** Adds an exported file to what is here, and says how that went. Or it throws and changes nothing.
 * @type {(text: string) => string} */
function importProgress(text) {
  const { items, leftOut } = fromFile(text);
  const places = add(items);
  for (const place of places) amend("place", place.id, () => place);
  if (places.length) resumeGame(places[places.length - 1].puzzle.game);
  const damage = [...new Set(items.flatMap(damageTo))];
  if (leftOut) damage.push(`Left out: ${plural(leftOut, "thing")} that cannot be read.`);
  const warning = damage.length ? ` The file is damaged. ${damage.slice(0, 5).join(" ")}` : "";
  return `Imported. Where both had a score, the better one is kept.${warning}`;
}

onClick("levels", showShelf);
onClick("daily", leaving(openDaily));
onClick(
  "new-draft",
  leaving(() => openDraft(newDraft(workshop().blank()))),
);
onClick("undelete", () => {
  const deleted = lastDeleted();
  if (deleted) restore(deleted);
  fill();
});
for (const id of ["export-progress", "export-now"])
  onClick(id, () => {
    const href = URL.createObjectURL(new Blob([exported()], { type: "application/json" }));
    Object.assign(document.createElement("a"), { href, download: "black-ice-progress.json" }).click();
  });
onClick("import-progress", () => $("progress-file").click());
$("progress-file").onchange = async () => {
  try {
    const note = importProgress((await field("progress-file").files?.[0].text()) ?? "");
    fill();
    announce("finding");
    $("shelf-note").textContent = note;
  } catch (error) {
    $("shelf-note").textContent = /** @type {Error} */ (error).message;
  }
  field("progress-file").value = "";
};
// A name that is being typed must not vanish.
on("items", () => dialog("shelf").open && !$("shelves").querySelector("input") && fill());
on("keeping", () => ($("unsaved").hidden = state.isKept));
// Firefox asks the player, so this waits until they have done something.
addEventListener("pointerup", () => navigator.storage?.persist?.().catch(() => {}), { once: true });
