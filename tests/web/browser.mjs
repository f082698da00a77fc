// Headless Chromium, and the few things that every test asks of the page.
import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

export const PAGE = pathToFileURL(process.env.PLAYGROUND).href;
const PATIENCE_MS = 20_000;

let browser;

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

/** A test of a fresh page. It also fails on an exception, a policy violation or a request. */
export function onPage(address, test, options = {}) {
  return async () => {
    browser ??= chromium.launch({
      executablePath: findChromium(),
      args: ["--disable-gpu", "--disable-quic"],
    });
    const context = await (await browser).newContext(options);
    context.setDefaultTimeout(PATIENCE_MS);
    const faults = [];
    const home = address.split("#")[0];
    context.on("request", (request) => {
      const url = request.url().split("#")[0];
      if (url !== home && !/^(blob|data):/.test(url)) faults.push(`request for ${url}`);
    });
    context.on("weberror", (error) => faults.push(error.error().stack));
    context.on("console", (message) => message.type() === "error" && faults.push(message.text()));
    try {
      const page = await context.newPage();
      await page.goto(address);
      await test(page);
      assert.deepEqual(faults, []);
    } finally {
      await context.close();
    }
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
