// One run on the page: its source, sentence, stack and output.
"use strict";
/* global Listing, embedded, fittedPicture, fittingScale, htmlElement, part, pictureFile, reveal, sampleArrow */
/* exported Pane */

const SHOWN_OUTPUT = 20000; // characters; laying out more at each step would be felt

class Pane {
  /**
   * @param {Recording} run
   * @param {SourceData[]} sources
   * @param {(file: number, line: number, backwards: boolean) => void} onChoice
   */
  constructor(run, sources, onChoice) {
    const template = /** @type {HTMLTemplateElement} */ (part("#run"));
    const { title, cut, ending } = run.data;

    this.run = run;
    this.index = 0;
    this.scale = 1;
    this.element = part(".run", document.importNode(template.content, true));
    this.canvas = this.part(".canvas");
    this.listing = new Listing(this.part(".source"), sources, onChoice);
    this.part("h2").textContent = title;
    this.canvas.addEventListener("scroll", () => this.slideHeadings(this.canvas.scrollTop));
    this.part(".save").addEventListener("click", () => this.save());
    if (cut) {
      const count = run.steps.length.toLocaleString("en");
      this.part(".notice").hidden = false;
      this.part(".notice").textContent = `This run is cut after ${count} steps; the rest was not recorded. ${ending}`;
    }
    for (const [arrow, meaning] of embedded("key")) {
      if (!run.data.looks.some((look) => look.at(-1) === arrow)) continue;
      this.part(".arrow-key").append(htmlElement("span", "", sampleArrow(arrow), meaning));
    }
  }

  /** @param {string} selector */
  part(selector) {
    return part(selector, this.element);
  }

  /**
   * @param {number} index
   * @param {boolean} isWaiting for another run
   */
  show(index, isWaiting) {
    const { run } = this;

    this.index = index;
    this.element.classList.toggle("waiting", isWaiting);
    this.element.classList.toggle("finished", index === run.steps.length - 1);
    this.part(".sentence").textContent = run.sentenceAt(index);
    this.showOutput();
    this.showStack();
    this.listing.show(run.steps[index], run.steps[index - 1]?.place);
  }

  showOutput() {
    const { output, printed, message } = this.run.data;
    const end = printed[this.index] ?? 0;
    const start = Math.max(0, end - SHOWN_OUTPUT);
    const fresh = Math.max(start, printed[this.index - 1] ?? 0);
    const box = this.part(".console");

    this.part(".output").replaceChildren(
      (start ? "…" : "") + output.slice(start, fresh),
      htmlElement("mark", "fresh", output.slice(fresh, end)),
    );
    this.part(".message").textContent = this.index === this.run.steps.length - 1 ? message : "";
    box.scrollTop = box.scrollHeight;
    reveal(box, this.part(".message").textContent ? this.part(".message") : null);
  }

  showStack() {
    const { canvas, run, index } = this;
    const bands = run.bandsAt(index);

    this.scale = fittingScale(run.largest, canvas); // the same for every step, so that nothing jumps
    canvas.replaceChildren(bands.length ? fittedPicture(bands, run.changedAt(index), canvas, this.scale) : "");
    this.slideHeadings(0);
    // The later ones matter more: the top of the stack, the running record, a changed cell.
    for (const selector of [".box", ".active", ".changed"]) {
      reveal(canvas, [...canvas.querySelectorAll(selector)].pop());
    }
    this.slideHeadings(canvas.scrollTop);
  }

  /** @param {number} scrolled in pixels of the screen */
  slideHeadings(scrolled) {
    this.canvas.style.setProperty("--scrolled", `${scrolled / this.scale}px`);
  }

  save() {
    const picture = this.canvas.firstElementChild;
    if (!picture) return;
    const link = document.createElement("a");
    link.href = URL.createObjectURL(pictureFile(picture));
    link.download = `stack-${this.index + 1}.svg`;
    link.click();
    URL.revokeObjectURL(link.href);
  }
}
