import { chime, useTitle } from "../app/attention.js";
import { noteFinished } from "../app/finished.js";
import { fullTitle, isContinuous } from "../app/games.js";
import { html } from "../app/html.js";
import { store } from "../app/store.js";
import { useLayoutEffect, useRef } from "../lib/hooks.js";
import { Board } from "../parts/board.js";
import { ChallengePart } from "../parts/challenge-part.js";
import { later } from "../parts/later.js";
import { BoardFrame, Layout } from "../parts/layout.js";
import { PushOffer } from "../parts/push-offer.js";
import { seatNames } from "../parts/words.js";
import { t } from "../texts.js";
import { AbortNews } from "./abort.js";
import { Actions } from "./actions.js";
import { Banner } from "./banner.js";
import { Chat } from "./chat.js";
import { Clock, WaitClock } from "./clock.js";
import { Commentary, DefaultNews, Outcome } from "./commentary.js";
import { useFocusKeeper } from "./focus.js";
import { HostControls } from "./host.js";
import { HowToPlay } from "./how-to-play.js";
import { Invite } from "./invite.js";
import { OfferNews, seatInPlay } from "./offers.js";
import { usePlay } from "./play.js";
import { audienceSize, isDealtIn, otherPeople } from "./powers.js";
import { RatingNews, useRatings } from "./ratings.js";
import { useReporting } from "./report-loader.js";
import { Seats } from "./seats.js";
import { AbandonWait, ComeBack, isAway } from "./stand-in.js";
import { Underway, useUnderway } from "./underway.js";

/** @import {BoardModule, BoardState} from "../board.js" */
/** @import {Game} from "../api-types.js" */
/** @import {State} from "../protocol.js" */

const ContinuousActions = later("ContinuousActions", () => import("./continuous.js"));
const Fairness = later("Fairness", () => import("./fairness.js"));

/**
 * A room that is open: each of its parts, in its place.
 *
 * @param {{latest: State, player: string, games: Game[], board?: Partial<BoardModule<any, any>>}} props
 */
export function Stage({ latest, player, games, board }) {
  const game = games.find(({ id }) => id === latest.game);
  const continuous = isContinuous(game, latest);
  const { shown, move: send, again } = usePlay(latest, player, continuous, board);
  const { sending, move, notePress } = useUnderway(shown, send);
  const state = forBoard(shown, sending);
  const { phase, you, seats } = state;
  const title = fullTitle(games, state);
  const yourTurn = state.turn.includes(state.seat ?? -1) && !seats[state.seat ?? -1]?.away;
  const stage = useFocusKeeper(
    (yourTurn || Boolean(you?.asides.length)) && sending === undefined,
    phase === "playing",
  );
  useTurnAlert(state, title, yourTurn, continuous);
  useScrollToBoard(stage, state, continuous);
  const ratings = useRatings(state);
  const ReportSomeone = useReporting()?.ReportSomeone;
  useLayoutEffect(() => noteFinished(player, latest), [latest.phase, latest.match]);

  const { as } = store.route;
  const wantsGuests =
    as === "host" && (phase === "waiting" || !continuous)
      ? phase === "waiting"
      : seats.includes(null) && (you || as) && !state.quick && !state.arranged;
  const invite =
    wantsGuests &&
    (phase !== "playing" || continuous) &&
    html`<${Invite} code=${state.room} title=${title} />`;
  const lit = yourTurn || as === "host" || state.results[state.seat ?? -1] === "won";
  const icon = game?.icon ?? board?.icon;
  // Once a third person has sat down, the challenger has a room like any other.
  const isChallenge =
    state.invite && (you ? otherPeople(state, player).length === 0 : state.invite.id === player);
  /** @param {string} part */
  const ofChallenge = (part) =>
    isChallenge &&
    html`<${ChallengePart} part=${part} needed=${part === "Terms"} state=${state} games=${games} icon=${icon} />`;
  const drawn = board && state.view !== undefined;

  const heading = html`
    <h1 class="stage-title">${title}</h1>
    ${game && board && html`<${HowToPlay} state=${state} game=${game} board=${board} />`}
    ${state.wait_ends ? html`<${WaitClock} ends=${state.wait_ends} yourTurn=${yourTurn} hidden=${board?.drawsWait} />` : html`<${Clock} state=${state} yourTurn=${yourTurn} />`}`;
  const now = html`
    <${Commentary} state=${state} board=${board} game=${game} />
    <div class="turn-sign ${lit ? "lit" : ""}">
      <${Banner} state=${state} board=${board} />
      <${Outcome} state=${state} board=${board} game=${game} />
      <div aria-live="polite">
        <${RatingNews} state=${state} standing=${ratings.get(player)} />
        <${AbortNews} state=${state} />
        <${DefaultNews} state=${state} />
        <${MostUrgent} state=${state} board=${board} />
        ${sending !== undefined && html`<${Underway} />`}
      </div>
    </div>
    <${continuous ? ContinuousActions : Actions} state=${shown} player=${player} game=${game} board=${board}
      again=${board?.drawsAgain ? undefined : again} />`;
  const foyer = html`
    <div class="stage-foyer">
      ${ofChallenge("Terms") || invite || html`<span class="stage-icon" aria-hidden="true">${icon}</span>`}
    </div>`;
  // A board is promised that only a finished match is untouched.
  const untouched = phase === "finished" && state.untouched;
  const frame = html`
    <${BoardFrame} onPress=${notePress}>
      ${drawn && html`<${Board} key=${state.match} board=${board} state=${{ ...state, untouched }} move=${move} again=${again} />`}
    <//>`;
  const wings = html`
    <p class="aside stage-audience">${t("{n, plural, other {# watching}}", { n: audienceSize(state) })}</p>
    ${isChallenge && seats.filter((seat) => !seat).length > 1 && invite}
    ${you && Boolean(state.days) && phase !== "finished" && !state.invite && html`<${PushOffer} reason="turn" />`}
    ${game && html`<${HostControls} state=${state} player=${player} game=${game} board=${board} />`}
    ${phase === "playing" && invite}
    ${phase === "finished" && (invite || (as === "host" && html`<${Invite} code=${state.room} title=${title} />`))}
    ${phase === "finished" && as !== "host" && html`<${Fairness} game=${game} match=${state.match} player=${player} />`}
    ${hasCompany(state, player) && html`<${Chat} state=${state} player=${player} shared=${as === "host"} />`}
    ${ReportSomeone && html`<${ReportSomeone} state=${state} player=${player} />`}`;
  return html`
    <${Layout} root=${stage} heading=${heading} now=${ofChallenge("Answer") || now} centre=${phase === "waiting" ? foyer : frame} wings=${wings}
      seats=${html`<${Seats} state=${state} player=${player} ratings=${ratings} board=${board} continuous=${continuous} />`} />`;
}

/** Whether there is, was or may soon be another person to chat with. @param {State} state @param {string} player */
function hasCompany({ seats, spectators, you }, player) {
  const alone = you && spectators === 0 && seats.every((seat) => seat?.bot || seat?.id === player);
  return !alone || store.chat.length > 0;
}

/** The sign has room for one prompt. @param {{state: State, board?: Partial<BoardModule<any, any>>}} props */
function MostUrgent({ state, board }) {
  if (state.abandon_ms !== undefined) return html`<${AbandonWait} state=${state} />`;
  return isAway(state) ? html`<${ComeBack} />` : html`<${OfferNews} state=${state} board=${board} />`;
}

/**
 * @param {State} state
 * @param {unknown} sending
 * @returns {BoardState<any, any>}
 */
function forBoard(state, sending) {
  const { phase, seats, played, wait_ms } = state;
  // Someone may have left the match, and another may have taken their seat.
  const players = seats.map((seat, index) => {
    const isCurrent = phase !== "finished" && isDealtIn(state, index);
    return isCurrent || played[index]?.empty ? seat : played[index];
  });
  const seat = state.you && isDealtIn(state, state.you.seat) ? state.you.seat : undefined;
  const wait_ends = phase === "playing" && wait_ms !== undefined ? store.stateAt + wait_ms : undefined;
  const you = state.you && sending !== undefined ? { ...state.you, moves: [], asides: [] } : state.you;
  return {
    ...state,
    names: seatNames(players),
    seat,
    you,
    sending,
    wait_ends,
    shared: store.route.as === "host",
  };
}

/**
 * On a phone the chat is below the board, and a match may start while it is in sight.
 *
 * @param {{current: HTMLElement | null}} stage
 * @param {State} state
 * @param {boolean} continuous Its matches follow each other too fast for that.
 */
function useScrollToBoard(stage, { phase, match }, continuous) {
  const running = continuous ? phase !== "waiting" : phase === "playing" && match;
  useLayoutEffect(() => {
    if (running && !document.activeElement?.matches("input"))
      stage.current?.querySelector(".stage-scroller")?.scrollTo(0, 0);
  }, [running]);
}

/**
 * Calls a player whose turn has come, or a host whose guests have.
 *
 * @param {State} state
 * @param {string} title
 * @param {boolean} yourTurn
 * @param {boolean} continuous
 */
function useTurnAlert(state, title, yourTurn, continuous) {
  const { phase, seats, you, match } = state;
  const others = seats.filter((seat, index) => seat && !seat.bot && index !== you?.seat);
  const awaited = you && !continuous && !seats[you.seat]?.ready && !seats.includes(null) && others.length > 0;
  const tableWaits = state.abandon_ms !== undefined && seatInPlay(state) !== undefined;
  const calls = {
    playing:
      (tableWaits && t("Still playing?")) ||
      (isAway(state) ? t("The computer has your seat!") : yourTurn && t("Your turn!")),
    waiting: awaited && document.hidden && t("Everyone is here!"),
    finished: awaited && others.every((seat) => seat?.ready) && t("Rematch?"),
  };
  const call = calls[phase] || undefined;
  useTitle(title, call);

  // The computer answers at once, so against it a sound for each turn would only nag.
  const occasion = call && `${call} ${match} ${others.length > 0 && !isAway(state) && you?.n}`;
  const last = useRef(/** @type {string | undefined} */ (undefined));
  useLayoutEffect(() => {
    if (occasion && occasion !== last.current) chime("turn");
    // A seat that lets a wait go by makes no move, and its next turn is a new one all the same.
    last.current = occasion ?? (state.wait_ms === undefined ? last.current : undefined);
  }, [occasion]);
}
