import { html } from "../app/html.js";
import { later } from "./later.js";

const Fields = later("TypedOptions", () => import("../options/form.js"));

/** The fields for a game's typed options, if it has any. @param {import("../options/form.js").Props} props */
export const TypedOptions = (props) => Boolean(props.game.typed?.length) && html`<${Fields} ...${props} />`;
