import js from "@eslint/js";
import globals from "globals";

// ESLint runs in the root of the repository, so that it also sees the tests and benchmarks.
export default [
  { ignores: ["build*/", "dist/"] },
  js.configs.recommended,
  { files: ["tools/web/*/**/*.js"], languageOptions: { globals: globals.browser } },
  { ignores: ["tools/web/*/**/*.js"], languageOptions: { globals: globals.node } },
];
