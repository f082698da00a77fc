// A headless browser, and the few things that every test asks of the page.
import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { pathToFileURL } from "node:url";
import { mendForFirefox } from "./firefox.mjs";
import { becomeIdle, trackWork } from "./idleness.mjs";
import { BROWSER, launch, Skipped } from "./launch.mjs";

export const PAGE = pathToFileURL(process.env.PLAYGROUND).href;
const PATIENCE_MS = 20_000;
export const DESKTOP = { width: 1280, height: 720 };
export const PHONE = { viewport: { width: 320, height: 640 }, hasTouch: true };

let browser;
const profiles = new WeakMap();
const spareProfiles = [];

export async function closeBrowser() {
  await browser?.then(
    (it) => it.close(),
    () => {},
  ); // the tests have told why it did not start
}

export const link = (fields) => `${PAGE}#${new URLSearchParams(fields)}`;

/** A browser profile, whose tabs share their storage and their list of faults. */
async function newProfile(hasTouch) {
  browser ??= launch();
  const context = await (await browser).newContext({ hasTouch });
  const profile = { context, hasTouch, faults: [], home: "" };
  profiles.set(context, profile);
  context.setDefaultTimeout(PATIENCE_MS);
  await context.addInitScript(trackWork);
  context.on("request", (request) => {
    const url = request.url().split("#")[0];
    if (url !== profile.home && !/^(blob|data):/.test(url)) profile.faults.push(`request: ${url}`);
  });
  context.on("weberror", (report) => profile.faults.push(report.error().stack));
  context.on("console", (said) => said.type() === "error" && profile.faults.push(said.text()));
  return profile;
}

/** Runs in the page. Only Chromium can pretend that the system is dark. */
export function chooseTheme(theme) {
  if (document.documentElement.dataset.theme !== theme) document.querySelector("#theme").click();
}

async function visit(page, address) {
  const { viewport, colorScheme } = profiles.get(page.context());
  await page.setViewportSize(viewport);
  await page.emulateMedia({ colorScheme });
  if (BROWSER === "firefox") mendForFirefox(page);
  await page.goto(address);
  if (colorScheme === "dark") await page.evaluate(chooseTheme, colorScheme);
  return page;
}

/** Opens another tab, which shares the storage of `page` and is watched as it is. */
export async function openTab(page, address = PAGE) {
  return visit(await page.context().newPage(), address);
}

function wipeStorage() {
  localStorage.clear();
  sessionStorage.clear();
  history.replaceState(null, "");
  Storage.prototype.setItem = () => {}; // the page saves as it is left
}

/** A new window costs more than most tests, so one that has passed is wiped and used again. */
async function release(profile) {
  const [page, ...others] = profile.context.pages();
  if (!page?.url().startsWith(profile.home) || others.length > 0) return profile.context.close();
  await page.evaluate(wipeStorage);
  await page.goto("about:blank");
  spareProfiles.push(profile);
}

/**
 * A test of a fresh page. It also fails on an exception, a policy violation or a request.
 * `needsChromium` is the reason why no other browser can run it. In Firefox a tap is a click.
 */
export function onPage(address, test, options = {}) {
  const { viewport = DESKTOP, colorScheme = "light", needsChromium } = options;
  const hasTouch = BROWSER === "chromium" && Boolean(options.hasTouch);
  return async () => {
    if (needsChromium && BROWSER !== "chromium") throw new Skipped(needsChromium);
    const spare = spareProfiles.findIndex((it) => it.hasTouch === hasTouch);
    const profile = spare >= 0 ? spareProfiles.splice(spare, 1)[0] : await newProfile(hasTouch);
    const { context, faults } = profile;
    Object.assign(profile, { viewport, colorScheme, home: address.split("#")[0] });
    try {
      await test(await visit(context.pages()[0] ?? (await context.newPage()), address));
      assert.deepEqual(faults, []);
    } catch (error) {
      await context.close();
      throw error;
    }
    await release(profile);
  };
}

/** Waits until no worker is at work, no pause after typing is running, and nothing is stale. */
export async function idle(page) {
  const work = await page.evaluate(becomeIdle, PATIENCE_MS);
  assert(!work, `the page is still waiting for ${work}`);
}

/** Asserts that an element is at the same place on the screen after an action, and its answer. */
export async function staysPut(page, selector, action) {
  const element = page.locator(selector).first();
  await idle(page);
  await element.scrollIntoViewIfNeeded();
  const before = await element.boundingBox();
  await action();
  await idle(page);
  const after = await element.boundingBox();
  const isSame = after && Object.keys(before).every((it) => Math.abs(after[it] - before[it]) < 1);
  assert(isSame, `${selector} moved from ${JSON.stringify(before)} to ${JSON.stringify(after)}`);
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

/** The text of the file that a button gives. */
export async function downloaded(page, selector) {
  const [download] = await Promise.all([page.waitForEvent("download"), page.click(selector)]);
  return readFile(await download.path(), "utf8");
}

/** Puts each value into the browser's storage, as JSON. */
export async function store(page, items) {
  await idle(page);
  await page.evaluate((entries) => {
    for (const [key, value] of entries) localStorage.setItem(key, JSON.stringify(value));
  }, Object.entries(items));
}

/** Comes back to the page's bare address, with these in the storage. */
export async function comeBack(page, items = {}) {
  await store(page, items);
  await page.goto("about:blank");
  await page.goto(PAGE);
}

export async function rewrite(page, text) {
  await page.locator(".cm-content").focus();
  await page.keyboard.press("ControlOrMeta+a");
  await page.keyboard.insertText(text);
}

/** Switches to misère play and submits the form, before the game can have been compiled again. */
export async function submitDuringEdit(page, form) {
  await idle(page);
  await page.$eval(form, (it) => {
    document.querySelector("#misere").click();
    it.requestSubmit();
  });
}

export const cells = (page, selector = "button.cell") => page.locator(selector).allTextContents();

export async function startGame(page, position) {
  await page.click("#play-tab");
  await page.fill("#play-position", position);
  await page.click("text=New game");
}
