// Turns docs/tutorial.md into the course of the page, in the shapes of page/course/lessons.ts.
// A form that has no equal in the page is an error, so that no lesson goes out half translated.
import { marked } from "marked";
import { readCommand } from "./tutorial_commands.mjs";

/** @import { MarkedToken, Token, Tokens } from "marked" */
/** @import { Exercise, Game, Lesson, Piece, Syllabus, Tag } from "./page/course/lessons" */

/** A paragraph that opens with these words is for the manual alone. */
const MANUAL_ONLY = "In a terminal,";
const TERMINAL_TALK = /\b(terminal|shell|command line|printf)\b|(^|\s)--?[a-z]|\bgrundy [a-z]/;

/** @type {(what: string, source: string) => never} */
function refuse(what, source) {
  throw new Error(`docs/tutorial.md: the playground's course cannot show ${what}:\n${source}`);
}

/** @param {string} text */
function forPage(text) {
  if (!TERMINAL_TALK.test(text)) return text;
  return refuse(`talk of a terminal, outside a paragraph that opens "${MANUAL_ONLY}"`, text);
}

class Reader {
  /** @type {Exercise[]} */
  exercises = [];
  /** @type {Map<string, Game>} The latest game of each name, as a terminal's folder would have. */
  games = new Map();

  /**
   * @param {Tokens.TableCell[][]} answers the rows of the last table: file, line and reason
   * @param {(name: string) => string} example gives the text of an installed example
   */
  constructor(answers, example) {
    this.answers = answers;
    this.example = example;
  }

  /** @type {(tokens: Token[]) => Piece[]} */
  read = (tokens) => tokens.flatMap((token) => this.piecesOf(/** @type {MarkedToken} */ (token)));

  /** @type {(tag: Tag, tokens: Token[]) => Piece[]} */
  wrap = (tag, tokens) => [{ type: "markup", tag, content: this.read(tokens) }];

  /** @type {(token: MarkedToken) => Piece[]} */
  piecesOf(token) {
    switch (token.type) {
      case "space":
        return [];
      case "paragraph":
        return token.text.startsWith(MANUAL_ONLY) ? [] : this.wrap("p", token.tokens);
      case "list":
        return this.wrap(token.ordered ? "ol" : "ul", token.items);
      case "list_item":
        return this.wrap("li", token.tokens);
      case "strong":
      case "em":
        return this.wrap(token.type, token.tokens);
      case "link":
        return /^\w+\.md\b/.test(token.href)
          ? this.read(token.tokens)
          : refuse("a link", token.raw);
      case "text":
        return token.tokens ? this.read(token.tokens) : [forPage(token.text)];
      case "escape":
        return [token.text];
      case "codespan":
        return [this.codeSpan(token.text)];
      case "code":
        if (token.lang === "game") return [this.gameBlock(`${token.text}\n`)];
        if (token.lang === "console") return token.text.split(/^(?=\$ )/m).map(this.transcript);
    }
    return refuse(`this ${token.type}`, token.raw);
  }

  /** @type {(text: string) => Piece} */
  codeSpan(text) {
    if (text === "check") return { type: "markup", tag: "strong", content: ["Check"] };
    if (text.startsWith("grundy ")) return { type: "action", action: this.action(text) };
    return { type: "markup", tag: "code", content: [forPage(text)] };
  }

  /** @type {(text: string) => Piece} */
  gameBlock(text) {
    const name = /^# (\w+)\.game\n/.exec(text)?.[1] ?? refuse("a game with no name", text);
    const exercise = /# yours$/m.test(text) ? this.addExercise(name, text) : undefined;
    const game = { name, text, exercise };
    this.games.set(name, game);
    return { type: "game", game };
  }

  /** @type {(name: string, text: string) => number} */
  addExercise(name, text) {
    const [, line, reason] = this.answers.find(([file]) => file?.text === `\`${name}.game\``) ?? [];
    const [code] = line?.tokens ?? [];
    if (code?.type !== "codespan" || !reason) refuse("an exercise with no answer", text);
    const number = this.exercises.length + 1;
    this.exercises.push({
      number,
      name,
      text,
      answer: code.text,
      reason: this.read(reason.tokens),
    });
    return number;
  }

  /** @type {(text: string) => Piece} A command, and what it prints. */
  transcript = (text) => {
    const [command = "", ...lines] = text.trimEnd().split("\n");
    const action = this.action(command.replace(/^\$ /, ""));
    return { type: "output", action, text: forPage(lines.join("\n")) };
  };

  /** @param {string} command */
  action(command) {
    /** @param {string} name */
    const find = (name) => this.games.get(name) ?? { name, text: this.example(name) };
    return readCommand(command, find) ?? refuse("this command", command);
  }
}

/**
 * The manual's page has an introduction, lessons with numbered headings, and a table of answers.
 * @param {string} markdown
 * @param {(name: string) => string} example gives the text of an installed example
 * @returns {Syllabus}
 */
export function readTutorial(markdown, example) {
  /** @type {{ heading: string, tokens: Token[] }[]} */
  const sections = [];
  for (const token of marked.lexer(markdown)) {
    const opens = token.type === "heading" && token.depth <= 2;
    if (opens) sections.push({ heading: token.text, tokens: [] });
    else if (token.type !== "space") sections.at(-1)?.tokens.push(token);
  }
  const [first, last] = [sections.shift(), sections.pop()];
  const [table, ...rest] = last?.tokens ?? [];
  if (!first || table?.type !== "table" || rest.length > 0) {
    refuse("a last section that is not just the table of answers", last?.heading ?? "");
  }
  const reader = new Reader(table.rows, example);
  const introduction = reader.read(first.tokens);
  /** @type {Lesson[]} */
  const lessons = sections.map(({ heading, tokens }, i) => {
    if (!heading.startsWith(`${i + 1}. `)) refuse(`lesson ${i + 1} without its number`, heading);
    const earlier = reader.exercises.length;
    const content = reader.read(tokens);
    return { number: i + 1, heading, content, exercises: reader.exercises.slice(earlier) };
  });
  return { title: first.heading, introduction, lessons };
}
