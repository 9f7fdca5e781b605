import js from "@eslint/js";
import globals from "globals";

export default [
  js.configs.recommended,
  {languageOptions: {globals: {...globals.browser, ...globals.node}}, rules: {"no-sequences": "error", "eqeqeq": "error"}},
  {
    // What the playground takes from trace/dom.js and trace/layout.js.
    files: ["playground/*.js"],
    languageOptions: {globals: {button: false, copyText: false, element: false, layOut: false, saveText: false, svgElement: false}},
  },
  {
    // The build joins these into one script, so tsc, which sees them together, is the one to look for unknown names.
    files: ["trace/*.js"],
    languageOptions: {sourceType: "script"},
    rules: {"no-undef": "off", "no-unused-vars": ["error", {vars: "local"}]},
  },
];
