// Runs the playground's tests: node run.mjs [PATTERN]. `make web-test` is the way in.
import { closeBrowser } from "./browser.mjs";
import { tests as pageTests } from "./test_page.mjs";
import { tests as parityTests } from "./test_parity.mjs";

const pattern = process.argv[2] ?? "";
const tests = Object.entries({ ...parityTests, ...pageTests }).filter(([name]) =>
  name.includes(pattern),
);
let failed = 0;
for (const [name, test] of tests) {
  try {
    await test();
  } catch (error) {
    failed++;
    console.log(`FAIL ${name}\n${error.stack}\n`);
  }
}
await closeBrowser();
console.log(`${tests.length - failed} passed, ${failed} failed`);
process.exit(failed > 0 || tests.length === 0 ? 1 : 0);
