// Ladders: the two that web/make-ladders.sh made, and the packs that the player has pasted.

import { $ } from "page/dom.js";
import { saved, standingOf } from "page/store.js";

/** The files of web/ladders.
 * @type {Record<string, string>} */
const FILES = JSON.parse($("ladders").textContent);

/** @type {Ladder[]} */
const OWN = /** @type {Game[]} */ (["rush", "ice"]).map((game) => {
  const records = FILES[`${game}.jsonl`]
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
  return { name: "Level", game, levels: records.map(({ board, map, lesson }) => ({ text: board ?? map, lesson })) };
});

/** A game's own ladder, and then its packs.
 * @type {(game: Game) => Ladder[]} */
export function laddersOf(game) {
  const packs = saved.packs.filter((pack) => pack.game === game);
  return [
    ...OWN.filter((ladder) => ladder.game === game),
    ...packs.map(({ texts }, index) => ({
      name: `Pack ${index + 1}, level`,
      game,
      levels: texts.map((text) => ({ text })),
    })),
  ];
}

/** The level that was chosen last. One puzzle may be in several places.
 * @type {{ladder: Ladder, index: number} | undefined} */
let chosen;

/** Chooses a level, and gives its puzzle.
 * @type {(ladder: Ladder, index: number) => Puzzle} */
export function choose(ladder, index) {
  chosen = { ladder, index };
  return puzzleAt(ladder, index);
}

/** @type {(ladder: Ladder, index: number) => Puzzle} */
export const puzzleAt = ({ game, levels }, index) => ({ game, text: levels[index].text, steps: false });

/** @type {(puzzle: Puzzle) => {ladder: Ladder, index: number} | undefined} */
export function placeOf({ game, text }) {
  if (chosen?.ladder.levels[chosen.index].text === text) return chosen;
  const places = laddersOf(game).map((ladder) => ({
    ladder,
    index: ladder.levels.findIndex((level) => level.text === text),
  }));
  return places.find(({ index }) => index >= 0);
}

/** @type {(puzzle: Puzzle) => string | undefined} */
export function lessonOf(puzzle) {
  const place = placeOf(puzzle);
  return place?.ladder.levels[place.index].lesson;
}

/** The first level of a game's own ladder that has not been won.
 * @type {(game: Game) => Puzzle} */
export function firstUnwon(game) {
  const [ladder] = laddersOf(game);
  return choose(
    ladder,
    Math.max(
      0,
      ladder.levels.findIndex((_, index) => !standingOf(puzzleAt(ladder, index)).stars),
    ),
  );
}

/** @type {(stars: number) => string} */
export const starsText = (stars) => "★".repeat(stars).padEnd(3, "☆");
