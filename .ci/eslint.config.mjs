// ESLint's recommended rules. CI installs it, and a copy of this file, under target/.
import js from "@eslint/js";

const globals = ["console", "TextDecoder", "TextEncoder", "URL", "WebAssembly"];

export default [
  js.configs.recommended,
  { languageOptions: { globals: Object.fromEntries(globals.map((name) => [name, "readonly"])) } },
];
