/* One run of the program: its game, options, output and status. Commands are functions of this.
 * Nothing unwinds: a function that fails reports why, sets the status, and returns false. */
#ifndef GRUNDY_CLIENTS_CLI_CLIENT_H
#define GRUNDY_CLIENTS_CLI_CLIENT_H

#include "runtime/clients/cli/dialogue.h"
#include "runtime/clients/cli/options.h"
#include "runtime/clients/cli/terminal/terminal.h"

typedef enum {
    STATUS_ANSWERED = 0,
    STATUS_FALSE = 1,
    STATUS_BAD_INPUT = 2,
    STATUS_LIMIT = 3,
    STATUS_INTERRUPTED = 130,
} Status;

typedef struct {
    Scratch scratch; /* lasts as long as the command; the repl frees it between lines */
    grundy_game *game;
    /* The game has its rules, so a command's GAME only names it. Params are still set on it. */
    bool is_loaded;
    Options options;
    Terminal terminal;
    Status status;
    Dialogue dialogue;
    int64_t line_number; /* of the line that it hears */
    bool is_attended;    /* a person is typing at a terminal */
    /* If set, the library places on this line those problems of a question that have no place. */
    const char *typed_line;
    /* If set, it may change a copy of each problem, to place it, before the client shows that. */
    void (*amend)(void *data, grundy_problem *problem);
    void *amend_data;
} Client;

/* The Client is pointed to, so it must not be moved between these two. */
void client_begin(Client *client);
Status client_end(Client *client);

/* ---- Games ---- */

/* A game with no rules, which shows no problems. The caller frees it. */
grundy_game *new_silent_game(void);
/* Another game, with no rules, whose problems the client shows. The caller frees it. */
grundy_game *client_new_game(Client *client);
/* Makes it client->game, which Ctrl-C cancels, and gives it the limits. Returns the one before. */
grundy_game *client_switch_game(Client *client, grundy_game *game);
/* Gives the game the limits of client->options, and starts the clock of --time. */
void client_set_limits(Client *client);

/* What client->options say about loading a game. The caller frees them. */
grundy_options *client_load_options(const Client *client);
/* Loads the game that the word names, unless is_loaded, and sets the params of client->options. */
bool client_open(Client *client, const char *word);

/* ---- Answers ---- */

/* The format that was asked for, or else "text" or "ansi". */
const char *client_format(const Client *client);
bool client_wants_json(const Client *client);

/* Adds typed_line, if that is set. */
void client_place_question(const Client *client, grundy_options *options);
/* Writes the answer to a question in that format, and frees the options. */
bool client_tell(Client *client, const char *question, grundy_options *options);
/* Writes a result in that format, and frees it. */
bool client_render(Client *client, grundy_result *result);
/* Takes the status of any other call on client->game, whose problems have been shown. A failure is
 * written as the answer too, if that is to be JSON. GRUNDY_FALSE is no failure. */
bool client_check(Client *client, grundy_status status);

/* To standard output. After a failed write, terminal.is_broken is set and the rest is dropped. */
void client_print(Client *client, const char *format, ...) PRINTF_LIKE(2);

/* ---- The client's own problems ---- */

/* Keeps the gravest status seen. */
void client_set_status(Client *client, Status status);
/* Shows a problem on standard error; a warning only without --quiet. An error also sets the status,
 * and is written as the answer if that is to be JSON. */
void client_report(Client *client, const grundy_problem *problem);
/* Reports bad input. The hint may be NULL. Returns false. */
bool client_fail(Client *client, const char *hint, const char *format, ...) PRINTF_LIKE(3);

/* Fills client->options, in client->scratch; the words must last as long. If this fails, the
 * options already say whether to answer in JSON. With `usual`, what the words leave unsaid about
 * JSON, limits, --plain, --quiet and files of numbers is taken from those. */
bool client_parse(Client *client, size_t count, const char *const *words, const Options *usual);

#endif
