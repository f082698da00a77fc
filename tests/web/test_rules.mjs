// The editor, the params and Check.
import assert from "node:assert/strict";
import { cells, link, onPage, PAGE, rewrite, sees, staysPut } from "./browser.mjs";
import { RUNAWAY, TAKE_TWO } from "./games.mjs";

export const tests = {
  "an error that Check meets is told once": onPage(
    link({ game: `${TAKE_TWO}claim 1 / sg(heap(3)) == 1\n` }),
    async (page) => {
      await page.click("#check");
      await sees(page, "#marks.failed", "claim");
      await sees(page, "#problems", "Error in line 3");
      assert.equal(await page.locator("#findings .problem").count(), 1);
    },
  ),

  "no hint speaks of a shell, or has its quotes": onPage(
    link({ game: 'def net = graph("IheA@GUA")\nposition p(n)\n  move -> p(n - len(net))\n' }),
    async (page) => {
      await sees(page, "#problems .hint", /copy it again, whole$/);
      await rewrite(page, "position heap(n) if n % 2 == 0\n  move -> heap(n - 2)\nparam m = 1\n");
      await page.click("#sweep-tab");
      await page.fill("#sweep-ranges input", "3");
      await page.click("#sweep-form .primary");
      await sees(page, "#sweep .hint code", "0.?7");
    },
  ),

  "Bash's period follows m, in the field and in the text": onPage(PAGE, async (page) => {
    await sees(page, "#period", /Period 4, preperiod 0.*proved/);
    assert.deepEqual(
      await cells(page),
      Array.from({ length: 101 }, (_, n) => String(n % 4)),
    );
    assert.equal((await cells(page, "button.losing")).length, 26);
    await page.fill("[name=m]", "6");
    await sees(page, "#period", "Period 7,");
    assert.equal(await page.locator("thead th").count(), 1 + 14);
    await page.click(".cm-line:has-text('param m = 3')");
    await page.keyboard.press("End");
    await page.keyboard.press("Backspace");
    await page.keyboard.type("4");
    await sees(page, "#period", "Period 5,");
    assert.equal(await page.inputValue("[name=m]"), "4");
    await page.check("#misere");
    await sees(page, "#period", "Period 5,");
    await sees(page, "button.losing[value='1']", "P");
    await page.uncheck("#misere");
    await page.click(".cm-line:has-text('take {k}')");
    await page.keyboard.press("End");
    await page.keyboard.type(" + 3");
    await sees(page, "#period", "Period 8,");
    await sees(page, "#problems", "formula");
  }),

  "mistakes are marked in place, and check marks claims": onPage(PAGE, async (page) => {
    await sees(page, "#period", "Period 4");
    await rewrite(page, 'position 石子(n)\n  move "😀" -> 石子(n - 1) + 石头堆(n)\n');
    await sees(page, ".cm-lintRange-error", /^石头堆$/);
    await sees(page, "#problems", /Error in line 2.*not defined/);
    assert.deepEqual(await cells(page), []);
    await rewrite(
      page,
      `${TAKE_TWO}  move -> heap(0) if n < 0\nclaim losing(heap(n)) for n in 0..9`,
    );
    await sees(page, "#problems", "Warning in line 3");
    assert.equal(await page.locator(".cm-lintRange-error").count(), 0);
    await page.click("#check");
    await sees(page, "#marks.failed", "counterexample: n = 1");
  }),

  "a field's value is used, even if it is the one that the file gives": onPage(
    link({ game: `param a = 1\nparam b = a + 1\n${TAKE_TWO.replace("1..2", "1..b")}` }),
    async (page) => {
      await staysPut(page, "#misere", () => page.fill("[name=a]", "5"));
      await sees(page, "#period", "Period 7,");
      await staysPut(page, "[name=a]", () => page.fill("[name=b]", "2"));
      await sees(page, "#period", "Period 3,");
      await page.click("[title^='Put b back']");
      await sees(page, "#period", "Period 7,");
      await page.focus("#run");
      assert.equal(await page.inputValue("[name=b]"), "6");
    },
  ),

  "a long list is whole in its field": onPage(
    link({ game: `param S = [k * k for k in 1..60]\n${TAKE_TWO}` }),
    async (page) => {
      const squares = Array.from({ length: 60 }, (_, i) => (i + 1) ** 2);
      assert.deepEqual(JSON.parse(await page.inputValue("[name=S]")), squares);
    },
  ),

  "check, straight after an edit, does not use the field that the edit clears": onPage(
    link({ game: "param m = 1\nclaim m == 2", "param.m": "9" }),
    async (page) => {
      await page.locator("[name=m]").waitFor();
      await rewrite(page, "# four.game\nparam m = 2\nclaim m == 2");
      await page.keyboard.press("Control+Enter");
      await sees(page, "#marks.passed", "four.game: 1 claim holds");
      await sees(page, "#file-name", "four.game");
    },
  ),

  "nothing of an earlier text stays beside a mistake, or beside slow rules": onPage(
    link({ example: "bash", misere: "1" }),
    async (page) => {
      await sees(page, "#period", "Period 4");
      await rewrite(page, "position");
      await sees(page, "#problems", "Error");
      assert.doesNotMatch(await page.innerText("#values-card"), /misère play|m =/);
      await rewrite(page, TAKE_TWO);
      await sees(page, "#legend", "heap(n)");
      await sees(page, "#period", "Period 3");
      await rewrite(page, RUNAWAY);
      await page.waitForFunction(() =>
        ["period", "table", "explanation"].every(
          (id) => getComputedStyle(document.getElementById(id)).opacity === "0",
        ),
      );
      await page.dispatchEvent("button.cell", "click");
      assert.equal(await page.inputValue("#position"), "");
    },
  ),

  "a text param is shown as it would be typed": onPage(
    link({ game: `param s = "a\\nb\\"c"\n${TAKE_TWO}` }),
    async (page) => {
      assert.equal(await page.inputValue("#params input"), '"a\\nb\\"c"');
    },
  ),
};
