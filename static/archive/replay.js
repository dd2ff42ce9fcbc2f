import { getJSON } from "../app/api.js";
import { useTitle } from "../app/attention.js";
import { useBookmarked } from "../app/bookmark.js";
import { clockWords } from "../app/clocks.js";
import { fullTitle, noteGame } from "../app/games.js";
import { html } from "../app/html.js";
import { useBoard, useLoaded } from "../app/load.js";
import { inPath } from "../app/route.js";
import { store } from "../app/store.js";
import { useLayoutEffect, useState } from "../lib/hooks.js";
import { Bank } from "../parts/bank.js";
import { Board } from "../parts/board.js";
import { DeadEnd, Loading, Unreachable } from "../parts/dead-end.js";
import { BoardFrame, Layout } from "../parts/layout.js";
import { Plates, sideOf } from "../parts/plates.js";
import { scoreWords } from "../parts/scores.js";
import { forfeitDeeds, seatLabel, verdict } from "../parts/words.js";
import { Fairness } from "../room/fairness.js";
import { arrowSteps, t } from "../texts.js";
import { caption, stateAt } from "./steps.js";
import { WayBack } from "./way-back.js";

/** @import {Game, MatchRecord} from "../api-types.js" */

const stepMs = 1100;

/** @param {{id: string, games: Game[]}} props */
export function Replay({ id, games }) {
  const path = `api/matches/${id}`;
  const record = useLoaded(id, () => getJSON(path));
  const steps = useLoaded(id, () => getJSON(`${path}/views`));
  if (record.error?.status === 404) {
    return html`<${DeadEnd} title=${t("No such match")}>${t("It may still be going on, or its record is no longer kept.")}<//>`;
  }
  if (record.error) return html`<${Unreachable} retry=${record.retry} />`;
  if (!record.value) return html`<${Loading} />`;
  if (steps.error?.status === 404) {
    const download = html`<a class="button primary" href=${path} download>${t("Download the record")}</a>`;
    return html`<${DeadEnd} title=${t("No replay")} next=${download}>${t("This match cannot be shown move by move.")}<//>`;
  }
  if (steps.error) return html`<${Unreachable} retry=${steps.retry} />`;
  if (!steps.value) return html`<${Loading} />`;
  return html`<${Projector} record=${record.value} views=${steps.value.views} games=${games} />`;
}

/** @param {{record: MatchRecord, views: unknown[], games: Game[]}} props */
function Projector({ record, views, games }) {
  const title = t("Replay of {title}", { title: fullTitle(games, record) });
  useTitle(title);
  useLayoutEffect(() => noteGame(record.game), [record]);
  const game = games.find(({ id }) => id === record.game);
  const board = useBoard(game);
  const last = views.length - 1;
  const { step, playing, seek, toggle } = useSteps(last);
  const state = stateAt(record, views, step);

  // Buttons at either end stay enabled, so that focus is never dropped.
  const control = (
    /** @type {string} */ label,
    /** @type {string} */ shape,
    /** @type {number} */ to,
  ) => html`
    <button data-repeats aria-label=${label} title=${label} onClick=${() => seek(to)}>
      <svg viewBox="0 0 24 24" aria-hidden="true"><path d=${shape} /></svg>
    </button>`;
  const slide = (/** @type {{currentTarget: HTMLInputElement}} */ event) =>
    seek(event.currentTarget.valueAsNumber);
  const cast = record.seats.map((player, seat) => {
    if (player.empty) return null;
    const name = html`<bdi>${state.names[seat]}</bdi>`;
    const out = state.out[seat];
    const bank = state.banks_ms[seat];
    const result = step === last && scoreWords(state, seat);
    return html`
      <li class="plate ${seat === 0 ? "near" : ""}" style=${sideOf(seat, record)}>
        <span class="plate-name">${player.bot ? name : html`<a href="p/${inPath(player.id)}">${name}</a>`}</span>
        ${bank !== undefined && html`<${Bank} name=${state.names[seat]} ms=${bank} />`}
        <span class="plate-status">
          ${seatLabel(seat, record, board)}${player.bot && state.level > 0 && ` · ${t("level {level, number}", { level: state.level })}`}${out && ` · ${forfeitDeeds[out]}`}
        </span>
        ${result && html`<span class="plate-result">${result}</span>`}
      </li>`;
  });
  const heading = html`
    <h1 class="stage-title">${title}${(record.bank || record.days) && ` · ${clockWords(record)}`}</h1>
    <${WayBack} record=${record} />`;
  const now = html`
    <div class="panel projector">
      <div class="button-row">
        ${control(t("First move"), "M7 6v12M18 6l-7 6 7 6", 0)}
        ${control(t("Previous move"), "M15 6l-7 6 7 6", step - 1)}
        <button class="primary" onClick=${toggle}>${playing ? t("Pause") : t("[replay] Play")}</button>
        ${control(t("Next move"), "M9 6l7 6-7 6", step + 1)}
        ${control(t("Last move"), "M17 6v12M6 6l7 6-7 6", last)}
      </div>
      <input type="range" aria-label=${t("Position")} min="0" max=${last} value=${step} onInput=${slide} />
      <div class="projector-caption" role="status" tabindex="0">
        ${step === last && html`<p class="replay-verdict">${verdict(record.seats, state, game)}</p>`}
        <p class="aside">${t("Move {step, number} of {last, number}", { step, last })}${record.sealed && ` · ${t("sealed")}`}</p>
        <p>${caption(record, views, step, game, board)}</p>
      </div>
    </div>`;
  const frame = html`
    <${BoardFrame}>
      ${board ? html`<${Board} board=${board} state=${state} move=${() => {}} />` : html`<${Loading} />`}
    <//>`;
  const wings = html`<${Fairness} game=${game} match=${record.match} sealed=${Boolean(record.sealed)} player=${store.welcome?.player.id} />`;
  return html`
    <div class="room">
      <${Layout} heading=${heading} now=${now} seats=${html`<${Plates} room=${record} small=${board?.drawsSeats}>${cast}<//>`} centre=${frame} wings=${wings} />
    </div>`;
}

/** The step on show, moved by hand, by the arrow keys or by playing. @param {number} last */
function useSteps(last) {
  const [step, setStep] = useBookmarked("step", 0);
  const [started, setStarted] = useState(false);
  const playing = started && step < last;
  const seek = (/** @type {number} */ to) => {
    setStarted(false);
    setStep(Math.max(0, Math.min(last, to)));
  };
  const toggle = () => {
    if (step === last) setStep(0);
    setStarted(!playing);
  };
  useLayoutEffect(() => {
    /** @param {KeyboardEvent} event */
    const press = (event) => {
      const stride = arrowSteps[event.key];
      const to = stride ? step + stride : { Home: 0, End: last }[event.key];
      if (to === undefined || event.altKey || event.metaKey || event.ctrlKey) return;
      event.preventDefault();
      seek(to);
    };
    const timer = playing ? setTimeout(() => setStep(step + 1), stepMs) : undefined;
    addEventListener("keydown", press);
    return () => {
      clearTimeout(timer);
      removeEventListener("keydown", press);
    };
  }, [step, playing]);
  return { step, playing, seek, toggle };
}
