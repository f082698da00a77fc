// WebKitGTK, by classic WebDriver: Playwright drives only a build of its own. This page has just
// those methods of Playwright's that the tour uses.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { writeFile } from "node:fs/promises";
import { createServer } from "node:net";
import { setTimeout as pause } from "node:timers/promises";
import { trackWork } from "./idleness.mjs";
import { findProgram } from "./launch.mjs";

async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

async function send(address, body, method = body ? "POST" : "GET") {
  const reply = await fetch(address, { method, body: JSON.stringify(body) });
  const { value } = await reply.json();
  assert(reply.ok, `${value?.error}: ${value?.message}`);
  return value;
}

/** The driver does not say when it has begun to listen. */
async function newSession(driver) {
  for (let tries = 0; tries < 100; tries++) {
    if (await send(`${driver}/status`).catch(() => pause(100))) break;
  }
  const { sessionId } = await send(`${driver}/session`, { capabilities: {} });
  return `${driver}/session/${sessionId}`;
}

function watchFaults() {
  const faults = (window.faults = []);
  addEventListener("error", ({ message }) => faults.push(message));
  addEventListener("unhandledrejection", ({ reason }) => faults.push(String(reason)));
  addEventListener("securitypolicyviolation", ({ blockedURI }) => faults.push(blockedURI));
}

class Page {
  constructor(session) {
    this.session = session;
  }

  evaluate(code, argument = null) {
    const script = typeof code === "string" ? code : `return (${code})(arguments[0])`;
    return send(`${this.session}/execute/sync`, { script, args: [argument] });
  }

  /** No script can run before the page's own, so a fault at the start shows only by its effects. */
  async goto(url) {
    await send(`${this.session}/url`, { url });
    await this.evaluate(trackWork);
    await this.evaluate(watchFaults);
  }

  async setViewportSize({ width, height }) {
    const frame = await this.evaluate(() => [outerWidth - innerWidth, outerHeight - innerHeight]);
    const window = { width: width + frame[0], height: height + frame[1] };
    await send(`${this.session}/window/rect`, window);
  }

  async click(value) {
    const found = await send(`${this.session}/element`, { using: "css selector", value });
    await send(`${this.session}/element/${Object.values(found)[0]}/click`, {});
  }

  async screenshot({ path }) {
    await writeFile(path, await send(`${this.session}/screenshot`), "base64");
  }
}

/** As `onPage`, but each test has a browser of its own. */
export function onWebKitPage(address, test, { viewport }) {
  return async () => {
    const port = await freePort();
    const driver = spawn(findProgram("WebKitWebDriver"), [`--port=${port}`], { stdio: "ignore" });
    let page;
    try {
      page = new Page(await newSession(`http://127.0.0.1:${port}`));
      await page.setViewportSize(viewport);
      await page.goto(address);
      await test(page);
      assert.deepEqual(await page.evaluate(() => window.faults), []);
    } finally {
      if (page) await send(page.session, undefined, "DELETE").catch(() => {});
      driver.kill();
    }
  };
}
