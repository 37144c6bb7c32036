// The button that switches a whole page between light and dark.
"use strict";
/* global button */
/* exported themeButton */

const THEME_KEY = "algol60-theme"; // in localStorage: "dark" or "light"

/**
 * The theme is the reader's last choice, or else the system's.
 * @param {string} label
 */
function themeButton(label) {
  const { classList } = document.documentElement;
  const system = matchMedia("(prefers-color-scheme: dark)");
  /** @type {string | null} */
  let choice = null;
  const apply = () => classList.toggle("dark", choice ? choice === "dark" : system.matches);
  /** @param {(storage: Storage) => void} use */
  const withStorage = (use) => {
    try {
      use(localStorage);
    } catch {
      // A browser may refuse storage. The choice then lasts only until the page is loaded again.
    }
  };

  withStorage((storage) => (choice = storage.getItem(THEME_KEY)));
  apply();
  system.addEventListener("change", apply);
  return button("theme", label, () => {
    const theme = (choice = classList.contains("dark") ? "light" : "dark");
    withStorage((storage) => storage.setItem(THEME_KEY, theme));
    apply();
  });
}
