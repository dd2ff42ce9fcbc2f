import { t } from "./texts.js";

/** @typedef {import("./board.js").View} View */

/** Each answer has a letter, as well as its colour, so that it can be called out in a room. */
export const letters = ["A", "B", "C", "D"];

/** @param {View} view */
export const progress = ({ number, total }) => t("Question {number} of {total}", { number, total });

/** @param {View} view */
export function verdict({ chosen, right }) {
  if (chosen === undefined) return t("No answer");
  return chosen === right ? t("Right!") : t("Wrong");
}

/** Keeps a text that runs the other way from reordering the sentence around it. @param {string} text */
const isolated = (text) => `\u2068${text}\u2069`;

/** @param {View} view @param {number} place */
const answerAt = (view, place) => `${letters[place]}: ${isolated(view.answers[place])}`;

/**
 * Others' answers are left out, since 60 of them would drown the question.
 *
 * @type {NonNullable<import("../../static/board.js").BoardModule<View, number>["describe"]>}
 */
export function describe(before, after, names, _rules, step) {
  const isNew = before?.number !== after.number;
  const told = [];
  if (isNew) told.push(`${progress(after)}: ${isolated(after.question)}`);
  if (isNew && after.right === null)
    told.push(...after.answers.map((_, place) => `${answerAt(after, place)}.`));
  if (step?.seat !== undefined)
    told.push(t("{name} chose {answer}.", { name: names[step.seat], answer: answerAt(after, step.move) }));
  if (after.right !== null && (isNew || before?.right === null)) {
    if (after.chosen !== undefined)
      told.push(after.chosen === after.right ? t("You are right.") : t("You are wrong."));
    told.push(t("The right answer is {answer}.", { answer: answerAt(after, after.right) }));
  }
  return told.join(" ");
}
