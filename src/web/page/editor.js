// The editor. It knows no language: the colours and the errors come from marks.c.
/* global button, htmlElement */
import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { lintGutter, setDiagnostics } from "@codemirror/lint";
import { EditorState, StateEffect, StateField } from "@codemirror/state";
import { Decoration, EditorView, highlightSpecialChars, keymap, lineNumbers } from "@codemirror/view";
import { word } from "./words.js";

/** @typedef {import("@codemirror/lint").Diagnostic} Problem */
/** @typedef {[from: number, to: number, style: string]} Token */

/** @type {import("@codemirror/state").StateEffectType<Token[]>} */
const setTokens = StateEffect.define();

/** Until new tokens come, the old ones move with the text. */
const tokens = StateField.define({
  create: () => Decoration.none,
  update(marks, { changes, effects }) {
    const fresh = effects.find((effect) => effect.is(setTokens));

    if (!fresh) return marks.map(changes);
    return Decoration.set(
      /** @type {Token[]} */ (fresh.value).map(([from, to, style]) => Decoration.mark({ class: style }).range(from, to)),
      true,
    );
  },
  provide: (field) => EditorView.decorations.from(field),
});

/** So many characters come at once only in a paste, also where a keyboard on the screen does not say so. */
const LEAST_PASTE = 16;

/** @typedef {{replacesAll: boolean, isPaste: boolean}} Edit */

/**
 * @param {import("@codemirror/view").ViewUpdate} update
 * @returns {Edit}
 */
function describeEdit({ changes, startState: { doc }, transactions }) {
  const isUndo = transactions.some((each) => each.isUserEvent("undo") || each.isUserEvent("redo"));
  let [removed, inserted] = [0, 0];

  changes.iterChangedRanges((oldFrom, oldTo, from, to) => {
    removed += oldTo - oldFrom;
    inserted += to - from;
  });
  return { replacesAll: removed === doc.length && removed >= LEAST_PASTE, isPaste: inserted >= LEAST_PASTE && !isUndo };
}

export class Editor {
  view = new EditorView();

  /** @param {(text: string, edit: Edit) => void} onEdit */
  constructor(onEdit) {
    this.extensions = [
      lineNumbers(),
      lintGutter(),
      highlightSpecialChars(),
      history(),
      tokens,
      EditorView.lineWrapping,
      EditorView.contentAttributes.of(() => ({ "aria-label": word("program") })),
      // Tab has no binding, so it moves on to the next control. Ctrl+Enter belongs to Run.
      keymap.of([...defaultKeymap.filter(({ key }) => key !== "Mod-Enter"), ...historyKeymap]),
      EditorView.updateListener.of((update) => update.docChanged && onEdit(update.state.doc.toString(), describeEdit(update))),
    ];
    // A phone has no pointer to hold over a mark, so the messages also stand below the text.
    this.problems = htmlElement("div", "problems");
    this.element = htmlElement("section", "editor", this.view.dom, this.problems);
  }

  /**
   * Each program starts with an empty history, so undo never crosses from one program to another.
   * @param {string} text
   */
  open(text) {
    this.view.setState(EditorState.create({ doc: text, extensions: this.extensions }));
    this.view.scrollDOM.scrollTop = 0;
    this.problems.replaceChildren();
  }

  /** @param {Token[]} found */
  showTokens(found) {
    this.view.dispatch({ effects: setTokens.of(found) });
  }

  /** @param {Problem[]} problems */
  showProblems(problems) {
    const { state } = this.view;

    this.view.dispatch(setDiagnostics(state, problems));
    this.problems.replaceChildren(
      ...problems.map(({ from, severity, message }) =>
        button(severity, word("problem", { line: state.doc.lineAt(from).number, message }), () => this.goTo(from)),
      ),
    );
  }

  /** The number of the line that has the cursor. */
  currentLine() {
    const { doc, selection } = this.view.state;

    return doc.lineAt(selection.main.head).number;
  }

  /** @param {number} place */
  goTo(place) {
    this.view.dispatch({ selection: { anchor: Math.min(place, this.view.state.doc.length) }, scrollIntoView: true });
    this.view.focus();
  }
}
