// Writes the playground as one file: node bundle.mjs WORK_FOLDER PAGE
import { createHash } from "node:crypto";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";
import { readTutorial } from "./tutorial.mjs";

const [work = "", target = ""] = process.argv.slice(2).map((path) => resolve(path));
const page = fileURLToPath(new URL("page", import.meta.url));
/** @type {Set<string>} The folders of the packages that went into the page. */
const packages = new Set();

/** @param {string} path */
const read = (path) => readFileSync(path, "utf8");

/**
 * @param {string} entry
 * @param {Record<string, import("esbuild").OnLoadResult>} modules what `grundy:NAME` imports
 */
async function bundle(entry, modules = {}) {
  /** @type {import("esbuild").Plugin} */
  const plugin = {
    name: "grundy",
    setup({ onResolve, onLoad }) {
      onResolve({ filter: /^grundy:/ }, ({ path }) => ({ path, namespace: "grundy" }));
      onLoad({ filter: /./, namespace: "grundy" }, ({ path }) => modules[path]);
    },
  };
  const { outputFiles, metafile } = await build({
    entryPoints: [join(page, entry)],
    bundle: true,
    minify: true,
    write: false,
    metafile: true,
    target: "es2022",
    plugins: [plugin],
  });
  for (const input of Object.keys(metafile.inputs)) {
    const folder = /^.*node_modules\/(@[^/]+\/)?[^/]+/.exec(input);
    if (folder) packages.add(folder[0]);
  }
  return outputFiles.map((file) => file.text).join("");
}

function licences() {
  const xxhash = read(join(work, "include/xxhash.h"));
  const notices = [
    `grundy\n\n${read("LICENSE")}`,
    xxhash.slice(2, xxhash.indexOf("*/")).replace(/^ \* ?/gm, ""),
    read(join(page, "notices.txt")),
  ];
  for (const folder of [...packages].sort()) {
    const file = readdirSync(folder).find((name) => /^licen[cs]e/i.test(name));
    if (!file) throw new Error(`${folder} has no licence file`);
    notices.push(`${folder.replace(/.*node_modules\//, "")}\n\n${read(join(folder, file))}`);
  }
  const text = notices.map((notice) => notice.trim()).join(`\n\n${"-".repeat(40)}\n\n`);
  return text.replaceAll("&", "&amp;").replaceAll("<", "&lt;");
}

/**
 * Only our one script may run, and nothing may be fetched. CodeMirror writes styles of its own.
 * @param {string} script
 */
function policy(script) {
  const hash = createHash("sha256").update(script).digest("base64");
  return [
    "default-src 'none'",
    `script-src 'sha256-${hash}' 'wasm-unsafe-eval'`,
    "worker-src blob:",
    "img-src blob: data:",
    "style-src 'unsafe-inline'",
    "base-uri 'none'",
    "form-action 'none'",
  ].join("; ");
}

const worker = await bundle("engine/worker.ts", {
  "grundy:loader": { contents: read(join(work, "grundy.js")) },
});
writeFileSync(join(work, "worker.js"), worker); // for the tests that need no browser
const course = readTutorial(read("docs/tutorial.md"), (name) => read(`examples/${name}.game`));
const script = await bundle("main.ts", {
  "grundy:worker": { contents: worker, loader: "text" },
  "grundy:course": { contents: JSON.stringify(course), loader: "json" },
  "grundy:wasm": { contents: readFileSync(join(work, "grundy.wasm")), loader: "binary" },
});
/** @type {Record<string, string>} */
const parts = {
  script,
  style: await bundle("style.css"),
  policy: policy(script),
  licences: licences(),
};
// Any other name in braces is a file, with the markup of one panel.
const html = read(join(page, "index.html")).replace(
  /\{\{([\w/.]+)\}\}/g,
  (_, name) => parts[name] ?? read(join(page, name)).trim(),
);
writeFileSync(target, html);
