// Links, files and the games that the browser keeps.
import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { cells, link, onPage, PAGE, rewrite, sees } from "./browser.mjs";
import { TAKE_TWO } from "./games.mjs";

// Every later release must open this.
const LINK_OF_VERSION_1 =
  "v=1&length=56&name=old&param.m=4&misere=1&outcomes=1&to=7&game=" +
  "param+m+%3D+2%0Aposition+h%28n%29%0Amove+-%3E+h%28n+-+k%29+for+k+in+1..m";

export const tests = {
  "a damaged link says so, and leaves a game": onPage(link({ example: "no" }), async (page) => {
    await sees(page, "#notice", "no example called no");
    await sees(page, "#period", "Period 4");
    await rewrite(page, `${TAKE_TWO}  move -> heap(n - 3)`);
    await page.click("#share");
    const address = await page.inputValue("#notice input");
    await page.goto(address.slice(0, address.lastIndexOf("%0A")));
    await sees(page, "#notice", "cut short");
    await page.goto(address.slice(0, address.indexOf("&game")));
    await sees(page, "#notice", "holds no game");
  }),

  "a link of each version opens, and a newer one says so": onPage(
    `${PAGE}#${LINK_OF_VERSION_1}`,
    async (page) => {
      await sees(page, "#file-name", "old");
      await sees(page, "[title='h(6)'].losing", "P"); // misère Bash is lost at 1 modulo m + 1
      assert.equal((await cells(page)).join(""), "NPNNNNPN");
      assert.equal(await page.innerText("#notice"), "");
      await page.goto(link({ v: "2", game: TAKE_TWO }));
      await sees(page, "#notice", "newer playground");
    },
  ),

  "a link carries the game, and work is not lost": onPage(PAGE, async (page) => {
    await sees(page, "#period", "Period 4");
    await rewrite(page, `param top = 2 # café & 50%\n${TAKE_TWO.replace("1..2", "1..top")}`);
    await page.fill("[name=top]", "8");
    await page.fill("#query", "heap(n) for n in 5..2000");
    await page.click("#share");
    const address = await page.inputValue("#notice input");
    await page.goto("about:blank");
    await page.goto(PAGE);
    await sees(page, "#period", "Period 9, preperiod 5");
    await page.selectOption("#examples", "kayles");
    await sees(page, "#period", "Period 12, preperiod 71");
    await page.reload();
    await sees(page, "#period", "Period 12");
    await page.press(".cm-content", "ControlOrMeta+z");
    await sees(page, ".cm-content", "café & 50%");
    await sees(page, "#period", "Period 3");
    await page.goto(address);
    await sees(page, "#period", "Period 9, preperiod 5");
  }),

  "a file is opened and downloaded": onPage(PAGE, async (page) => {
    await sees(page, "#period", "Period 4");
    const file = { name: "table.game", mimeType: "text/plain", buffer: Buffer.from(TAKE_TWO) };
    await page.setInputFiles("#file", file);
    await sees(page, "#period", "Period 3");
    const [download] = await Promise.all([page.waitForEvent("download"), page.click("#download")]);
    assert.equal(download.suggestedFilename(), "table.game");
    assert.equal(await readFile(await download.path(), "utf8"), TAKE_TWO);
    await page.click("text=Back to bash.game");
    await sees(page, "#period", "Period 4");
    for (const name of ["nim", "kayles"]) {
      await page.selectOption("#examples", name);
      await sees(page, "#file-name", name);
    }
    await page.click("text=Back to table.game");
    await sees(page, "#period", "Period 3");
  }),
};
