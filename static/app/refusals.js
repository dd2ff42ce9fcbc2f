// Says a refusal in the reader's language.
import { sentence } from "../parts/words.js";
import { language, t, textsOf } from "../texts.js";

/** @import {Refusal} from "../protocol.js" */

/** For a refusal that has only an English message, since the page should never meet it. @param {string} code */
function generalWords(code) {
  switch (code) {
    case "bad_auth":
      return t("Your log-in was not accepted. Log in again.");
    case "bad_name":
      return t("Please type your name.");
    case "bad_options":
      return t("That cannot be played with these settings.");
    case "forbidden":
      return t("You are not allowed to do that.");
    case "not_found":
      return t("That could not be found.");
    case "unknown_game":
      return t("This site does not have that game.");
    case "rate_limited":
    case "unavailable":
      return t("That is not possible just now. Try again in a moment.");
    default:
      return t("That did not work. Reload this page and try again.");
  }
}

/**
 * A refusal of the server's or the client's, as a sentence. An error with no code is the page's own, and is worded already.
 *
 * @param {Partial<Omit<Refusal, "type">>} error
 * @returns {string}
 */
export function refusalWords({ code, message = "", text, values, game, line }) {
  if (text) {
    const words = sentence(textsOf(game)(text, values));
    return line ? t("Line {line, number}: {text}", { line, text: words }) : words;
  }
  return code && !/^en\b/.test(language) ? generalWords(code) : sentence(message);
}
