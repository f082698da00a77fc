// A match against the computer.
import { link, onPage, rewrite, sees, startGame } from "./browser.mjs";
import { TAKE_TWO } from "./games.mjs";

export const tests = {
  "a game is played out, while the table changes": onPage(
    link({ game: TAKE_TWO }),
    async (page) => {
      await sees(page, "#period", "Period 3");
      await startGame(page, "7");
      await page.click(".move:has-text('take 2')");
      await sees(page, "#standing", "heap(3)");
      await page.click("#why");
      await sees(page, "#explanation", "heap(3) has value 0");
      await page.click("#undo");
      await sees(page, "#standing", "heap(7)");
      await page.fill("#result", "1");
      await page.press("#result", "Enter");
      await sees(page, "#play-notes", "no move");
      await rewrite(page, TAKE_TWO.replace("1..2", "1..5"));
      await sees(page, "#old-rules", "changed");
      await page.click("#why");
      await sees(page, "#explanation", /By the old rules.*heap\(7\) has value 1/);
      for (const turns of [2, 4, 5]) {
        await page.click("#hint");
        await page.click(".move.hinted");
        await page
          .locator("#history li")
          .nth(turns - 1)
          .waitFor();
      }
      await sees(page, "#verdict", "You win");
    },
  ),
};
