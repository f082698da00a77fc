/* The state of `grundy repl`, and what its files ask of one another. The statements themselves are
 * the game's: the library's question `edit` keeps them. */
#ifndef GRUNDY_CLIENTS_CLI_REPL_REPL_H
#define GRUNDY_CLIENTS_CLI_REPL_REPL_H

#include "runtime/clients/cli/command.h"

#define NO_FILE "<repl>"

typedef struct {
    Client *client;
    Options options; /* of the command line, which hold for every line */
    Scratch lasting;
    Dialogue inner;   /* of a command, such as `play`, that has the lines for now */
    const char *line; /* being heard */
    size_t line_length;
    /* The latest statement or query, which the next line may continue. */
    Buffer passage;
    int64_t passage_line;
    bool is_unfinished;
    bool is_unsettled; /* an edit must be judged, or a trial ended, before the next answer */
    bool has_news;     /* statements have come since the last pause */
    bool has_paused;   /* before the line in hand, so it was typed and not pasted */
    bool is_over;
} Repl;

/* A command that only the repl has. */
typedef struct {
    const char *name, *arguments, *summary;
    void (*run)(Repl *repl, const char *rest);
} Verb;

/* lines.c */
void repl_take_line(Repl *repl);
/* Takes the passage as it stands, */
void repl_close_passage(Repl *repl);
/* or only if the line in hand cannot be meant as more of it. */
void repl_break_off_passage(Repl *repl);
/* The name that a line starts with, after any colon. */
const char *repl_first_word(Scratch *scratch, const char *line, const char **rest);

/* verbs.c */
const Verb *verb_at(size_t index); /* NULL past the last */
const Verb *verb_find(const char *name);

/* ask.c. Once a limit or Ctrl-C has stopped the line, these do nothing. */
grundy_options *repl_option(const char *name, const char *text);
/* Asks a question that has one option. NULL if it fails. */
grundy_result *repl_ask(Repl *repl, const char *question, const char *name, const char *text);
bool repl_member_is(const grundy_value *record, const char *key, const char *text);
/* What `names` says of a name. */
typedef struct {
    const char *file;
    bool takes_text, is_declared, is_param, is_builtin;
} Meaning;
Meaning repl_meaning(Repl *repl, const char *name);
/* Frees the options, which may be NULL. `judgement` is the library's option "judge". */
bool repl_edit(Repl *repl, grundy_options *options, const char *judgement);
/* Returns false if it was stopped. That a statement is refused is no failure. */
bool repl_judge(Repl *repl, const char *judgement);
/* These need the edits to have been judged finally. */
void repl_run_command(Repl *repl, const Command *command, const char *rest);
void repl_set_param(Repl *repl, Assignment param);

/* tab.c */
void repl_complete(void *data, Completion *completion);

#endif
