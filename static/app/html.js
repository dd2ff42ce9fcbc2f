import htm from "../lib/htm.js";
import { h } from "../lib/preact.js";

/** @type {(strings: TemplateStringsArray, ...values: unknown[]) => any} */
export const html = htm.bind(h);
