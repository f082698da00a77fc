// Serves one page, to this machine only: node serve.mjs PAGE PORT
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";

const [page = "", port = ""] = process.argv.slice(2);

/** @param {string} message */
function fail(message) {
  console.error(
    `Cannot serve the playground: ${message}\nChoose a port with: make serve PORT=8123`,
  );
  process.exit(2);
}

const server = createServer((request, response) => {
  if (!/^\/(index\.html)?(\?|$)/.test(request.url ?? "")) {
    response.writeHead(404).end();
    return;
  }
  const headers = { "Content-Type": "text/html; charset=utf-8", "Cache-Control": "no-cache" };
  readFile(page).then(
    (html) => response.writeHead(200, headers).end(html),
    () => response.writeHead(503).end("The page is missing: run make web.\n"),
  );
});

if (!/^\d+$/.test(port) || Number(port) > 65535) fail(`${port} is not a port`);
server.on("error", (error) => fail(error.message));
server.listen(Number(port), "127.0.0.1", () => {
  const address = /** @type {import("node:net").AddressInfo} */ (server.address());
  console.log(`The playground is at http://127.0.0.1:${address.port}/ (Ctrl-C ends it)`);
});
