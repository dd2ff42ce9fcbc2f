// Finds the texts that the page and the boards ask for. `node e2e/node/texts.js` lists what each catalogue lacks, or has to spare.
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { IntlMessageFormat } from "../../static/lib/messageformat.js";
import { endingOpeners } from "../../static/parts/ending-openers.js";

export const languages = ["de", "es"];

const quoted = String.raw`"(?:[^"\\\n]|\\.)*"`;
const scriptCall = new RegExp(String.raw`(?<![\w.])t\(\s*(${quoted}|'(?:[^'\\\n]|\\.)*')`, "g");

const filesIn = (folder) =>
  readdirSync(folder, { withFileTypes: true }).flatMap((entry) =>
    entry.isDirectory() ? filesIn(`${folder}/${entry.name}`) : `${folder}/${entry.name}`,
  );

const unquote = (literal) => new Function(`return ${literal}`)();

function found(files, pattern) {
  return files.flatMap((file) =>
    [...readFileSync(file, "utf8").matchAll(pattern)].map((match) => ({ file, text: unquote(match[1]) })),
  );
}

/** Each folder that has catalogues: the page's, and each game's. */
export const folders = [
  "static",
  ...readdirSync("games").map((name) => `games/${name}`),
  "cli/starter",
  "examples/connect-four",
].filter((folder) => existsSync(`${folder}/lang`));

export const catalogOf = (folder, language) =>
  JSON.parse(readFileSync(`${folder}/lang/${language}.json`, "utf8"));

const scriptsIn = (folder) =>
  filesIn(folder).filter((file) => file.endsWith(".js") && !/^static\/(lib|dev)\//.test(file));
const goFilesIn = (folder) =>
  filesIn(folder).filter((file) => file.endsWith(".go") && !file.endsWith("_test.go"));

/** The last string of each call: the format of `Errorf` and `Limitf`, and the text of `Worded`. */
const refusalCall = new RegExp(
  String.raw`(?<!fmt|\bt|\btb)\.(?:Errorf\(|(?:Limitf|Worded)\((?:${quoted}|\((?:${quoted}|[^"()])*\)|[^"(),])+,)\s*(${quoted})`,
  "g",
);

/** As package protocol does it. */
function numberVerbs({ file, text }) {
  let hole = 0;
  return { file, text: text.replace(/%[ds]/g, () => `{${hole++}}`) };
}

const serverFiles = () =>
  ["internal", "rooms", "hub"].flatMap(goFilesIn).filter((file) => !file.includes("test"));

/** The refusals that a person may meet, from the server and from the client. */
export const refusals = () => [
  ...found(serverFiles(), refusalCall).map(numberVerbs),
  ...found(["static/connection.js"], new RegExp(String.raw`refusal\("\w+", (${quoted})`, "g")),
];

/** What the server itself puts in the page, or in a push. */
const written = () =>
  found(
    ["static/index.html", ...["internal/web", "internal/push"].flatMap(goFilesIn)],
    new RegExp(String.raw`\.T[ (](${quoted})`, "g"),
  );

/** The phrases of a game's `Endings`. */
const endingsIn = (folder) =>
  goFilesIn(folder).flatMap((file) => {
    const [, phrases = ""] =
      /\bEndings:\s*map\[string\]string\{([^}]*)/.exec(readFileSync(file, "utf8")) ?? [];
    return [...phrases.matchAll(new RegExp(`: +(${quoted})`, "g"))].map((match) => ({
      file,
      text: unquote(match[1]),
    }));
  });

/** Each result that may have this phrase in it. Only the game knows which of them can happen. */
const sentencesWith = (phrase) =>
  Object.values(endingOpeners)
    .flatMap(Object.values)
    .map((opener) => `${opener} ${phrase}`);

/** A game's title, summary, labels and endings. */
function definedIn(folder) {
  const fields = new RegExp(String.raw`\b(?:Title|Summary|SoloLabel|Label):\s*(${quoted})`, "g");
  return [...found(goFilesIn(folder), fields), ...endingsIn(folder)].filter(({ text }) =>
    /\p{L}/u.test(text),
  );
}

/** The texts that a folder's scripts ask for, and those that reach them from Go. */
export const askedIn = (folder) => [
  ...found(scriptsIn(folder), scriptCall),
  ...(folder === "static" ? [...refusals(), ...written()] : definedIn(folder)),
];

/** Any string in a game's Go may reach the page, as its title does. A banner is looked up with a hole for its seat. */
const mayBeSentFrom = (folder) =>
  found(goFilesIn(folder), new RegExp(`(${quoted})`, "g")).map(({ text }) => ({
    text: text.replace("Player %d", "{name}"),
  }));

/** The names of a message's values and tags. It throws if the message is malformed. */
function holesOf(message) {
  const holes = (parts) =>
    parts.flatMap(({ type, value, options = {}, children = [] }) => [
      ...(type === 0 || value === undefined ? [] : [value]),
      ...holes([...children, ...Object.values(options).flatMap((option) => option.value)]),
    ]);
  return [...new Set(holes(new IntlMessageFormat(message, "en").getAst()))].sort().join(", ");
}

/** What is wrong with one catalogue. */
export function faultsOf(folder, language, asked = askedIn(folder)) {
  const catalog = catalogOf(folder, language);
  const used = new Set([...asked, ...mayBeSentFrom(folder)].map(({ text }) => text));
  for (const { text } of endingsIn(folder)) for (const sentence of sentencesWith(text)) used.add(sentence);
  const unsaid = endingsIn(folder)
    .filter(({ text }) => !sentencesWith(text).some((sentence) => catalog[sentence]))
    .map(({ file, text }) => ({ file, text: sentencesWith(text)[0] }));
  const missing = [...asked, ...unsaid]
    .filter(({ text }) => !catalog[text])
    .map(({ file, text }) => `missing, for ${file}: ${JSON.stringify(text)}`);
  const faults = Object.entries(catalog).flatMap(([text, translation]) => {
    if (!used.has(text)) return `unused: ${JSON.stringify(text)}`;
    try {
      return holesOf(text) === holesOf(translation)
        ? []
        : `other values than ${holesOf(text)}: ${JSON.stringify(translation)}`;
    } catch (error) {
      return `${error.message}: ${JSON.stringify([text, translation])}`;
    }
  });
  return [...new Set([...missing, ...faults])].map((fault) => `${folder}/lang/${language}.json: ${fault}`);
}

if (process.argv[1].endsWith("/texts.js"))
  console.log(
    folders.flatMap((folder) => languages.flatMap((language) => faultsOf(folder, language))).join("\n"),
  );
