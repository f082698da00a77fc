// Guessing a law, and proving it.
import assert from "node:assert/strict";
import { link, onPage, sees } from "./browser.mjs";
import { TAKE_TWO } from "./games.mjs";

export const tests = {
  "a law is guessed when asked for, and goes when the rules change": onPage(
    link({ game: TAKE_TWO }),
    async (page) => {
      await sees(page, "#period", "Period 3,");
      await page.click("#law-tab");
      await page.click("#law-form button");
      await sees(page, "#guessed", "formula sg = n % 3");
      await page.selectOption("#law-format", "python");
      await page.click("#law-form button");
      await sees(page, "#guessed", "def sg(n):");
      await page.check("#misere");
      assert.equal(await page.textContent("#guessed"), "");
    },
  ),
};
