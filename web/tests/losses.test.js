// Nothing that a player has done is lost, and no search goes its own way.
import assert from "node:assert/strict";
import { link } from "./browser.js";
import { BOARD, ENDLESS, ISLAND, PHONE, copied, drag, onPage, paste, pickTool, pixelsOf, press, sees } from "./play.js";

/** @typedef {import("playwright-core").Page} Page */

/** @type {(page: Page) => Promise<string>} */
async function drawn(page) {
  await page.click("#finish");
  return copied(page, "puzzle");
}

/** @type {(page: Page) => Promise<boolean>} */
const isSearching = (page) => page.evaluate(async () => Boolean((await import("page/solver.js")).opening.job));

onPage("going on with a slide is free", { rush: "BBoooDEooFoDEAAFoDEooFooGoooCCGoHHHo" }, async (page) => {
  await press(page, "c", "ArrowLeft");
  for (const offer of ["Hint", "Which piece?", "Which way?"]) {
    await sees(page, "hint", offer);
    await page.click("#hint");
  }
  await sees(page, "message", "7 slides left. Move vehicle C left 2.");
});

onPage("a puzzle that is being made does not take over the editor", { rush: BOARD }, async (page) => {
  await page.selectOption("#style", { label: "12×12" });
  await page.selectOption("#level", "expert");
  await page.evaluate(() => ["generate", "edit"].forEach((id) => document.getElementById(id).click()));
  await sees(page, "review", /Shortest: 2 slides/);
  assert.equal(await page.evaluate(async () => (await import("page/solver.js")).aside.job?.key === "generate"), false);
  assert.equal(await drawn(page), BOARD);
});

onPage("a drag in the editor moves a car, and never onto another", { rush: BOARD }, async (page) => {
  await page.click("#edit");
  await drag(page, [3, 2], [1, 2]);
  await sees(page, "message", /no room/);
  await drag(page, [3, 2], [4, 1]);
  assert.equal(await drawn(page), "ooooooooooBoAAooBooooooooooooooooooo");
});

onPage(
  "a finger drags to draw a vehicle",
  { rush: BOARD },
  async (page) => {
    await page.tap("#edit");
    const touch = await page.context().newCDPSession(page);
    for (const cells of [
      [
        [5, 5],
        [5, 4],
        [5, 2],
      ],
      [
        [0, 0],
        [1, 0],
        [3, 0],
      ],
    ]) {
      await page.evaluate(() => scrollTo(0, 0));
      for (const [index, cell] of cells.entries()) {
        const [x, y] = await pixelsOf(page, cell);
        await touch.send("Input.dispatchTouchEvent", {
          type: index ? "touchMove" : "touchStart",
          touchPoints: [{ x, y }],
        });
      }
      await touch.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
    }
    assert.equal(await drawn(page), "DDDDooooooooAAoBoCoooBoCoooooCoooooC");
  },
  PHONE,
);

onPage("the goal and R leave other robots alone", { ice: "######\n#R aG#\n# b  #\n######" }, async (page) => {
  await page.click("#edit");
  await pickTool(page, "Goal");
  await drag(page, [2, 2]);
  await pickTool(page, "Robot R");
  await drag(page, [3, 1]);
  assert.match(await drawn(page), /\|a +R +\|\n.*\n\| +bG +\|/);
});

onPage(
  "Edit starts where the robots are, and sizes are those of the ice",
  { ice: "#####\n#GR #\n#####", played: "RR" },
  async (page) => {
    await page.click("#edit");
    await sees(page, "message", /where you left them/);
    await page.click("#unedit");
    for (const id of ["#width", "#height"])
      await page.press(id, "Control+a").then(() => press(page, "1", "6", "Enter"));
    const rows = (await drawn(page)).trim().split("\n");
    assert.deepEqual([rows.length, rows[1]], [18, `#GR${" ".repeat(14)}#`]);
  },
);

onPage("Paste opens on Enter, and forgets its options", {}, async (page) => {
  await page.click("#paste");
  await page.fill("#pasted", "S..F");
  await page.selectOption("#edge", "wall");
  await page.fill("#legend", "S=R,F=G");
  await page.press("#legend", "Enter");
  await sees(page, "optimum", "1");
  await paste(page, ISLAND);
  assert.equal(await copied(page, "puzzle"), ISLAND);
  for (const text of ["R G\n. .", '{"map": "#', "S..F\n...."]) {
    await paste(page, text);
    await sees(page, "paste-fault", /^(?!.*(--|JSON|MiB))not an ice map/);
  }
});

onPage(
  "a link that is cut short keeps its whole moves",
  { rush: BOARD, played: "A RIGHT 1-B DOWN 1-A RI" },
  async (page) => {
    await sees(page, "count", "2");
    await sees(page, "message", /cut short or damaged from move 3/);
  },
);

onPage("released links open", { ice: ISLAND, played: "RD-aU" }, async (page) => {
  await sees(page, "count", "2");
  const ground = ["#####", "#  G#", "#####"].map((row) => [...row]);
  const robots = [{ piece: 0, name: "R", at: [1, 1] }];
  const draft = {
    game: "ice",
    width: 5,
    height: 3,
    ground,
    walls: [],
    boxes: [],
    robots,
    stop: false,
    drowning: true,
    anyRobot: false,
  };
  await page.goto(link({ ice: ISLAND, draft: JSON.stringify(draft) }));
  assert.equal(await drawn(page), "#####\n#R G#\n#####\n");
});

onPage("Cancel starts nothing, and Search on keeps the bound", { ice: ENDLESS }, async (page) => {
  await sees(page, "job-detail", /At least/);
  await page.click("#cancel");
  const bound = parseInt(await page.textContent("#optimum"));
  assert.deepEqual([await page.isVisible("#job"), await isSearching(page)], [false, false]);
  await page.click("#search-on");
  await sees(page, "job-detail", /At least/);
  assert.ok(Number((await page.textContent("#job-detail")).split(" ").at(-1)) >= bound);
});

onPage("a hint outlasts the limit of the opening search", {}, async (page) => {
  await page.clock.install();
  await paste(page, ENDLESS);
  await page.clock.fastForward(31_000);
  assert.ok(!(await isSearching(page)));
  await paste(page, ENDLESS);
  await page.click("#hint");
  await page.clock.fastForward(31_000);
  assert.ok(await isSearching(page));
});

onPage("an answer that comes late waits to be asked for", { rush: BOARD }, async (page) => {
  await sees(page, "optimum", "2");
  await page.evaluate(async () => {
    const [game, { state }] = await Promise.all([import("page/game.js"), import("page/store.js")]);
    game.open(state.puzzle);
    document.getElementById("answer").click();
    const now = performance.now.bind(performance);
    performance.now = () => now() + 120_000;
  });
  await sees(page, "message", /The answer is ready/);
  await page.click("#answer");
  await sees(page, "message", /^1 of 2/);
});

onPage(
  "after a win, Edit and Clear put the red car far from the exit",
  { rush: BOARD, played: "B DOWN 1-A RIGHT 4" },
  async (page) => {
    await page.click("#edit");
    await page.click("#clear");
    assert.equal(await drawn(page), BOARD.replaceAll("B", "o"));
  },
);

onPage("Erase takes thin walls too", { ice: "+--+--+\n|R |G |\n+--+--+" }, async (page) => {
  await page.click("#edit");
  await sees(page, "review", "No solution.");
  await pickTool(page, "Erase");
  await drag(page, [2, 1]);
  await pickTool(page, "Goal");
  await drag(page, [2, 1]);
  await sees(page, "review", /^Shortest: 1 move/);
});

onPage("a link is found among words", {}, async (page) => {
  await paste(page, `Try this one (${link({ rush: BOARD, played: "B DOWN 1" })}). It is #1!`);
  await sees(page, "count", "1");
  assert.equal(await copied(page, "puzzle"), BOARD);
});

onPage("a browser that is too old is told so at once", {}, async (page) => {
  await page.addInitScript(() => delete window.DecompressionStream);
  await page.reload();
  await sees(page, "message", /cannot run the page, since it lacks compression streams/);
  await page.addInitScript(() => (WebAssembly.validate = () => false));
  await page.reload();
  await sees(page, "message", /cannot run the page, since it lacks WebAssembly SIMD/);
});
