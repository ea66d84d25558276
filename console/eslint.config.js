import js from "@eslint/js";

const MARKUP_SINKS = ["innerHTML", "outerHTML", "insertAdjacentHTML", "setHTMLUnsafe", "srcdoc"];

export default [
  { ignores: ["target/"] },
  js.configs.recommended,
  {
    rules: {
      // The type check knows the browser's globals.
      "no-undef": "off",
      curly: "error",
      eqeqeq: "error",
      "no-eval": "error",
      "no-implied-eval": "error",
      "no-new-func": "error",
      "no-shadow": "error",
      "no-var": "error",
      "prefer-const": "error",
      "max-lines": ["error", 300],
      "no-restricted-properties": [
        "error",
        ...MARKUP_SINKS.map((property) => ({ property, message: "Use an html template, which keeps values as text." })),
      ],
      "no-restricted-imports": ["error", { patterns: ["**/unsafe-*.js", "**/static.js"] }],
    },
  },
];
