// A dialog that is in the page only while it is open.
/* global button, htmlElement */
import { word } from "./words.js";

/**
 * @param {string} title
 * @param {HTMLElement[]} children
 */
export function showDialog(title, ...children) {
  const dialog = Object.assign(document.createElement("dialog"), { className: "program-list", ariaLabel: title });

  dialog.append(htmlElement("header", "", htmlElement("h2", "", title), button("close", word("close"), () => dialog.close())), htmlElement("div", "sections", ...children));
  dialog.addEventListener("close", () => dialog.remove());
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

/**
 * One item of a list in a dialog. Pressing it closes the dialog.
 * @param {string} name
 * @param {string} about
 * @param {() => void} open
 */
export function entry(name, about, open, className = "") {
  const element = button(`entry ${className}`, "", () => {
    element.closest("dialog")?.close();
    open();
  });

  element.append(htmlElement("b", "", name), " ", htmlElement("span", "", about));
  return htmlElement("li", "", element);
}
