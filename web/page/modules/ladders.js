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
  const isPlayed = (/** @type {Puzzle} */ puzzle) =>
    starsOf(puzzle) > 0 || game.gamesOf(puzzle).some(({ played }) => played.length);
  const isRetired = (/** @type {Puzzle} */ { text }) => !OWN.ice.levels.some((level) => level.text === text);
  const earlier = FIRST_ON_ICE.levels.map((_, index) => puzzleAt(FIRST_ON_ICE, index));
  const hasFirst = which === "ice" && earlier.filter(isRetired).some(isPlayed);
  const packs = all("pack").filter((pack) => pack.game === which);
  packs.sort((a, b) => a.name.localeCompare(b.name, "en", { numeric: true }));
  return [OWN[which], ...(hasFirst ? [FIRST_ON_ICE] : []), ...packs.map(ladderOf)];
}

/** A new puzzle of a game is counted as the one on the board is.
 * @type {(which: Game, text: string) => Puzzle} */
export const puzzleOf = (which, text) => ({
  game: which,
  text,
  steps: which === "rush" && Boolean(state.puzzle?.steps),
});

/** @type {(ladder: Ladder, index: number) => Puzzle} */
export const puzzleAt = ({ game: which, levels }, index) => puzzleOf(which, levels[index].text);

/** @type {(ladder: Ladder, index: number) => void} */
export const openLevel = (ladder, index) =>
  game.reopen(puzzleAt(ladder, index), true, { level: [ladder.id, index], name: undefined });

/** @type {(kept: KeptGame) => {ladder: Ladder, index: number} | undefined} */
export function placeOf({ puzzle, level: chosen }) {
  const places = laddersOf(puzzle.game).flatMap((ladder) =>
    ladder.levels.flatMap((level, index) => (level.text === puzzle.text ? { ladder, index } : [])),
  );
  return places.find(({ ladder, index }) => ladder.id === chosen?.[0] && index === chosen[1]) ?? places[0];
}

/** @type {(kept: KeptGame) => string | undefined} */
export function lessonOf(kept) {
  const place = placeOf(kept);
  return place?.ladder.levels[place.index].lesson;
}

/** The player's own date, as in 20261226. */
export function today() {
  const now = new Date();
  return now.getFullYear() * 10_000 + (now.getMonth() + 1) * 100 + now.getDate();
}

/** @type {(kept: KeptGame) => string} */
export function titleOf(kept) {
  const [place, { puzzle, name }] = [placeOf(kept), kept];
  if (name) return name;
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
