// Reads what the page has stored or exported, in either version. docs/page.md describes both.

const GAMES = ["rush", "ice"];

/** @type {(value: any) => boolean} */
const isTexts = (value) => Array.isArray(value) && value.every((text) => typeof text === "string");
/** @type {(value: any) => boolean} */
const isPuzzle = (value) => GAMES.includes(value?.game) && typeof value.text === "string";
/** @type {(value: any) => boolean} */
const isScene = (value) => GAMES.includes(value?.game);

/** @type {Record<Kind, (item: any) => boolean>} */
const SHAPES = {
  game: ({ puzzle, played, restarted, help = 0, name = "" }) =>
    isPuzzle(puzzle) && isTexts([name]) && [0, 1, 2].includes(help) && isTexts(played) && restarted?.every?.(isTexts),
  draft: ({ name, scene, earlier }) => typeof name === "string" && isScene(scene) && earlier?.every?.(isScene),
  pack: ({ name, game, texts }) => typeof name === "string" && GAMES.includes(game) && isTexts(texts),
  standing: ({ stars = 0, best = 0, help = 0 }) =>
    [stars, help].every((count) => [0, 1, 2, 3].includes(count)) && Number.isInteger(best),
  place: ({ puzzle }) => isPuzzle(puzzle),
};

/** @param {any} item
 * @returns {item is Item} */
export const isItem = (item) =>
  Object.hasOwn(SHAPES, item?.kind) &&
  typeof item.id === "string" &&
  isTexts(item.lineage ?? []) &&
  [item.changedAt, item.deletedAt].every((time) => Number.isFinite(time ?? 0)) &&
  SHAPES[/** @type {Kind} */ (item.kind)](item);

/** The items that are whole, and how many are not.
 * @typedef {{items: Item[], leftOut: number}} Salvage */

/** @type {(candidates: unknown[]) => Salvage} */
function salvage(candidates) {
  const items = candidates.filter(isItem);
  return { items, leftOut: candidates.length - items.length };
}

/** Version 1 kept one game a puzzle, in its standing, and gave drafts and packs no names. It throws on any other value.
 * @type {(data: any) => Salvage} */
export function fromFirstFormat({ version, recent, standings, packs, drafts }) {
  if (version !== 1) throw new Error("not version 1");
  const scores = Object.entries(standings).flatMap(([id, standing]) => {
    const { played, ...score } = standing ?? { stars: NaN };
    const [counting] = id.split(" ", 1);
    const text = id.slice(counting.length + 1);
    const puzzle = { game: counting === "steps" ? "rush" : counting, text, steps: counting === "steps" };
    const games = played?.length ? [{ kind: "game", id: `game ${id}`, puzzle, played, restarted: [] }] : [];
    return [{ ...score, kind: "standing", id }, ...games];
  });
  const kept = Object.entries(drafts).map(([id, scene], index) => {
    return { kind: "draft", id: `draft ${id}`, name: `Draft ${index + 1}`, scene, earlier: [] };
  });
  const ladders = [...packs].map((pack, index) => {
    const number = packs.slice(0, index + 1).filter((/** @type {any} */ other) => other?.game === pack?.game).length;
    return { ...pack, kind: "pack", id: `pack ${index}`, name: `Pack ${number}` };
  });
  const places = [...recent].reverse().map((puzzle) => ({ kind: "place", id: `place ${puzzle?.game}`, puzzle }));
  return salvage([...scores, ...kept, ...ladders, ...places]);
}

/** Reads a file of progress, or throws a message for the player.
 * @type {(text: string) => Salvage} */
export function fromFile(text) {
  let data;
  try {
    data = JSON.parse(text);
    if (data.version === 2) return salvage(data.items);
    return fromFirstFormat(data);
  } catch {
    const isNewer = data?.version > 2;
    throw new Error(
      isNewer
        ? "This was saved by a newer version of the page."
        : "This is not a file of progress that the page exported.",
    );
  }
}
