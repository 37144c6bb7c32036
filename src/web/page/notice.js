// A line of news above the editor. It stays until it is closed or replaced.
/* global button, htmlElement */
import { word } from "./words.js";

export class Notice {
  /** @param {"status" | "alert"} role */
  constructor(role) {
    this.element = htmlElement("div", role === "alert" ? "warning-bar" : "notice");
    this.element.setAttribute("role", role);
  }

  /**
   * @param {string} text
   * @param {HTMLElement[]} controls
   */
  show(text, ...controls) {
    this.element.replaceChildren(htmlElement("span", "", text), ...controls, button("close", word("close"), () => this.close()));
  }

  close() {
    this.element.replaceChildren();
  }
}
