/** @param {import("../../static/board.js").BoardProps<{fen: string}, string>} props */
export default function Board({ html, state, move }) {
  return html`<p>${state.view.fen}</p>
    ${state.you?.moves.map((m) => html`<button type="button" onClick=${() => move(m)}>${m}</button>`)}`;
}
