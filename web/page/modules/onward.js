// Where the player is, and the ways on from there: to the next puzzle, or to another game of this one.

import { $, attempt, onClick } from "page/dom.js";
import * as game from "page/game.js";
import { openLevel, placeOf, titleOf } from "page/ladders.js";
import { generate } from "page/making.js";
import { showShelf } from "page/shelf.js";
import { on, state } from "page/store.js";
import { nextRound } from "page/rounds.js";
import { isRicochet } from "page/replay.js";

/** What follows a win: its name, and how to get there.
 * @returns {[string, () => void]} */
function following() {
  const place = placeOf(state.kept);
  if (place && place.index + 1 < place.ladder.levels.length)
    return ["Next level", () => openLevel(place.ladder, place.index + 1)];
  if (isRicochet()) return ["Next round", nextRound];
  return place ? ["All levels", showShelf] : ["Next puzzle", generate];
}

/** A game of this puzzle that is under way, and that a link has not replaced. */
const otherGame = () =>
  game.gamesOf(state.puzzle).find((kept) => kept.id !== state.kept.id && kept.played.length && !game.peek(kept)?.won);

function show() {
  const other = otherGame();
  $("title").textContent = titleOf(state.kept);
  $("next").textContent = following()[0];
  $("other-game").hidden = !other;
  $("other-game").textContent = other ? `Back to my game of ${game.lengthOf(other)}` : "";
}

on("puzzle", show);
on("items", show);
$("shelf").addEventListener("close", show);
onClick("next", () => attempt(following()[1]));
onClick("other-game", () => attempt(() => game.openKept(otherGame() ?? state.kept)));
