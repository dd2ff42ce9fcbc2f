import { html } from "../app/html.js";

const longName = 12;

/** A sign in a frame of bulbs. @param {{children: unknown}} props */
export const Marquee = ({ children }) => html`<div class="marquee">${children}</div>`;

/** @param {{name: string}} props */
export function NameInLights({ name }) {
  const letters = Math.max(...name.split(" ").map((word) => [...word].length));
  return html`
    <bdi key=${name} translate=${false} class="in-lights ${[...name].length > longName ? "long" : ""}"
      style=${{ "--letters": letters }}>${name}</bdi>`;
}
