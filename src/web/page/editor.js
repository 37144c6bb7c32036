// The editor. It knows nothing of ALGOL: the colours and the errors come from marks.c.
/* global button, htmlElement */
import { defaultKeymap, history, historyKeymap, isolateHistory } from "@codemirror/commands";
import { lintGutter, setDiagnostics } from "@codemirror/lint";
import { StateEffect, StateField } from "@codemirror/state";
import { Decoration, EditorView, highlightSpecialChars, keymap, lineNumbers } from "@codemirror/view";
import { followLanguage, word } from "./words.js";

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

export class Editor {
  /**
   * @param {string} text
   * @param {() => void} onChange
   */
  constructor(text, onChange) {
    this.view = new EditorView({
      doc: text,
      extensions: [
        lineNumbers(),
        lintGutter(),
        highlightSpecialChars(),
        history(),
        tokens,
        EditorView.lineWrapping,
        // Tab has no binding, so it moves on to the next control. Ctrl+Enter belongs to Run.
        keymap.of([...defaultKeymap.filter(({ key }) => key !== "Mod-Enter"), ...historyKeymap]),
        EditorView.updateListener.of(({ docChanged }) => docChanged && onChange()),
      ],
    });
    // A phone has no pointer to hold over a mark, so the messages also stand below the text.
    this.problems = htmlElement("div", "problems");
    this.element = htmlElement("section", "editor", this.view.dom, this.problems);
    followLanguage(() => (this.view.contentDOM.ariaLabel = word("program")));
  }

  get text() {
    return this.view.state.doc.toString();
  }

  set text(text) {
    const changes = { from: 0, to: this.view.state.doc.length, insert: text };

    this.view.dispatch({ changes, selection: { anchor: 0 }, scrollIntoView: true, annotations: isolateHistory.of("full") });
    this.showProblems([]);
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

  /** @param {number} place */
  goTo(place) {
    this.view.dispatch({ selection: { anchor: Math.min(place, this.view.state.doc.length) }, scrollIntoView: true });
    this.view.focus();
  }
}
