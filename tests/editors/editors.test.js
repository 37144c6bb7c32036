// The colours of both editors are held against the lexers, on every example. Both editors must find our messages.
import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import fs from "node:fs";
import { createRequire } from "node:module";
import os from "node:os";
import path from "node:path";
import { after, test } from "node:test";

const require = createRequire(new URL("../page/", import.meta.url));
const textmate = require("vscode-textmate");
const oniguruma = require("vscode-oniguruma");

const build = process.env.BUILD;
const scratch = fs.mkdtempSync(path.join(os.tmpdir(), "algol60-editors-"));
after(() => fs.rmSync(scratch, { recursive: true }));

const programs = ["examples", "tests/editors", "tests/bench"].flatMap((folder) =>
  fs.readdirSync(folder, { recursive: true }).filter((name) => /\.(alg|pl0)$/.test(name)).map((name) => path.join(folder, name)),
);
const lexed = execFileSync(`${build}/tests/editors/colours`, programs, { encoding: "utf8", maxBuffer: Infinity }).split("\n");
const optionalWords = fs.readFileSync(`${build}/editors/words.sed`, "utf8").match(/@algol\.optional@\/(.*)\//)[1];

// The extension is read from the zip file, as VS Code would get it.
const packed = (name) => execFileSync("unzip", ["-p", `${build}/algol60.vsix`, path.join("extension", name)], { encoding: "utf8" });
const { contributes } = JSON.parse(packed("package.json"));

/** An editor cannot tell whether a word such as "div" is a name, and it makes "comment" and ";" part of the comment. */
function assertColours(index, letters) {
  const bytes = fs.readFileSync(programs[index]);
  const free = new RegExp(`\\b(${optionalWords})\\b|['"]?\\bcomment\\b['"]?|c̲o̲m̲m̲e̲n̲t̲|[;\\s'"]`, "gi");
  const text = bytes.toString().replace(free, (word) => " ".repeat(Buffer.byteLength(word)));

  for (const [offset, byte] of Buffer.from(text).entries()) {
    if (byte === 32 || letters[offset] === lexed[index][offset]) continue;
    const line = bytes.subarray(0, offset).toString().split("\n").length;
    assert.fail(`${programs[index]}:${line}: "${letters[offset]}" for the lexer's "${lexed[index][offset]}" at: ${bytes.subarray(offset, offset + 20)}`);
  }
}

function vim(files, ...commands) {
  const start = [`set runtimepath^=${build}/editors/vim encoding=utf-8`, "filetype plugin on", "syntax on"];
  const words = [...start.flatMap((command) => ["--cmd", command]), ...[...commands, "quitall!"].flatMap((command) => ["-c", command])];
  const result = spawnSync("vim", ["-N", "-u", "NONE", "-i", "NONE", "-n", "-es", ...words, "--", ...files], {
    env: { ...process.env, COLOURS: `${scratch}/colours`, PATH: `${build}:${process.env.PATH}` },
  });
  assert.equal(result.status, 0, `${result.error ?? result.stdout}`);
}

test("Vim colours as the lexers do", () => {
  vim(programs, "source tests/editors/colours.vim");
  const lines = fs.readFileSync(`${scratch}/colours`, "utf8").split("\n");

  assert.ok(programs.some((name) => name.endsWith(".pl0")) && programs.length > 50);
  programs.forEach((_, index) => assertColours(index, lines[index]));
});

test("the TextMate grammars colour as the lexers do", async () => {
  await oniguruma.loadWASM(fs.readFileSync(require.resolve("vscode-oniguruma/release/onig.wasm")));
  const registry = new textmate.Registry({
    onigLib: Promise.resolve(oniguruma),
    loadGrammar: async (scope) => JSON.parse(packed(contributes.grammars.find((each) => each.scopeName === scope).path)),
  });
  const kinds = { comment: "c", keyword: "k", constant: "n", string: "s" };

  for (const [index, name] of programs.entries()) {
    const { id } = contributes.languages.find((each) => each.extensions.includes(path.extname(name)));
    const grammar = await registry.loadGrammar(contributes.grammars.find((each) => each.language === id).scopeName);
    let state = textmate.INITIAL;
    let letters = "";

    for (const line of fs.readFileSync(name, "utf8").split("\n")) {
      const { tokens, ruleStack } = grammar.tokenizeLine(line, state);
      for (const { startIndex, endIndex, scopes } of tokens)
        letters += (kinds[scopes[1]?.split(".")[0]] ?? "t").repeat(Buffer.byteLength(line.slice(startIndex, endIndex)));
      letters += "t";
      state = ruleStack;
    }
    assertColours(index, letters);
  }
  for (const { configuration } of contributes.languages) assert.ok(JSON.parse(packed(configuration)).comments);
});

// The quoted line looks like a message too.
const mistaken = path.join(scratch, "my program.alg");
fs.writeFileSync(mistaken, 'begin integer i;\n  i := j; outstring(1, "a.alg:9:9: error: no")\nend\n');
const faulty = path.join(scratch, "zero.pl0");
fs.writeFileSync(faulty, "var x;\nbegin x := 0;\n  ! 1 / x\nend.\n");

test("Vim's :make jumps to the message", () => {
  const report = `call writefile([expand('%:t'), line('.'), col('.'), len(filter(getqflist(), 'v:val.valid'))], '${scratch}/place')`;

  vim([mistaken], "silent make", report);
  assert.equal(fs.readFileSync(`${scratch}/place`, "utf8"), "my program.alg\n2\n8\n1\n");
  vim([faulty], "silent make --language=zh", report);
  assert.equal(fs.readFileSync(`${scratch}/place`, "utf8"), "zero.pl0\n3\n5\n1\n");
});

test("Vim's :make does not take the program's output for a message", () => {
  const talker = path.join(scratch, "talker.alg");

  fs.writeFileSync(talker, 'begin integer i;\n  outstring(1, "x:1:2: hi\\n12 ");\n  i := 1 % i\nend\n');
  vim([talker], "silent make", `call writefile(map(filter(getqflist(), 'v:val.valid'), 'bufname(v:val.bufnr) . v:val.lnum'), '${scratch}/list')`);
  assert.equal(fs.readFileSync(`${scratch}/list`, "utf8"), `${talker}3\n`);
});

test("the problem matcher of VS Code finds the message", () => {
  const { pattern } = contributes.problemMatchers.find((each) => each.name === "algol60");
  const problems = (file) =>
    spawnSync(`${build}/algol60`, [file], { encoding: "utf8" }).stderr.split("\n").map((line) => line.match(pattern.regexp))
      .filter(Boolean).map((match) => ["file", "line", "column", "severity"].map((field) => match[pattern[field]]));

  assert.deepEqual(problems(mistaken), [[mistaken, "2", "8", "error"]]);
  assert.deepEqual(problems(faulty), [[faulty, "3", "5", undefined]]);
});
