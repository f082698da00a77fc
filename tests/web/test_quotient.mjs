// Misère quotients and canonical forms. The orders are those that Plambeck and Siegel published.
import assert from "node:assert/strict";
import { link, onPage, rewrite, sees, submitDuringEdit } from "./browser.mjs";
import { RUNAWAY, TAKE_TWO } from "./games.mjs";

const ENDLESS_AT_FOUR = `position heap(n)
  move -> heap(n - k) for k in 1..(if n < 4 then 2 else 1e18) if k < 3 or k * n % 7 == 8
`;

export const tests = {
  "it is partial until a theorem proves it": onPage(
    link({ game: 'position heap(n) code "0.123"\n', to: "7" }),
    async (page) => {
      await page.click("#quotient-tab");
      await sees(page, "#monoid .verdict", /order 6, with 2 losing elements partial.*heaps to 7/);
      assert.equal(await page.locator("#monoid .proved").count(), 0);
      await page.click("text=Go further");
      await sees(page, "#monoid .verdict", /order 20, with 5 losing elements proved.*period 5/);
      await sees(page, "#monoid li", "a^2 = 1");
    },
  ),

  "Stop keeps what has been found, and says that it has stopped": onPage(
    link({ game: ENDLESS_AT_FOUR, to: "3" }),
    async (page) => {
      await page.click("#quotient-tab");
      await page.click("text=Go further");
      await page.click("#stop");
      await sees(page, "#monoid .verdict", /order \d+.*Go further.*Stopped/);
    },
  ),

  "a position has its canonical form": onPage(link({ example: "nim" }), async (page) => {
    await page.click("#quotient-tab");
    await page.fill("#canonical-position", "nim(2) + nim(1)");
    await page.click("#canonical-form button");
    await sees(page, "#canonical", "= *3");
  }),

  "a canonical form waits for an edit": onPage(link({ example: "nim" }), async (page) => {
    await page.click("#quotient-tab");
    await sees(page, "#monoid", "order");
    await page.fill("#canonical-position", "nim(2) + nim(1)");
    await submitDuringEdit(page, "#canonical-form");
    await sees(page, "#canonical", "= *3");
  }),

  "a game that has none says why, and a search can be stopped": onPage(
    link({ game: `loopy\n${TAKE_TWO}` }),
    async (page) => {
      await page.click("#quotient-tab");
      await sees(page, "#monoid", "A loopy game has no misère quotient.");
      await rewrite(page, RUNAWAY);
      await page.click("#stop");
      await sees(page, "#monoid", "Stopped");
    },
  ),
};
