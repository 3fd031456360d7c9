// A printed table of Ricochet Robots, entered on a phone. `ice` must be on the PATH.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { PHONE, copied, drag, onPage, pickTool, pixelsOf, sees } from "./play.js";
import { until } from "./tabs.js";

/** @typedef {import("playwright-core").Page} Page */

const ROBOTS = { red: [1, 1], green: [16, 1], blue: [1, 16], yellow: [16, 16], silver: [4, 7] };

/** The round on show, as text.
 * @type {(page: Page) => Promise<string>} */
const shown = (page) => page.evaluate(async () => (await import("page/store.js")).state.puzzle.text);

/** Checks the answer that the page lists with the command, and gives the line `robots:` of where it ends.
 * @type {(page: Page, target: string) => Promise<string>} */
async function answered(page, target) {
  await until(async () => (await shown(page)).includes(target));
  await page.locator("#plan li").first().waitFor();
  const moves = await page.locator("#plan li").allTextContents();
  const record = JSON.stringify({
    map: await shown(page),
    answer: moves.join(", ").replace(/[↑↓←→]/g, (arrow) => "UDLR"["↑↓←→".indexOf(arrow)]),
  });
  assert.match(
    `${execFileSync("ice", ["check", "--format", "json"], { input: record, stdio: "pipe" })}`,
    /"verdict":"shortest"/,
  );
  await page.keyboard.press("End");
  return robotsOn(page);
}

/** @type {(page: Page) => Promise<string>} */
async function robotsOn(page) {
  const labels = await page.$$eval(".robot", (robots) => robots.map((robot) => robot.ariaLabel).join());
  const place = (/** @type {string} */ name) =>
    labels.match(`${name}, at row (\\d+), column (\\d+)`).slice(1).reverse();
  return `robots: ${Object.keys(ROBOTS)
    .map((name) => `${name},${place(name)}`)
    .join(" ")}`;
}

onPage(
  "a table with mirrors is entered in 12 taps, and three rounds are played",
  {},
  async (page) => {
    await page.evaluate(() => addEventListener("pointerup", () => (window.taps = (window.taps ?? 0) + 1), true));
    await page.tap("#enter-table");
    for (const [index, name] of ["1D", "2A", "3D", "4C"].entries()) {
      assert.equal(await page.locator("#table-choices button").count(), 16 - 4 * index);
      await page.locator("#table-choices button", { hasText: new RegExp(`${name}$`) }).tap();
    }
    await page.tap("#five");
    async function tapCell(/** @type {number[]} */ [x, y]) {
      const box = await page.locator("#table-choices > svg").boundingBox();
      await page.touchscreen.tap(box.x + ((x + 0.5) * box.width) / 18, box.y + ((y + 0.5) * box.width) / 18);
    }
    for (const [name, cell] of Object.entries(ROBOTS)) {
      await sees(page, "table-ask", new RegExp(`the ${name} robot`));
      await tapCell(cell);
    }
    await sees(page, "table-ask", "Tap the target.");
    await tapCell([2, 4]);
    let robots = await answered(page, "red circle");
    assert.equal(await page.evaluate(() => window.taps), 12);
    assert.match(await shown(page), /^quarters: 1D 2A 3D 4C\nrobots: red,1,1 .* silver,4,7\n/);

    await page.touchscreen.tap(...(await pixelsOf(page, [7, 5])));
    const second = await answered(page, "yellow hexagon");
    assert.ok((await shown(page)).includes(robots));

    await drag(page, [7, 5], [8, 8]);
    await sees(page, "message", /no room/);
    await drag(page, [7, 5], [10, 16]);
    await sees(page, "message", /^Tap the next target/);
    robots = second.replace("yellow,7,5", "yellow,10,16");
    assert.equal(await robotsOn(page), robots);
    await page.touchscreen.tap(...(await pixelsOf(page, [3, 7])));
    await answered(page, "green triangle");
    assert.ok((await shown(page)).includes(robots));

    const text = await shown(page);
    await page.reload();
    assert.equal(await copied(page, "puzzle"), text);
    await page.tap("#edit");
    await pickTool(page, "Obstacle");
    await drag(page, [12, 1]);
    await page.tap("#finish");
    assert.match(await copied(page, "puzzle"), /##[^]*target: green triangle/);
  },
  PHONE,
);
