// The text of a file that the visitor has chosen.
import { t } from "../texts.js";

/** A request may have 64 KiB, which is at most twice as much in UTF-16. */
const largestFile = 2 * 64 * 1024 + 2;

/** A spreadsheet's "Unicode text" starts with one of these. @type {Record<string, string>} */
const byteOrderMarks = { "255,254": "utf-16le", "254,255": "utf-16be" };

/** Fails with an error that is worded for the visitor. @param {File} file */
export async function textOf(file) {
  const { name } = file;
  if (file.size > largestFile) throw new Error(t("{name} is too large. The text may have 64 KB.", { name }));
  const bytes = await file.arrayBuffer().then(
    (buffer) => new Uint8Array(buffer),
    () => Promise.reject(new Error(t("{name} could not be read.", { name }))),
  );
  const text = decode(bytes);
  if (text === undefined || text.includes("\0"))
    throw new Error(
      t(
        "{name} is not text in UTF-8 or UTF-16. Save it as “CSV UTF-8”, or copy its cells and paste them here.",
        { name },
      ),
    );
  if (!text.trim()) throw new Error(t("{name} is empty.", { name }));
  return text;
}

/** @param {Uint8Array} bytes */
function decode(bytes) {
  try {
    return new TextDecoder(byteOrderMarks[String(bytes.subarray(0, 2))], { fatal: true }).decode(bytes);
  } catch {
    return undefined;
  }
}
