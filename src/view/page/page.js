// The page that --html writes. It mounts the stepper, and keeps the step in the URL. Or it mounts the sheet of an
// exercise.
"use strict";
/* global Sheet, Stepper, themeButton */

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

/**
 * The browser's history keeps what the student has typed, so a reload loses nothing.
 * @param {SheetData} data
 */
function openSheet(data) {
  const { fingerprint, recording } = data;
  let timer = 0;
  const sheet = new Sheet(document.body, data, {
    work: history.state?.fingerprint === fingerprint ? history.state : undefined,
    tools: [themeButton(recording.words.theme)],
    onWork(work) {
      clearTimeout(timer);
      timer = setTimeout(() => history.replaceState({ ...work, fingerprint }, ""), URL_DELAY);
    },
  });

  document.title = sheet.title;
  document.documentElement.lang = recording.words.language;
}

const sheetText = document.getElementById("sheet")?.textContent;
if (sheetText) openSheet(JSON.parse(sheetText));
else openPage();
