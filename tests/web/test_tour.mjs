// Every panel, on a desktop and on a dark phone. This uses only what WebKit's driver can do.
import assert from "node:assert/strict";
import { mkdirSync } from "node:fs";
import axe from "axe-core";
import { chooseTheme, DESKTOP, idle, link, onPage, PHONE } from "./browser.mjs";
import { BROWSER } from "./launch.mjs";
import { onWebKitPage } from "./webkit.mjs";

/** What is pressed, the part of the page that it brings up, and what that must then show. */
const STOPS = {
  table: ["#table-tab", "body", /Period 12/],
  plot: ["#plot-tab", "#plot", /preperiod 71/],
  play: ["#play-tab", "#play", /Your move/],
  hint: ["#hint", "#play", /You can win/],
  graph: ["#graph-tab", "#graph", /kayles\(1\)/],
  law: ["#law-tab", "#law", /Guess/],
  sweep: ["#sweep-tab", "#sweep", /Sweep/],
  quotient: ["#quotient-tab", "#quotient", /misère/],
  course: ["#course-button", "#course", /first course/i],
  games: ["#games-button", "#games", /games/i],
};

// These run in the page.

async function violations(selector) {
  const found = await window.axe.run(selector, { resultTypes: ["violations"] });
  return found.violations.map(({ id, nodes }) => `${id}: ${nodes[0].html.slice(0, 200)}`);
}

function smallTargets() {
  const targets = "button, select, input, summary, a[href], .live";
  return [...document.querySelectorAll(targets)].flatMap((it) => {
    const target = it.closest("label") ?? it;
    const { width, height } = target.getBoundingClientRect();
    const isInSentence = getComputedStyle(target).display === "inline";
    const isSmall = width > 1 && !isInSentence && Math.min(width, height) < 43.5;
    return isSmall ? [`${width} x ${height}: ${it.tagName} ${it.id} ${it.textContent}`] : [];
  });
}

async function silentScrollers() {
  await new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve)));
  return [...document.querySelectorAll("html, main *, dialog *")].flatMap((it) => {
    const isWide = it.scrollWidth > it.clientWidth + 2;
    if (it.tagName === "HTML") return isWide ? ["the page"] : [];
    const scrolls = /auto|scroll/.test(getComputedStyle(it).overflow) && !it.matches("input");
    const hasMore = isWide || it.scrollHeight > it.clientHeight + 2;
    return scrolls && hasMore && !it.dataset.more ? [`${it.tagName} ${it.id} ${it.classList}`] : [];
  });
}

async function shoot(page, name, selector) {
  if (!process.env.SHOTS) return;
  mkdirSync(process.env.SHOTS, { recursive: true });
  await page.evaluate(
    (it) => document.querySelector(it).scrollIntoView({ block: "nearest" }),
    selector,
  );
  await page.screenshot({ path: `${process.env.SHOTS}/${BROWSER}-${name}.png` });
}

function tour(device, options) {
  const visitAll = async (page) => {
    await page.evaluate(`${axe.source}; 0`);
    if (options.hasTouch) await page.evaluate(chooseTheme, "dark");
    const faults = [];
    for (const [name, [control, selector, text]] of Object.entries(STOPS)) {
      await page.click(control);
      await idle(page);
      assert.match(
        await page.evaluate((it) => document.querySelector(it).textContent, selector),
        text,
      );
      await shoot(page, `${device}-${name}`, selector);
      const found = [
        ...(await page.evaluate(violations, selector)),
        ...(await page.evaluate(silentScrollers)),
        ...(options.hasTouch ? await page.evaluate(smallTargets) : []),
      ];
      faults.push(...found.map((it) => `${name}: ${it}`));
    }
    assert.deepEqual(faults, []);
  };
  const open = BROWSER === "webkit" ? onWebKitPage : onPage;
  return open(link({ example: "kayles" }), visitAll, options);
}

export const tests = {
  "a desktop": tour("desktop", { viewport: DESKTOP }),
  "a phone": tour("phone", PHONE),
};
