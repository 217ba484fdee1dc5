// Holds the styles to .browserslistrc. Biome does all other linting.

// A page works as well without these, or has another engine's equivalent beside them.
const HARMLESS = [
  "properties.-webkit-tap-highlight-color",
  "properties.field-sizing",
  "properties.resize",
  "properties.scrollbar-width",
  "properties.text-size-adjust",
  "selectors.-moz-range-thumb",
  "selectors.-webkit-inner-spin-button",
  "selectors.-webkit-slider-thumb",
];

export default {
  plugins: ["stylelint-browser-compat"],
  rules: {
    "plugin/browser-compat": [
      true,
      { allow: { prefix: true, partialImplementation: true, features: HARMLESS } },
    ],
    "function-disallowed-list": ["light-dark"],
    // Before Safari 17.2 and Chrome 120, a nested rule cannot start with a letter.
    "selector-nested-pattern": ["^[^a-z]", { splitList: true }],
  },
};
