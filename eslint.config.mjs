import js from "@eslint/js";
import ts from "typescript-eslint";

export default ts.config(
  { ignores: ["build*/", "**/node_modules/"] },
  js.configs.recommended,
  ts.configs.recommended,
  // tsc knows Node's globals, and CommonJS is the form that both `import` and `require` load.
  { rules: { "no-undef": "off", "@typescript-eslint/no-require-imports": "off" } },
);
