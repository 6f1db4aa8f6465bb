import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["build/", ".deps/"] },
  js.configs.recommended,
  { files: ["platform/web/**", "tests/web/**"], languageOptions: { globals: globals.browser } },
];
