// The page's whole state, and the one owner of what the browser keeps.
//
// The rule: nothing that a person made is replaced or removed unless they ask, and then Undo brings
// it back. So each thing is an item under a key of its own, and a tab writes only what it changes.
// Each version of an item knows those that it grew from. If two tabs change the same version, both are kept.

import { fromFirstFormat, isItem } from "page/formats.js";

const PREFIX = "black-ice.2/";
const FIRST_KEY = "black-ice.1";
/** How many of its earlier versions an item remembers. */
const LINEAGE = 20;
/** What has been deleted can be brought back for 30 days, unless its room is needed. */
const BIN_MS = 30 * 24 * 3600 * 1000;

/** The parts that are `undefined` here are set while the page starts, before anything reads them.
 * @type {State} */
export const state = /** @type {State} */ ({
  items: new Map(),
  written: new Set(),
  isKept: true,
  isDamaged: false,
  events: new EventTarget(),
  mode: "play",
  selected: 0,
  isOwnMove: false,
  hintsGiven: 0,
  plans: { known: new Map(), best: new Map(), bound: 0 },
  lanes: { opening: {}, aside: {} },
  entry: /** @type {EntryStep[]} */ ([]),
  reviews: 0,
  input: { isTyping: false, isSwallowed: false },
});

/** Tells the modules of a new `puzzle`, `position`, `finding` or `selection`, of a change to a `job` or in
 * what the browser is `keeping`, and that another tab has changed the `items`.
 * @type {(news: News) => void} */
export const announce = (news) => void state.events.dispatchEvent(new Event(news));
/** @type {(news: News, listener: () => void) => void} */
export const on = (news, listener) => state.events.addEventListener(news, listener);

/** @type {(a: Item, b: Item) => number} */
const byLatest = (a, b) => (b.changedAt ?? 0) - (a.changedAt ?? 0);

export const newId = () => [...crypto.getRandomValues(new Uint32Array(2))].map((part) => part.toString(36)).join("");

/** The item that the browser has now, which another tab may just have changed.
 * @type {(id: string) => Item | undefined} */
function read(id) {
  const own = state.items.get(id);
  let text;
  try {
    text = localStorage.getItem(PREFIX + id);
    if (text === null) return own;
    const item = JSON.parse(text);
    if (!isItem(item) || item.id !== id) throw new Error("damaged");
    // What the browser refused to keep is newer here than there.
    return own?.isUnsaved && item.lineage?.[0] === own.storedVersion ? own : item;
  } catch {
    // It stays where it is, in case someone can mend it.
    if (text) state.isDamaged = true;
    return own;
  }
}

/** An item without what only this tab knows of it.
 * @type {(item: Item) => Item} */
const bare = (item) => ({ ...item, isUnsaved: undefined, storedVersion: undefined });

/** Hands an item to the browser, and says whether that took it.
 * @type {(item: Item) => boolean} */
function store(item) {
  try {
    localStorage.setItem(PREFIX + item.id, JSON.stringify(bare(item)));
    item.isUnsaved = false;
    return true;
  } catch {
    return false;
  }
}

/** Takes a deleted item out of the browser's storage, to make room. Undo has it until the page closes.
 * @type {(item: Item) => void} */
function evict(item) {
  item.isUnsaved = true;
  try {
    localStorage.removeItem(PREFIX + item.id);
  } catch {
    // Where there is no storage, it takes no room.
  }
}

/** Hands over all live work that the browser lacks. Deleted items give way to it, the oldest first. */
function flush() {
  const items = [...state.items.values()];
  const lacking = items.filter((item) => item.isUnsaved && !item.deletedAt);
  const bin = items.filter((item) => item.deletedAt && !item.isUnsaved).sort(byLatest);
  const evicted = [];
  for (const item of lacking) {
    while (!store(item) && bin.length) {
      evicted.unshift(...bin.splice(-1));
      evict(evicted[0]);
    }
  }
  // They may have given way in vain.
  evicted.forEach(store);
  state.isKept = lacking.every((item) => !item.isUnsaved);
  announce("keeping");
}

/** @type {<T extends Item>(item: T) => T} */
function write(item) {
  const version = newId();
  const lineage = [version, ...(item.lineage ?? [])].slice(0, LINEAGE);
  // Two changes in one millisecond must still have an order.
  const changedAt = Math.max(Date.now(), ...[...state.items.values()].map((other) => (other.changedAt ?? 0) + 1));
  const old = state.items.get(item.id);
  const storedVersion = old?.isUnsaved ? old.storedVersion : old?.lineage?.[0];
  const next = { ...item, lineage, changedAt, isUnsaved: true, storedVersion };
  state.written.add(version);
  state.items.set(item.id, next);
  if (next.deletedAt && !store(next)) evict(next);
  flush();
  return next;
}

/** Whether an item would still be there after a reload.
 * @type {(item: Item) => boolean} */
export const isSaved = ({ kind, id }) => Boolean(find(kind, id)) && !find(kind, id)?.isUnsaved;

/** @type {<T extends Work>(work: T) => T} */
const asCopy = (work) => ({
  ...work,
  id: newId(),
  lineage: [],
  ...("name" in work && { name: `${work.name} (copy)` }),
});

/** Keeps a changed game, draft or pack, and gives it back. If another tab has changed it meanwhile,
 * that stays, and this becomes a copy.
 * @type {<T extends Work>(work: T) => T} */
export function keep(work) {
  const stored = read(work.id);
  if (stored) state.items.set(stored.id, stored);
  const isConflict = stored && stored.lineage?.[0] !== work.lineage?.[0];
  return write({ ...(isConflict ? asCopy(work) : work), deletedAt: undefined });
}

/** Changes some fields of an item as it is now, whichever tab changed it last.
 * @type {<K extends Kind>(kind: K, id: string, change: (item?: Kinds[K]) => Partial<Kinds[K]>) => void} */
export function amend(kind, id, change) {
  const stored = /** @type {Kinds[typeof kind] | undefined} */ (read(id));
  const next = /** @type {Item} */ ({ ...stored, ...change(stored), kind, id });
  if (JSON.stringify(next) !== JSON.stringify(stored)) write(next);
}

/** @type {<K extends Kind>(kind: K, id?: string) => Kinds[K] | undefined} */
export function find(kind, id = "") {
  const item = state.items.get(id);
  return /** @type {Kinds[typeof kind] | undefined} */ (item?.kind === kind && !item.deletedAt ? item : undefined);
}

/** All that have not been deleted, the latest first.
 * @type {<K extends Kind>(kind: K) => Kinds[K][]} */
export const all = (kind) => [...state.items.keys()].flatMap((id) => find(kind, id) ?? []).sort(byLatest);

/** @type {(work: Work) => void} */
export const remove = (work) => amend(work.kind, work.id, () => ({ deletedAt: Date.now() }));
/** @type {(work: Work) => void} */
export const restore = (work) => amend(work.kind, work.id, () => ({ deletedAt: undefined }));

/** What Undo would bring back next.
 * @returns {Work | undefined} */
export const lastDeleted = () =>
  /** @type {Work[]} */ ([...state.items.values()].filter((item) => item.deletedAt)).sort(byLatest)[0];

/** `Draft 3`, if there are drafts 1 and 2.
 * @type {(kind: "draft" | "pack") => string} */
export function freeName(kind) {
  const noun = kind === "draft" ? "Draft" : "Pack";
  const numbers = all(kind).map(({ name }) => Number(name.match(new RegExp(`^${noun} (\\d+)`))?.[1] ?? 0));
  return `${noun} ${Math.max(0, ...numbers) + 1}`;
}

/** @type {(puzzle: Puzzle) => string} */
const standingId = ({ game, text, steps }) => `${game === "rush" && steps ? "steps" : game} ${text}`;

/** @type {(puzzle: Puzzle) => Score} */
export const standingOf = (puzzle) => find("standing", standingId(puzzle)) ?? {};

/** The stars that a puzzle has earned, however its moves were counted.
 * @type {(puzzle: Puzzle) => number} */
export const starsOf = (puzzle) =>
  Math.max(...[true, false].map((steps) => standingOf({ ...puzzle, steps }).stars ?? 0));

/** The newer score, with the better win of the two.
 * @type {(older: Score, newer: Score) => Score} */
function merge(older, newer) {
  const wins = [older, newer].flatMap(({ best }) => best ?? []);
  const stars = Math.max(older.stars ?? 0, newer.stars ?? 0);
  return { ...older, ...newer, ...(wins.length && { best: Math.min(...wins) }), ...(stars && { stars }) };
}

/** Notes how a puzzle stands. A win never gets worse.
 * @type {(puzzle: Puzzle, news: Score) => void} */
export const record = (puzzle, news) => amend("standing", standingId(puzzle), (old) => merge(old ?? {}, news));

/** What makes two pieces of work the same, whatever they are called.
 * @type {(work: Work) => string} */
const contentOf = (work) =>
  JSON.stringify(work.kind === "draft" ? work.scene : work.kind === "pack" ? work.texts : [work.puzzle, work.played]);

/** @type {<T extends Work>(work: T) => T | undefined} */
export const twinOf = (work) =>
  /** @type {(typeof work)[]} */ (all(work.kind)).find((other) => contentOf(other) === contentOf(work));

/** Adds items from elsewhere. No work that is here is replaced. It gives their places, by the ids that they have here.
 * @type {(items: Item[]) => Place[]} */
export function add(items) {
  const ids = new Map();
  const whole = (/** @type {Work} */ work) =>
    JSON.stringify([contentOf(work), work.name, work.kind === "game" && [work.restarted, work.help]]);
  for (const item of items) {
    if (item.kind === "standing") amend("standing", item.id, (own) => merge(item, own ?? {}));
    if (item.kind === "standing" || item.kind === "place") continue;
    const twin = all(item.kind).find((other) => whole(other) === whole(item));
    ids.set(item.id, (twin ?? write({ ...item, id: state.items.has(item.id) ? newId() : item.id, lineage: [] })).id);
  }
  const places = items.filter((item) => item.kind === "place");
  return places.map((place) => ({ ...place, gameId: ids.get(place.gameId), draftId: ids.get(place.draftId) }));
}

/** All that is kept, the oldest first, as a file of progress. */
export function exported() {
  const items = [...state.items.values()]
    .filter((item) => !item.deletedAt)
    .sort(byLatest)
    .reverse();
  return JSON.stringify({ version: 2, items: items.map(bare) });
}

/** Takes in what the first format holds, once for each change to it. It stays there for older copies of the page. */
function migrate() {
  const text = localStorage.getItem(FIRST_KEY);
  const mark = `${[...(text ?? "")].reduce((sum, letter) => (Math.imul(sum, 31) + letter.charCodeAt(0)) | 0, 0)}`;
  if (!text || localStorage.getItem(`${FIRST_KEY}.taken`) === mark) return;
  try {
    const { items, leftOut } = fromFirstFormat(JSON.parse(text));
    for (const place of add(items)) amend("place", place.id, (own) => own ?? place);
    state.isDamaged ||= leftOut > 0;
  } catch {
    state.isDamaged = true;
  }
  if (state.isKept) localStorage.setItem(`${FIRST_KEY}.taken`, mark);
}

/** Takes in the browser's version of an item. One that this tab wrote, and that the other never saw, stays too.
 * @type {(id: string) => void} */
function hear(id) {
  const [own, theirs] = [state.items.get(id), read(id)];
  if (!theirs) return;
  state.items.set(id, theirs);
  const version = own?.lineage?.[0] ?? "";
  if (!own || !state.written.has(version) || theirs.lineage?.includes(version)) return;
  if (own.kind === "standing") amend("standing", id, (now) => merge(own, now ?? {}));
  else if (own.kind !== "place" && !own.deletedAt && !twinOf(own)) write(asCopy(own));
}

export function load() {
  try {
    for (const key of Object.keys(localStorage).filter((each) => each.startsWith(PREFIX))) {
      const id = key.slice(PREFIX.length);
      hear(id);
      if (Date.now() - (state.items.get(id)?.deletedAt ?? Infinity) < BIN_MS) continue;
      state.items.delete(id);
      localStorage.removeItem(key);
    }
    migrate();
    replenish();
  } catch {
    state.isKept = false;
  }
}

/** Stores again whatever another page has cleared away. */
function replenish() {
  for (const item of state.items.values()) item.isUnsaved ||= localStorage.getItem(PREFIX + item.id) === null;
  flush();
}

addEventListener("storage", ({ key, newValue }) => {
  if (newValue === null) return replenish();
  if (!key?.startsWith(PREFIX)) return;
  hear(key.slice(PREFIX.length));
  announce("items");
});
// A page that comes back from the browser's cache has missed what happened meanwhile.
addEventListener("pageshow", ({ persisted }) => {
  if (!persisted) return;
  load();
  announce("items");
});
