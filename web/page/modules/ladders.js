// Ladders: those in web/ladders, and the packs that the player has pasted.

import { $ } from "page/dom.js";
import * as game from "page/game.js";
import { all, standingOf, starsOf, state } from "page/store.js";

/** The files of web/ladders.
 * @type {Readonly<Record<string, string>>} */
const FILES = JSON.parse($("ladders").textContent);

/** @type {(file: string, which: Game, name: string, prefix: string) => Ladder} */
function ownLadder(file, which, name, prefix) {
  const records = FILES[`${file}.jsonl`].trim().split("\n");
  const levels = records
    .map((line) => JSON.parse(line))
    .map(({ board, map, lesson }) => ({ text: board ?? map, lesson }));
  return { id: file, name, prefix, game: which, levels };
}

const OWN = {
  rush: ownLadder("rush", "rush", "The ladder", "Level"),
  ice: ownLadder("ice", "ice", "The ladder", "Level"),
};
/** It is shown only to those who have played it, so that their stars stay visible. */
const FIRST_ON_ICE = ownLadder("ice-first", "ice", "The earlier ladder", "Earlier level");

/** @type {(pack: Pack) => Ladder} */
export function ladderOf(pack) {
  const levels = pack.texts.map((text) => ({ text }));
  return { id: pack.id, name: pack.name, prefix: `${pack.name}, level`, game: pack.game, levels, pack };
}

/** A game's own ladders, and then its packs.
 * @type {(which: Game) => Ladder[]} */
export function laddersOf(which) {
  const isPlayed = (/** @type {Puzzle} */ puzzle) => starsOf(puzzle) > 0 || game.gamesOf(puzzle).length > 0;
  const isRetired = (/** @type {Puzzle} */ { text }) => !OWN.ice.levels.some((level) => level.text === text);
  const earlier = FIRST_ON_ICE.levels.map((_, index) => puzzleAt(FIRST_ON_ICE, index));
  const hasFirst = which === "ice" && earlier.filter(isRetired).some(isPlayed);
  const packs = all("pack").filter((pack) => pack.game === which);
  packs.sort((a, b) => a.name.localeCompare(b.name, "en", { numeric: true }));
  return [OWN[which], ...(hasFirst ? [FIRST_ON_ICE] : []), ...packs.map(ladderOf)];
}

/** @type {(ladder: Ladder, index: number) => Puzzle} */
export const puzzleAt = ({ game: which, levels }, index) => ({ game: which, text: levels[index].text, steps: false });

/** A level that has been won starts afresh.
 * @type {(ladder: Ladder, index: number) => void} */
export function openLevel(ladder, index) {
  state.chosen = { ladder: ladder.id, index };
  game.reopen(puzzleAt(ladder, index));
  if (state.view.won) game.restart();
}

/** One puzzle may be in several places, so the one that was chosen last comes first.
 * @type {(puzzle: Puzzle) => {ladder: Ladder, index: number} | undefined} */
export function placeOf({ game: which, text }) {
  const places = laddersOf(which).flatMap((ladder) =>
    ladder.levels.flatMap((level, index) => (level.text === text ? { ladder, index } : [])),
  );
  const isChosen = (/** @type {(typeof places)[0]} */ { ladder, index }) =>
    ladder.id === state.chosen?.ladder && index === state.chosen.index;
  return places.find(isChosen) ?? places[0];
}

/** @type {(puzzle: Puzzle) => string | undefined} */
export function lessonOf(puzzle) {
  const place = placeOf(puzzle);
  return place?.ladder.levels[place.index].lesson;
}

/** The player's own date, as in 20261226. */
export function today() {
  const now = new Date();
  return now.getFullYear() * 10_000 + (now.getMonth() + 1) * 100 + now.getDate();
}

/** @type {(puzzle: Puzzle) => string} */
export function titleOf(puzzle) {
  const place = placeOf(puzzle);
  if (place) return `${place.ladder.prefix} ${place.index + 1} of ${place.ladder.levels.length}`;
  const { day } = standingOf({ ...puzzle, steps: false });
  if (day) return day === today() ? "Today's puzzle" : `Puzzle of ${`${day}`.replace(/(..)(..)$/, "-$1-$2")}`;
  return /^targets?:/m.test(puzzle.text) ? "Ricochet Robots" : "Free play";
}

/** The first level of a game's own ladder that has not been won.
 * @type {(which: Game) => Puzzle} */
export function firstUnwon(which) {
  const puzzles = OWN[which].levels.map((_, index) => puzzleAt(OWN[which], index));
  return puzzles.find((puzzle) => !starsOf(puzzle)) ?? puzzles[0];
}

/** @type {(stars: number) => string} */
export const starsText = (stars) => "★".repeat(stars).padEnd(3, "☆");
