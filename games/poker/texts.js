import { locale, textsOf } from "../../static/texts.js";

export const t = textsOf("poker");

/** A number of chips, as the reader writes it. */
export const amount = new Intl.NumberFormat(locale).format;
