// The page shows only what is true: of the board, of what is kept, and of the stars.
import assert from "node:assert/strict";
import { link } from "./browser.js";
import { BOARD, ENDLESS, ISLAND, PHONE, copied, drag, onPage, paste, pickTool, press, sees, win } from "./play.js";
import { until } from "./tabs.js";

/** @typedef {import("playwright-core").Page} Page */

/** Runs in the page. It fills the storage to the last character, with keys that are not the page's. */
function fillStorage() {
  for (let size = 1 << 20, key = localStorage.length; size >= 1; key++) {
    try {
      localStorage.setItem(`filler${key}`, "x".repeat(size));
    } catch {
      size = Math.floor(size / 2);
    }
  }
}

/** Runs in the page. */
const emptyStorage = () =>
  Object.keys(localStorage).forEach((key) => key.startsWith("filler") && localStorage.removeItem(key));

/** Runs in the page. What is on the screen, what the store says should be, and all the work that it holds. */
async function look() {
  const { state, exported } = await import("page/store.js");
  const { ask } = await import("page/engine.js");
  const { mode, kept, editor, replay } = state;
  const inPlay = () => ask("view", { progress: { ...kept.puzzle, played: kept.played } }).scene;
  const scene = mode === "edit" ? editor.draft.scene : mode === "replay" ? replay.view.scene : inPlay();
  const cells = scene.game === "rush" ? scene.cars.map(({ x, y }) => [x, y]) : scene.robots.map(({ at }) => at);
  const style = (/** @type {Element} */ node, /** @type {string[]} */ names) =>
    names.map((name) => Number(node.style.getPropertyValue(`--${name}`)));
  const pieces = [...document.querySelectorAll("#pieces > :not(.gone)")].map((node) => style(node, ["x", "y"]));
  const work = JSON.parse(exported()).items.filter(({ kind }) => kind !== "place");
  return {
    mode,
    drawn: [document.body.dataset.mode, style(document.getElementById("stage"), ["columns", "rows"]), pieces],
    stored: [mode, [scene.width, scene.height], cells],
    work: work.map((item) => JSON.stringify(item)),
    isWarning: document.getElementById("unsaved").checkVisibility(),
    isDraftCalledKept: /draft is kept/.test(document.getElementById("message").textContent),
    draftId: editor?.draft.id,
    onDisk: Object.values(localStorage).filter((text) => text.startsWith("{")),
  };
}

/** @type {(page: Page) => Promise<void>} */
async function reload(page) {
  await page.reload();
  await page.waitForSelector("#ground > *", { state: "attached" });
}

/** Does random things as a user would, and checks the page after each. SEED and STEPS choose others.
 * @type {(seed: number) => (page: Page) => Promise<void>} */
const wander = (seed) => async (page) => {
  seed += Number(process.env.SEED ?? 0);
  /** @type {<T>(choices: T[]) => T} */
  const any = (choices) => choices[((seed = (Math.imul(seed, 1103515245) + 12345) >>> 0) >>> 16) % choices.length];
  const click = (/** @type {string} */ id) => () => page.locator(`#${id}`).dispatchEvent("click");
  const cell = () => [any([1, 2]), any([1, 2])];
  const move = () => press(page, any(["a", "b", "r"]), any(["ArrowUp", "ArrowDown", "ArrowLeft", "ArrowRight"]));
  const type = (/** @type {string} */ id, /** @type {string[]} */ texts) => async () => {
    await page.locator(`#${id}`).selectText();
    await page.keyboard.type(any(texts));
  };
  const escape = () => press(page, "Escape");
  const follow = () => page.goto(link(any([{ rush: BOARD }, { rush: BOARD, played: "B UP 1" }, { ice: ISLAND }, {}])));
  let fills = 0;
  const fill = () => page.evaluate(++fills % 2 ? fillStorage : emptyStorage);
  const STEPS = {
    play: [move, move, move, ...["hint", "undo", "restart", "answer", "edit", "edit"].map(click)],
    replay: [escape, click("forward")],
    edit: [
      () => drag(page, cell(), cell()),
      type("draft-name", ["Cave", "My own"]),
      type("width", ["7", "12", "99"]),
      escape,
      ...["unedit", "clear", "finish"].map(click),
    ],
  };
  const seen = new Set();
  let now = await page.evaluate(look);
  for (let step = 0; step < Number(process.env.STEPS ?? 120); step++) {
    const action = any([...STEPS[now.mode], any([follow, fill]), any([reload, fill])]);
    const before = now;
    await action(page);
    // A hint or an answer comes from a worker, and must not come between two steps by chance.
    await until(() => page.evaluate(async () => !(await import("page/store.js")).state.plans.waiting));
    now = await page.evaluate(look);
    const where = `step ${step}: ${action}`;
    assert.deepEqual(now.drawn, now.stored, where);
    const unsaved = now.work.filter((item) => !now.onDisk.includes(item));
    if (!now.isWarning) assert.deepEqual(unsaved, [], where);
    if (now.isDraftCalledKept)
      assert.ok(
        now.onDisk.some((item) => JSON.parse(item).id === now.draftId),
        where,
      );
    if (action === reload && !before.isWarning)
      assert.deepEqual(
        before.work.filter((item) => !now.work.includes(item)),
        [],
        where,
      );
    seen
      .add(now.mode)
      .add(now.isWarning ? "warning" : "calm")
      .add(action);
  }
  assert.deepEqual(
    ["play", "edit", "warning", "calm", reload].filter((each) => !seen.has(each)),
    [],
  );
};

onPage("random steps on a desktop", { rush: BOARD }, wander(1));
onPage("random steps on a phone", { ice: ISLAND }, wander(2), PHONE);

/** Runs a check at both sizes.
 * @type {(name: string, fields: Record<string, string>, check: (page: Page) => Promise<void>) => void} */
function atBothSizes(name, fields, check) {
  onPage(name, fields, check);
  onPage(`${name}, on a phone`, fields, check, PHONE);
}

atBothSizes("typing is saved at once, and a draft is played under its name", { rush: BOARD }, async (page) => {
  await page.click("#edit");
  for (const [id, text] of [
    ["#draft-name", "A long name for a cave"],
    ["#width", "12"],
  ]) {
    await page.locator(id).selectText();
    await page.keyboard.type(text);
  }
  await reload(page);
  await drag(page, [0, 0]);
  assert.deepEqual([await page.inputValue("#width"), await page.locator("#pieces > *").count()], ["12", 3]);
  await page.click("#finish");
  await sees(page, "title", "A long name for a cave");
  await page.click("#levels");
  await page.getByText("A long name for a cave, 0 slides").waitFor();
});

atBothSizes("a level stays in its own pack, and the count in its unit", {}, async (page) => {
  const boards = [BOARD, BOARD.replace("o", "x"), BOARD.replace("oo", "xx"), BOARD.replace("ooo", "xxx")];
  await paste(page, boards.slice(0, 3).join("\n"));
  await paste(page, boards.join("\n"));
  await page.selectOption("#metric", "steps");
  await win(page);
  await page.click("#next");
  await reload(page);
  await sees(page, "title", "Pack 2, level 2 of 4");
  await sees(page, "unit", "Your steps");
});

atBothSizes("deleted packs give way to a new one, and a cleared storage is filled again", {}, async (page) => {
  await page.evaluate(async () => {
    const { keep, remove } = await import("page/store.js");
    for (const id of "abcde") remove(keep({ kind: "pack", id, name: id, game: "rush", texts: ["x".repeat(1e6)] }));
  });
  await page.evaluate(fillStorage);
  await paste(page, `${ISLAND}\n#####\n#R G#\n#####\n`);
  const left = () =>
    page.evaluate(() => [..."abcde"].filter((id) => localStorage.getItem(`black-ice.2/${id}`)).join(""));
  assert.deepEqual([await left(), await page.isVisible("#unsaved")], ["bcde", false]);
  await page.evaluate(() => {
    localStorage.clear();
    dispatchEvent(new StorageEvent("storage", { key: null }));
  });
  await reload(page);
  await sees(page, "title", "Pack 1, level 1 of 2");
});

atBothSizes(
  "what was opened is listed, and an import brings all back",
  { rush: BOARD, played: "B UP 1" },
  async (page) => {
    await page.click("#restart");
    for (const name of ["One", "Two"]) {
      await page.click(name === "One" ? "#edit" : "#new");
      await page.click("#clear");
      await page.fill("#draft-name", name);
    }
    const file = await page.evaluate(async () => (await import("page/store.js")).exported());
    await page.evaluate(() => localStorage.clear());
    await page.goto("about:blank");
    await page.goto(link());
    await page.click("#levels");
    await page.setInputFiles("#progress-file", { name: "a.json", mimeType: "text/plain", buffer: Buffer.from(file) });
    await sees(page, "shelf-note", /Imported/);
    assert.equal(await page.inputValue("#draft-name"), "Two");
    await page.getByText("One", { exact: true }).waitFor();
    await page.getByText("Free play, 0 slides", { exact: true }).click();
    await page.click("#undo");
    await sees(page, "count", "1");
  },
);

atBothSizes("help belongs to one game", { rush: BOARD }, async (page) => {
  await page.click("#answer");
  await sees(page, "message", /of 2/);
  await press(page, "Escape");
  await win(page);
  await sees(page, "stars", "★☆☆");
  await page.click("#again");
  assert.equal(await page.getAttribute("#undo", "aria-disabled"), "true");
  await press(page, "b", "ArrowDown", "a", ...Array(4).fill("ArrowRight"));
  await sees(page, "stars", "★★★");
  await page.click("#levels");
  assert.equal(await page.getByText("Free play, 2 slides", { exact: true }).count(), 2);
});

atBothSizes("a lesson outlasts an error, and a stopped search says what it lacks", { ice: "" }, async (page) => {
  await sees(page, "aim", /R slides until/);
  await press(page, "ArrowUp", "ArrowUp");
  await sees(page, "message", /row 0/);
  assert.ok(await page.isVisible("#aim"));
  await page.evaluate(async (text) => {
    (await import("page/game.js")).open({ game: "ice", text, steps: false });
    (await import("page/plans.js")).cancel();
  }, ENDLESS);
  await sees(page, "no-answer", /No answer has been found yet/);
});

atBothSizes("the editor's help is true", { ice: "######\n#R G #\n# B  #\n######" }, async (page) => {
  await page.click("#edit");
  await drag(page, [3, 1], [4, 2]);
  await drag(page, [2, 2], [1, 2]);
  await drag(page, [4, 1], [4, 2]);
  await pickTool(page, "Wall");
  await press(page, "ArrowRight", "Enter", "Shift+Enter");
  await page.click("#finish");
  const rows = ["+--+--+--+--+", "|R    |   ##|", "+  +--+  +  +", "|B        G |", "+--+--+--+--+", ""];
  assert.equal(await copied(page, "puzzle"), rows.join("\n"));
});

/** Runs in the page. Whatever is cut off, or makes the page scroll sideways. */
function clipped() {
  const parts = [
    ...document.querySelectorAll(
      "html, header *, #score *, #notes *, #controls :is(button, label), #sources button, dialog[open], dialog[open] button",
    ),
  ];
  const isCut = (/** @type {Element} */ part) => part.clientWidth > 1 && part.scrollWidth > part.clientWidth + 1;
  return parts
    .filter((part) => part.id !== "message" && isCut(part))
    .map((part) => part.id || part.textContent.slice(0, 30));
}

onPage("nothing is clipped on a small screen, or with large text", { ice: "" }, async (page) => {
  await paste(page, `${ISLAND}\n#####\n#R G#\n#####\n`);
  for (const zoom of [1, 1.5]) {
    await page.evaluate((by) => {
      const rules = [...document.styleSheets[0].cssRules].flatMap((rule) => [rule, ...(rule.cssRules ?? [])]);
      for (const { style } of rules)
        if (/^[\d.]+px$/.test(style?.fontSize)) style.fontSize = `${parseFloat(style.fontSize) * by}px`;
    }, zoom);
    for (const [width, height] of [
      [320, 568],
      [390, 844],
      [667, 375],
    ]) {
      await page.setViewportSize({ width, height });
      for (const id of ["rush-tab", "edit", "leave-editor", "ice-tab", "edit", "leave-editor", "levels"]) {
        await page.locator(`#${id}`).dispatchEvent("click");
        assert.deepEqual(await page.evaluate(clipped), [], `${id} at ${width}, text at ${zoom}`);
      }
      await press(page, "Escape");
    }
  }
});
