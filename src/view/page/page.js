// The page that --html writes. It mounts the stepper, keeps the step in the URL, and remembers the theme.
"use strict";
/* global Stepper, button */

const URL_DELAY = 120; // milliseconds; browsers refuse to change the URL as fast as a key repeats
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

function stepInUrl() {
  return Number(/^#step=(\d+)$/.exec(location.hash)?.[1] ?? 1);
}

function openPage() {
  /** @type {Recording} */
  const recording = JSON.parse(document.getElementById("recording")?.textContent ?? "");
  let urlTimer = 0;
  const stepper = new Stepper(document.body, recording, {
    step: stepInUrl(),
    keys: window,
    tools: [themeButton(recording.words.theme)],
    onStep(step) {
      clearTimeout(urlTimer);
      urlTimer = setTimeout(() => history.replaceState(null, "", `#step=${step}`), URL_DELAY);
    },
  });

  document.title = stepper.title;
  document.documentElement.lang = recording.words.language;
  addEventListener("hashchange", () => stepper.goTo(stepInUrl()));
}

openPage();
