// The dialog that lists levels, packs and drafts, and exports and imports them. And what Next leads to.

import { $, attempt, button, dialog, element, field, onClick, plural } from "page/dom.js";
import { startEditor } from "page/editor.js";
import * as game from "page/game.js";
import { choose, laddersOf, placeOf, puzzleAt, starsText } from "page/ladders.js";
import { dailyText, generate, openDaily } from "page/making.js";
import { importProgress, isKept, saved, standingOf } from "page/store.js";
import { isTable, nextRound } from "page/table.js";

/** A level that has been won starts afresh.
 * @type {(ladder: Ladder, index: number) => void} */
export function openLevel(ladder, index) {
  game.reopen(choose(ladder, index));
  if (game.view.won) game.restart();
}

/** @type {(action: () => void) => () => void} */
const leaving = (action) => () => {
  dialog("shelf").close();
  attempt(action);
};

/** @type {(ladder: Ladder, index: number) => HTMLElement} */
function levelButton(ladder, index) {
  const puzzle = puzzleAt(ladder, index);
  const { stars = 0 } = standingOf(puzzle);
  const node = button(
    "",
    leaving(() => openLevel(ladder, index)),
    `${index + 1}`,
    element("small", stars ? "earned" : "", starsText(stars)),
  );
  node.ariaLabel = `${ladder.name} ${index + 1}, ${plural(stars, "star")}`;
  node.ariaCurrent = `${puzzle.text === game.puzzle.text}`;
  return node;
}

/** @type {(title: string, className: string, buttons: HTMLElement[]) => HTMLElement[]} */
const section = (title, className, buttons) =>
  buttons.length ? [element("h3", "", title), element("div", className, ...buttons)] : [];

function fill() {
  const ladders = laddersOf(game.puzzle.game).flatMap((ladder, number) =>
    section(
      number ? `Pack ${number}` : "The ladder",
      "levels",
      ladder.levels.map((_, index) => levelButton(ladder, index)),
    ),
  );
  const drafts = Object.entries(saved.drafts)
    .filter(([, scene]) => scene.game === game.puzzle.game)
    .map(([id, scene], index) =>
      button(
        "",
        leaving(() => startEditor([scene], id)),
        `Draft ${index + 1}`,
      ),
    );
  $("shelves").replaceChildren(...ladders, ...section("Your drafts", "drafts", drafts.toReversed()));
  $("shelf-note").textContent = isKept ? "" : "This browser is not keeping your progress. Export it before you leave.";
}

function showShelf() {
  fill();
  dialog("shelf").showModal();
  /** @type {HTMLElement | null} */ ($("shelves").querySelector("[aria-current=true]"))?.focus();
}

/** What follows a win: its name, and how to get there.
 * @returns {[string, () => void]} */
function following() {
  const place = placeOf(game.puzzle);
  if (place && place.index + 1 < place.ladder.levels.length)
    return ["Next level", () => openLevel(place.ladder, place.index + 1)];
  if (isTable()) return ["Next round", nextRound];
  return place ? ["All levels", showShelf] : ["Next puzzle", generate];
}

game.events.addEventListener("puzzle", () => {
  const place = placeOf(game.puzzle);
  const other =
    game.puzzle.text === dailyText(game.puzzle.game) ? "Today's puzzle" : isTable() ? "Ricochet Robots" : "Free play";
  $("title").textContent = place ? `${place.ladder.name} ${place.index + 1} of ${place.ladder.levels.length}` : other;
  $("next").textContent = following()[0];
});
onClick("next", () => attempt(following()[1]));
onClick("levels", showShelf);
onClick("daily", leaving(openDaily));
onClick("export-progress", () => {
  const href = URL.createObjectURL(new Blob([JSON.stringify(saved)], { type: "application/json" }));
  Object.assign(document.createElement("a"), { href, download: "black-ice-progress.json" }).click();
});
onClick("import-progress", () => $("progress-file").click());
$("progress-file").onchange = async () => {
  try {
    importProgress((await field("progress-file").files?.[0].text()) ?? "");
    fill();
    game.events.dispatchEvent(new Event("finding"));
    $("shelf-note").textContent = "Imported. Where both had a score, the better one is kept.";
  } catch (error) {
    $("shelf-note").textContent = /** @type {Error} */ (error).message;
  }
  field("progress-file").value = "";
};
