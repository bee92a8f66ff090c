import js from "@eslint/js";
import globals from "globals";

// ESLint runs in the root of the repository, so that it also sees the tests and benchmarks.
export default [
  { ignores: ["build*/"] },
  js.configs.recommended,
  { files: ["tools/web/page/**/*.js"], languageOptions: { globals: globals.browser } },
  { ignores: ["tools/web/page/**/*.js"], languageOptions: { globals: globals.node } },
];
