// The pieces are drawings, since chess glyphs differ with the fonts of every device.
import { kindOf, seatOf } from "./position.js";

/** @param {number} x @param {number} y @param {number} r */
const ball = (x, y, r) => `M${x - r} ${y}a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0 ${-2 * r} 0z`;

/** @param {number} y @param {number} width */
const collar = (y, width) =>
  `M${24 - width / 2} ${y}h${width}a1.7 1.7 0 0 1 0 3.4h${-width}a1.7 1.7 0 0 1 0-3.4z`;

/** @param {number} width */
const foot = (width) => `M${21 - width / 2} 42.5v-2a3 3 0 0 1 3-3h${width}a3 3 0 0 1 3 3v2z`;

/**
 * On a square of 48: the shapes from back to front, and the lines that are engraved in them.
 *
 * @type {Record<string, {shapes: string[], lines: string}>}
 */
const drawings = {
  p: {
    shapes: [
      "M16.5 37.5c3.3-3 4.7-7 4.7-12.5h5.6c0 5.5 1.4 9.5 4.7 12.5z",
      ball(24, 16.5, 5.8),
      collar(21.6, 10),
      foot(17),
    ],
    lines: "",
  },
  r: {
    shapes: [
      "M14.5 37.5l2-4v-14h15v14l2 4z",
      "M12.5 8.5h5.2v4h3.7v-4h5.2v4h3.7v-4h5.2v7.5l-4 3.5h-15l-4-3.5z",
      foot(21),
    ],
    lines: "M17.5 19.5h13M17.5 33.5h13M15.5 37.5h17",
  },
  n: {
    shapes: [
      "M15 37.5c0-6.5 6.8-8.5 8-15-2 2-4.8 2.2-7 3.2-1.2 1.2-1.8 3.2-3.8 3.2-2.2 0-5-1.8-4.8-4.2.2-2 3.2-5.2 4.7-8.7 1-2.4 2.6-4 4.6-5l-.2-5.5 4.5 3.8 2.5-3.8 1.8 4.5C34.5 11.5 38.5 21 36 37.5z",
      foot(22),
    ],
    lines: `${ball(17, 16.3, 0.6)}M10.6 24.4l.4-.7M26.8 13.8c5 2.7 6.7 9.7 6 19.7M16 37.5h19`,
  },
  b: {
    shapes: [
      "M16 37.5c2.8-1.6 4.2-3.5 4.5-6.5h7c.3 3 1.7 4.9 4.5 6.5z",
      "M24 9c-5.3 4.3-8.7 8.5-8.7 13 0 3 1.6 5.2 3.7 6.8h10c2.1-1.6 3.7-3.8 3.7-6.8 0-4.5-3.4-8.7-8.7-13z",
      ball(24, 7, 2.4),
      collar(28.5, 12),
      foot(20),
    ],
    lines: "M28 15.5l-4.5 6.5M19 28.5h10M17 37.5h14",
  },
  q: {
    shapes: [
      "M14 33L7 14.5l8.5 9.5-.3-14 6 12.5L24 8l2.8 14.5 6-12.5-.3 14 8.5-9.5L34 33l-.5 4.5h-19z",
      ball(6.6, 13.2, 2.3),
      ball(15, 8.8, 2.3),
      ball(24, 7, 2.3),
      ball(33, 8.8, 2.3),
      ball(41.4, 13.2, 2.3),
      foot(22),
    ],
    lines: "M15 32.5q9-2.8 18 0M15.5 37.5h17",
  },
  k: {
    shapes: [
      "M22.4 3.5h3.2v3h3v3.2h-3v6h-3.2v-6h-3V6.5h3z",
      "M24 13.5c-2.8 0-4.5 2-4.5 4.5v6h9v-6c0-2.5-1.7-4.5-4.5-4.5z",
      "M14 33c-2-3.5-7-6-7-11 0-3.4 2.8-5.5 6.3-5.5C18.3 16.5 22 20 24 24c2-4 5.7-7.5 10.7-7.5 3.5 0 6.3 2.1 6.3 5.5 0 5-5 7.5-7 11l-.5 4.5h-19z",
      foot(22),
    ],
    lines: "M24 24v7M15 32.5q9-2.8 18 0M15.5 37.5h17",
  },
};

/** @param {import("./board.js").Kit["html"]} html @param {string} piece */
export function drawPiece(html, piece) {
  const { shapes, lines } = drawings[kindOf(piece)];
  return html`
    <svg key=${piece} class="piece ${seatOf(piece) === 0 ? "white" : "black"}" viewBox="0 0 48 48" aria-hidden="true">
      ${shapes.map((shape) => html`<path d=${shape} />`)}
      <path class="engraving" d=${lines} />
    </svg>`;
}
