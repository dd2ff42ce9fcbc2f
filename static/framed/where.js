// Whether the page is in a frame, and whose.

export const isFramed = globalThis.parent !== undefined && parent !== window;

/** The origin of the page that has made this frame with `mountRoom`, or "". */
export const embedder = (isFramed && new URLSearchParams(location.search).get("embed")) || "";
