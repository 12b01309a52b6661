import js from "@eslint/js";
import a11y from "eslint-plugin-jsx-a11y";
import hooks from "eslint-plugin-react-hooks";
import { defineConfig } from "eslint/config";
import ts from "typescript-eslint";

const plainHttp = "A page served over plain HTTP does not have this.";

export default defineConfig(
  { ignores: ["dist", "test-results", "generated", "eslint.config.js"] },
  js.configs.recommended,
  ts.configs.recommendedTypeChecked,
  { languageOptions: { parserOptions: { projectService: true } } },
  {
    files: ["src/**"],
    extends: [hooks.configs.flat.recommended, a11y.flatConfigs.recommended],
    rules: {
      "@typescript-eslint/explicit-module-boundary-types": "error",
      "jsx-a11y/aria-role": ["error", { ignoreNonDOM: true }],
      "no-restricted-properties": ["error", { object: "crypto", property: "randomUUID", message: plainHttp }],
      "no-restricted-syntax": [
        "error",
        {
          selector: "JSXAttribute[name.name='dangerouslySetInnerHTML'], Identifier[name='innerHTML']",
          message: "Text from outside is never markup.",
        },
      ],
    },
  },
);
