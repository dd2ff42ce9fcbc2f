import { base } from "../app/site.js";
import { t } from "../texts.js";

/** @import {StoredPlayer} from "../app/identity.js" */

const answerMs = 10_000;

/**
 * Says hello on a socket of its own, so that a refusal leaves the page as it was.
 *
 * @param {{link: string} | {token: string} | {auth: string}} proof
 * @returns {Promise<StoredPlayer>}
 */
export function askWho(proof) {
  const socket = new WebSocket(new URL("ws", base).href.replace(/^http/, "ws"));
  const timer = setTimeout(() => socket.close(), answerMs);
  return new Promise((resolve, reject) => {
    socket.onopen = () => socket.send(JSON.stringify({ type: "hello", ...proof, listed: false }));
    socket.onclose = () => reject(new Error(t("The server did not answer. Please try again.")));
    socket.onmessage = ({ data }) => {
      const answer = JSON.parse(data);
      if (answer.player) resolve({ token: answer.token, name: answer.player.name });
      else reject(answer);
      clearTimeout(timer);
      socket.close();
    };
  });
}
