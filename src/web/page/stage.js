// The place of the stepper, or of the sheet of an exercise. It covers the editor and the results.
/* global button, htmlElement, Sheet, Stepper */
import { word } from "./words.js";

/** @typedef {import("./state.js").State} State */

export class Stage {
  /** @type {Stepper | undefined} */
  stepper;
  /** @type {Sheet | undefined} */
  sheet;
  element = htmlElement("div", "stage");

  /**
   * @param {(place: Partial<State>) => void} onPlace
   * @param {() => void} onLeave
   */
  constructor(onPlace, onLeave) {
    this.onPlace = onPlace;
    this.onLeave = onLeave;
    this.element.hidden = true;
    this.element.addEventListener("click", () => this.stepper && onPlace({ panes: this.panes(this.stepper) }));
    addEventListener("keydown", (event) => this.press(event));
  }

  /**
   * @param {Recording} recording
   * @param {State} state
   */
  open(recording, { step, panes }) {
    const tools = [button("edit", word("edit"), this.onLeave, "Esc")];

    this.close();
    this.element.hidden = false;

    // It gets its keys from `press`, so it listens to a target that never has any.
    const stepper = new Stepper(this.element, recording, { step, tools, keys: new EventTarget(), onStep: (now) => this.onPlace({ step: now }) });
    const chosen = [...new Set(panes)].flatMap((index) => stepper.panes[index] ?? []);
    this.stepper = stepper;
    if (chosen.length < 2) return;
    stepper.preferred = chosen;
    stepper.arrange();
  }

  /**
   * @param {SheetData} data
   * @param {SheetOptions} options
   */
  openSheet(data, options) {
    this.close();
    this.element.hidden = false;
    this.sheet = new Sheet(this.element, data, options);
  }

  close() {
    this.stepper?.unmount();
    this.sheet?.unmount();
    this.stepper = this.sheet = undefined;
    this.element.hidden = true;
  }

  /** @param {Stepper} stepper */
  panes(stepper) {
    return stepper.preferred.map((pane) => stepper.panes.indexOf(pane));
  }

  /**
   * The keys work wherever the focus is, so a presenter's remote control still works after a press on the toolbar.
   * A field or a menu keeps the keys that it needs.
   * @param {KeyboardEvent} event
   */
  press(event) {
    const target = /** @type {Element} */ (event.target);
    const isRemote = event.key === "PageUp" || event.key === "PageDown";

    if (!this.stepper || event.isComposing || target.closest("dialog")) return;
    if (event.key === "Escape") this.onLeave();
    else if (isRemote || !target.matches("input:not([type=range], [readonly]), textarea, select:not(.language)")) this.stepper.press(event);
  }
}
