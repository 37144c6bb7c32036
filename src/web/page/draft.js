// The draft: the programs that the browser keeps. algol60-playground(7) has the format.
//
// Each program is an item of its own in the local storage, which all tabs share. A tab also has its state in the
// session storage, which is its own and survives a reload. If two tabs hold one program and one of them changes the
// text, the other keeps its text as a new program.
import { stateFrom } from "./state.js";

const DRAFT_VERSION = 2;
// Each version has its own keys, so an older playground never overwrites what a newer one has stored.
const DRAFT_KEY = `algol60-draft-${DRAFT_VERSION}`;
const PROGRAM_PREFIX = `${DRAFT_KEY}/`;
const DRAFT_1_KEY = "algol60-draft-1";
const DONE_VERSION = 1;
const DONE_KEY = `algol60-done-${DONE_VERSION}`;

/** @typedef {import("./state.js").State} State */
/** @typedef {{key: string, time: number, state: State}} Kept A program of version 1 has DRAFT_1_KEY, and time 0. */

/**
 * A browser may refuse storage altogether. Even the name `localStorage` then throws.
 * @template T
 * @param {() => T} use
 */
function attempt(use) {
  try {
    return use();
  } catch {
    return undefined;
  }
}

/** @param {string} key */
function read(key) {
  return attempt(() => JSON.parse(localStorage.getItem(key) ?? ""));
}

/**
 * @param {string} key
 * @param {object} value
 */
function write(key, value) {
  return attempt(() => (localStorage.setItem(key, JSON.stringify(value)), true)) ?? false;
}

/** @returns {any[]} The programs of version 1 stay where they are, because the storage may have no room for copies. */
function programsOfDraft1() {
  const { current, earlier } = read(DRAFT_1_KEY) ?? {};

  return [current, earlier].flat().filter(Boolean);
}

/** @returns {string | undefined} */
export function storedLanguage() {
  return [read(DRAFT_KEY)?.language, read(DRAFT_1_KEY)?.language].find((each) => typeof each === "string");
}

/** @param {string} language */
export function storeLanguage(language) {
  write(DRAFT_KEY, { version: DRAFT_VERSION, language });
}

/** @returns {string[]} the ids of the page's own exercises that have been answered right */
export function doneExercises() {
  const done = read(DONE_KEY)?.done;

  return Array.isArray(done) ? done : [];
}

/** @param {string} id */
export function storeDone(id) {
  write(DONE_KEY, { ...read(DONE_KEY), version: DONE_VERSION, done: [...new Set([...doneExercises(), id])] });
}

/**
 * An unchanged example is not kept as a program, so the answers to the page's own exercises are kept here.
 * @param {string} id
 * @returns {string[]}
 */
export function storedAnswers(id) {
  const answers = read(DONE_KEY)?.answers?.[id];

  return Array.isArray(answers) ? answers.map(String) : [];
}

/**
 * @param {string} id
 * @param {string[]} answers
 */
export function storeAnswers(id, answers) {
  write(DONE_KEY, { version: DONE_VERSION, done: doneExercises(), answers: { ...read(DONE_KEY)?.answers, [id]: answers } });
}

function newKey() {
  return PROGRAM_PREFIX + crypto.getRandomValues(new Uint32Array(2)).join("-");
}

export class Draft {
  /** The item of the program that is in the editor. */
  key = newKey();
  /** @type {string | undefined} The text that this tab last knew to be in that item. */
  knownText;
  /** @type {Kept[]} Programs that the storage has no room for. They last as long as this tab. */
  homeless = [];

  /** @param {(state: State) => boolean} isExample an unchanged example need not be kept */
  constructor(isExample) {
    this.isWorthKeeping = (/** @type {State} */ state) => Boolean(state.text.trim()) && !isExample(state);
  }

  /** The state that this tab had before a reload, or else the newest program. */
  resume() {
    const own = attempt(() => JSON.parse(sessionStorage.getItem(DRAFT_KEY) ?? ""));
    const state = stateFrom(own?.state);
    const kept = state ? { key: String(own.key), state } : this.programs()[0];

    if (kept) this.turnTo(kept);
    return kept?.state;
  }

  /**
   * From now on, `save` writes to the item of that program. Without one, it writes to a new item.
   * @param {{key: string, state: State}} [kept]
   */
  turnTo(kept) {
    // Another tab may change the older text that is in this item. A later try must not overwrite that.
    if (read(this.key)) this.homeless = this.homeless.map((each) => (each.key === this.key ? { ...each, key: newKey() } : each));
    this.key = kept?.key.startsWith(PROGRAM_PREFIX) ? kept.key : newKey();
    this.knownText = kept?.state.text;
  }

  /** @returns {Kept[]} the newest first */
  stored() {
    const keys = attempt(() => Object.keys(localStorage))?.filter((key) => key.startsWith(PROGRAM_PREFIX)) ?? [];
    const items = [...keys.map((key) => ({ ...read(key), key })), ...programsOfDraft1().map((state) => ({ key: DRAFT_1_KEY, state }))];

    return items
      .flatMap(({ key, time, state: data }) => {
        const state = stateFrom(data);
        return state ? [{ key, time: Number(time) || 0, state }] : [];
      })
      .sort((one, other) => other.time - one.time);
  }

  /** Each of the user's programs once, the newest first. */
  programs() {
    const seen = new Set();

    return [...this.homeless, ...this.stored()]
      .sort((one, other) => other.time - one.time)
      .filter(({ state }) => seen.size < seen.add(`${state.name}/${state.text}`).size);
  }

  /** @param {Kept} kept */
  remove({ key, state }) {
    this.homeless = this.homeless.filter((each) => each.key !== key);
    if (key !== DRAFT_1_KEY) return attempt(() => localStorage.removeItem(key));

    const [current, ...earlier] = programsOfDraft1().filter((each) => stateFrom(each)?.text !== state.text);
    write(key, { ...read(key), current, earlier });
  }

  /**
   * Removes each copy of a program.
   * @param {State} state
   */
  forget({ name, text }) {
    const isCopy = (/** @type {Kept} */ { state }) => state.name === name && state.text === text;

    for (const kept of [...this.homeless, ...this.stored()].filter(isCopy)) this.remove(kept);
  }

  /** Whether another tab has put its own text in the item of this tab's program. */
  isTaken() {
    const stored = read(this.key);

    return Boolean(stored) && stored.state?.text !== this.knownText;
  }

  /**
   * Keeps the state of this tab. Nothing that is stored makes room for it: a program that does not fit is homeless,
   * and each later call tries it again.
   * @param {State} state
   */
  save(state, time = Date.now()) {
    if (this.isTaken()) this.key = newKey();

    const current = { key: this.key, time, state };
    attempt(() => sessionStorage.setItem(DRAFT_KEY, JSON.stringify({ version: DRAFT_VERSION, key: this.key, state })));
    this.homeless = this.homeless.filter(({ key }) => key !== this.key);
    if (this.isWorthKeeping(state)) this.homeless.unshift(current);
    else this.remove(current);
    this.homeless = this.homeless.filter((kept) => !write(kept.key, { time: kept.time, state: kept.state }));
    if (!this.homeless.includes(current)) this.knownText = state.text;
  }
}
