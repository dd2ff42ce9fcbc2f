// Refreshes static/lib from the versions that package.json pins: `npm run vendor`.
import { execFileSync } from "node:child_process";
import { copyFileSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";

const lib = "static/lib";

const modules = [
  { name: "preact", types: "preact", file: "preact/dist/preact.mjs" },
  { name: "hooks", types: "preact/hooks", file: "preact/hooks/dist/hooks.mjs" },
  { name: "htm", types: "htm", file: "htm/dist/htm.mjs" },
  { name: "sha256", types: "js-sha256", file: "js-sha256/build/sha256.min.mjs" },
  { name: "qr", types: "uqr", file: "uqr/dist/index.mjs" },
];
const fonts = ["latin", "latin-ext"];
const packages = ["preact", "htm", "js-sha256", "uqr", "@fontsource/limelight", "intl-messageformat"];

const read = (file) => readFileSync(`node_modules/${file}`, "utf8");

function licence(name) {
  const file = readdirSync(`node_modules/${name}`).find((file) => file.startsWith("LICENSE"));
  const { version } = JSON.parse(read(`${name}/package.json`));
  return `== ${name} ${version} ==\n\n${read(`${name}/${file}`).trim()}\n`;
}

rmSync(lib, { recursive: true, force: true });
mkdirSync(lib);

for (const { name, types, file } of modules) {
  const source = read(file)
    .replaceAll('from"preact"', 'from"./preact.js"')
    .replace(/^\/\/# sourceMappingURL=.*\n?/m, "");
  const exported = /export default/.test(source) ? "{ default }" : "*";
  writeFileSync(`${lib}/${name}.js`, source);
  writeFileSync(`${lib}/${name}.d.ts`, `export ${exported} from "${types}";\n`);
}
// This library comes as several packages, and so is bundled.
const esbuild = [
  "run",
  "github.com/evanw/esbuild/cmd/esbuild",
  "--bundle",
  "--format=esm",
  "--minify",
  "--legal-comments=none",
];
const input = 'export { IntlMessageFormat } from "intl-messageformat";\n';
writeFileSync(`${lib}/messageformat.js`, execFileSync("go", esbuild, { input }));
writeFileSync(`${lib}/messageformat.d.ts`, input);
packages.push(...readdirSync("node_modules/@formatjs").map((name) => `@formatjs/${name}`));

for (const subset of fonts) {
  const file = `node_modules/@fontsource/limelight/files/limelight-${subset}-400-normal.woff`;
  copyFileSync(file, `${lib}/limelight-${subset}.woff`);
}
writeFileSync(`${lib}/LICENSES.txt`, packages.map(licence).join("\n"));
