/** Gives the browser's own bar the colour of the curtain. A site may have changed that colour, for the dark too. */
export function tintBrowser() {
  const tint = () => {
    const velvet = getComputedStyle(document.documentElement).getPropertyValue("--velvet");
    document.querySelector("meta[name=theme-color]")?.setAttribute("content", velvet.trim());
  };
  tint();
  matchMedia("(prefers-color-scheme: dark)").addEventListener("change", tint);
}
