// The list of programs: the user's own, the tours and the examples. Nothing is opened until its button is pressed.
/* global button, htmlElement */
import { entry } from "./dialog.js";
import { exampleState, folders, translated } from "./examples.js";
import { language } from "./languages.js";
import { word, wordButton, worded } from "./words.js";

export class ProgramList {
  dialog = worded(document.createElement("dialog"), "programs", "ariaLabel");
  sections = htmlElement("div", "sections");

  /** @param {import("./playground.js").Playground} playground */
  constructor(playground) {
    this.playground = playground;
    this.button = wordButton("programs", () => {
      this.fill();
      this.dialog.showModal();
    });
    this.button.ariaHasPopup = "dialog";
    this.dialog.className = "program-list";
    this.dialog.append(htmlElement("header", "", worded(htmlElement("h2", ""), "programs"), wordButton("close", () => this.dialog.close())), this.sections);
    this.dialog.addEventListener("click", ({ target }) => target === this.dialog && this.dialog.close());
  }

  fill() {
    const own = this.playground.draft.programs().map((kept) => this.ownItem(kept));

    this.sections.replaceChildren(
      ...(own.length ? [section("own", word("ownPrograms"), own)] : []),
      ...folders.map((folder) => section("examples", translated(folder.title), this.folderItems(folder))),
    );
  }

  /** @param {import("./examples.js").Folder} folder */
  folderItems(folder) {
    const { playground } = this;
    const { tour, tried } = playground.state;
    // An open tour stays open for its own programs.
    const place = tour === folder.name ? { tour, tried } : {};
    const startTour = () => playground.open({ ...exampleState(folder.examples[0]), tour: folder.name, ...place });

    return [
      ...(folder.tour.en ? [entry(word("readTour"), "", startTour)] : []),
      ...folder.examples.map((example) => entry(example.name, translated(example.about), () => playground.open({ ...exampleState(example), ...place }))),
    ];
  }

  /** @param {import("./draft.js").Kept} kept */
  ownItem(kept) {
    const { name, text } = kept.state;
    const time = kept.time ? `${new Date(kept.time).toLocaleString(language, { dateStyle: "medium", timeStyle: "short" })} · ` : "";
    const element = entry(name, time + text.slice(0, 400).replace(/\s+/g, " ").slice(0, 100), () => this.playground.open(kept.state, { kept }));
    const remove = button("remove", word("remove"), () => {
      if (!confirm(word("reallyRemove", { file: name }))) return;
      this.playground.forget(kept.state);
      this.fill();
      this.dialog.querySelector("button")?.focus();
    });

    remove.ariaLabel = `${word("remove")} ${name}`;
    element.append(remove);
    return element;
  }
}

/**
 * @param {string} className
 * @param {string} title
 * @param {HTMLElement[]} items
 */
function section(className, title, items) {
  return htmlElement("section", className, htmlElement("h3", "", title), htmlElement("ul", "", ...items));
}
