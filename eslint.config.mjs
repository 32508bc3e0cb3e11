import js from "@eslint/js";
import { defineConfig } from "eslint/config";
import ts from "typescript-eslint";

export default defineConfig(
  { ignores: ["build*/", "**/node_modules/"] },
  js.configs.recommended,
  ts.configs.recommended,
  // tsc knows Node's globals, and CommonJS is the form that both `import` and `require` load.
  { rules: { "no-undef": "off", "@typescript-eslint/no-require-imports": "off" } },
);
