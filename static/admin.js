// Starts the owner's page, as main.js does the players'. It opens no connection, and is no player.
import { App } from "./admin/app.js";
import { html, onTranslation } from "./app/html.js";
import { guardPresses } from "./app/presses.js";
import { tintBrowser } from "./app/tint.js";
import { render } from "./lib/preact.js";

tintBrowser();
guardPresses();

const root = /** @type {Element} */ (document.getElementById("app"));
render(html`<${App} />`, root);
onTranslation(root, () => render(html`<${App} key="translated" />`, root));
