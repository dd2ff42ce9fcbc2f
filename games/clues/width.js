const size = 14;
const pen = /** @type {CanvasRenderingContext2D} */ (document.createElement("canvas").getContext("2d"));
pen.font = `500 ${size}px system-ui, sans-serif`;

/** Lets the style sheet make a word as large as its place allows, in any script and font. @param {string} word */
export const widthInEm = (word) => pen.measureText(word).width / size;
