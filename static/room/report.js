// Telling the server's owner about someone in the room.
import { useMemo, useState } from "../lib/hooks.js";
import { AskFirst, ask, html, inSentence, isolated, namesIn, store, update } from "../main.js";
import { t } from "../texts.js";

/** @import {Player, State} from "../protocol.js" */

/** How many people the list offers. */
const remembered = 50;

/** @param {{id: string, name: string, tabindex?: number}} props */
export function Report({ id, name, tabindex }) {
  const send = async () => {
    if (await ask({ type: "report", player: id }))
      update({
        notice: t("Thank you. Whoever runs this server has your report about {name}.", {
          name: isolated(name),
        }),
      });
  };
  const words = t(
    "Report {name}? Whoever runs this server will see both your names, the last lines of the chat and what {name} typed in the game. Nobody else is told.",
    { name: inSentence(name) },
  );
  return html`
    <${AskFirst} label=${t("Report {name}", { name })} tabindex=${tabindex} words=${words} answers=${{ [t("Yes, report")]: send }}>
      ${t("Report")}
    <//>`;
}

/**
 * Everyone whom this page has seen sit or speak in the room, the latest last. Leaving or being barred takes nobody off.
 *
 * @param {State} state
 */
function usePeopleSeen({ room, seats, played }) {
  const seen = useMemo(() => /** @type {Map<string, Player>} */ (new Map()), [room]);
  for (const person of [...store.chat.map(({ from }) => from), ...played, ...seats]) {
    if (!person || person.bot) continue;
    seen.delete(person.id);
    seen.set(person.id, person);
  }
  for (const id of [...seen.keys()].slice(0, -remembered)) seen.delete(id);
  return [...seen.values()];
}

/** @param {HTMLElement | null} element */
const bringIntoSight = (element) => element?.scrollIntoView({ block: "nearest" });

/** Reaches those who have no line in the chat. @param {{state: State, player: string}} props */
export function ReportSomeone({ state, player }) {
  const [open, setOpen] = useState(false);
  const others = usePeopleSeen(state).filter(({ id }) => id !== player);
  if (others.length === 0) return null;

  const list = () => {
    const nameOf = namesIn(state, [...store.chat, ...others.map((from) => ({ from }))]);
    const rows = others
      .map((person) => ({ id: person.id, name: nameOf(person) }))
      .sort((a, b) => a.name.localeCompare(b.name)) // so that no row moves as people speak
      .map(({ id, name }) => html`<li key=${id}><bdi>${name}</bdi><${Report} id=${id} name=${name} /></li>`);
    return html`
      <div class="panel" ref=${bringIntoSight}>
        <p class="aside">${t("For a name, for something said, or for words typed in the game.")}</p>
        <ul>${rows}</ul>
      </div>`;
  };
  return html`
    <div class="report-someone">
      <button class="quiet" aria-expanded=${String(open)} onClick=${() => setOpen(!open)}>${t("Report someone")}</button>
      ${open && list()}
    </div>`;
}
