// Plays the built page in a browser, from disk.
import assert from "node:assert/strict";
import { link } from "./browser.js";
import {
  BOARD,
  ENDLESS,
  ISLAND,
  LONGEST,
  MARKUP,
  PHONE,
  copied,
  drag,
  onPage,
  paste,
  pickTool,
  pixelsOf,
  press,
  sees,
} from "./play.js";

onPage("Rush Hour is won with the mouse", { rush: BOARD }, async (page) => {
  await sees(page, "optimum", "2");
  await drag(page, [0, 2], [5, 2]);
  await sees(page, "count", "1");
  await drag(page, [1, 2], [3, 2]);
  await sees(page, "message", "vehicle A is blocked by B at (3,2)");
  await drag(page, [3, 2], [3, 3]);
  await drag(page, [1, 2], [5, 2]);
  await sees(page, "verdict", "Solved in 3 slides. The shortest takes 2.");
  assert.equal(await copied(page, "moves"), "A RIGHT 1\nB DOWN 1\nA RIGHT 3\n");
  await page.selectOption("#metric", "steps");
  await sees(page, "verdict", "Solved in 5 steps. No answer is shorter.");
});

onPage("Rush Hour is won with the keyboard, which also undoes", { rush: BOARD }, async (page) => {
  await press(page, "ArrowUp");
  await sees(page, "message", "vehicle A cannot move sideways");
  await press(page, "b", "ArrowUp", "Backspace", "ArrowDown", "Shift+Tab", ...Array(4).fill("ArrowRight"));
  await sees(page, "verdict", "Solved in 2 slides. No answer is shorter.");
});

onPage(
  "ice is won with the keyboard, with every move animated",
  { ice: ISLAND },
  async (page) => {
    await sees(page, "optimum", "2");
    await press(page, "ArrowUp");
    await sees(page, "message", "R would slide into the water at row 0, column 1");
    const animated = (/** @type {string} */ key) =>
      page.evaluate((key) => {
        document.body.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));
        return document.getAnimations().map(({ effect }) => effect.target.classList[0]);
      }, key);
    assert.ok((await animated("ArrowDown")).includes("box"));
    await press(page, "a");
    assert.ok((await animated("ArrowUp")).includes("robot"));
    await page.locator(".robot", { hasText: "a" }).waitFor({ state: "hidden" });
    await press(page, "Control+z");
    await page.locator(".robot", { hasText: "a" }).waitFor();
    await press(page, "ArrowUp", "ArrowRight");
    await sees(page, "verdict", "Solved in 3 moves. The shortest takes 2.");
  },
  { reducedMotion: "no-preference" },
);

onPage(
  "both games are won by touch on a phone",
  { rush: BOARD },
  async (page) => {
    const tap = async (/** @type {number[]} */ cell) => page.touchscreen.tap(...(await pixelsOf(page, cell)));
    for (const cell of [
      [3, 2],
      [3, 4],
      [0, 2],
      [5, 2],
    ])
      await tap(cell);
    await sees(page, "verdict", "Solved in 2 slides. No answer is shorter.");
    await page.tap("#ice-tab");
    await page.selectOption("#examples", { label: "A friend to stop at" });
    await page.tap("#crew button:last-child");
    await page.tap("#right");
    await drag(page, [11, 6], [11, 4]);
    await tap([8, 2]);
    await sees(page, "verdict", "Solved in 3 moves. No answer is shorter.");
    for (const id of ["undo", "edit"]) {
      await page.tap(`#${id}`);
      assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), PHONE.viewport.width);
    }
  },
  PHONE,
);

onPage("hints give away more each time, and lead to a shortest win", { rush: BOARD }, async (page) => {
  for (const [more, marks] of [
    ["", 0],
    [" Move vehicle B.", 1],
    [" Move vehicle B down.", 2],
  ]) {
    await page.click("#hint");
    await sees(page, "message", `2 slides left.${more}`);
    assert.equal(await page.locator(".hinted, .ghost").count(), marks);
  }
  await page.click("#hint");
  await sees(page, "count", "1");
  for (const offer of ["Hint", "Which piece?", "Which way?", "Play it"]) {
    await sees(page, "hint", offer);
    await press(page, "?");
  }
  await sees(page, "verdict", "Solved in 2 slides. No answer is shorter. Help cost 2 stars.");
  await sees(page, "stars", "★☆☆");
});

onPage(
  "a dead end is told at once, and so is a puzzle with no solution",
  { ice: "#####\n#R#G#\n#####" },
  async (page) => {
    await sees(page, "message", "This puzzle has no solution.");
    await paste(page, "WWWWWW\nWR aWW\nWWGWWW\nWW#WWW\nWWWWWW");
    await sees(page, "optimum", "2");
    await press(page, "a", "ArrowUp");
    await sees(page, "message", /A dead end/);
  },
);

onPage(
  "the answer is replayed, and the player's game waits",
  { rush: LONGEST, count: "steps", played: "A LEFT 1" },
  async (page) => {
    await page.click("#answer");
    await sees(page, "message", /^2 of 93/);
    await press(page, "End", "ArrowLeft");
    await sees(page, "message", /^92 of 93/);
    await press(page, "Escape");
    await sees(page, "count", "1");
    assert.equal((await copied(page, "answer")).match(/ 1\n/g).length, 93);
  },
);

onPage("a reload, the other tab and Back lose nothing", { ice: ISLAND }, async (page) => {
  await press(page, "ArrowDown", "a", "ArrowUp");
  const position = await copied(page, "position");
  await page.reload();
  await sees(page, "count", "2");
  await page.click("#rush-tab");
  await sees(page, "count", "0");
  await page.goBack();
  await sees(page, "count", "2");
  await page.click("#rush-tab");
  await page.click("#ice-tab");
  assert.deepEqual([await copied(page, "puzzle"), await copied(page, "position")], [ISLAND, position]);
  assert.notEqual(position, ISLAND);
});

onPage("a paste of either game is opened, or its fault is named", {}, async (page) => {
  await paste(page, "dim(1..3). pos(red,3,3). pos(blue,2,2). target(red,1,1).");
  await sees(page, "aim", /Get red to stop on/);
  await paste(page, "####\n#rG#\n####");
  await sees(page, "paste-fault", /line 2, column 2: unknown cell 'r'/);
  await paste(page, "car,orientation,col,row,length\nX,H,1,4,2\nAB,V,8,3,3\n");
  await sees(page, "message", /the size is taken to be 8x8/);
  await sees(page, "optimum", "2");
  assert.deepEqual(await page.locator("#pieces .car").allTextContents(), ["X", "AB"]);
});

onPage("text from a link stays text", { rush: MARKUP }, async (page) => {
  await sees(page, "paste-fault", /The link cannot be opened/);
  assert.equal(await page.inputValue("#pasted"), MARKUP);
  await press(page, "Escape");
  await page.goto(link({ rush: BOARD, played: MARKUP }));
  await sees(page, "message", /damaged from move 1 on: <\/script/);
  const cars = [{ label: MARKUP, x: 0, y: 0, length: 2, horizontal: true, red: false }];
  await page.goto(
    link({ rush: BOARD, draft: JSON.stringify({ width: 6, height: 6, exit: "right", walls: [], cars }) }),
  );
  await sees(page, "pieces div", MARKUP);
  assert.equal(await page.locator("img").count(), 0);
});

onPage("a board is made in the editor", { rush: BOARD }, async (page) => {
  await page.click("#edit");
  await page.press("#width", "ArrowUp");
  await drag(page, [5, 0], [5, 3]);
  await pickTool(page, "Wall");
  await drag(page, [0, 0]);
  await pickTool(page, "Erase");
  await drag(page, [0, 2]);
  await page.reload();
  await sees(page, "message", "Not a puzzle yet: the board has no red car");
  await pickTool(page, "Red car");
  await press(page, "ArrowDown", "Enter");
  await page.click("#finish");
  assert.equal(await copied(page, "puzzle"), "xooooCo/oooooCo/oAABoCo/oooBoCo/ooooooo/ooooooo");
  await sees(page, "optimum", "none");
});

onPage("a map is made in the editor", { ice: "WWWWWW\nWR  GW\nW    W\nWWWWWW" }, async (page) => {
  await page.click("#edit");
  await page.click("#obstacle-edge");
  await page.check("#stop");
  await pickTool(page, "Door");
  await drag(page, [2, 1]);
  await sees(page, "message", "Not a puzzle yet: row 1, column 2: door `1` has no twin");
  await drag(page, [3, 2]);
  for (const [tool, cell] of [
    ["Box", [1, 2]],
    ["Helper", [4, 2]],
    ["Soil", [3, 1]],
    ["Wall", [3.4, 1]],
    ["Water", [2, 2]],
  ]) {
    await pickTool(page, tool);
    await drag(page, cell);
  }
  await page.click("#unedit");
  await page.click("#finish");
  const drawn = [
    "+--+--+--+--+",
    "|R  1  _ |G |",
    "+  +  +  +  +",
    "|B     1  a |",
    "+--+--+--+--+",
    "rules: stop",
    "",
  ];
  assert.equal(await copied(page, "puzzle"), drawn.join("\n"));
});

onPage("every example opens, and has an answer", {}, async (page) => {
  const opened = new Set();
  for (const tab of ["#rush-tab", "#ice-tab"]) {
    await page.click(tab);
    for (const label of await page.locator("#examples option:not([hidden])").allTextContents()) {
      await page.selectOption("#examples", { label });
      await sees(page, "optimum", /^[1-9]\d*$/);
      opened.add(page.url());
    }
  }
  assert.equal(opened.size, 15);
});

onPage("a puzzle is generated at the chosen difficulty", {}, async (page) => {
  for (const [tab, level, lengths] of [
    ["rush", "hard", /^(1[5-9]|2[01])$/],
    ["ice", "hard", /^[1-9]\d$/],
  ]) {
    await page.click(`#${tab}-tab`);
    await page.selectOption("#level", level);
    await page.click("#generate");
    await sees(page, "optimum", lengths);
  }
});

onPage("a long search shows progress, leaves the board playable, and is cancelled", { ice: ENDLESS }, async (page) => {
  await sees(page, "job-detail", /At least \d+/);
  await press(page, "ArrowDown");
  await sees(page, "count", "1");
  await page.click("#cancel");
  await sees(page, "optimum", /^\d+(\+|–\d+)$/);
  assert.ok(!(await page.isVisible("#job")) && (await page.isVisible("#search-on")));
  await page.click("#rush-tab");
  await sees(page, "optimum", "2");
});
