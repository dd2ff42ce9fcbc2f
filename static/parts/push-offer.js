import { html } from "../app/html.js";
import { useLoaded } from "../app/load.js";
import { isFramed } from "../framed/where.js";

/**
 * Offers notifications, where the player has just been given something to wait for. It is empty if they have answered before.
 *
 * @param {{reason: "turn" | "challenge" | "tournament"}} props
 */
export function PushOffer(props) {
  const { value } = useLoaded("push", async () => (isFramed ? undefined : import("../push/offer.js")));
  return value ? html`<${value.Offer} ...${props} />` : null;
}
