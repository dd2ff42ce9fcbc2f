// The places of a room, and of a replay. css/room.css arranges them for the shape of the window.
import { html } from "../app/html.js";
import { SoundSwitch } from "../framed/sound-switch.js";
import { t } from "../texts.js";
import { PrivacyLink } from "./privacy-link.js";

/** On an upright phone the board fills the screen. This goes to what is under it, and back. @param {{currentTarget: Element}} event */
function flip({ currentTarget }) {
  const scroller = currentTarget.closest(".stage")?.querySelector(".stage-scroller");
  scroller?.scrollTo(0, scroller.scrollTop > 0 ? 0 : scroller.clientHeight);
}

/**
 * @param {object} props
 * @param {unknown} props.heading The title and the clock.
 * @param {unknown} props.now What has happened, and what can be done. It is always in sight.
 * @param {unknown} props.seats
 * @param {unknown} props.centre A `BoardFrame`, or what stands there before a match.
 * @param {unknown} props.wings All the rest, which may take scrolling.
 * @param {{current: HTMLElement | null}} [props.root]
 */
export const Layout = ({ heading, now, seats, centre, wings, root }) => html`
  <div class="stage" ref=${root}>
    <div class="stage-heading">
      ${heading}
      <button class="stage-more" aria-label=${t("More about this room")} title=${t("More about this room")} onClick=${flip}>
        <svg viewBox="0 0 24 24" aria-hidden="true"><path d="M4 6h16M4 12h16M4 18h16" /></svg>
      </button>
    </div>
    <div class="now" tabindex="-1">${now}</div>
    <div class="stage-scroller">
      <div class="stage-table">${seats}${centre}</div>
      <div class="wings">${wings}<${SoundSwitch} /><${PrivacyLink} /></div>
    </div>
  </div>`;

/** It takes the focus, so that keys can scroll a board that is too tall. @param {{onPress?: (event: any) => void, children: unknown}} props */
export const BoardFrame = ({ onPress, children }) => html`
  <div class="board-frame" role="group" aria-label=${t("Playing area")} tabindex="0" onClickCapture=${onPress}>
    <div class="board-fit">${children}</div>
  </div>`;
