// What a frame that is only for a room shows in place of the lobby.
import { html } from "../app/html.js";
import { identity } from "../app/identity.js";
import { refusalWords } from "../app/refusals.js";
import { go, request } from "../app/session.js";
import { store } from "../app/store.js";
import { useLayoutEffect, useState } from "../lib/hooks.js";
import { Loading } from "../parts/dead-end.js";
import { Marquee } from "../parts/marquee.js";
import { NameForm } from "../parts/name-form.js";
import { t } from "../texts.js";
import { frame } from "./frame.js";
import { tellError } from "./reports.js";

/** @import {NewRoom} from "../embed.js" */

export function NoRoom() {
  const { create, room: given } = frame.settings;
  const room = frame.room ?? given;
  if (!room && create) return html`<${Making} create=${create} />`;
  const back = () => go(`r/${room}`);
  return html`<${Message} title=${t("You left this room")} action=${room && t("Go back in")} act=${back} />`;
}

/** Goes back to the room that the page made before, if the player is still in it, or else makes one. @param {{create: NewRoom}} props */
function Making({ create }) {
  const [failure, setFailure] = useState(
    /** @type {{code: string, message: string} | undefined} */ (undefined),
  );
  const [attempt, setAttempt] = useState(0);
  const { places } = store;
  const isDue = Boolean(places) && identity.maySit && !failure;
  useLayoutEffect(() => {
    if (!isDue) return;
    const { made } = frame.settings;
    const place = places?.find(({ room }) => room === made);
    if (place) return go(`r/${made}`, { as: place.seated ? undefined : "host" });
    request({ ...create, type: "create" }).catch((error) => {
      if (error.code === "closed") return setAttempt(attempt + 1); // the connection has been replaced
      setFailure(error);
      tellError(error);
    });
  }, [isDue, attempt]);

  if (failure) {
    const retry = () => setFailure(undefined);
    return html`<${Message} title=${refusalWords(failure)} action=${t("Try again")} act=${retry} />`;
  }
  if (identity.maySit) return html`<${Loading} />`;
  return html`<${Marquee}><${NameForm} action=${t("Let's play")} /><//>`;
}

/** @param {{title: string, action?: string, act: () => void}} props */
const Message = ({ title, action, act }) => html`
  <div class="panel interlude">
    <div role="alert"><h1>${title}</h1></div>
    ${action && html`<button class="primary" onClick=${act}>${action}</button>`}
  </div>`;
