// The page that --html writes. It mounts the stepper, and keeps the step in the URL.
"use strict";
/* global Stepper, themeButton */

const URL_DELAY = 120; // milliseconds; browsers refuse to change the URL as fast as a key repeats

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
