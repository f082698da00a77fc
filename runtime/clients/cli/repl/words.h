/* Splits a line into the words that a shell would have been told to make of it, with no need for
 * quotes: `heap(7) + heap(3) --all` is two words. */
#ifndef GRUNDY_CLIENTS_CLI_REPL_WORDS_H
#define GRUNDY_CLIENTS_CLI_REPL_WORDS_H

#include "runtime/clients/cli/options.h"

typedef enum {
    WORDS_PLAIN,     /* names of files and the like */
    WORDS_POSITIONS, /* numbers and expressions, side by side */
    WORDS_TEXTS,     /* the same, where double quotes make text */
    WORDS_QUERY,     /* one expression with clauses */
} WordStyle;

/* The options and params come first, then `--`, then the arguments. */
Words repl_words(Scratch *scratch, const char *text, WordStyle style);

/* The length of the name at the start of a text, or 0. */
size_t repl_name_length(const char *text);

/* Whether the word is an option that the next word belongs to. */
bool repl_takes_a_value(const char *word);

#endif
