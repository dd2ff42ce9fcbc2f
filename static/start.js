// Says why the page has not started, in index.html's #trouble, and tries again where that can help.
// It is a plain script in old syntax, so that it runs where the rest cannot.
{
  const mostRetries = 5;
  const trouble = /** @type {HTMLElement} */ (document.getElementById("trouble"));
  const app = /** @type {HTMLElement} */ (document.getElementById("app"));
  const words = /** @type {HTMLElement} */ (trouble.lastElementChild);
  const site = /** @type {HTMLElement} */ (trouble.firstElementChild).textContent;
  let retrying = false;

  /** @param {string} line */
  const say = (line) => {
    words.textContent = line;
    trouble.className = "certain";
    app.before(trouble);
  };
  new MutationObserver(() => trouble.className || trouble.remove()).observe(app, { childList: true });

  // The count is in the history, which outlasts a reload even where storage is blocked.
  const retries = Object(history.state).retries || 0;
  /** @param {number} retries */
  const keepCount = (retries) => history.replaceState(Object.assign({}, history.state, { retries }), "");

  const retry = () => {
    if (retries >= mostRetries)
      return say(`Part of ${site} did not load. Check your connection and reload this page.`);
    retrying = true;
    say(`Part of ${site} did not load. Trying again… If this stays, reload this page.`);
    const reload = () => {
      keepCount(retries + 1);
      location.reload();
    };
    // The random part keeps a class that was refused together from coming back together.
    setTimeout(reload, 2 ** retries * (500 + 500 * Math.random()));
  };

  /** @param {Event} event */
  const failed = (event) => {
    if (retrying) return;
    if (event.target === document.getElementById("script")) retry();
    else if (event instanceof ErrorEvent && !document.querySelector("main a, main button")) {
      say(`${site} could not start. Reload this page, or try another browser.`);
    }
  };

  // Of all that the page needs, browsers gained these two last.
  if (!CSS.supports("selector(:has(a))") || !CSS.supports("color", "color-mix(in srgb, red, red)")) {
    say(
      `This browser is too old for ${site}. Update it, or use Chrome or Edge 111, Firefox 121, Safari 16.4 or later.`,
    );
  } else {
    const styled = getComputedStyle(trouble).textAlign === "center";
    if (!styled) retry();
    addEventListener("error", failed, true);
    if (retries > 0) keepCount(0);
  }
}
