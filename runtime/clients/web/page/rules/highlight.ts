// Colours for the tokens of lang/syntax/lexer.l. The colours themselves are in style.css.
import { HighlightStyle, StreamLanguage, syntaxHighlighting } from "@codemirror/language";
import { tags } from "@lezer/highlight";

const STATEMENT = /^(param|def|use|misere|loopy|position|move|code|symmetry|formula|claim)$/;
const KEYWORD = /^(scores|for|where|if|then|else|in|and|or|not)$/;
const CONSTANT = /^(true|false|nothing)$/;

const language = StreamLanguage.define({
  languageData: { commentTokens: { line: "#" } },
  token(stream) {
    if (stream.match(/^#.*/)) return "comment";
    if (stream.match(/^"(?:[^"\\]|\\.)*"?|^'(?:[^'\\]|\\.)*'?/)) return "string";
    if (stream.match(/^\d\w*/)) return "number";
    if (stream.match("->")) return "definitionKeyword";
    if (!stream.match(/^[\w\u0080-\uffff]+/)) {
      stream.next();
      return null;
    }
    const word = stream.current();
    if (STATEMENT.test(word)) return "definitionKeyword";
    // `show` is not reserved, so it counts only where it opens a line.
    const opensLine = stream.start === stream.string.search(/\S/);
    if (word === "show" && opensLine) return "definitionKeyword";
    if (KEYWORD.test(word)) return "keyword";
    return CONSTANT.test(word) ? "number" : null;
  },
});

const style = HighlightStyle.define([
  { tag: tags.comment, class: "token-comment" },
  { tag: tags.string, class: "token-string" },
  { tag: tags.number, class: "token-number" },
  { tag: tags.keyword, class: "token-keyword" },
  { tag: tags.definitionKeyword, class: "token-statement" },
]);

export const highlighting = [language, syntaxHighlighting(style)];
