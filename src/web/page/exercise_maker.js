// The dialog in which a teacher makes an exercise from the program in the editor. Each control is only a word of the
// exercise's command line, and the choices come from the table of options.
/* global htmlElement */
import { optionValue, parseOptions, programOf, withoutOptions } from "./command.js";
import { showDialog } from "./dialog.js";
import { EXERCISE_VERSION } from "./state.js";
import { optionNamed, sourceOfFile } from "./tables.js";
import { word } from "./words.js";

/** What a prediction can ask for. */
const RESULT_PARTS = ["output", "heap"];
const ONE_RUN = "-";

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {object} properties
 * @param {Node[]} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
function control(tag, properties, ...children) {
  const element = document.createElement(tag);

  Object.assign(element, properties);
  element.append(...children);
  return element;
}

/**
 * @param {string} key
 * @param {HTMLElement} element
 */
function field(key, element) {
  return htmlElement("label", `field ${key}`, htmlElement("span", "", word(key)), element);
}

/**
 * @param {string} key
 * @param {"radio" | "checkbox"} type
 * @param {[value: string, text: string][]} choices
 * @param {string[]} chosen
 */
function choiceGroup(key, type, choices, chosen) {
  const labels = choices.map(([value, text]) => htmlElement("label", "", control("input", { type, name: key, value, checked: chosen.includes(value) }), text));

  return htmlElement("fieldset", key, htmlElement("legend", "", word(key)), ...labels);
}

/** @param {HTMLElement} group */
function chosenIn(group) {
  return [...group.querySelectorAll("input")].filter(({ checked }) => checked).map(({ value }) => value);
}

/**
 * A menu that also has the value that is chosen, whatever that is.
 * @param {[value: string, text: string][]} choices
 * @param {string} chosen
 */
function menu(choices, chosen) {
  const all = choices.some(([value]) => value === chosen) ? choices : [[chosen, chosen], ...choices];

  return control("select", {}, ...all.map(([value, text]) => new Option(text, value, false, value === chosen)));
}

/** @param {string} option */
function valuesOf(option) {
  return (optionNamed(option)?.values ?? []).slice(1).map(({ word: value, description }) => /** @type {[string, string]} */ ([value, description]));
}

/**
 * The line to offer as the place, or "" if the teacher has to choose. A paste leaves the cursor at the end of the text.
 * @param {string} text
 * @param {number} line
 */
function lineAtCursor(text, line) {
  const lines = text.trimEnd().split("\n");

  return line < lines.length && lines[line - 1].trim() ? String(line) : "";
}

export class ExerciseMaker {
  problem = htmlElement("pre", "problem");

  /** @param {import("./exercises.js").Exercises} exercises */
  constructor(exercises) {
    const { state, editor } = exercises.playground;
    // The dialog starts from this program's last exercise, if it has one.
    const old = state.exercise && programOf(state.exercise).name === state.name ? state.exercise : undefined;
    const given = old?.options ?? state.options;
    const blank = optionValue(given, "--blank")?.split(",");
    const predicts = Boolean(old) && !optionValue(given, "--stack-at");
    const [, place, time] = /^(.*?)(?::(\d+))?$/s.exec(optionValue(given, "--stack-at") ?? lineAtCursor(state.text, editor.currentLine())) ?? [];
    const lines = state.text.split("\n").flatMap((text, i) => (text.trim() ? [/** @type {[string, string]} */ ([String(i + 1), `${i + 1}: ${text.trim().slice(0, 70)}`])] : []));

    this.exercises = exercises;
    this.options = old?.id ? given : state.options;
    this.kind = choiceGroup("exerciseKind", "radio", [["fill", word("fillKind")], ["predict", word("predictKind")]], [predicts ? "predict" : "fill"]);
    this.place = menu(lines, place);
    this.time = control("input", { type: "number", min: "1", value: time ?? "1" });
    this.parts = choiceGroup("blankParts", "checkbox", valuesOf("--blank").filter(([value]) => value !== "output"), (!predicts && blank) || ["links"]);
    this.isShort = choiceGroup("shownParts", "checkbox", [["short", word("onlyBlanks")]], optionValue(given, "--show") ? ["short"] : []);
    this.compared = menu([...valuesOf("--compare"), [ONE_RUN, word("oneRun")]], optionValue(given, "--compare") ?? (predicts ? ONE_RUN : "pass"));
    this.listed = control("input", { placeholder: "value,reference,name", spellcheck: false, autocapitalize: "off" });
    this.results = choiceGroup("askedResults", "checkbox", RESULT_PARTS.map((part) => [part, word(`${part}Asked`)]), (predicts && blank) || ["output"]);
    this.task = control("textarea", { value: old?.task ?? "", rows: 2 });
    this.input = control("textarea", { value: old?.input ?? state.input.join(""), rows: 1, spellcheck: false });

    const filling = htmlElement("div", "", htmlElement("div", "place", field("placeLine", this.place), field("placeTime", this.time)), this.parts, this.isShort);
    const predicting = htmlElement("div", "", field("comparedRuns", this.compared), field("listedRuns", this.listed), this.results);
    const form = htmlElement("form", "maker", this.kind, filling, predicting, field("taskText", this.task), field("exerciseInput", this.input), this.problem, htmlElement("button", "makeIt", word("makeIt")));
    const showKind = () => {
      filling.hidden = this.predicts();
      predicting.hidden = this.place.required = !this.predicts();
    };

    showKind();
    this.problem.setAttribute("role", "alert");
    this.kind.addEventListener("change", showKind);
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      this.make();
    });
    this.dialog = showDialog(word("makeExercise"), form);
  }

  predicts() {
    return chosenIn(this.kind)[0] === "predict";
  }

  askingWords() {
    const parts = chosenIn(this.predicts() ? this.results : this.parts);
    const cells = parts.filter((part) => part !== "addresses");
    const runs = this.listed.value.trim().replace(/[\s,，、]+/g, ",") || this.compared.value;

    if (this.predicts()) return [...(runs === ONE_RUN ? [] : [`--compare=${runs}`]), `--blank=${parts}`];
    return [`--stack-at=${this.place.value}:${this.time.value || 1}`, `--blank=${parts}`, ...(chosenIn(this.isShort).length && cells.length ? [`--show=${cells}`] : [])];
  }

  async make() {
    const { exercises } = this;
    const { state, checker } = exercises.playground;
    const { name, text, source } = state;
    const settings = parseOptions(this.options).flatMap((option) => (optionNamed(option.name)?.is_action ? [] : option.words));
    const words = [
      ...withoutOptions(settings, ["--blank", "--show", "--stop", "--task", "--encoding", "--language", "--source", "-o", "--format"]),
      ...(sourceOfFile(name).name === source ? [] : [`--source=${source}`]),
      ...this.askingWords(),
    ];

    if (words.includes("--blank=")) return void (this.problem.textContent = word("nothingBlank"));
    this.problem.textContent = "";

    const idle = await checker.idleOptions([...words, "--html=exercise.html"], this.askingWords(), state);
    const options = withoutOptions(words, idle.map(({ option }) => option));
    /** @type {Exercise} */
    const exercise = { version: EXERCISE_VERSION, files: [[name, text]], options, input: this.input.value.replace(/[^\n]$/, "$&\n"), task: this.task.value.trim() };
    const { answer, messages } = await exercises.run("web_exercise", exercise);

    if (!answer) return void (this.problem.textContent = messages);
    if (!this.dialog.open) return;
    this.dialog.close();
    exercises.open(exercise);
  }
}
