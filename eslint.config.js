// Holds the scripts to .browserslistrc. Biome does all other linting.
import compat from "eslint-plugin-compat";

// The plugin knows no types, so it cannot see a method of an element or of a built-in's instance.
const NEWER_MEMBERS = [
  "checkVisibility",
  "showPopover",
  "hidePopover",
  "togglePopover",
  "startViewTransition",
  "requestClose",
  "setHTMLUnsafe",
];

export default [
  compat.configs["flat/recommended"],
  {
    languageOptions: { ecmaVersion: 2023 },
    // Ink is also a name of ours. Safari has cookieEnabled, and only gets it wrong in a frame.
    settings: { lintAllEsApis: true, polyfills: ["Ink", "navigator.cookieEnabled"] },
    rules: {
      "no-restricted-properties": ["error", ...NEWER_MEMBERS.map((property) => ({ property }))],
      "no-restricted-syntax": [
        "error",
        {
          selector: "AwaitExpression:not(:function AwaitExpression)",
          message: "Safari fails scripts that share a module with a top-level await (bug 242740).",
        },
      ],
    },
  },
  // It is used only where its own tests find WebCodecs.
  { files: ["**/voice/opus.js"], rules: { "compat/compat": "off" } },
  { files: ["**/guard.js"], languageOptions: { ecmaVersion: 5, sourceType: "script" } },
];
