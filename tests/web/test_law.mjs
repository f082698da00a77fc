// Guessing a law, and proving it.
import assert from "node:assert/strict";
import { link, onPage, rewrite, sees } from "./browser.mjs";
import { TAKE_TWO } from "./games.mjs";

const rules = (page) => page.locator(".cm-line").allTextContents();
/** In the document, since Playwright may scroll that before it clicks. */
const top = (page, selector) =>
  page.$eval(selector, (it) => Math.round(it.getBoundingClientRect().top + window.scrollY));

export const tests = {
  "a law is guessed, shown in each language, added, proved and undone": onPage(
    link({ game: TAKE_TWO }),
    async (page) => {
      await page.click("#law-tab");
      const [before, place] = [await rules(page), await top(page, "#prove")];
      await page.click("#guess");
      await sees(page, "#guessed", "formula sg = n % 3");
      await page.selectOption("#law-format", "python");
      await sees(page, "#guessed", "def sg(n):");
      await page.click("#law-add");
      await sees(page, "#guessed", "Added.");
      assert((await rules(page)).includes("  formula sg = n % 3"));
      assert(await page.isDisabled("#law-add"));
      await page.click("#prove");
      await sees(page, "#proved .badge", "proved");
      assert.equal(await top(page, "#prove"), place);
      await page.locator(".cm-content").focus();
      await page.keyboard.press("ControlOrMeta+z");
      assert.deepEqual(await rules(page), before);
      assert.equal(await page.locator("#law .badge").count(), 0);
      assert(await page.isDisabled("#law-copy"));
    },
  ),

  "a law of the present params takes them into the text, and says so": onPage(
    link({ example: "subtraction" }),
    async (page) => {
      await page.click("#law-tab");
      await page.fill("#params input", "1, 4");
      await page.click("#guess");
      await sees(page, "#guessed", /^proved for these params.*Under other params it may be false/s);
      await page.click("#law-add");
      await sees(page, ".cm-content", "param S = [1, 4]");
      await page.click("#prove");
      await sees(page, "#proved", /^proved for these params.*S = \[1, 4\]/s);
      await page.fill("#params input", "1, 2");
      await page.click("#prove");
      await sees(page, "#proved", /^false.*Counterexample/s);
    },
  ),

  "a proof may be unknown or false, and says why": onPage(
    link({ example: "bash" }),
    async (page) => {
      await sees(page, ".cm-content", "formula");
      await page.click("#law-tab");
      await page.fill("#prove-for", "m >= 1");
      await page.click("#prove");
      await sees(page, "#proved", /^unknown.*Z3, which cannot be run here/s);
      await page.click("#guess");
      await sees(page, "#guessed", /^proved for these params.*A conjecture.*cannot run Z3/s);
      assert(await page.isDisabled("#law-add"), "the text has that formula");
      await rewrite(page, `${TAKE_TWO}\nformula sg = if n == 2 ** 40 then 0 else n % 3`);
      await page.click("#prove");
      await sees(page, "#proved", /^false.*Counterexample: .*1099511627776/s);
    },
  ),
};
