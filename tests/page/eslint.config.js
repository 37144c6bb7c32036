import js from "@eslint/js";
import globals from "globals";

export default [
  js.configs.recommended,
  {
    rules: {
      eqeqeq: "error",
      "no-var": "error",
      "prefer-const": "error",
      "no-restricted-properties": [
        "error",
        ...["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({
          property,
          message: "A program's text must stay text.",
        })),
      ],
    },
  },
  { files: ["src/web/*/*.js"], languageOptions: { globals: globals.browser } },
  { files: ["src/web/*.js"], languageOptions: { globals: globals.node } },
  { files: ["src/view/**/*.js"], languageOptions: { sourceType: "script", globals: globals.browser } },
  { files: ["tests/**/*.js"], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
];
