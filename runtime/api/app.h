/* One run of the program: its limits, options, outputs and game. Commands are functions of this. */
#ifndef GRUNDY_CLI_APP_H
#define GRUNDY_CLI_APP_H

#include "runtime/clients/cli/options.h"
#include "runtime/clients/cli/terminal/terminal.h"
#include "runtime/formats/numbers/lines.h"
#include "runtime/session/session.h"
#include "runtime/session/sources.h"

typedef enum {
    STATUS_ANSWERED = 0,
    STATUS_FALSE = 1,
    STATUS_BAD_INPUT = 2,
    STATUS_LIMIT = 3,
    STATUS_INTERRUPTED = 130,
} Status;

/* What Tab may put in place of the word that ends a line. */
typedef struct {
    Pool *pool;
    const char *line; /* up to the cursor */
    size_t start;     /* of that word; the dialogue sets it */
    Words words;      /* each begins with that word */
} Completion;

/* A command that goes on by lines of input leaves one of these in its App, and returns. */
typedef struct {
    bool (*hear)(void *data, const Source *line); /* returns false when it is over */
    void *data;
    const char *prompt;
    /* The rest may be NULL. */
    void (*complete)(void *data, Completion *completion);
    Task pause;           /* no further line has arrived yet */
    Task cancel;          /* Ctrl-C at the prompt */
    Task finish;          /* the input has ended */
    const char *greeting; /* for a person */
    const char *history;  /* the name of the file that keeps its lines between runs */
    bool is_nested;       /* `finish` would end only a dialogue inside this one */
} Dialogue;

typedef struct {
    Budget budget;
    Context context;
    Pool *root;
    Pool *pool; /* lasts as long as the command */
    Arena arena;
    Options options;
    Terminal terminal;
    Output out, err;
    Library library;
    Status status;
    Diagnostics diagnostics;   /* not yet shown */
    const LineReader *reading; /* while set, an error is placed on the line last read */
    Dialogue dialogue;
    int64_t line_number; /* of the line that it hears */
    bool is_attended;    /* a person is typing at a terminal */
    Session *ready;      /* if set, the library's held game, already open */
    /* If set, it is given each diagnostic that is shown. */
    void (*observe)(void *observer, const Diagnostic *diagnostic);
    void *observer;
    /* Set by app_open. */
    const char *game; /* as typed */
    const Source *source;
    Session *session;
    const Table *table;
    Store *store;
} App;

/* Loads the game that a word names, with the params and options of the command line. */
void app_open(App *app, const char *game);

/* The same, with the game allocated in `pool`. After app_close, another can be opened. */
void app_open_in(App *app, Pool *pool, const char *game);
void app_close(App *app, Pool *pool);

/* Only compiles: sets no params, shows no warnings, and leaves the App's own game alone. */
Session *app_compile(App *app, Pool *pool, Library *library, const char *game);

/* Fails, with advice, if the game declares no position. */
const Kind *app_main_kind(App *app);

/* The query among the command's arguments, or NULL if there is none. */
const Query *app_query(App *app);

static inline bool app_wants_json(const App *app) {
    return app->options.format == FORMAT_JSON;
}

/* For an answer that has no place to say so: notes on standard error if a symmetry was used. */
void app_remark_on_symmetry(App *app);

/* Keeps the gravest status seen. */
void app_set_status(App *app, Status status);

/* Prints on standard error; a warning only without --quiet. */
void app_show(App *app, const Diagnostic *diagnostic);
void app_show_pending(App *app);

/* Runs a task with no limit of time or memory and deaf to Ctrl-C: for saying that one was met.
 * Returns false if it failed all the same. */
bool app_run_unlimited(App *app, Task task, void *data);

/* Says that memory has run out, without asking for any, and sets the status. */
void app_report_no_memory(App *app);

/* Reports the failure that context_try has just caught, and sets the status. */
void app_report_failure(App *app);

#endif
