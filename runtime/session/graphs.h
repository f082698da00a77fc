/* The ways to give a graph that are not expressions: a file, or a word of graph6. */
#ifndef GRUNDY_SESSION_GRAPHS_H
#define GRUNDY_SESSION_GRAPHS_H

#include "runtime/formats/graphs/graph_file.h"
#include "runtime/session/study.h"

/* What a graph is to become. */
typedef struct {
    bool is_graph;    /* else a list of pairs, and of lone vertices such as [3] */
    bool keeps_names; /* else each is given a number */
    bool is_sure;     /* see GraphRequest */
    Direction usual;
} Wanted;

/* For a param whose default, `usual`, is a graph or a list of pairs. Returns false for any other,
 * and for what is neither @FILE nor graph6. */
bool graphs_read_param(Study *study, Arena *arena, const char *typed, Value usual, Value *value);

/* For the main kind's field, after an @. Returns false if that kind has no graph, or if the file is
 * numbers for another. */
bool graphs_read_field(Study *study, const char *path, Value *graph);

/* Reads graph6 at the start of the text, if the main kind has a graph. Returns how many bytes that
 * took, or 0. */
size_t graphs_read_word(Study *study, const Source *text, Value *graph);

/* What a line of graph6 is given to, found out at the first such line. All zeros at the start. */
typedef struct {
    bool is_known;
    const char *param; /* NULL if the lines fill a field instead */
    Wanted wanted;
} GraphLines;

/* If the line is graph6 and the game's `start` is made from a param, sets that param. */
bool graphs_set_from_line(Study *study, Pool *pool, GraphLines *lines, const Source *line);

#endif
