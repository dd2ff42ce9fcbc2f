import { textsOf } from "../../static/texts.js";

export const t = textsOf("reversi");
