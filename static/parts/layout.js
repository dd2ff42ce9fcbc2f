// The places of a room, and of a replay. css/room.css arranges them for the shape of the window.
import { html } from "../app/html.js";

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
    <div class="stage-heading">${heading}</div>
    <div class="now">${now}</div>
    <div class="stage-scroller">
      <div class="stage-table">${seats}${centre}</div>
      <div class="wings">${wings}</div>
    </div>
  </div>`;

/** It takes the focus, so that keys can scroll a board that is too tall. @param {{onPress?: (event: any) => void, children: unknown}} props */
export const BoardFrame = ({ onPress, children }) => html`
  <div class="board-frame" role="group" aria-label="Playing area" tabindex="0" onClickCapture=${onPress}>
    <div class="board-fit">${children}</div>
  </div>`;
