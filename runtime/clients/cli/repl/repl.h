/* The state of `grundy repl`, and what its files ask of one another. */
#ifndef GRUNDY_CLI_REPL_H
#define GRUNDY_CLI_REPL_H

#include "runtime/api/draft/draft.h"
#include "runtime/clients/cli/command.h"

typedef struct {
    App *app;
    Options options; /* of the command line, which hold for every line */
    Book *book;
    Pool *opening; /* of a book that is not yet known to be good */
    Pool *work;    /* for the line in hand, and for any dialogue that it starts */
    Dialogue inner;
    const Source *line; /* being heard */
    LineReader place;   /* of the text being answered, for messages */
    /* The latest statement or query, which the next line may continue. */
    Text passage;
    int64_t passage_line;
    bool is_unfinished;
    bool has_news;   /* statements have come since the last pause */
    bool has_paused; /* before the line in hand, so it was typed and not pasted */
    Text last_saved; /* a file that holds this may be written over */
    bool is_spoilt;  /* work was cut short */
    bool is_over;
} Repl;

/* A command that only the repl has. */
typedef struct {
    const char *name, *arguments, *summary;
    void (*run)(Repl *repl, const char *rest);
} Verb;

/* lines.c */
void repl_take_line(void *data);
/* Whether the line in hand cannot be meant as more of an unfinished passage. */
bool repl_line_breaks_off(Repl *repl);
/* Takes the passage as it stands. */
void repl_close_passage(void *data);

/* verbs.c */
const Verb *verb_at(size_t index); /* NULL past the last */
const Verb *verb_find(const char *name);
/* Tells what a verb has done: as a line, or as a JSON object. */
void repl_say(Repl *repl, const char *message);
void repl_load(Repl *repl, const char *game, const Book *edited);

/* save.c */
void repl_save(Repl *repl, const char *rest);
/* The start of a `use` statement for a file or an example. */
const char *repl_use_of(Pool *pool, const Source *source, const char *path);

/* ask.c */
void repl_inherit_options(Options *options, const Options *usual);
/* These need the pending edits to have been judged finally. */
void repl_run_command(Repl *repl, const Command *command, const char *rest);
void repl_evaluate(Repl *repl, const char *query);
void repl_set_param(Repl *repl, Setting setting);

/* names.c */
void repl_complete(void *data, Completion *completion);
/* The command or verb that a line starts with, and what follows; NULL if it is a query. */
const char *repl_command_word(Repl *repl, const Source *line, const char **rest);
/* Fails with advice if the line looks like a misspelt command. */
void repl_check_spelling(Repl *repl, const Source *line);

#endif
