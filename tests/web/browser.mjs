// Headless Chromium, and the few things that every test asks of the page.
import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

export const PAGE = pathToFileURL(process.env.PLAYGROUND).href;
const PATIENCE_MS = 20_000;
const DESKTOP = { width: 1280, height: 720 };

let browser;
const idleTabs = [];

function findChromium() {
  const names = ["chromium", "chromium-browser", "google-chrome"];
  const folders = process.env.PATH.split(delimiter);
  const found = names.flatMap((name) => folders.map((at) => join(at, name))).find(existsSync);
  assert(found, "there is no chromium on PATH: run `make web-deps`");
  return found;
}

export async function closeBrowser() {
  await (await browser)?.close();
}

export const link = (fields) => `${PAGE}#${new URLSearchParams(fields)}`;

async function newTab() {
  browser ??= chromium.launch({
    executablePath: findChromium(),
    args: ["--disable-gpu", "--disable-quic"],
  });
  const page = await (await browser).newPage();
  const tab = { page, faults: [], home: "" };
  page.setDefaultTimeout(PATIENCE_MS);
  page.context().on("request", (request) => {
    const url = request.url().split("#")[0];
    if (url !== tab.home && !/^(blob|data):/.test(url)) tab.faults.push(`request for ${url}`);
  });
  page.on("pageerror", (error) => tab.faults.push(error.stack));
  page.on("console", (message) => message.type() === "error" && tab.faults.push(message.text()));
  return tab;
}

/** A new window costs more than most tests, so one that has passed is wiped and used again. */
async function release(tab) {
  await tab.page.evaluate(() => {
    localStorage.clear();
    localStorage.constructor.prototype.setItem = () => {}; // the page saves as it is left
  });
  await tab.page.goto("about:blank");
  idleTabs.push(tab);
}

/** A test of a fresh page. It also fails on an exception, a policy violation or a request. */
export function onPage(address, test, { viewport = DESKTOP, colorScheme = "light" } = {}) {
  return async () => {
    const tab = idleTabs.pop() ?? (await newTab());
    tab.home = address.split("#")[0];
    try {
      await tab.page.setViewportSize(viewport);
      await tab.page.emulateMedia({ colorScheme });
      await tab.page.goto(address);
      await test(tab.page);
      assert.deepEqual(tab.faults, []);
    } catch (error) {
      await tab.page.close();
      throw error;
    }
    await release(tab);
  };
}

/** Waits until an element is visible, and has this text or pattern. */
export async function sees(page, selector, text) {
  try {
    await page.locator(selector).filter({ hasText: text }).first().waitFor();
  } catch {
    const found = await page.locator(selector).allTextContents();
    assert.fail(`${selector} should have ${text}, but has ${JSON.stringify(found)}`);
  }
}

export async function rewrite(page, text) {
  await page.locator(".cm-content").focus();
  await page.keyboard.press("ControlOrMeta+a");
  await page.keyboard.insertText(text);
}

export const cells = (page, selector = "button.cell") => page.locator(selector).allTextContents();

export async function startGame(page, position) {
  await page.click("#play-tab");
  await page.fill("#play-position", position);
  await page.click("text=New game");
}
