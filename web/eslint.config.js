import javascript from "@eslint/js";
import typescript from "typescript-eslint";

export default [
  javascript.configs.recommended,
  ...typescript.configs.recommendedTypeChecked.map((config) => ({ ...config, files: ["*.ts"] })),
  { files: ["*.ts"], languageOptions: { parserOptions: { projectService: true } } },
  // The tests mix Node's globals with the page's.
  { files: ["tests/*.js"], rules: { "no-undef": "off" } },
];
