// Tabs of the built page in Chromium, Firefox or WebKit, behind one small interface. WEBKIT=1 picks WebKit.
// Playwright cannot drive Debian's WebKit, so that goes through WebDriver. It needs a display, such as xvfb-run's.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { setTimeout as sleep } from "node:timers/promises";
import { Builder } from "selenium-webdriver";
import { launch } from "./browser.js";

/** `run` calls a function in the page, and waits for its result.
 * @typedef {{goto(url: string): Promise<unknown>, run(call: Function, argument?: any): Promise<any>, close(): Promise<unknown>}} Tab
 * @typedef {{newTab(): Promise<Tab>, close(): Promise<unknown>}} Browser */

/** @returns {Promise<Browser>} */
async function playwright() {
  const browser = await launch();
  // Without a GPU, a small window takes much less time to paint.
  const context = await browser.newContext({ viewport: { width: 640, height: 480 } });
  return {
    async newTab() {
      const page = await context.newPage();
      return {
        goto: (url) => page.goto(url),
        run: (call, argument) => page.evaluate(call, argument),
        close: () => page.close(),
      };
    },
    close: () => browser.close(),
  };
}

/** @type {(server: import("node:http").Server) => Promise<number>} */
async function listen(server) {
  await once(server.listen(0, "127.0.0.1"), "listening");
  return server.address().port;
}

/** @returns {Promise<Browser>} */
async function webkit() {
  const placeholder = createServer();
  const port = await listen(placeholder);
  await once(placeholder.close(), "close");
  // WebKit's own sandbox cannot start in most containers.
  const env = { ...process.env, WEBKIT_DISABLE_SANDBOX_THIS_IS_DANGEROUS: "1", WEBKIT_DISABLE_COMPOSITING_MODE: "1" };
  const service = spawn("WebKitWebDriver", [`--port=${port}`], { env, stdio: "ignore" });
  const address = `http://127.0.0.1:${port}`;
  await until(() => fetch(`${address}/status`));
  const driver = await new Builder().usingServer(address).withCapabilities({ browserName: "MiniBrowser" }).build();
  const first = await driver.getWindowHandle();
  return {
    async newTab() {
      await driver.switchTo().window(first);
      await driver.switchTo().newWindow("window");
      const handle = await driver.getWindowHandle();
      const inTab = (/** @type {() => Promise<any>} */ action) => driver.switchTo().window(handle).then(action);
      return {
        goto: (url) => inTab(() => driver.get(url)),
        run: (call, argument) => inTab(() => driver.executeScript(`return (${call})(arguments[0])`, argument ?? null)),
        close: () => inTab(() => driver.close()),
      };
    },
    close: () => driver.quit().finally(() => service.kill()),
  };
}

/** Tries until `check` neither throws nor gives false.
 * @type {(check: () => Promise<unknown>, seconds?: number) => Promise<void>} */
export async function until(check, seconds = 30) {
  for (const deadline = Date.now() + seconds * 1000; ; await sleep(25)) {
    try {
      if ((await check()) !== false) return;
      throw new Error(`never came true: ${check}`);
    } catch (error) {
      if (Date.now() > deadline) throw error;
    }
  }
}

/** Starts the browser, and serves the page to it: tabs of a page from disk do not hear each other in every browser.
 * @returns {Promise<Browser & {address: string}>} */
export async function start() {
  const page = readFileSync(process.env.PAGE ?? "play.html");
  const server = createServer(({ url }, reply) => {
    reply.writeHead(200, { "Content-Type": "text/html" }).end(url === "/" ? page : "<title>Elsewhere</title>");
  });
  const address = `http://127.0.0.1:${await listen(server)}/`;
  const browser = await (process.env.WEBKIT ? webkit() : playwright());
  return { ...browser, address, close: () => browser.close().finally(() => server.close().closeAllConnections()) };
}
