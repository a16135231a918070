// What `scripts/lint` asks of the JavaScript in the tests and tools. A generated page has none.
const { execFileSync } = require("node:child_process");
const { browser, node } = require("globals");
const { configs } = require("@eslint/js");

const commands = execFileSync("git", ["grep", "--untracked", "-l", "^#!/usr/bin/env node"], { encoding: "utf8" });

// WebDriver runs a script as the body of a function, where `arguments`, `await` and `return` are at home.
const functionBody = {
  preprocess: text => [`(async function () {${text}\n});`],
  postprocess: messages => messages.flat(),
};

module.exports = [
  { ignores: ["target/"] },
  configs.recommended,
  // The commands hand some of their functions to a browser.
  { files: [...commands.trim().split("\n"), "scripts/*.js"], languageOptions: { sourceType: "commonjs", globals: { ...node, ...browser } } },
  { files: ["tests/**/*.js", "benches/**/*.js"], languageOptions: { sourceType: "script", globals: browser }, processor: functionBody },
  // The scripts that use these helpers are strings in the Rust tests.
  { files: ["tests/browser/player/*.js"], rules: { "no-unused-vars": "off" } },
];
