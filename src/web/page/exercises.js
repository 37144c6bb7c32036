// The list of exercises, and what a teacher does with one. view/page/sheet.js shows an exercise to the student.
/* global button, download, htmlElement */
import { limitedCommand, programOf, viewWords, withoutOptions } from "./command.js";
import { entry, showDialog } from "./dialog.js";
import { doneExercises, storeAnswers, storeDone, storedAnswers } from "./draft.js";
import { exerciseState, shippedExercises, translated } from "./examples.js";
import { ExerciseMaker } from "./exercise_maker.js";
import { Runner } from "./runner.js";
import { fileName } from "./state.js";
import { word, wordButton } from "./words.js";

const ANSWERS_FOLDER = "answers";
const LARGEST_FILE = 2 << 20; // the command refuses a file that is cut here

/** @typedef {import("./state.js").State} State */
/** @typedef {import("./state.js").StateExercise} StateExercise */

/**
 * What a run gets as its input: the text, and then the end of the input.
 * @param {Exercise} exercise
 */
export function typedInput({ input }) {
  return input ? [input, ""] : [""];
}

export class Exercises {
  /** @type {Runner | undefined} It starts when a teacher first needs it. */
  runner;

  /** @param {import("./playground.js").Playground} playground */
  constructor(playground) {
    this.playground = playground;
    this.button = wordButton("exercises", () => this.showList());
    this.button.ariaHasPopup = "dialog";
  }

  showList() {
    const { playground } = this;
    const { exercise, tour } = playground.state;
    const done = doneExercises();
    const own = [
      ...(exercise ? [entry(word("resumeExercise"), exercise.title ?? programOf(exercise).name, () => playground.ask("exercise"), "resume")] : []),
      entry(word("makeExercise"), playground.state.name, () => new ExerciseMaker(this), "make"),
    ];
    const shipped = shippedExercises.map((each, i) => {
      const about = done.includes(each.id) ? word("done") : "";
      return entry(`${i + 1}. ${translated(each.title)}`, about, () => this.openShipped(each, each.folder === tour), about && "done");
    });
    const count = shippedExercises.filter(({ id }) => done.includes(id)).length;
    const heading = htmlElement("h3", "", word("shippedExercises", { done: count, count: shipped.length }));
    showDialog(word("exercises"), htmlElement("ul", "own-exercises", ...own), heading, htmlElement("ul", "", ...shipped));
  }

  /**
   * An exercise opens with the answers that were last typed in it.
   * @param {import("./examples.js").ShippedExercise} shipped
   * @param {boolean} keepsTour
   */
  openShipped(shipped, keepsTour) {
    const { playground } = this;
    const { exercise, student, tour, tried } = playground.state;

    if (exercise?.id === shipped.id) playground.ask("exercise");
    else playground.open({ ...exerciseState(shipped), answers: storedAnswers(shipped.id), student, ...(keepsTour && { tour, tried }) }, { isAsked: true });
  }

  /**
   * Runs a command on an exercise, and gives its last report with all its messages.
   * @param {import("../worker/process.js").Command["entry"]} entry
   * @param {StateExercise} exercise
   * @param {(words: string[]) => string[]} [reword] changes the command that writes the exercise's page
   * @param {[string, Uint8Array][]} [files]
   * @returns {Promise<import("./runner.js").Report & {messages: string}>}
   */
  run(entry, exercise, reword = (words) => words, files = []) {
    const command = limitedCommand(entry, reword(viewWords({ ...this.playground.state, exercise, view: "exercise" })), programOf(exercise));
    const runner = (this.runner ??= new Runner());
    let messages = "";

    command.words.splice(-2, 0, "--color=never");
    command.files.push(...files);
    return new Promise((resolve) => {
      runner.start(command, (report) => {
        messages += report.pieces.map(([stream, text]) => (stream === 2 ? text : "")).join("");
        if (report.state === "ended") resolve({ ...report, messages: messages.trim() || word("crashed", { reason: report.crash ?? "" }) });
      }, typedInput(exercise));
    });
  }

  /** @param {Awaited<ReturnType<Exercises["run"]>>} report */
  deliver({ files = [], messages }) {
    for (const [name, bytes] of files) download(name, bytes);
    if (!files.length) this.playground.notice.show(messages);
  }

  /**
   * @param {StateExercise} exercise
   * @param {File[]} chosen
   */
  async mark(exercise, chosen) {
    /** @type {Map<string, Uint8Array>} */
    const files = new Map();

    for (const file of chosen) {
      let path = `${ANSWERS_FOLDER}/${fileName(file.name)}`;

      while (files.has(path)) path += "+";
      files.set(path, new Uint8Array(await file.slice(0, LARGEST_FILE).arrayBuffer()));
    }
    this.deliver(await this.run("main", exercise, (words) => [...withoutOptions(words, ["--html"]), `--mark=${ANSWERS_FOLDER}`, "-o", "marks.csv"], [...files]));
  }

  /**
   * What the sheet of the state's exercise needs from the playground.
   * @param {StateExercise} exercise
   * @returns {SheetOptions}
   */
  sheetOptions(exercise) {
    const { playground } = this;
    const { id, title, solution } = exercise;
    const next = id ? shippedExercises[shippedExercises.findIndex((each) => each.id === id) + 1] : undefined;
    const leave = button("edit", word(playground.state.tour ? "backToTour" : "edit"), playground.results.stage.onLeave);
    const onward = next ? [button("nextExercise", word("nextExercise"), () => this.openShipped(next, next.folder === playground.state.tour))] : [];

    return {
      title,
      solution,
      work: playground.state,
      onWork: (work) => {
        playground.note(work);
        if (id) storeAnswers(id, work.answers);
      },
      onDone: () => id && storeDone(id),
      tools: [leave, ...onward, ...this.teacherTools(exercise)],
    };
  }

  /**
   * The teacher's buttons. They are folded away, because a student sees them too.
   * @param {StateExercise} exercise
   */
  teacherTools(exercise) {
    const chooser = Object.assign(document.createElement("input"), { type: "file", multiple: true, hidden: true });
    const tools = htmlElement(
      "div",
      "teacher-tools",
      button("changeExercise", word("changeExercise"), () => new ExerciseMaker(this)),
      button("saveExercise", word("saveExercise"), async () => this.deliver(await this.run("main", exercise))),
      button("markAnswers", word("markAnswers"), () => chooser.click()),
      chooser,
    );
    const toggle = button("forTeachers", word("forTeachers"), () => unfold(tools.hidden));
    const unfold = (/** @type {boolean} */ isOpen) => {
      tools.hidden = !isOpen;
      toggle.ariaExpanded = String(isOpen);
    };

    chooser.addEventListener("change", async () => {
      if (chooser.files?.length) await this.mark(exercise, [...chooser.files]);
      chooser.value = "";
    });
    unfold(exercise === this.made);
    return [toggle, tools];
  }

  /** @param {StateExercise} exercise one that the teacher has just made */
  open(exercise) {
    this.made = exercise;
    this.playground.change({ exercise, answers: [], view: "exercise" }, { isAsked: true });
    this.playground.notice.show(word("exerciseMade"));
  }
}
