// The page's time to solve a puzzle, as a ratio to the command's, in one run.
//
//   node web/tests/versus.js FOLDER_OF_THE_COMMANDS steps:board.txt slides:board.csv ice:map.txt
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { launch, link } from "./browser.js";

const ROUNDS = 11;
const [folder, ...puzzles] = process.argv.slice(2);

/** @type {(values: number[]) => number} */
const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

/** @type {(program: string, ...args: string[]) => {ms: number, stdout: string}} */
function time(program, ...args) {
  const start = performance.now();
  const { stdout } = spawnSync(join(folder, program), [...args, "--jobs", "1"], { encoding: "utf8" });
  return { ms: performance.now() - start, stdout };
}

/** The command's time, less what it takes to start one. A short run is repeated, to steady it.
 * @type {(kind: string, file: string) => {ms: number, length: number}} */
function natively(kind, file) {
  const [program, ...args] = kind === "ice" ? ["ice"] : ["rush-hour", "solve", "--metric", kind];
  const runs = [];
  let stdout = "";
  for (const start = performance.now(); performance.now() - start < 300;) {
    const run = time(program, ...args, "--format", "json", file);
    runs.push(run.ms - time(program, "--version").ms);
    stdout = run.stdout;
  }
  return { ms: median(runs), length: JSON.parse(stdout).length };
}

/** Opens a puzzle, and waits for the page's search. The time is the worker's, from request to reply.
 * @type {(page: import("playwright-core").Page, url: string) => Promise<{ms: number, bytes: number, length: number}>} */
async function inPage(page, url) {
  await page.evaluate(() => performance.clearMeasures());
  await page.goto(url);
  await page.waitForFunction(() => performance.getEntriesByName("solve").length, null, {
    polling: 100,
    timeout: 60_000,
  });
  const [ms, bytes] = await page.evaluate(() =>
    performance.getEntriesByName("solve").flatMap((job) => [job.duration, job.detail]),
  );
  return { ms, bytes, length: Number(await page.textContent("#optimum")) };
}

console.log(
  "| Puzzle | Length | Native ms | First ms | Ratio | Again ms | Ratio | Page MiB |\n|---|--:|--:|--:|--:|--:|--:|--:|",
);
for (const puzzle of puzzles) {
  const [, kind, file] = puzzle.match(/(\w+):(.*)/);
  const game = kind === "ice" ? "ice" : "rush";
  const rounds = [];
  for (let round = 0; round < ROUNDS; round++) {
    // A new browser has no compiled code from the last round. The page opens with its first level,
    // and the player takes a second to choose another.
    const browser = await launch();
    const page = await browser.newPage();
    await inPage(page, link());
    // Painting a new board without a GPU can take the worker's core for longer than a 6x6 search lasts.
    await page.evaluate(() => (document.body.hidden = true));
    await page.waitForTimeout(1000);
    const fields = { [game]: readFileSync(file, "utf8"), count: kind };
    const first = await inPage(page, link(fields));
    // The browser optimises the code that has run for a while.
    const repeats = [];
    for (const start = performance.now(); performance.now() - start < 1500;) {
      repeats.push(await inPage(page, link({ ...fields, repeat: `${repeats.length}` })));
    }
    const again = { ...repeats[0], ms: median(repeats.map(({ ms }) => ms)) };
    await browser.close();
    const native = natively(kind, file);
    assert.deepEqual([first.length, again.length], [native.length, native.length]);
    rounds.push([
      native.length,
      native.ms,
      first.ms,
      first.ms / native.ms,
      again.ms,
      again.ms / native.ms,
      first.bytes / 2 ** 20,
    ]);
  }
  const medians = rounds[0].map((_, column) => Number(median(rounds.map((round) => round[column])).toPrecision(3)));
  console.log(`| ${[puzzle, ...medians].join(" | ")} |`);
}
