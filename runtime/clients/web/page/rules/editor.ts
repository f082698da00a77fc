// The text of the game, with its problems marked in place and listed below.
import {
  defaultKeymap,
  history,
  historyField,
  historyKeymap,
  isolateHistory,
  undo,
} from "@codemirror/commands";
import { bracketMatching } from "@codemirror/language";
import { lintGutter, setDiagnostics, type Diagnostic } from "@codemirror/lint";
import { EditorState, type Extension, type Text, type TransactionSpec } from "@codemirror/state";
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

function restore(saved: unknown, extensions: Extension, doc: string): EditorState {
  try {
    return EditorState.fromJSON(saved, { extensions }, { history: historyField });
  } catch {
    return EditorState.create({ doc, extensions }); // nothing was saved, or not by this version
  }
}

/** The texts that a saved editor has and can be undone to, the latest first. */
export function earlierTexts(saved: unknown): string[] {
  let state = restore(saved, history(), "");
  const texts: string[] = [];
  do texts.push(state.doc.toString());
  while (undo({ state, dispatch: (step) => (state = step.state) }));
  return texts;
}

/** One step that can be undone. */
function replacement(state: EditorState, text: string): TransactionSpec {
  return {
    changes: { from: 0, to: state.doc.length, insert: text },
    selection: { anchor: 0 },
    scrollIntoView: true,
    annotations: isolateHistory.of("full"),
  };
}

export class Editor {
  private readonly view: EditorView;
  private readonly extensions: Extension;
  private problems = new Map<string, Problem>();

  /** Tab is left to the browser, so that the keyboard can always leave. */
  constructor(onChange: () => void) {
    this.extensions = [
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
    ];
    this.view = new EditorView({ extensions: this.extensions, parent: box("editor") });
  }

  /** Takes another game, with its own history from `toJSON`. That may end in an earlier text. */
  open(text: string, saved: unknown): void {
    const state = restore(saved, this.extensions, text);
    const isCurrent = state.doc.eq(state.toText(text));
    this.view.setState(isCurrent ? state : state.update(replacement(state, text)).state);
    this.clearProblems();
  }

  get text(): string {
    return this.view.state.doc.toString();
  }

  set text(text: string) {
    if (text !== this.text) this.view.dispatch(replacement(this.view.state, text));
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
