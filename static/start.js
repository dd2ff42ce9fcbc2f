// Says why the page has not started, in index.html's #trouble, and tries again where that can help.
// It is a plain script in old syntax, so that it runs where the rest cannot.
{
  const mostRetries = 5;
  const trouble = /** @type {HTMLElement} */ (document.getElementById("trouble"));
  const app = /** @type {HTMLElement} */ (document.getElementById("app"));
  const words = /** @type {HTMLElement} */ (trouble.lastElementChild);
  let retrying = false;

  /** The server has written each cause's words, in the visitor's language. @param {"lost" | "retrying" | "broken" | "old"} cause */
  const say = (cause) => {
    words.textContent = trouble.getAttribute(`data-${cause}`);
    trouble.className = "certain";
    app.before(trouble);
  };
  new MutationObserver(() => trouble.className || trouble.remove()).observe(app, { childList: true });

  // The count is in the history, which outlasts a reload even where storage is blocked.
  const retries = Object(history.state).retries || 0;
  /** @param {number} retries */
  const keepCount = (retries) => history.replaceState(Object.assign({}, history.state, { retries }), "");

  const retry = () => {
    if (retries >= mostRetries) return say("lost");
    retrying = true;
    say("retrying");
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
      say("broken");
    }
  };

  // Of all that the page needs, browsers gained these two last.
  if (!CSS.supports("selector(:has(a))") || !CSS.supports("color", "color-mix(in srgb, red, red)")) {
    say("old");
  } else {
    const styled = getComputedStyle(trouble).textAlign === "center";
    if (!styled) retry();
    addEventListener("error", failed, true);
    if (retries > 0) keepCount(0);
  }
}
