import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["build*/"] },
  js.configs.recommended,
  { files: ["web/page/*.js"], languageOptions: { globals: globals.browser } },
  { ignores: ["web/page/*.js"], languageOptions: { globals: globals.node } },
];
