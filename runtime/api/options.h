/* The named values that a client passes, and how a question reads them. Each reader fails, in the
 * client's own words for the option, if the value is of the wrong sort. */
#ifndef GRUNDY_API_OPTIONS_H
#define GRUNDY_API_OPTIONS_H

#include "runtime/session/study.h"

typedef enum {
    OPTION_NUMBER,
    OPTION_TRUTH,
    OPTION_TEXT,
    OPTION_TYPED,
    OPTION_LIST,
    OPTION_POSITION
} OptionType;

/* The items of a list, or the fields of a position, follow it in the same array. */
typedef struct {
    OptionType type;
    const char *name;
    const char *text; /* or a position's kind */
    int64_t number;
    size_t extent; /* how many entries it takes up, its own included */
    char *owned;   /* the block that holds its strings, or NULL */
} Option;

struct grundy_options {
    Option *items;
    size_t count, capacity;
    size_t open; /* 1 more than the index of the innermost list or position not yet ended */
    bool is_short_of_memory, is_unbalanced;
};

/* Fails if they are not whole, or have a name that is not among the words of `known`. A word that
 * ends in a dot stands for every name that starts so, and NULL allows any. */
void options_check(Context *context, const grundy_options *options, const char *known,
                   const char *taker);

/* The next one of this name, or of any for NULL, after `previous`, which is NULL at first. */
const Option *options_next(const grundy_options *options, const char *name, const Option *previous);

/* These take the last one of the name, and give false, `usual` or NULL if there is none. */
bool options_truth(Study *study, const grundy_options *options, const char *name);
int64_t options_count(Study *study, const grundy_options *options, const char *name, int64_t least,
                      int64_t most, int64_t usual);
/* A path or a query, as it was given. It is copied to the study's pool. */
const char *options_text(Study *study, const grundy_options *options, const char *name);
/* One of these words, of which the last is NULL, in any case: its index, or 0. */
int options_choice(Study *study, const grundy_options *options, const char *name,
                   const char *const *words);

/* The text of one that must have one; it lasts until the call returns. */
const char *option_text(Study *study, const Option *option);

/* As a value of the language, in the arena. What was typed is evaluated as an expression. */
Value option_value(Study *study, Arena *arena, const Option *option);

/* The value that an option gives the param of this name: as option_value, but what was typed is
 * read as a setting. `usual` is from params_usual. */
Value option_for_param(Study *study, Arena *arena, const char *name, const Option *option,
                       Value usual);

#endif
