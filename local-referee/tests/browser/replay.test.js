// Drives the replay page in a browser. REFEREE holds the path of the referee, and CHROMIUM or FIREFOX that of the browser.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import { chromium, firefox } from "playwright-core";

const MARKUP = "</script><img src=x onerror=alert(1)>";
const BOARDS = "1\n0 3 2 2 H\n3\n0 1 2 2 H\n3 4 2 2 V\n13 0 4 3 H\n";
// It wins the first game, and wastes two moves and then loses the second.
const BOT = `read n; [ $n = 1 ] && exec echo 0 RIGHT
  echo '${MARKUP}' >&2; printf '13 RIGHT ${MARKUP}\\n13 RIGHT\\n0 RIGHT\\n3 DOWN\\n'`;
// By the number of vehicles: it wins, wins 4 or 40 turns late, never wins, or crashes.
const MOODY = `read n; idle() { for i in $(seq $1); do echo 1 RIGHT; echo 1 LEFT; done; }
  case $n in 2) idle 2;; 3) idle 20;; 4) idle 50;; 5) seq 60 >&2; echo KeyError >&2; echo Traceback of the bot; exit;; esac
  echo 0 RIGHT`;
/** @type {(vehicles: number) => string} */
const board = (vehicles) =>
  [vehicles, "0 3 2 2 H", "1 0 0 2 H", "2 0 1 2 H", "3 0 3 2 H", "4 0 4 2 H"].slice(0, vehicles + 1).join("\n") + "\n";

const folder = mkdtempSync(join(tmpdir(), "replay-"));
/** @type {(name: string, bot: string, boards: string, status: number) => string} */
function replay(name, bot, boards, status) {
  const file = join(folder, name);
  const flags = ["--boards", "-", "--turn-ms", "20000", "--replay", file, "--", "sh", "-c", bot];
  assert.equal(spawnSync(process.env.REFEREE, flags, { input: boards }).status, status);
  return pathToFileURL(file).href;
}
const SHORT = replay("short.html", BOT, BOARDS, 1) + "#game=2&turn=0";
const LONG = replay("long.html", MOODY, board(1).repeat(496) + [2, 3, 4, 5].map(board).join("") + "1\n0 4 2 2 H\n", 2);
const firefoxUserPrefs = { "ui.prefersReducedMotion": 1 };
const browser = await (process.env.FIREFOX
  ? firefox.launch({ channel: "moz-firefox", executablePath: process.env.FIREFOX, firefoxUserPrefs })
  : chromium.launch({ executablePath: process.env.CHROMIUM }));
after(() => browser.close().then(() => rmSync(folder, { recursive: true })));

/** With SHOTS set to a folder, each test leaves a screenshot there.
 * @type {(name: string, check: Function, url?: string, viewport?: object) => void} */
function onPage(name, check, url = SHORT, viewport = { width: 1280, height: 800 }) {
  test(name, async () => {
    const page = await browser.newPage({ viewport, reducedMotion: "reduce" });
    const surprises = [];
    for (const event of ["pageerror", "dialog"]) page.on(event, (what) => surprises.push(what));
    page.on("request", (request) => request.isNavigationRequest() || surprises.push(request.url()));
    await page.goto(url);
    await check(page, (id) => page.textContent(`#${id}`));
    if (process.env.SHOTS) await page.screenshot({ path: join(process.env.SHOTS, `${name}.png`) });
    assert.deepEqual(surprises, []);
  });
}

onPage("it lists the games and switches between them", async (page, text) => {
  assert.deepEqual(await page.locator("#games span").allTextContents(), ["illegal-move", "optimal"]);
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
  await page.getByRole("img", { name: "Car 3 at" }).hover();
  assert.match(await text("hover"), /^Car 3 at/);
  await page.getByRole("img", { name: "Car 3 at" }).dispatchEvent("pointerleave", { pointerType: "touch" });
  assert.match(await text("hover"), /^Car 3 at/);
  await page.mouse.move(0, 0);
  await page.getByRole("img", { name: "Car 3 at" }).dispatchEvent("pointerenter", { pointerType: "touch" });
  await page.keyboard.press("ArrowDown");
  assert.equal(await text("hover"), "");
});

onPage("Space plays after a click, and the moved car shows its focus", async (page, text) => {
  await page.click("#next");
  await page.keyboard.press("Space");
  assert.equal(await text("play"), "Pause");
  await page.keyboard.press("Home");
  await page.keyboard.press("ArrowRight");
  const ring = () => page.$eval(".car.moved", (car) => getComputedStyle(car).outline);
  const before = await ring();
  await page.focus(".car.moved");
  assert.notEqual(await ring(), before);
});

const NOISY = String.raw`printf '0 RIGHT \033[31m\342\200\256%s\n' "$(seq -s ' ' 1500)"`;
onPage("a long message with escape codes leaves the rest in place", async (page, text) => {
  assert.ok((await text("message")).startsWith(String.raw`\u{1b}[31m\u{202e}1 2`));
  assert.ok((await page.locator("#chart").boundingBox()).y < 700);
}, replay("noisy.html", NOISY, board(1), 0) + "#game=1&turn=1");

/** @type {(page: any) => Promise<string>} */
const focused = (page) => page.evaluate(() => document.activeElement.textContent);

onPage("the advice is the arrow's move, and can be made on the board that is shown", async (page, text) => {
  let advised = 0;
  for (const [game, turn] of [497, 498, 499, 500].flatMap((game) => [0, 1, 2, 3].map((turn) => [game, turn]))) {
    await page.goto(`${LONG}#game=${game}&turn=${turn}`);
    const [, id, way] = (await text("remark")).match(/from here: (\d+) ([A-Z]+)\./) ?? [];
    assert.equal(await page.isVisible("#better"), Boolean(id));
    assert.doesNotMatch(await text("remark"), new RegExp(`next, (${id} ${way}| *),`));
    if (!id) continue;
    advised++;
    const car = await page.getByRole("img", { name: new RegExp(` ${id} at`) }).boundingBox();
    assert.deepEqual([await page.locator("#better").boundingBox(), await page.getAttribute("#better", "data-way")], [car, way]);
    const side = Math.min(car.width, car.height);
    const [dx, dy] = { UP: [0, -1], DOWN: [0, 1], LEFT: [-1, 0], RIGHT: [1, 0] }[way];
    const ahead = [car.x + (car.width + dx * (car.width + side)) / 2, car.y + (car.height + dy * (car.height + side)) / 2];
    const isFree = ([x, y]) => document.elementsFromPoint(x, y).some((it) => it.id === "grid") && !document.elementFromPoint(x, y).closest(".car");
    assert.ok(await page.evaluate(isFree, ahead), `game ${game}, turn ${turn}`);
  }
  assert.ok(advised > 6, `${advised}`);
}, LONG);

onPage("a long run opens at its worst, and is sorted and filtered", async (page, text) => {
  const results = () => page.locator("#games span").allTextContents();
  assert.deepEqual((await results()).slice(0, 5), ["turn-limit", "unknown-id", "40 over", "4 over", "optimal"]);
  assert.match(await text("faults"), /1 board at fault.*already won/s);
  await page.selectOption("#filter", "lost");
  assert.equal((await results()).length, 2);
  await page.selectOption("#filter", "over");
  await page.selectOption("#order", "played");
  assert.deepEqual([await results(), await text("turn")], [["4 over", "40 over"], "0 of 5"]);
}, LONG);

onPage("a crash opens at its turn, with the whole line and the end of stderr", async (page, text) => {
  assert.deepEqual([await text("turn"), await text("move")], ["1 of 1", "Traceback of the bot"]);
  assert.match(await text("stderr"), /KeyError\n$/);
  const hidden = await page.$eval("#stderr", (box) => box.scrollHeight - box.scrollTop - box.clientHeight);
  assert.ok(hidden < 2);
}, `${LONG}#game=500`);

onPage("the turn limit is blamed, and not the last move", async (page, text) => {
  await page.keyboard.press("End");
  assert.match(await text("remark"), /turn limit/);
  assert.equal(await page.locator(".car.losing, #chart .losing").count(), 0);
}, LONG);

onPage("a control that has the focus keeps its keys", async (page, text) => {
  await page.press("#next", "Space");
  assert.deepEqual([await text("turn"), await text("play")], ["1 of 4", "Play"]);
  await page.press("#stderr", "ArrowDown");
  await page.press("#scrub", "ArrowUp");
  assert.equal(await text("turn"), "2 of 4");
});

onPage("the board is a few tabs away, and the focus follows the selection", async (page) => {
  await page.focus("#faults summary");
  for (let tab = 0; tab < 3; tab++) await page.keyboard.press("Tab");
  await page.keyboard.press("ArrowDown");
  assert.match(await focused(page), /^Game 500/);
  await page.keyboard.press("Tab");
  await page.keyboard.press("ArrowDown");
  assert.equal(await focused(page), "0");
}, LONG);

onPage("a reload keeps the game, the turn and the filter", async (page, text) => {
  await page.selectOption("#filter", "over");
  await page.locator("#scrub").fill("17");
  await page.reload();
  assert.deepEqual([await text("shown"), await page.locator("#games button").count()], ["Game 498", 2]);
  assert.deepEqual([await text("turn"), await text("verdict")], ["17 of 41", "Won in 41 turns, 40 over the optimum"]);
}, LONG);

onPage("it fits a phone", async (page) => {
  await page.click("#next");
  assert.ok((await page.evaluate(() => document.documentElement.scrollWidth)) <= 390);
  for (const id of ["exit", "next", "move", "remark"]) {
    const { y, height } = await page.locator(`#${id}`).boundingBox();
    assert.ok(y > 0 && y + height <= 720, id);
  }
  for (const id of ["message", "time"]) {
    assert.ok(await page.$eval(`#${id}`, (box) => box.scrollWidth <= box.clientWidth), id);
  }
}, SHORT, { width: 390, height: 720 });
