// What the browser keeps: the last games, stars, packs and drafts. Without storage it lasts until the page closes.

const KEY = "black-ice.1";
const GAMES = ["rush", "ice"];

/** @type {(value: any) => boolean} */
const isTexts = (value) => Array.isArray(value) && value.every((text) => typeof text === "string");
/** @type {(value: any, test: (item: any) => boolean) => boolean} */
const isAll = (value, test) =>
  Boolean(value) && typeof value === "object" && Object.values(value).every((item) => item && test(item));

/** Reads what the page has stored or exported, or throws.
 * @type {(text: string) => Saved} */
function parse(text) {
  let data;
  try {
    data = JSON.parse(text);
  } catch {
    // The check below names the fault.
  }
  if (data?.version > 1) throw new Error("This was saved by a newer version of the page.");
  /** @type {(standing: Standing) => boolean} */
  const isStanding = ({ stars = 0, best = 0, help = 0, played = [] }) =>
    [stars, help].every((count) => [0, 1, 2, 3].includes(count)) && Number.isInteger(best) && isTexts(played);
  const isWhole =
    data?.version === 1 &&
    [data.recent, data.packs].every(Array.isArray) &&
    isAll(data.recent, ({ game, text }) => GAMES.includes(game) && typeof text === "string") &&
    isAll(data.standings, isStanding) &&
    isAll(data.packs, ({ game, texts }) => GAMES.includes(game) && isTexts(texts)) &&
    isAll(data.drafts, ({ game }) => GAMES.includes(game));
  if (!isWhole) throw new Error("This is not a file of progress that the page exported.");
  return data;
}

/** @type {Saved} */
export let saved = { version: 1, recent: [], standings: {}, packs: [], drafts: {} };
/** Whether the last change reached the browser's storage. */
export let isKept = true;
export let wasDamaged = false;

function load() {
  let text;
  try {
    text = localStorage.getItem(KEY);
    if (text) saved = parse(text);
  } catch {
    // What cannot be read is set aside, so that the next change does not overwrite it.
    if (text) write(`${KEY}.damaged`, text);
    if (text) wasDamaged = true;
  }
}

/** @type {(key: string, text: string) => void} */
function write(key, text) {
  try {
    localStorage.setItem(key, text);
    isKept = true;
  } catch {
    isKept = false;
  }
}

/** @type {(change: (saved: Saved) => unknown) => void} */
export function save(change) {
  change(saved);
  write(KEY, JSON.stringify(saved));
}

/** @type {(puzzle: Puzzle) => string} */
const keyOf = ({ game, text, steps }) => `${game === "rush" && steps ? "steps" : game} ${text}`;

/** @type {(puzzle: Puzzle) => Standing} */
export const standingOf = (puzzle) => saved.standings[keyOf(puzzle)] ?? {};

/** @type {(a: Standing, b: Standing) => Standing} */
function merge(a, b) {
  const wins = [a, b].flatMap(({ best }) => best ?? []);
  const scores = wins.length ? { best: Math.min(...wins), stars: Math.max(a.stars ?? 0, b.stars ?? 0) } : {};
  return { ...a, ...b, ...scores };
}

/** Notes how a puzzle stands. A score never gets worse.
 * @type {(puzzle: Puzzle, news: Standing) => void} */
export const record = (puzzle, news) =>
  save(({ standings }) => (standings[keyOf(puzzle)] = merge(standingOf(puzzle), news)));

/** @type {(pack: Saved["packs"][0]) => void} */
export const keepPack = (pack) =>
  save(({ packs }) => packs.some((other) => `${other.texts}` === `${pack.texts}`) || packs.push(pack));

/** Adds an exported file to what is here, or throws and changes nothing.
 * @type {(text: string) => void} */
export function importProgress(text) {
  const other = parse(text);
  other.packs.forEach(keepPack);
  save(({ standings, drafts }) => {
    for (const [key, standing] of Object.entries(other.standings))
      standings[key] = merge(standing, standings[key] ?? {});
    for (const [id, draft] of Object.entries(other.drafts)) {
      const isChanged = drafts[id] && JSON.stringify(drafts[id]) !== JSON.stringify(draft);
      drafts[isChanged ? `${id} imported ${Date.now()}` : id] = draft;
    }
  });
}

load();
// Another tab has saved something.
addEventListener("storage", ({ key }) => key === KEY && load());
