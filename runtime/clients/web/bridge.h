/* What the playground's worker calls: one command line, and the dialogue that it may leave.
 * web.mk lists these functions for export. */
#ifndef GRUNDY_WEB_BRIDGE_H
#define GRUNDY_WEB_BRIDGE_H

#include <stdbool.h>
#include <stddef.h>

typedef struct Bridge Bridge;

/* Runs a command line, given as `count` strings laid end to end. NULL if there is no memory. */
Bridge *bridge_open(const char *words, int count);

/* Hands the dialogue a line, and replaces both outputs with its reply. */
void bridge_hear(Bridge *bridge, const char *line, size_t length);

/* Replaces the results with the outline of the game that the command opened. */
void bridge_outline(Bridge *bridge);

/* What the program would have written to standard output and standard error. */
const char *bridge_results(Bridge *bridge);
const char *bridge_messages(Bridge *bridge);

/* The errors and warnings among the messages, each as JSON. NULL after the last. */
const char *bridge_problem(const Bridge *bridge, int index);

int bridge_status(const Bridge *bridge);
bool bridge_is_listening(const Bridge *bridge);

void bridge_close(Bridge *bridge);

#endif
