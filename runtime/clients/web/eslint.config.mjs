import js from "@eslint/js";
import globals from "globals";
import typescript from "typescript-eslint";

const markup = ["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({
  property,
  message: "What a user wrote must stay text: build nodes with dom.ts.",
}));

export default [
  js.configs.recommended,
  { rules: { eqeqeq: "error", "no-restricted-properties": ["error", ...markup] } },
  { files: ["**/*.mjs"], languageOptions: { globals: globals.node } },
  { files: ["tests/**"], languageOptions: { globals: globals.browser } },
  ...typescript.configs.strict.map((config) => ({ ...config, files: ["**/*.ts"] })),
];
