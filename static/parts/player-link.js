import { html } from "../app/html.js";
import { inPath } from "../app/route.js";
import { shownName } from "./words.js";

/** @param {{player: import("../protocol.js").Player}} props */
export const PlayerLink = ({ player }) =>
  html`<a href="p/${inPath(player.id)}"><bdi translate=${false}>${shownName(player)}</bdi></a>`;
