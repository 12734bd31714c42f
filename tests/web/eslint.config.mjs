// ESLint's recommended rules. lint.sh runs a copy of this file, beside ESLint under target/.
import js from "@eslint/js";

const globals = ["console", "TextDecoder", "TextEncoder", "URL", "WebAssembly"];

export default [
  js.configs.recommended,
  { languageOptions: { globals: Object.fromEntries(globals.map((name) => [name, "readonly"])) } },
  // TypeScript checks the names in these, and knows the browser's.
  { files: ["examples/js/**", "examples/playground/**"], rules: { "no-undef": "off" } },
];
