import js from "@eslint/js";
import globals from "globals";

const FOUNDRY = `ActiveEffect Actor CONFIG CONST ChatMessage Combat Folder Hooks Macro Roll TokenDocument
  canvas foundry game ui`;

export default [
  { ignores: [".venv/", ".uv/", "dist/"] },
  js.configs.recommended,
  {
    languageOptions: { globals: globals.browser },
    rules: { eqeqeq: "error", "no-var": "error", "prefer-const": "error" },
  },
  {
    files: ["**/foundry/**"],
    languageOptions: { globals: Object.fromEntries(FOUNDRY.split(/\s+/).map((name) => [name, "readonly"])) },
  },
];
