import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["target/"] },
  js.configs.recommended,
  { languageOptions: { globals: globals.browser } },
  // The build joins these into one script.
  { files: ["frontends/web/page/*.js"], languageOptions: { sourceType: "script" } },
  { files: [".ci/*.js", "frontends/*/{tests,benches}/**/*.js"], languageOptions: { globals: globals.node } },
];
