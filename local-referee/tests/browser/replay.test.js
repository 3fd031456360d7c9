// Drives the replay page in Chromium. REFEREE and CHROMIUM hold the paths of the two programs.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

const MARKUP = "</script><img src=x onerror=alert(1)>";
const BOARDS = "3\n0 1 2 2 H\n3 4 2 2 V\n13 0 4 3 H\n1\n0 3 2 2 H\n";
// It wastes two moves and then loses the first game, and wins the second.
const BOT = `read n; [ $n = 1 ] && exec echo 0 RIGHT
  echo '${MARKUP}' >&2; printf '13 RIGHT ${MARKUP}\\n13 RIGHT\\n0 RIGHT\\n3 DOWN\\n'`;

const folder = mkdtempSync(join(tmpdir(), "replay-"));
const file = join(folder, "games.html");
const flags = ["--boards", "-", "--turn-ms", "20000", "--replay", file, "--", "sh", "-c", BOT];
assert.equal(spawnSync(process.env.REFEREE, flags, { input: BOARDS }).status, 1);
const browser = await chromium.launch({ executablePath: process.env.CHROMIUM });
after(() => browser.close().then(() => rmSync(folder, { recursive: true })));

function onPage(name, check, width = 1280) {
  test(name, async () => {
    const page = await browser.newPage({ viewport: { width, height: 800 }, reducedMotion: "reduce" });
    const surprises = [];
    for (const event of ["pageerror", "dialog"]) page.on(event, (what) => surprises.push(what));
    page.on("request", (request) => request.isNavigationRequest() || surprises.push(request.url()));
    await page.goto(pathToFileURL(file).href);
    await check(page, (id) => page.textContent(`#${id}`));
    assert.deepEqual(surprises, []);
  });
}

onPage("it lists the games and switches between them", async (page, text) => {
  assert.deepEqual(await page.locator("#games span").allTextContents(), ["illegal-move", "won in 1"]);
  await page.click("#games button:last-child");
  assert.equal(await text("verdict"), "Won in 1 turn, the optimum");
  await page.keyboard.press("ArrowUp");
  assert.equal(await page.locator(".car").count(), 3);
});

onPage("buttons, keys and the scrubber move through the turns", async (page, text) => {
  const truck = async () => (await page.locator(".car", { hasText: "13" }).boundingBox()).x;
  const start = await truck();
  await page.click("#next");
  assert.equal(await text("turn"), "1 of 4");
  assert.ok((await truck()) > start + 40);
  await page.keyboard.press("ArrowLeft");
  assert.equal(await truck(), start);
  await page.locator("#scrub").fill("3");
  assert.equal(await text("move"), "0 RIGHT");
  assert.match(await text("time"), /of 20000 ms/);
});

onPage("it plays to the end, and pauses", async (page, text) => {
  await page.clock.install();
  await page.clock.pauseAt(Date.now() + 60_000);
  await page.keyboard.press("Space");
  await page.clock.runFor(700);
  await page.click("#play");
  await page.clock.runFor(5000);
  assert.equal(await text("turn"), "2 of 4");
  await page.click("#play");
  await page.clock.runFor(5000);
  assert.deepEqual([await text("turn"), await text("play")], ["4 of 4", "Play"]);
});

onPage("wasted and losing moves stand out", async (page, text) => {
  await page.click("#next");
  assert.deepEqual([await text("needed"), await page.textContent(".car.wasted")], ["4", "13"]);
  await page.keyboard.press("End");
  assert.equal(await page.textContent(".car.losing"), "3");
  assert.match(await text("remark"), /blocked by 13 at \(4,4\)/);
  assert.equal(await page.locator("#chart .wasted").count(), 2);
});

onPage("what the bot wrote stays text", async (page, text) => {
  await page.click("#next");
  assert.deepEqual([await text("message"), await text("stderr")], [MARKUP, `${MARKUP}\n`]);
  assert.equal(await page.locator("img").count(), 0);
});

onPage("hovering describes a vehicle", async (page, text) => {
  await page.hover(".car.red");
  assert.equal(await text("hover"), "Red car 0 at (1,2), length 2, horizontal");
});

onPage("it fits a phone", async (page) => {
  await page.click("#next");
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360);
}, 360);
