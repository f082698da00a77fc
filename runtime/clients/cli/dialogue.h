/* A command that goes on by lines of input leaves a Dialogue in its Client, and returns. */
#ifndef GRUNDY_CLIENTS_CLI_DIALOGUE_H
#define GRUNDY_CLIENTS_CLI_DIALOGUE_H

#include <stdbool.h>

#include "runtime/clients/cli/scratch.h"

/* What Tab may put in place of the word that ends a line. */
typedef struct {
    Scratch scratch;
    const char *line; /* up to the cursor */
    size_t start;     /* of that word; the dialogue sets it */
    Words words;      /* each begins with that word */
} Completion;

typedef struct {
    /* The line ends in a zero, and may hold others. Returns false when the dialogue is over. */
    bool (*hear)(void *data, const char *line, size_t length);
    void *data;
    const char *prompt;
    /* The rest may be NULL. */
    void (*complete)(void *data, Completion *completion);
    void (*pause)(void *data);   /* no further line has arrived yet */
    void (*cancel)(void *data);  /* Ctrl-C at the prompt */
    void (*finish)(void *data);  /* the input has ended */
    void (*release)(void *data); /* called last, however it ends */
    const char *greeting;        /* for a person */
    const char *history;         /* the name of the file that keeps its lines between runs */
    bool is_nested;              /* `finish` would end only a dialogue inside this one */
} Dialogue;

#endif
