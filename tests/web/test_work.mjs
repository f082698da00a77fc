// Links, files and the games that the browser keeps.
import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import {
  cells,
  comeBack,
  idle,
  link,
  onPage,
  openTab,
  PAGE,
  PHONE,
  rewrite,
  sees,
  startGame,
  staysPut,
} from "./browser.mjs";
import { TAKE_TWO } from "./games.mjs";
import { LINK_OF_VERSION_1, SHELF_OF_VERSION_1, singleSlot } from "./stored.mjs";
import { example } from "./wasm.mjs";

const storage = (page) => page.evaluate(() => ({ ...localStorage }));

async function append(page, text) {
  await page.bringToFront();
  await page.press(".cm-content", "ControlOrMeta+End");
  await page.keyboard.insertText(text);
}

async function listed(page) {
  await page.click("#games-button");
  const rows = await page.locator("#games .game").allTextContents();
  await page.click("#games-close");
  return rows;
}

async function openGame(page, text) {
  await page.click("#games-button");
  await page.locator("#games .game", { hasText: text }).click();
}

/** Misère Bash is lost at 1 modulo m + 1. */
async function seesOldGame(page) {
  await sees(page, "#file-name", "old.game");
  await idle(page);
  assert.equal((await cells(page)).join(""), "NPNNNNPN");
}

const upload = (page, name, buffer) =>
  page.setInputFiles("#file", { name, mimeType: "text/plain", buffer });

export const tests = {
  "a game outlives a tab that was only looked at": onPage(PAGE, async (page) => {
    await idle(page);
    const looker = await openTab(page, link({ example: "kayles" }));
    await sees(looker, "#file-name", "kayles");
    assert.deepEqual(await storage(looker), {});
    const writer = await openTab(page);
    await idle(writer);
    await rewrite(writer, `param top = 2 # café & 50%\n${TAKE_TWO.replace("1..2", "1..top")}`);
    await writer.fill("[name=top]", "8");
    await writer.check("#misere");
    await writer.close();
    await looker.close();
    await page.bringToFront();
    assert.match((await listed(page)).join("|"), /^bash.game[^|]*top = 8, misère[^|]*$/);
    await comeBack(page);
    await sees(page, ".cm-content", "café & 50%");
    await sees(page, "#period", "Period 9");
    assert(await page.isChecked("#misere"));
  }),

  "two tabs that change one game keep a version each": onPage(
    link({ game: TAKE_TWO }),
    async (page) => {
      await idle(page);
      await append(page, "# one");
      const other = await openTab(page);
      await sees(other, ".cm-content", "# one");
      await append(page, " two");
      await sees(other, ".cm-content", "# one two");
      await append(other, " three");
      await sees(page, "#notice", "another tab");
      await append(page, " four");
      await page.reload();
      await sees(page, ".cm-content", /# one two four$/);
      await other.bringToFront();
      await other.reload();
      await sees(other, ".cm-content", /# one two three$/);
      assert.equal((await listed(other)).length, 2);
    },
  ),

  "a change that was not heard of is not overwritten": onPage(PAGE, async (page) => {
    await comeBack(page, SHELF_OF_VERSION_1);
    await seesOldGame(page);
    const key = "grundy-playground/game/17";
    const theirs = JSON.stringify({ ...SHELF_OF_VERSION_1[key], revision: "6" });
    await page.evaluate((item) => localStorage.setItem(...item), [key, theirs]);
    await append(page, " # mine");
    await sees(page, "#notice", "another tab");
    assert.equal((await storage(page))[key], theirs);
    assert.equal((await listed(page)).length, 2);
  }),

  "a quick reload, an example and a paste lose nothing": onPage(
    link({ game: TAKE_TWO }),
    async (page) => {
      await idle(page);
      await append(page, "# last words");
      await page.reload();
      await sees(page, ".cm-content", "# last words");
      await page.selectOption("#examples", "kayles");
      await page.click("text=Back to game.game");
      await rewrite(page, "position other(a, b) # which has no moves at all");
      assert.equal((await listed(page)).length, 2);
      await page.press(".cm-content", "ControlOrMeta+z");
      assert.equal((await listed(page)).length, 2); // the pasted text in place of a twin
      await openGame(page, "other(a, b)");
      await openGame(page, "heap(n)");
      await page.press(".cm-content", "ControlOrMeta+z");
      await sees(page, ".cm-content", /1\.\.2$/);
    },
  ),

  "each tab keeps its match, and the game keeps the latest": onPage(
    link({ example: "bash" }),
    async (page) => {
      const seesMatch = async (tab, position) => {
        await tab.click("#play-tab");
        await sees(tab, "#standing", position);
      };
      await idle(page);
      await startGame(page, "21");
      await sees(page, "#standing", "bash(21)");
      const other = await openTab(page, link({ example: "bash" }));
      await seesMatch(other, "bash(21)");
      await startGame(other, "22");
      await sees(other, "#standing", "bash(22)");
      await other.close();
      await page.reload();
      await seesMatch(page, "bash(21)");
      assert.deepEqual(await listed(page), []);
      await append(page, "# mine");
      await comeBack(page);
      await seesMatch(page, "bash(21)");
    },
  ),

  "games are renamed, deleted and brought back on a phone": onPage(
    link({ game: TAKE_TWO }),
    async (page) => {
      await idle(page);
      assert((await page.locator("#examples").boundingBox()).width > 130);
      await sees(page, "#examples:has([value=kayles])", "kayles – Kayles");
      await page.check("#misere");
      await page.click("#games-button");
      await page.click("[aria-label='Rename game.game']");
      await page.fill("#games input", "my own");
      await page.keyboard.press("Enter");
      await sees(page, "#file-name", "my_own.game");
      assert.equal(await page.locator("#games li").count(), 1);
      await staysPut(page, "#games li", () => page.click("[aria-label^=Delete]"));
      assert.doesNotMatch(JSON.stringify(await storage(page)), /my_own/);
      await page.click("#games [aria-label^=Undo]");
      await page.click("#games .game");
      assert(await page.isChecked("#misere"));
      assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 320);
    },
    PHONE,
  ),

  "storage that is refused is told, until there is room": onPage(
    link({ game: TAKE_TWO }),
    async (page) => {
      await idle(page);
      await page.evaluate(() => {
        for (let size = 1 << 22, n = 0; size >= 1; n++) {
          try {
            localStorage.setItem(`filler${n}`, "x".repeat(size));
          } catch {
            size >>= 1;
          }
        }
      });
      await append(page, "# one");
      await sees(page, "#unsaved", /not saved.*Download/);
      assert.match(page.url(), /one$/);
      assert.match((await listed(page)).join(), /Not saved/);
      await page.evaluate(() => localStorage.clear());
      await append(page, " two");
      assert.equal(await page.innerText("#unsaved"), "");
      assert.match(JSON.stringify(await storage(page)), /# one two/);
      assert.equal((await listed(page)).length, 1);
    },
  ),

  "the single slot opens whole, with what only its undo history had": onPage(PAGE, async (page) => {
    await comeBack(page, singleSlot((await example("nim")).text));
    await seesOldGame(page);
    await sees(page, "#theme", "Light");
    await page.reload();
    await idle(page);
    assert.equal((await listed(page)).length, 2);
    await openGame(page, "recovered.game");
    await sees(page, "#period", "Period 7");
  }),

  "the shelf of version 1 opens, and a newer game is left alone": onPage(PAGE, async (page) => {
    const newer = { "grundy-playground/game/18": { v: 2 }, "grundy-playground/game/19": null };
    await comeBack(page, { ...SHELF_OF_VERSION_1, ...newer });
    await seesOldGame(page);
    await sees(page, "#theme", "Light");
    await page.press(".cm-content", "ControlOrMeta+z");
    await sees(page, ".cm-content", "1..9");
    await page.click("#games-button");
    await sees(page, "#games", "2 more cannot be read");
    assert.equal((await storage(page))["grundy-playground/game/18"], '{"v":2}');
  }),

  "a link opens whole, or says what it could not use": onPage(
    `${PAGE}#${LINK_OF_VERSION_1}`,
    async (page) => {
      await seesOldGame(page);
      assert.equal(await page.innerText("#notice"), "");
      await page.goto(link({ example: "bash", "param.M": "5", misere: "true", outcome: "1" }));
      await page.reload();
      await sees(page, "#notice", /M.*ignored.*outcome=1 is ignored/);
      assert(await page.isChecked("#misere"));
      await page.goto(link({ example: "no" }));
      await sees(page, "#notice", "no example called no");
      await page.goto(link({ v: "2", game: TAKE_TWO }));
      await sees(page, "#notice", "newer playground");
      await page.goto(link({ gmae: TAKE_TWO }));
      await sees(page, "#notice", /holds no game.*gmae/);
    },
  ),

  "a cut link shows no values, also after a reload": onPage(
    link({ game: `${TAKE_TWO}  move -> heap(n - 3)` }),
    async (page) => {
      await sees(page, "#period", "Period 4");
      await page.click("#share");
      const address = await page.inputValue("#notice input");
      await page.check("#misere");
      assert.equal(await page.locator("#notice input").count(), 0); // it would be stale
      for (const end of [address.indexOf("&game"), address.lastIndexOf("%0A")]) {
        await page.goto(address.slice(0, end));
        await sees(page, "#no-game", "cut short");
        await page.reload();
        await idle(page);
        await sees(page, "#no-game", "cut short");
        assert.doesNotMatch(await page.innerText("#values-card"), /proved|Period/);
      }
      await page.click("text=Use it as it is");
      await sees(page, "#period", "Period 3");
    },
  ),

  "a file is read as the command reads it, and downloaded": onPage(PAGE, async (page) => {
    await idle(page);
    const text = `# café\n${TAKE_TWO}`;
    await upload(
      page,
      "wide.game",
      Buffer.from(`\ufeff${text.replaceAll("\n", "\r\n")}`, "utf16le"),
    );
    await sees(page, "#period", "Period 3");
    await upload(page, "essay.docx", Buffer.from("PK\x03\x04\x14\0\x06\0[Content_Types].xml"));
    await sees(page, "#notice", "essay.docx was not opened");
    const [download] = await Promise.all([page.waitForEvent("download"), page.click("#download")]);
    assert.equal(download.suggestedFilename(), "wide.game");
    assert.equal(await readFile(await download.path(), "utf8"), text);
    await upload(page, "narrow.game", Buffer.from(text.replace("é", "é \x80"), "latin1"));
    await sees(page, ".cm-content", "# café €");
    await sees(page, "#notice", /line 1.*Windows-1252/);
    await upload(page, "name.game", Buffer.from(TAKE_TWO.replaceAll("heap", "pièce"), "latin1"));
    await sees(page, "#notice", /name.game was not opened.*UTF-8/);
  }),
};
