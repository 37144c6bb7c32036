// Usage: node src/web/bundle.js FOLDER PAGE
// Writes the playground as one HTML file. FOLDER holds the WebAssembly module and the sources of its libraries.
import { buildSync } from "esbuild";
import { readFileSync, readdirSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { gzipSync } from "node:zlib";
import { examples, exercises } from "./examples.js";

const [built, page] = process.argv.slice(2);
const STEPPER = "src/view/page";

/** @param {string[]} path */
const read = (...path) => readFileSync(join(...path), "utf8");

/** @param {string} entry */
function bundle(entry) {
  const { outputFiles, metafile } = buildSync({ entryPoints: [entry], bundle: true, minify: true, write: false, metafile: true, target: "es2022" });
  const packages = Object.keys(metafile.inputs).flatMap((path) => /.*node_modules\/(@[^/]+\/)?[^/]+/.exec(path)?.[0] ?? []);

  return { code: outputFiles[0].text, packages: [...new Set(packages)].sort() };
}

/**
 * @param {string} attributes
 * @param {string} code
 */
function script(attributes, code) {
  if (/<\/script|<!--/i.test(code)) throw new Error(`the script with ${attributes} holds text that would end it`);
  return `<script ${attributes}>${code}</script>`;
}

/**
 * @param {string} id
 * @param {unknown} value
 */
function data(id, value) {
  return script(`type="application/json" id="${id}"`, JSON.stringify(value).replaceAll("<", "\\u003c"));
}

/** The styles and scripts that the page of --html has, except the one that starts that page. */
function stepperParts() {
  const names = [...read(STEPPER, "page.html").matchAll(/(?:href|src)="([^"]+\.(?:css|js))"/g)].map(([, name]) => name);

  return names
    .filter((name) => name !== "page.js")
    .map((name) => (name.endsWith(".css") ? `<style id="${name}">${read(STEPPER, name)}</style>` : script(`id="${name}"`, read(STEPPER, name))));
}

function languages() {
  const catalogues = readdirSync("src/translations").filter((path) => path.endsWith(".po"));

  return ["en", ...catalogues.map((path) => basename(path, ".po")).sort()];
}

/** Debian keeps it as two paragraphs of a file that also covers Emscripten's tests and tools. */
function emscriptenLicence() {
  const paragraphs = read("/usr/share/doc/emscripten/copyright").split("\n\n");

  return paragraphs.filter((each) => /^(Files:\s+\*|License: Expat)\n/.test(each)).join("\n\n");
}

/** @param {string[]} packages the folders of the npm packages that are in the page */
function licences(packages) {
  const texts = [
    ...packages.map((folder) => [folder.replace(/.*node_modules\//, ""), read(folder, "LICENSE")]),
    ["Jansson", read(built, "libraries/jansson/LICENSE")],
    ["utf8proc", read(built, "libraries/utf8proc/LICENSE.md")],
    ["Emscripten", emscriptenLicence()],
    ["musl", read("/usr/share/emscripten/system/lib/libc/musl/COPYRIGHT")],
  ];

  return texts.map(([name, text]) => `${name}\n${"─".repeat(name.length)}\n${text.trim()}\n`).join("\n\n");
}

const main = bundle("src/web/page/main.js");
const parts = [
  `<style>${read("src/web/page/playground.css")}</style>`,
  ...stepperParts(),
  data("examples", examples()),
  data("exercises", exercises()),
  data("languages", languages()),
  data("licences", licences(main.packages)),
  script('type="text/plain" id="wasm"', gzipSync(readFileSync(join(built, "algol60.wasm")), { level: 9 }).toString("base64")),
  script('type="text/plain" id="worker"', `${read(built, "algol60.js")}\n${bundle("src/web/worker/worker.js").code}`),
  script('type="module"', main.code),
];

writeFileSync(page, read("src/web/page/playground.html").replace(/<!-- bundle.js .*-->/, () => parts.join("\n")));
