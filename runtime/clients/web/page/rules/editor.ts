// The text of the game, with its problems marked in place and listed below.
import {
  defaultKeymap,
  history,
  historyField,
  historyKeymap,
  isolateHistory,
} from "@codemirror/commands";
import { bracketMatching } from "@codemirror/language";
import { lintGutter, setDiagnostics, type Diagnostic } from "@codemirror/lint";
import { EditorState, type Extension, type Text } from "@codemirror/state";
import { EditorView, keymap, lineNumbers } from "@codemirror/view";
import { box, button } from "../frame/dom";
import { highlighting } from "./highlight";
import { showProblem } from "../frame/problems";
import type { Place, Problem } from "../engine/protocol";

function rangeOf(text: Text, place: Place): { from: number; to: number } {
  const line = text.line(Math.min(place.line, text.lines));
  const from = Math.min(line.from + place.before.length, line.to);
  return { from, to: Math.min(from + place.marked.length, line.to) };
}

function restore(saved: unknown, extensions: Extension): EditorState {
  try {
    return EditorState.fromJSON(saved, { extensions }, { history: historyField });
  } catch {
    return EditorState.create({ extensions }); // nothing was saved, or not by this version
  }
}

export class Editor {
  private readonly view: EditorView;
  private problems = new Map<string, Problem>();

  /** Tab is left to the browser, so that the keyboard can always leave. */
  constructor(saved: unknown, onChange: () => void) {
    const state = restore(saved, [
      lineNumbers(),
      lintGutter(),
      history(),
      bracketMatching(),
      highlighting,
      keymap.of([...defaultKeymap.filter(({ key }) => key !== "Mod-Enter"), ...historyKeymap]),
      EditorView.lineWrapping,
      EditorView.contentAttributes.of({ "aria-label": "The rules of the game", tabindex: "0" }),
      EditorView.updateListener.of((update) => {
        if (update.docChanged) onChange();
      }),
    ]);
    this.view = new EditorView({ state, parent: box("editor") });
  }

  get text(): string {
    return this.view.state.doc.toString();
  }

  /** The replacement is one step that can be undone. */
  set text(text: string) {
    if (text === this.text) return;
    this.view.dispatch({
      changes: { from: 0, to: this.view.state.doc.length, insert: text },
      selection: { anchor: 0 },
      scrollIntoView: true,
      annotations: isolateHistory.of("full"),
    });
  }

  /** The text and its history. */
  toJSON(): unknown {
    return this.view.state.toJSON({ history: historyField });
  }

  clearProblems(): void {
    this.problems = new Map();
    this.addProblems("", []);
  }

  /** Takes those that lie in `file`. Several questions may report the same one. */
  addProblems(file: string, problems: Problem[]): void {
    for (const problem of problems) {
      if (problem.place?.file !== file) continue;
      this.problems.set(JSON.stringify([problem.place, problem.message]), problem);
    }
    const marks: Diagnostic[] = [];
    const list: HTMLElement[] = [];
    for (const problem of this.problems.values()) {
      const { place, severity, message, hint } = problem;
      if (!place) continue;
      const range = rangeOf(this.view.state.doc, place);
      marks.push({ ...range, severity, message: hint ? `${message}\nHint: ${hint}` : message });
      list.push(showProblem(problem, this.linkTo(place)));
    }
    this.view.dispatch(setDiagnostics(this.view.state, marks));
    box("problems").replaceChildren(...list);
  }

  private linkTo(place: Place): HTMLElement {
    const go = (): void => {
      const { from, to } = rangeOf(this.view.state.doc, place);
      this.view.dispatch({ selection: { anchor: from, head: to }, scrollIntoView: true });
      this.view.focus();
    };
    return button(`line ${place.line}`, go, "link");
  }
}
