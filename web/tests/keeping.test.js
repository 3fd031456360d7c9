// The store's rule, in any of three browsers: nothing that a person made is replaced or removed unless they ask.
import assert from "node:assert/strict";
import { after, beforeEach, test } from "node:test";
import { start, until } from "./tabs.js";

/** @typedef {import("./tabs.js").Tab} Tab */

const BOARD = "ooooooooooooAAoBoooooBoooooooooooooo";
const NINE_MOVES = "b ArrowUp ArrowDown ArrowUp ArrowDown ArrowUp ArrowDown ArrowUp ArrowDown ArrowUp";
const browser = await start();
const [one, two] = [await browser.newTab(), await browser.newTab()];
after(() => browser.close());

/** @type {(tab: Tab) => Promise<unknown>} */
const leave = (tab) => tab.goto(`${browser.address}elsewhere`);
/** @type {(tab: Tab) => Promise<void>} */
const ready = (tab) =>
  until(() => tab.run(() => !window.isStale && document.getElementById("ground").children.length > 0));

/** @type {(tab: Tab, fields?: Record<string, string>) => Promise<void>} */
async function visit(tab, fields) {
  await leave(tab);
  await tab.goto(browser.address + (fields ? `#${new URLSearchParams(fields)}` : ""));
  await ready(tab);
}

/** @type {(tab: Tab) => Promise<void>} */
async function reload(tab) {
  await tab.run(() => void (window.isStale = setTimeout(() => location.reload())));
  await ready(tab);
}

/** Does some steps: `#id` clicks a button, and any other word is a key.
 * @type {(tab: Tab, steps: string) => Promise<void>} */
const act = (tab, steps) =>
  tab.run((words) => {
    for (const word of words.split(" ")) {
      if (word.startsWith("#")) document.querySelector(word).click();
      else document.getElementById("frame").dispatchEvent(new KeyboardEvent("keydown", { key: word, bubbles: true }));
    }
  }, steps);

/** Clicks the button under Levels whose name starts so.
 * @type {(tab: Tab, name: string) => Promise<void>} */
const choose = (tab, name) =>
  tab.run((wanted) => {
    if (!document.getElementById("shelf").open) document.getElementById("levels").click();
    const buttons = [...document.querySelectorAll("#shelf button")];
    buttons.find((button) => (button.ariaLabel ?? button.lastChild.textContent).startsWith(wanted)).click();
  }, name);

/** @type {(tab: Tab, id: string, text: RegExp) => Promise<void>} */
const sees = (tab, id, text) =>
  until(async () => assert.match(await tab.run((each) => document.getElementById(each).textContent, id), text));

/** What a tab would export.
 * @type {(tab: Tab) => Promise<string>} */
const exported = (tab) => tab.run(async () => (await import("page/store.js")).exported());
/** @type {(tab: Tab, kind: string) => Promise<any[]>} */
const kept = async (tab, kind) => JSON.parse(await exported(tab)).items.filter((item) => item.kind === kind);
/** @type {(tab: Tab, counts: number[]) => Promise<void>} */
const hasDraftsOf = (tab, counts) =>
  until(async () => assert.deepEqual((await kept(tab, "draft")).map(({ scene }) => scene.cars.length).sort(), counts));

/** @type {(tab: Tab, text: string) => Promise<void>} */
async function importFile(tab, text) {
  await tab.run((content) => {
    const files = new DataTransfer();
    files.items.add(new File([content], "progress.json"));
    document.getElementById("levels").click();
    Object.assign(document.getElementById("progress-file"), { files: files.files }).dispatchEvent(new Event("change"));
  }, text);
  await sees(tab, "shelf-note", /Imported/);
}

async function forgetAll() {
  for (const tab of [one, two]) await leave(tab);
  await one.run(() => localStorage.clear());
  await until(() => two.run(() => localStorage.length === 0));
}
beforeEach(forgetAll);

test("a level is played, with a hint", async () => {
  await visit(one);
  await sees(one, "title", /Level 1 of/);
  for (let move = 0; move < 2; move++) {
    for (const offer of [/Which piece/, /Which way/, /Play it/, /Hint/]) {
      await act(one, "#hint");
      await sees(one, "hint", offer);
    }
  }
  await sees(one, "verdict", /Solved in 2 slides/);
});

test("Edit and Clear, twice over, make two drafts", async () => {
  await visit(one, { rush: BOARD });
  await act(one, "#edit #clear Enter #finish #edit #clear ArrowUp Enter ArrowRight ArrowRight Enter #finish");
  await hasDraftsOf(one, [2, 3]);
});

test("a draft that is open in two tabs gets the cars of both", async () => {
  await visit(one, { rush: BOARD });
  await act(one, "#edit #clear Enter");
  await visit(two, { rush: BOARD });
  await choose(two, "Draft 1");
  await act(one, "ArrowUp Enter ArrowDown ArrowDown ArrowDown Enter ArrowDown Enter ArrowDown Enter");
  await hasDraftsOf(two, [6]);
  await act(two, "ArrowRight ArrowRight Enter");
  await hasDraftsOf(one, [7]);
});

test("a tab that has not heard of a change makes a copy", async () => {
  await visit(one, { rush: BOARD });
  await act(one, "#edit #clear Enter");
  await visit(two, { rush: BOARD });
  await choose(two, "Draft 1");
  await two.run(async () => void ((await import("page/store.js")).state.events.dispatchEvent = () => true));
  await act(one, "ArrowUp Enter ArrowDown ArrowDown ArrowDown Enter");
  await until(() => two.run(() => Object.values(localStorage).some((text) => text.includes(`"label":"D"`))));
  await act(two, "ArrowRight ArrowRight Enter");
  await hasDraftsOf(one, [3, 4]);
});

test("an older tab, Back and links leave a game of nine moves as it is", async () => {
  await visit(two, { rush: BOARD });
  await visit(one, { rush: BOARD });
  await act(one, NINE_MOVES);
  await until(async () => (await kept(two, "game")).some(({ played }) => played.length === 9));
  await reload(two);
  await sees(two, "count", /^9$/);

  await act(two, "#ice-tab");
  await act(one, "ArrowDown ArrowUp");
  await until(async () => (await kept(two, "game")).some(({ played }) => played.length === 11));
  await two.run(() => history.back());
  await sees(two, "count", /^11$/);

  for (const played of [{ played: "B DOWN 1-A RIGHT 1" }, {}]) {
    await visit(two, { rush: BOARD, ...played });
    await act(two, "a ArrowRight");
    await sees(two, "other-game", /11 slides/);
    await act(two, "#other-game");
    await sees(two, "count", /^11$/);
  }
});

test("a generated board's game is reached after an import elsewhere", async () => {
  await visit(one, { rush: BOARD });
  await one.run(() => void (document.getElementById("level").value = "easy"));
  await act(one, "#generate");
  await sees(one, "optimum", /^[5-8]$/);
  await one.run(async () => {
    const [{ play }, { state }] = await Promise.all([import("page/game.js"), import("page/store.js")]);
    state.plans.known.get(state.start.key).plan.slice(0, 3).forEach(play);
  });
  const file = await exported(one);
  await forgetAll();
  await visit(two);
  await importFile(two, file);
  await choose(two, "Free play, 3 slides");
  await sees(two, "count", /^3$/);
});

/** All that the first format could hold. */
const FIRST_FORMAT = {
  version: 1,
  recent: [{ game: "rush", text: BOARD, steps: true }],
  standings: {
    [`steps ${BOARD}`]: { stars: 2, best: 6, help: 1, played: ["B DOWN"] },
    "ice ########\n#     R#\n#      #\n###    #\n###    #\n#   G  #\n########\n": { stars: 3, best: 2 },
    "ice ########\n#  # # #\n#    # #\n#  #   #\n# G    #\n#R     #\n########\n": { stars: 1, best: 9 },
  },
  packs: [{ game: "rush", texts: [BOARD, "AAB"] }],
  drafts: { "2026-12-01": { game: "rush", width: 5, height: 4, exit: "right", walls: [[1, 1]], cars: [] } },
};

test("what the first format holds opens whole, once, and stays where it is", async () => {
  const text = JSON.stringify(FIRST_FORMAT);
  await one.run((value) => localStorage.setItem("black-ice.1", value), text);
  await visit(one);
  await sees(one, "unit", /steps/);
  await sees(one, "count", /^1$/);
  await sees(one, "best", /★★☆ best 6/);
  await choose(one, "Pack 1, level 1, 2 stars");
  await choose(one, "Delete Draft 1");
  await reload(one);
  await hasDraftsOf(one, []);
  await choose(one, "Undo: bring back Draft 1");
  await hasDraftsOf(one, [0]);
  await act(one, "#shelf-title~.close #ice-tab");
  await choose(one, "Level 1, 3 stars");
  await choose(one, "Earlier level 2, 1 star");
  assert.equal(await one.run(() => localStorage.getItem("black-ice.1")), text);
});

test("the items of the second format open whole, and an older game keeps the help that it had", async () => {
  const puzzle = { game: "rush", text: BOARD, steps: false };
  const items = [
    { kind: "game", id: "g", puzzle, played: ["B DOWN 1"], restarted: [["B UP 1"]] },
    { kind: "standing", id: `rush ${BOARD}`, stars: 1, best: 5, help: 1 },
    { kind: "draft", id: "d", name: "Mine", scene: FIRST_FORMAT.drafts["2026-12-01"], earlier: [] },
    { kind: "pack", id: "p", name: "Pack 1", game: "rush", texts: [BOARD, BOARD.replace("o", "x")] },
    { kind: "place", id: "place rush", puzzle, gameId: "g" },
  ].map((item, index) => ({ ...item, lineage: [`v${index}`], changedAt: 1 + index }));
  await one.run(
    (all) => all.forEach((item) => localStorage.setItem(`black-ice.2/${item.id}`, JSON.stringify(item))),
    items,
  );
  await visit(one);
  assert.deepEqual(JSON.parse(await exported(one)).items.slice(0, 4), items.slice(0, 4));
  await act(one, "a ArrowRight ArrowRight ArrowRight ArrowRight");
  await sees(one, "verdict", /Solved in 2 slides. No answer is shorter. Help cost 1 star/);
});

test("a damaged pack is named on import, and can be renamed, deleted and brought back", async () => {
  await visit(one);
  await importFile(one, JSON.stringify(FIRST_FORMAT));
  await sees(one, "shelf-note", /In Pack 1, level 2 cannot be opened/);
  await choose(one, "Rename Pack 1");
  await one.run(() =>
    Object.assign(document.querySelector("#shelves input"), { value: "<b>" }).dispatchEvent(new Event("input")),
  );
  await choose(one, "Done");
  await choose(one, "Delete <b>");
  assert.equal((await kept(one, "pack")).length, 0);
  await act(one, "#undelete");
  assert.equal((await kept(one, "pack"))[0].name, "<b>");
});

test("a narrower draft says what it lost, and is still open on the next visit, with its Undo", async () => {
  await visit(one, { rush: BOARD });
  await act(one, "#edit");
  await one.run(() => Object.assign(document.getElementById("width"), { value: 3 }).dispatchEvent(new Event("input")));
  await sees(one, "message", /no room for 1 piece/);
  await visit(one);
  assert.equal(await one.run(() => document.body.dataset.mode), "edit");
  await act(one, "#unedit");
  await hasDraftsOf(one, [2]);
});

test("random steps in two tabs change only the work that is open", async () => {
  let seed = Number(process.env.SEED ?? 34);
  /** @type {<T>(choices: T[]) => T} */
  const any = (choices) => choices[((seed = (Math.imul(seed, 1103515245) + 12345) >>> 0) >>> 16) % choices.length];
  const STEPS = {
    play: ["b ArrowUp", "b ArrowDown", "a ArrowRight", "a ArrowLeft", "#undo", "#restart", "#edit"],
    edit: [
      "ArrowDown Enter",
      "ArrowRight ArrowRight Enter",
      "ArrowUp Enter",
      "#unedit",
      "#clear",
      "#new",
      "#finish",
      "#leave-editor",
    ],
  };
  const LEAPS = [
    reload,
    (/** @type {Tab} */ tab) => visit(tab),
    (/** @type {Tab} */ tab) => visit(tab, { rush: BOARD, ...any([{}, { played: "B UP 1" }]) }),
  ];
  /** Each game and draft by its id: how it stands, and then all that Undo can bring back.
   * @type {(tab: Tab) => Promise<Map<string, string[]>>} */
  async function work(tab) {
    const games = (await kept(tab, "game")).map(({ id, played, restarted }) => {
      const lines = [played, ...restarted].flatMap((moves) =>
        [0, ...moves].map((_, back) => moves.slice(0, moves.length - back)),
      );
      return [id, lines.map(String)];
    });
    const drafts = (await kept(tab, "draft")).map(({ id, scene, earlier }) => [
      id,
      [scene, ...earlier].map((each) => JSON.stringify(each)),
    ]);
    return new Map([...games, ...drafts].sort());
  }
  for (const tab of [one, two]) await visit(tab, { rush: BOARD });
  let before = new Map();
  for (let step = 0; step < Number(process.env.STEPS ?? 60); step++) {
    const tab = any([one, two]);
    const [mode, open] = await tab.run(async () => {
      const { state } = await import("page/store.js");
      return [
        document.body.dataset.mode,
        document.body.dataset.mode === "edit" ? state.editor.draft.id : state.kept.id,
      ];
    });
    const action = any([...STEPS[mode], ...STEPS[mode], any(LEAPS), any(LEAPS)]);
    await (typeof action === "string" ? act(tab, action) : action(tab));
    const now = await work(tab);
    for (const [id, [old]] of before) {
      const isAsked = id === open && typeof action === "string";
      const isUndone = isAsked && /#un/.test(action);
      assert.ok(isUndone || (isAsked ? now.get(id).includes(old) : now.get(id)[0] === old), `step ${step}: ${action}`);
    }
    await until(async () => assert.deepEqual(await work(tab === one ? two : one), now));
    before = now;
  }
  assert.ok(before.size > 3);
});
