// Says a refusal in the reader's language.
import { t } from "../texts.js";

/** A refusal, or an error of the client's, as a sentence. @param {{code?: string, message: string}} error @returns {string} */
export function refusalWords(error) {
  const words = t(error.message);
  return `${words.charAt(0).toUpperCase()}${words.slice(1)}.`;
}
