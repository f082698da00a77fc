/* Loads games from strings, for the tests of the front end. */
#ifndef GRUNDY_TESTS_UNIT_FRONT_SUPPORT_H
#define GRUNDY_TESTS_UNIT_FRONT_SUPPORT_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>
#undef fail /* the name belongs to runtime/base/context.h */

#include "lang/syntax/ast.h"
#include "runtime/text/text.h"

typedef struct {
    Budget budget;
    Context context;
    Pool *pool;
    VEC(const Source *) files; /* what `use` can find */
    LoadRequest request;
    Diagnostics diagnostics;
    Program *program; /* NULL after a failed load */
    QueryNode *query; /* likewise */
} Front;

int front_setup(void **state);
int front_teardown(void **state);
#define FRONT_TEST(test) cmocka_unit_test_setup_teardown(test, front_setup, front_teardown)

const Source *front_add_file(Front *front, const char *name, const char *text);

/* Each returns the diagnostics, one a line, as "line:column: message [hint]". The line is preceded
 * by the file's name unless that is "main", the name that front_load gives to its text. */
const char *front_load(Front *front, const char *text);
const char *front_load_source(Front *front, const Source *source);
const char *front_query(Front *front, const char *text);

/* A tree in prefix form: "(+ 1 (* 2 n))". */
const char *front_show(Front *front, const Node *node);

#endif
