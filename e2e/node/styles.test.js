// What keeps every style sheet open to a site's colours, and to a language that runs right to left.
import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";

const base = "static/css/base.css";

const declarationsOf = (file) =>
  [
    ...readFileSync(file, "utf8")
      .replaceAll(/\/\*.*?\*\//gs, "")
      .matchAll(/([\w-]+):\s([^;{}]+);/g),
  ].map(([, property, value]) => ({ file, property, value }));

const declarations = ["static", "games", "cli/starter", "examples/connect-four"]
  .flatMap((folder) => readdirSync(folder, { recursive: true }).map((name) => `${folder}/${name}`))
  .filter((file) => file.endsWith(".css"))
  .flatMap(declarationsOf);

const lines = (found) => found.map(({ file, property, value }) => `${file}: ${property}: ${value}`);

/** Nearly every name of a colour in CSS ends in one of these. */
const endings =
  `aqua beige black blue brown coral crimson cyan fuchsia gold goldenrod gray green grey indigo ivory khaki lime
  linen magenta maroon navy olive orange orchid pink plum purple red salmon silver snow tan teal tomato turquoise violet
  wheat white yellow`.split(/\s+/);
const isColourName = (word) => endings.some((ending) => word.endsWith(ending));

/** Black or white that can be seen through is a shadow or a sheen, on whatever colour lies under it. */
const shading = /#(000|fff)[\da-e]\b|rgb\(0 0 0 \/ \d\d?%\)/g;

function coloursIn(value) {
  const bare = value.replaceAll(shading, "").replaceAll(/--[\w-]+|"[^"]*"|\btransparent\b/g, "");
  const written = bare.match(/#[\da-f]{3,8}\b|\b(rgba?|hsla?|hwb|(ok)?l(ab|ch)|color)\([^)]*\)/gi) ?? [];
  return [...written, ...(bare.match(/(?<![\w#-])[a-z]{3,}(?![\w(-])/g) ?? []).filter(isColourName)];
}

test("a colour is known however it is written", () => {
  for (const colour of ["#c9973c", "#fff", "rgb(255 176 46 / 45%)", "oklch(50% 0.1 20)", "tomato", "red"])
    assert.deepEqual(coloursIn(`1px solid ${colour}`), [colour]);
  assert.deepEqual(coloursIn("0 0 1em #0005, inset 0 0 var(--red), 0 0 transparent"), []);
});

test("no colour is written in place: the page's are named in base.css, and a game's own in its sheet", () => {
  const mayName = ({ file, property }) =>
    property.startsWith("--") && (file === base || file.endsWith("/board.css"));
  assert.ok(declarations.length > 1000);
  assert.deepEqual(lines(declarations.filter((one) => !mayName(one) && coloursIn(one.value).length > 0)), []);
});

test("the example's properties are all that give the page a hue, and the docs name each", () => {
  const isGrey = (colour) => /^(black|white|#(..)\2\2)$/.test(colour);
  const hued = declarationsOf(base).filter(({ value }) => !coloursIn(value).every(isGrey));
  const example = new Set(declarationsOf("examples/page/site.css").map(({ property }) => property));
  assert.deepEqual(lines(hued.filter(({ property }) => !example.has(property))), []);
  const docs = readFileSync("docs/languages-and-looks.md", "utf8");
  for (const property of example) assert.ok(docs.includes(`\`${property}\``), property);
});

test("no space, border or alignment of text is tied to the left or the right", () => {
  const isSided = ({ property, value }) => {
    const [, right, , left = right] = value.replaceAll(/\((?:[^()]|\([^()]*\))*\)/g, "").split(" ");
    return (
      /^(margin|padding|border)-(left|right)/.test(property) ||
      (/^(text-align|float)$/.test(property) && /left|right/.test(value)) ||
      (/^(margin|padding)$/.test(property) && left !== right)
    );
  };
  assert.deepEqual(lines(declarations.filter(isSided)), []);
});
