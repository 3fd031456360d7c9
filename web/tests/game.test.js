// The page as a game: ladders, stars, rounds, and what it keeps.
import assert from "node:assert/strict";
import { link } from "./browser.js";
import { BOARD, ENDLESS, ISLAND, PHONE, copied, drag, onPage, paste, pickTool, press, sees, win } from "./play.js";

/** @typedef {import("playwright-core").Page} Page */

const RICOCHET = `dim(1..4). pos(red,1,1). pos(blue,4,4). mirror(red,2,3,slash).
  target(red,4,1). target(blue,4,2). target(any,1,4).`;

/** @type {(page: Page) => Promise<string>} */
const focused = (page) => page.evaluate(() => document.activeElement.id);

onPage("a new player climbs the ladder, and comes back to it", {}, async (page) => {
  await sees(page, "title", "Level 1 of 30");
  await sees(page, "aim", /Drag a car/);
  await win(page);
  const [board, card] = await Promise.all(["#frame", "#victory"].map((id) => page.locator(id).boundingBox()));
  assert.ok(card.x >= board.x + board.width);
  assert.equal(await focused(page), "next");
  await press(page, "Enter");
  await sees(page, "title", "Level 2 of 30");
  assert.equal(await focused(page), "frame");
  await page.click("#hint");
  await win(page);
  await sees(page, "stars", "★★☆");
  await page.click("#ice-tab");
  await press(page, "ArrowDown");
  await page.goto("about:blank");
  await page.goto(link());
  await sees(page, "title", /Level 1 of 2/);
  await sees(page, "count", "1");
  await page.click("#rush-tab");
  await page.click("#levels");
  assert.deepEqual((await page.locator(".levels small").allTextContents()).slice(0, 3), ["★★★", "★★☆", "☆☆☆"]);
  await press(page, "Escape");
  assert.equal(await focused(page), "levels");
});

onPage("the ice ladder brings in boxes, doors and helpers one at a time", { ice: "" }, async (page) => {
  const firsts = await page.evaluate(async () => {
    const [{ levels }] = (await import("page/ladders.js")).laddersOf("ice");
    return [/B/, /\d/, /a/].map((kind) => levels.find(({ text }) => kind.test(text)));
  });
  assert.deepEqual(
    firsts.map(({ text, lesson }) => [new Set(text.match(/[B\da]/g)).size, lesson.match(/box|door|helper/)[0]]),
    [
      [1, "box"],
      [1, "door"],
      [1, "helper"],
    ],
  );
});

onPage("the daily puzzle goes by the date", {}, async (page) => {
  const puzzles = [];
  for (const time of ["2030-01-01T08:00", "2030-01-01T20:00", "2030-01-02T08:00"]) {
    await page.clock.setFixedTime(new Date(time));
    await page.selectOption("#examples", "0");
    await page.click("#levels");
    await page.click("#daily");
    await sees(page, "title", "Today's puzzle");
    await page.reload();
    await sees(page, "title", "Today's puzzle");
    puzzles.push(await copied(page, "puzzle"));
  }
  assert.ok(puzzles[0] === puzzles[1] && puzzles[1] !== puzzles[2]);
});

onPage(
  "a pack is a ladder, and progress is exported and imported",
  {},
  async (page) => {
    await paste(page, `${ISLAND}\n#####\n#R G#\n#####\n`);
    await sees(page, "title", "Pack 1, level 1 of 2");
    await win(page);
    await page.click("#next");
    await sees(page, "title", "Pack 1, level 2 of 2");
    await page.click("#levels");
    const [download] = await Promise.all([page.waitForEvent("download"), page.click("#export-progress")]);
    await page.evaluate(() => Object.keys(localStorage).forEach((key) => localStorage.setItem(key, "{")));
    await page.reload();
    await sees(page, "message", /progress is damaged/);
    await page.click("#levels");
    await page.setInputFiles("#progress-file", { name: "a.json", mimeType: "text/plain", buffer: Buffer.from("[]") });
    await sees(page, "shelf-note", /not a file of progress/);
    await page.setInputFiles("#progress-file", await download.path());
    await page.getByLabel("Pack 1, level 1, 3 stars").waitFor();
  },
  { acceptDownloads: true },
);

onPage("it plays without storage", {}, async (page) => {
  await page.addInitScript(() => Object.defineProperty(window, "localStorage", { get: () => undefined.denied }));
  await page.reload();
  await win(page);
  await page.click("#levels");
  await page.getByLabel("Level 1, 3 stars").waitFor();
  await sees(page, "shelf-note", /not keeping your progress/);
});

onPage("rounds keep the robots, any target is tapped, and turning is a switch", { ice: RICOCHET }, async (page) => {
  await sees(page, "optimum", "1");
  await page.check("#turning");
  await sees(page, "optimum", /^[2-9]$/);
  await page.uncheck("#turning");
  await win(page);
  await sees(page, "next", "Next round");
  await page.click("#next");
  await sees(page, "aim", /Get blue/);
  await page.getByLabel("Robot red, at row 1, column 4").waitFor();
  await sees(page, "optimum", "1");
  await drag(page, [1, 4]);
  await sees(page, "aim", /Get any robot/);
});

onPage("a Ricochet Robots map is generated, and shared by a short link", { ice: "" }, async (page) => {
  await page.selectOption("#style", { label: "Ricochet Robots with mirrors" });
  await page.click("#generate");
  await sees(page, "title", "Ricochet Robots");
  await win(page);
  const [puzzle, address] = [await copied(page, "puzzle"), await copied(page, "link")];
  assert.ok(address.split("#")[1].length < 200, address);
  await page.click("#rush-tab");
  await paste(page, address);
  await sees(page, "count", "0");
  assert.equal(await copied(page, "puzzle"), puzzle);
});

onPage(
  "a Ricochet Robots map is drawn",
  { ice: "dim(1..16). pos(red,1,1). target(red,9,9). target(any,9,9)." },
  async (page) => {
    await page.click("#edit");
    await page.check("#mustTurn");
    await pickTool(page, "Erase");
    await drag(page, [9, 9]);
    await page.selectOption("#colour", "blue");
    await pickTool(page, "Robot");
    await drag(page, [16, 16]);
    await pickTool(page, "Wall");
    await drag(page, [5.4, 1]);
    await drag(page, [5, 5.6]);
    await page.selectOption("#colour", "blue");
    await pickTool(page, "Mirror");
    await drag(page, [9, 3]);
    await page.selectOption("#colour", "red");
    await pickTool(page, "Target");
    await drag(page, [5, 5]);
    await sees(page, "review", /^Shortest: 2 moves/);
    await page.selectOption("#colour", "silver");
    await drag(page, [3, 3]);
    await sees(page, "message", /a silver target, and no silver robot/);
    await page.click("#unedit");
    await page.click("#finish");
    assert.match(await copied(page, "puzzle"), /\/b[^]*must-turn[^]*target: red,5,5/);
  },
);

onPage(
  "the editor shows the length, traps and idle pieces",
  { ice: "WWWWWW\nW R #W\nWbG  W\nW #  W\nWWWWWW" },
  async (page) => {
    await page.click("#edit");
    await sees(page, "review", /Shortest: 1 move\. The answer is unique\. Idle: b\..* dashed/);
    assert.equal(await page.locator(".idle").count(), 1);
    await pickTool(page, "Erase");
    await drag(page, [1, 2]);
    await sees(page, "review", /unique\. Play can reach 2 positions.* dead end: right\. 1 trap/);
    assert.equal(await page.locator(".trap").count(), 1);
  },
);

onPage("a hard puzzle offers its best answer so far, even after Cancel", { ice: ENDLESS }, async (page) => {
  await page.waitForSelector("#settle", { timeout: 120_000 });
  await page.click("#cancel");
  await page.click("#settle");
  await sees(page, "message", /not proved shortest/);
  await press(page, "Escape");
  await sees(page, "optimum", /^\d+–\d+$/);
  assert.equal(await focused(page), "answer");
  assert.ok(await page.isHidden("#job"));
});

onPage(
  "cars differ in colour, and the theme follows the system",
  { rush: "BBoCDDEEFCGGooFAAHIJFKKHIJooLMoNNoLM" },
  async (page) => {
    const paints = await page.$$eval(".car", (cars) => cars.map((car) => getComputedStyle(car).backgroundColor));
    assert.equal(new Set(paints).size, 14);
    const ink = () => page.evaluate(() => getComputedStyle(document.body).color);
    const light = await ink();
    await page.emulateMedia({ colorScheme: "dark" });
    assert.notEqual(await ink(), light);
  },
  { colorScheme: "light" },
);

onPage(
  "the board and its buttons fit a small phone",
  { rush: BOARD },
  async (page) => {
    const fits = async (/** @type {string[]} */ ...ids) => {
      for (const id of ids) {
        const { y, height } = await page.locator(`#${id}`).boundingBox();
        assert.ok(y >= 0 && y + height <= PHONE.viewport.height, id);
      }
    };
    for (const text of [BOARD, RICOCHET]) {
      await paste(page, text);
      await fits("levels", "frame", "hint", "right");
      await win(page);
      await fits("frame", "next");
      await page.tap("#edit");
      await fits("frame", "tools", "finish");
      await page.tap("#leave-editor");
    }
  },
  PHONE,
);

onPage(
  "a double tap does not press the next screen's button",
  { rush: BOARD },
  async (page) => {
    await sees(page, "optimum", "2");
    await page.tap("#answer");
    await page.waitForTimeout(500);
    const { x, y, width, height } = await page.locator("#leave-replay").boundingBox();
    const touch = await page.context().newCDPSession(page);
    // The times are given, so that a busy machine cannot part the two taps.
    const start = Date.now() / 1000;
    for (const [index, type] of ["touchStart", "touchEnd", "touchStart", "touchEnd"].entries()) {
      const touchPoints = index % 2 ? [] : [{ x: x + width * 0.8, y: y + height / 2 }];
      await touch.send("Input.dispatchTouchEvent", { type, touchPoints, timestamp: start + index * 0.06 });
      if (index === 1) await page.waitForSelector("#hint");
    }
    await page.waitForTimeout(500);
    assert.deepEqual([await page.textContent("#count"), await page.isVisible("#hint")], ["0", true]);
    assert.ok(
      await page.evaluate(
        ([px, py]) => document.elementFromPoint(px, py).matches("button, select"),
        [x + width * 0.8, y + height / 2],
      ),
    );
  },
  PHONE,
);

onPage(
  "the editor counts dead ends that are on no trap",
  { ice: "######\n#    #\n##G  #\n#  B #\n#  R #\n######" },
  async (page) => {
    await page.click("#edit");
    await sees(
      page,
      "review",
      /68 positions, of which 13 can no longer be won\. The quickest way into a dead end: \w+/,
    );
  },
);

onPage(
  "a win in steps shows its stars under Levels, and on a low screen they leave its name alone",
  {},
  async (page) => {
    await page.selectOption("#metric", "steps");
    await win(page);
    await page.setViewportSize({ width: 640, height: 360 });
    const [levels, stars] = await Promise.all(["#levels", "#best"].map((id) => page.locator(id).boundingBox()));
    assert.ok(!stars || stars.x > levels.x + 64);
    await page.click("#levels");
    await page.getByLabel("Level 1, 3 stars").waitFor();
  },
);

onPage("what help has cost stays when the turning rule is switched", { ice: RICOCHET }, async (page) => {
  await page.check("#turning");
  await page.click("#hint");
  await sees(page, "hint", "Which piece?");
  await page.uncheck("#turning");
  await win(page);
  await sees(page, "stars", "★★☆");
});
