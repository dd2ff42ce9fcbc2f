import { Hand } from "./hand.js";
import { Score } from "./score.js";
import { Table } from "./table.js";
import { t } from "./texts.js";

/**
 * @typedef {{seat: number, card: string}} Play
 * @typedef {{
 *   hand: string[], passed: string[], received: string[], pass: string | null, has_passed: boolean[],
 *   trick: Play[], last: Play[], gone: string[], taken: number[],
 *   sheet: number[][], points: number[], to: number,
 * }} View
 * @typedef {import("../../static/board.js").BoardProps<View, string[]>} Props
 */

export { howToPlay } from "./how-to-play.js";
export { describe, sayReason } from "./words.js";

const readingMs = 1400;

/** @param {Props} props */
export default function Board(props) {
  const { html, state } = props;
  const holdsCards = state.phase === "playing" && state.seat !== undefined;
  const unread = useUnreadTrick(props);
  return html`
    <section class="hearts" aria-label=${t("Hearts")}>
      <div class="table">
        <${Table} ...${props} unread=${unread} />
        <${Score} ...${props} unread=${unread} />
      </div>
      ${holdsCards && html`<${Hand} key=${state.view.sheet.length} ...${props} />`}
    </section>`;
}

/** Whether a trick has ended too lately to have been read. @param {Props} props */
function useUnreadTrick({ hooks, state: { view, room } }) {
  const latest = `${view.sheet.length} ${view.gone.length}`;
  const [read, setRead] = hooks.useState(latest);
  hooks.useEffect(() => {
    const timer = setTimeout(() => setRead(latest), readingMs);
    return () => clearTimeout(timer);
  }, [latest]);
  return read !== latest && room !== ""; // a replay goes at its viewer's pace
}
