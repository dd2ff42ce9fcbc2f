import { t } from "../texts.js";

/** Each set phrase as it is sent, and as it is read. */
export const phrases = new Map([
  ["Hello!", t("Hello!")],
  ["Good luck!", t("Good luck!")],
  ["Nice one!", t("Nice one!")],
  ["Good game!", t("Good game!")],
]);
