// The course, as tutorial.mjs makes it of docs/tutorial.md.

export interface Syllabus {
  title: string;
  introduction: Piece[];
  lessons: Lesson[];
}

export interface Lesson {
  number: number;
  heading: string;
  content: Piece[];
  exercises: Exercise[];
}

export interface Exercise {
  number: number;
  /** Of its file. Progress is kept under this, so that exercises can be renumbered. */
  name: string;
  text: string;
  /** What the line marked `# yours` should become. */
  answer: string;
  reason: Piece[];
}

export interface Game {
  name: string;
  text: string;
  /** Its number, if it is one. */
  exercise?: number;
}

/** What a command of the manual comes to in the page. */
export interface Action {
  label: string;
  view: "table" | "play" | "graph" | "why" | "check";
  game: Game;
  position: string;
  choices: { bound: string; misere: boolean; outcomes: boolean };
}

export type Tag = "p" | "ol" | "ul" | "li" | "strong" | "em" | "code";

export type Piece =
  | string
  | { type: "markup"; tag: Tag; content: Piece[] }
  | { type: "game"; game: Game }
  | { type: "action"; action: Action }
  | { type: "output"; action: Action; text: string };
