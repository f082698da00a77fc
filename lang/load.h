/* From source text to a resolved Program: parsing, `use`, `code`, names, and the mistakes that can
 * be seen without running anything. */
#ifndef GRUNDY_LANG_LOAD_H
#define GRUNDY_LANG_LOAD_H

#include "runtime/value/value.h"

typedef struct Program Program; /* ast.h */
typedef struct QueryNode QueryNode;

/* How the compiler gets at files; it opens none itself. A finder returns NULL when there is no
 * such file, and the same Source whenever it is asked for the same file. */
typedef struct {
    /* `use "path"`, relative to `from`. */
    const Source *(*find_path)(void *data, const Source *from, const char *path);
    /* `use name`: a file beside `from`, else an installed example. */
    const Source *(*find_name)(void *data, const Source *from, const char *name);
    void *data;
} SourceFinder;

typedef VEC(Span) Pieces;

typedef struct {
    const Source *main;
    const Pieces *pieces; /* if set, these statements are read in place of the main file's text */
    const Source *const *used; /* --use: as if the main file ended with a `use` of each */
    size_t used_count;
    bool misere; /* --misere */
    SourceFinder finder;
    Diagnostics *diagnostics; /* grown in the pool that is passed with this request */
} LoadRequest;

/* Adds every error and warning to the diagnostics; after any error, fails as ERROR_REPORTED. */
Program *load_program(Pool *pool, const LoadRequest *request);

/* Values that a query may name, which hide the file's own names. */
typedef struct {
    const char *name;
    Value value;
} Given;

typedef struct {
    struct Store *store; /* of their positions */
    VEC(Given) values;
} Givens;

/* Parses and resolves a query in the scope of the main file, reporting in the same way. The tree
 * is allocated in `pool`. `givens` may be NULL. */
QueryNode *load_query(Program *program, Pool *pool, const Source *source, const Givens *givens);

/* Whether a command-line word is meant as a take-and-break code: "0.77", ".07", "4!.0". */
bool load_is_code(const char *word);

/* The file that such a word stands for, whose position is heap(n). */
const Source *load_code_source(Pool *pool, const char *code);

#endif
