// The sheet of an exercise: a component with the program, the blanks, and the button that checks them.
//
// It works nothing out. view/exercise has listed the right answers of each question, and the wrong ones with their
// causes. Like the stepper, it fills its element, and touches neither the URL nor any storage.
"use strict";
/* global Stepper, button, download, fillIn, htmlElement, region */
/* exported Sheet */

/**
 * The exercise as plain data; algol60-exercises(7) has the format.
 * @typedef {object} Exercise
 * @property {number} version
 * @property {SourceData[]} files
 * @property {string[]} options
 * @property {string} input
 * @property {string} task
 */

/**
 * @typedef {object} Question
 * @property {string} label
 * @property {string} key
 * @property {string[]} right
 * @property {[answer: string, cause: string][]} wrong
 * @property {string} rule it follows every wrong answer
 * @property {number} run of the recording
 * @property {number} step of that run, from 0, at which the answer appears; -1 if the recording ends before it
 */

/** @typedef {{kind: string, address: string, label: string, note: string, value: string, mark: string, question: number}} SheetRow */

/**
 * What view/exercise/sheet.c gives.
 * @typedef {object} SheetData
 * @property {Exercise} exercise
 * @property {string} fingerprint
 * @property {string} instructions
 * @property {number} line of the picture, or 0
 * @property {SheetRow[]} rows
 * @property {Question[]} questions
 * @property {Words} words
 * @property {Recording} recording
 */

/** @typedef {{answers: string[], student: string}} Work what the student has typed */

/**
 * @typedef {object} SheetOptions
 * @property {Work} [work]
 * @property {(work: Work) => void} [onWork]
 * @property {() => void} [onDone] all answers have been checked and are right
 * @property {string} [title]
 * @property {string} [solution] it is offered after the first check
 * @property {HTMLElement[]} [tools] more buttons for its header
 */

const ANSWERS_VERSION = 1;
const LONGEST_ANSWER = 1000;
/** The sheet itself shows what these options ask for. */
const SILENT_OPTIONS = /^--(blank|stack-at|compare|show|links|grow|labels|source|max-|no-files)/;

/**
 * The same as normal_form in view/exercise/marks.c, which explains it.
 * @param {string} answer
 */
function normalForm(answer) {
  const parts = answer.normalize("NFKC").replace(/[A-Z]/g, (letter) => letter.toLowerCase()).match(/\d+(\.\d+)?(e[+-]?\d+)?|[^\0- ,;'"、]/gu) ?? [];

  return parts.map((part) => (/^\d+[.e]/.test(part) ? Number(part) : part)).join(" ");
}

/**
 * Undefined if the answer is right. Otherwise its likely cause, which may be "".
 * @param {Question} question
 * @param {string} answer
 */
function mistakeIn({ right, wrong }, answer) {
  const isSame = (/** @type {string} */ other) => normalForm(other) === normalForm(answer);

  return /[^ ]/.test(answer) && right.some(isSame) ? undefined : (wrong.find(([other]) => isSame(other))?.[1] ?? "");
}

/** One question: its field, and the row below that tells what is wrong. */
class Blank {
  field = Object.assign(document.createElement("input"), { spellcheck: false, autocapitalize: "off", autocomplete: "off", maxLength: LONGEST_ANSWER });
  sign = htmlElement("span", "sign");
  remark = htmlElement("span", "cause");

  /**
   * @param {Question} question
   * @param {number} index
   * @param {Words} words
   * @param {() => void} showMoment
   */
  constructor(question, index, words, showMoment) {
    this.question = question;
    this.words = words;
    this.showButton = button("show-me", words.showMe, () => {
      this.remark.textContent = `${this.verdict()} ${fillIn(words.answerIs, { key: question.key })}`;
      if (question.step >= 0) showMoment();
    });
    this.showButton.ariaLabel = `${words.showMe}: ${question.label}`;
    this.row = htmlElement("tr", "verdict", Object.assign(htmlElement("td", "", htmlElement("div", "", this.remark, this.showButton)), { colSpan: 3 }));
    this.remark.id = `cause-${index}`;
    this.field.ariaLabel = question.label;
    this.field.setAttribute("aria-describedby", this.remark.id);
    this.field.addEventListener("input", () => this.show(undefined));
    this.show(undefined);
  }

  verdict() {
    const { question, words, field } = this;

    return field.value.trim() ? `${mistakeIn(question, field.value) || words.wrong} ${question.rule}`.trim() : words.unanswered;
  }

  check() {
    const isRight = mistakeIn(this.question, this.field.value) === undefined;

    this.show(isRight);
    return isRight;
  }

  /** @param {boolean | undefined} isRight */
  show(isRight) {
    this.field.ariaInvalid = isRight === undefined ? null : String(!isRight);
    this.sign.textContent = isRight === undefined ? "" : isRight ? "✓" : "✗";
    this.remark.textContent = isRight === undefined ? "" : isRight ? this.words.right : this.verdict();
    this.row.hidden = isRight !== false;
  }
}

class Sheet {
  /** @type {Stepper | undefined} It takes the place of the sheet while it is open. */
  stepper;
  score = htmlElement("span", "score");

  /**
   * @param {HTMLElement} parent
   * @param {SheetData} data
   * @param {SheetOptions} [options]
   */
  constructor(parent, data, options = {}) {
    const { words, exercise } = data;
    const { work, solution = "", tools = [] } = options;

    this.parent = parent;
    this.data = data;
    this.onDone = options.onDone;
    this.fileName = exercise.files[0][0].replace(/.*\//, "");
    this.title = options.title || this.fileName;
    this.blanks = data.questions.map((question, i) => new Blank(question, i, words, () => this.showMoment(i)));
    for (const [i, { field }] of this.blanks.entries()) field.value = work?.answers[i] ?? "";
    this.student = Object.assign(document.createElement("input"), { value: work?.student ?? "", maxLength: 100, required: true });
    this.solution = htmlElement("details", "solution", htmlElement("summary", "", words.solution), htmlElement("p", "", solution));
    this.solution.hidden = true;
    this.score.setAttribute("role", "status");

    const checking = sheetForm("checking", () => this.check(Boolean(solution)), this.makeTable(), htmlElement("p", "buttons", htmlElement("button", "check forward", words.check), this.score));
    const saving = sheetForm("saving", () => this.save(), htmlElement("label", "", words.student, this.student), htmlElement("button", "save-answers", words.saveAnswers));
    const right = region("blanks", words.questions, htmlElement("p", "instructions", data.instructions.trim()), checking, this.solution, saving, htmlElement("p", "honesty", words.honesty));

    this.element = htmlElement("div", "stepper sheet", htmlElement("header", "", htmlElement("h1", "", this.title), ...tools), htmlElement("div", "halves", this.makeProgram(), right));
    this.element.lang = data.recording.words.language;
    this.element.tabIndex = -1;
    this.element.addEventListener("input", () => {
      this.score.textContent = "";
      options.onWork?.(this.work());
    });
    parent.append(this.element);
  }

  unmount() {
    this.stepper?.unmount();
    this.element.remove();
  }

  /** @returns {Work} */
  work() {
    return { answers: this.blanks.map(({ field }) => field.value), student: this.student.value };
  }

  makeProgram() {
    const { words, line, exercise } = this.data;
    const options = exercise.options.filter((option) => !SILENT_OPTIONS.test(option)).join(" ");
    const facts = [[words.options, options], [words.input, exercise.input.trimEnd()]].filter(([, text]) => text);
    const listings = exercise.files.map(([, text]) => {
      const lines = text.trimEnd().split(/\r\n?|\n/).map((each, i) => htmlElement("li", i + 1 === line && exercise.files.length === 1 ? "here" : "", each));
      return htmlElement("ol", "", ...lines);
    });

    return region(
      "program",
      words.program,
      ...(exercise.task ? [htmlElement("p", "task", exercise.task)] : []),
      ...listings,
      ...facts.map(([name, text]) => htmlElement("p", "fact", htmlElement("b", "", name), " ", htmlElement("code", "", text))),
    );
  }

  /** If the stack grows up, a heading still stands above its cells. */
  makeTable() {
    const { rows, line, recording } = this.data;
    /** @type {SheetRow[][]} */
    const groups = [];

    for (const row of rows) {
      if (!groups.length || /^(heading|gap)/.test(row.kind)) groups.push([]);
      groups[groups.length - 1].push(row);
    }

    const ordered = line && recording.growsUp ? groups.map(([heading, ...cells]) => [heading, ...cells.reverse()]).reverse() : groups;
    return htmlElement("table", line ? "" : "predictions", ...ordered.map((group) => htmlElement("tbody", "", ...group.flatMap((row) => this.makeRows(row)))));
  }

  /** @param {SheetRow} row */
  makeRows({ kind, address, label, note, value, mark, question }) {
    const blank = this.blanks[question];
    const name = htmlElement("th", "", label, " ", htmlElement("em", "", mark && `← ${mark}`), " ", htmlElement("small", "", note));
    const content = htmlElement("td", "content", blank ? htmlElement("div", "", blank.field, blank.sign) : value);
    const row = htmlElement("tr", "", htmlElement("td", "address", address), name, content);

    name.setAttribute("scope", "row");
    row.dataset.kind = kind;
    return [row, ...(blank ? [blank.row] : [])];
  }

  /** @param {boolean} hasSolution */
  check(hasSolution) {
    const right = this.blanks.filter((blank) => blank.check()).length;

    this.score.textContent = fillIn(this.data.words.score, { right, count: this.blanks.length });
    this.solution.hidden = !hasSolution;
    if (right === this.blanks.length) this.onDone?.();
    (this.blanks.find(({ row }) => !row.hidden)?.row ?? this.score).scrollIntoView({ block: "nearest" });
  }

  /** @param {number} index of a question */
  showMoment(index) {
    const { recording, words } = this.data;
    const { question, showButton } = this.blanks[index];
    const leave = () => {
      this.stepper?.unmount();
      this.stepper = undefined;
      this.element.hidden = false;
      showButton.focus();
    };
    const tools = [htmlElement("span", "asked", question.label), button("to-sheet", words.back, leave, "Esc")];

    this.element.hidden = true;
    this.stepper = new Stepper(this.parent, { ...recording, runs: [recording.runs[question.run]] }, { step: question.step + 1, tools });
    this.stepper.element.addEventListener("keydown", ({ key }) => key === "Escape" && leave());
    this.stepper.element.focus();
  }

  save() {
    const { answers, student } = this.work();
    const saved = { "algol60-answers": ANSWERS_VERSION, exercise: this.data.fingerprint, student: student.trim(), answers };
    const name = `${this.fileName.replace(/\.[^.]*$/, "")}-${saved.student}`.replace(/[^\p{L}\p{N}-]+/gu, "_");

    download(`${name}.json`, `${JSON.stringify(saved, null, 2)}\n`);
  }
}

/**
 * In a form, Enter presses the last button.
 * @param {string} className
 * @param {() => void} onSubmit
 * @param {HTMLElement[]} children
 */
function sheetForm(className, onSubmit, ...children) {
  const form = htmlElement("form", className, ...children);

  for (const each of form.querySelectorAll(".show-me")) each.setAttribute("type", "button");
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    onSubmit();
  });
  return form;
}
