// What a room's layout promises, as a check that runs in the page of any browser.

export const sizes = [
  { width: 360, height: 640 },
  { width: 740, height: 360 },
  { width: 1280, height: 720 },
  { width: 1366, height: 768 },
];

/** Each game that the server offers, with the fewest seats that have someone to play against. */
export async function everyGame(server) {
  const { games } = await (await fetch(`${server.url}api/games`)).json();
  return games.map(({ id, variants }) => {
    const { options, seats } = variants.find(({ seats }) => Math.max(...seats) > 1);
    return { game: id, options, seats: Math.min(...seats.filter((count) => count > 1)) };
  });
}

/** For `page.evaluate`. It gives a line for each promise that the room or the replay on show breaks. */
export function roomFaults() {
  const faults = [];
  const all = (selector) => [...document.querySelectorAll(selector)];
  const boxOf = (one) => one.getBoundingClientRect();
  const within = (inner, outer, margin = -1) =>
    inner.left >= outer.left + margin &&
    inner.right <= outer.right - margin &&
    inner.top >= outer.top + margin &&
    inner.bottom <= outer.bottom - margin;
  const screen = new DOMRect(0, 0, innerWidth, innerHeight);

  const { scrollWidth, scrollHeight } = document.documentElement;
  if (scrollWidth > innerWidth || scrollHeight > innerHeight) faults.push("the page scrolls");

  const always = ".turn-sign, .now :is(button, a, input), .stage-note:not(:empty), .clock, .bank";
  for (const one of all(`${always}, .pair .plate-name`)) {
    const box = boxOf(one);
    const onTop = document.elementFromPoint(box.left + box.width / 2, box.top + box.height / 2);
    if (!within(box, screen) || !one.contains(onTop)) faults.push(`out of sight: ${one.textContent}`);
  }

  const [frame] = all(".board-frame");
  const share = frame && (frame.offsetWidth * frame.offsetHeight) / (innerWidth * innerHeight);
  if (frame && (!within(boxOf(frame), screen) || share < 0.4))
    faults.push(`the board has ${share} of the screen`);
  if (frame && frame.scrollWidth > frame.clientWidth + 1) faults.push("the board is cut off at its side");
  for (const squares of all("[aria-label='Chess board']").map(boxOf)) {
    if (squares.height < 0.75 * Math.min(innerWidth, innerHeight))
      faults.push(`chess has ${squares.height} px`);
    if (!within(squares, boxOf(frame))) faults.push("some squares are out of sight");
  }

  // The bulbs end 13 px inside the sign. A name's own box cuts off what it cannot hold.
  const lines = (node) => {
    if (node.matches?.(".sr-only, .underway, .rating-news")) return [];
    if (node.matches?.("bdi")) return [boxOf(node)];
    if (node.nodeType !== Node.TEXT_NODE) return [...node.childNodes].flatMap(lines);
    const range = new Range();
    range.selectNode(node);
    return [...range.getClientRects()];
  };
  for (const sign of all(".turn-sign:not(:has(.prompt))")) {
    if (!lines(sign).every((line) => within(line, boxOf(sign), 13)))
      faults.push(`in the bulbs: ${sign.textContent}`);
  }
  return faults;
}
