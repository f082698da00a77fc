#include "lang/check/exercise.h"

#include <string.h>

#include "lang/syntax/ast.h"
#include "lang/syntax/tokens.h"
#include "runtime/text/ascii_fold.h"
#include "runtime/text/text.h"

#define MARK "# yours"

/* The text of one statement. */
typedef struct {
    Span span;
    const Token *tokens;
    size_t count;
    bool is_marked;
} Passage;

typedef VEC(Passage) Passages;

typedef struct {
    Pool *pool;
    const Submission *submission;
    Passages fixed, marked; /* of the exercise */
    Passages own;           /* of the answer, less those that repeat the fixed ones */
} Marker;

static bool is_followed_by_mark(Span span) {
    const char *rest = span.source->text + span.end;
    return strncmp(rest + strspn(rest, " \t"), MARK, strlen(MARK)) == 0;
}

/* Whatever the scanner has to say of an answer was said when that was loaded. */
static void add_statements(Pool *pool, Span range, Passages *statements) {
    Diagnostics unheard = {0};
    Reporter reporter = diagnose_begin(pool, &unheard);
    Tokens tokens = tokens_scan(pool, &reporter, range);
    tokens_mark_shows(&tokens, range.source, true);
    const Token *first = tokens.items;
    for (size_t i = 1; i < tokens.count; i++) {
        const Token *token = &tokens.items[i];
        if (token->kind == TOKEN_END || token_starts_statement(token->kind)) {
            Span span = {range.source, first->start, token[-1].end};
            Passage statement = {span, first, (size_t)(token - first), is_followed_by_mark(span)};
            VEC_PUSH(pool, statements, statement);
            first = token;
        }
    }
}

static Span all_of(const Source *source) {
    return (Span){source, 0, (uint32_t)source->length};
}

static TokenKind keyword_of(const Passage *statement) {
    return statement->tokens[0].kind;
}

/* As the language reads it: only what is in quotes is taken to the letter. */
static const char *word_at(Pool *pool, const Passage *statement, size_t index) {
    if (index >= statement->count) {
        return "";
    }
    const Token *token = &statement->tokens[index];
    Span span = {statement->span.source, token->start, token->end};
    if (token->kind == TOKEN_STRING || token->kind == TOKEN_CHARACTER) {
        span = token_inside(span);
        return pool_printf(pool, "%.*s", (int)(span.end - span.start),
                           span.source->text + span.start);
    }
    bool is_word = token->kind == TOKEN_NAME || token->kind == TOKEN_NUMBER;
    return is_word ? fold_span(pool, span) : "";
}

static bool are_alike(Pool *pool, const Passage *one, const Passage *other) {
    bool is_alike = one->count == other->count;
    for (size_t i = 0; is_alike && i < one->count; i++) {
        is_alike = one->tokens[i].kind == other->tokens[i].kind &&
                   strcmp(word_at(pool, one, i), word_at(pool, other, i)) == 0;
    }
    return is_alike;
}

static const Passage *first_with(const Passages *statements, TokenKind keyword) {
    for (size_t i = 0; i < statements->count; i++) {
        if (keyword_of(&statements->items[i]) == keyword) {
            return &statements->items[i];
        }
    }
    return NULL;
}

static bool mention(Pool *pool, const Passages *statements, const char *name) {
    for (size_t i = 0; i < statements->count; i++) {
        const Passage *statement = &statements->items[i];
        for (size_t j = 0; j < statement->count; j++) {
            if (statement->tokens[j].kind == TOKEN_NAME &&
                strcmp(word_at(pool, statement, j), name) == 0) {
                return true;
            }
        }
    }
    return false;
}

static const Diagnostic *objection(Pool *pool, Span span, const char *hint, const char *message) {
    Diagnostic diagnostic = {.span = span, .message = message, .hint = hint};
    return pool_copy(pool, &diagnostic, 1, sizeof diagnostic);
}

static void read_exercise(Marker *marker) {
    Passages all = {0};
    add_statements(marker->pool, all_of(marker->submission->exercise), &all);
    for (size_t i = 0; i < all.count; i++) {
        Passages *list = all.items[i].is_marked ? &marker->marked : &marker->fixed;
        VEC_PUSH(marker->pool, list, all.items[i]);
    }
    if (marker->marked.count == 0) {
        fail(pool_context(marker->pool), "give the text of the exercise as it was set",
             "no statement of the exercise ends in `" MARK "`");
    }
}

static Passages read_answer(Pool *pool, const LoadRequest *load) {
    Passages all = {0};
    if (load->pieces == NULL) {
        add_statements(pool, all_of(load->main), &all);
    }
    for (size_t i = 0; load->pieces != NULL && i < load->pieces->count; i++) {
        add_statements(pool, load->pieces->items[i], &all);
    }
    return all;
}

/* Fills marker->own. The order counts, since a move belongs to the position above it. */
static const Diagnostic *find_missing(Marker *marker) {
    Pool *pool = marker->pool;
    Passages all = read_answer(pool, marker->submission->load);
    size_t found = 0;
    for (size_t i = 0; i < all.count; i++) {
        if (found < marker->fixed.count &&
            are_alike(pool, &all.items[i], &marker->fixed.items[found])) {
            found++;
        } else {
            VEC_PUSH(pool, &marker->own, all.items[i]);
        }
    }
    if (found == marker->fixed.count) {
        return NULL;
    }
    const Passage *missing = &marker->fixed.items[found];
    return objection(pool, NO_SPAN, "put it back, and change only the line marked `" MARK "`",
                     pool_printf(pool, "the exercise's `%s` has been changed, moved or taken out",
                                 span_quote(pool, missing->span)));
}

static const Diagnostic *find_stray(const Marker *marker) {
    for (size_t i = 0; i < marker->own.count; i++) {
        const Passage *statement = &marker->own.items[i];
        TokenKind keyword = keyword_of(statement);
        if (keyword != TOKEN_DEF && keyword != TOKEN_CLAIM && keyword != TOKEN_SHOW &&
            first_with(&marker->marked, keyword) == NULL) {
            return objection(marker->pool, statement->span,
                             "take it out; an answer may add defs and claims",
                             pool_printf(marker->pool, "the exercise has no such `%s`",
                                         token_spelling(keyword)));
        }
    }
    return NULL;
}

static bool define(Pool *pool, const Passages *statements, const char *name) {
    for (size_t i = 0; i < statements->count; i++) {
        const Passage *statement = &statements->items[i];
        if (keyword_of(statement) == TOKEN_DEF && strcmp(word_at(pool, statement, 1), name) == 0) {
            return true;
        }
    }
    return false;
}

static bool has_other_meaning(const Program *program, const char *name) {
    for (size_t i = 0; i < program->kinds.count; i++) {
        if (strcmp(program->kinds.items[i]->name, name) == 0) {
            return true;
        }
    }
    return builtin_find(name) != NULL;
}

static const Diagnostic *judge_def(const Marker *marker, const Definition *def) {
    Pool *pool = marker->pool;
    if (define(pool, &marker->marked, def->name)) {
        return !def->solves
                   ? NULL
                   : objection(pool, def->span, "find the pattern, and write that down",
                               pool_printf(pool,
                                           "the answer needs `%s`, so the computer does the work",
                                           def->solves_by->name));
    }
    if (has_other_meaning(marker->submission->program, def->name) &&
        mention(pool, &marker->fixed, def->name) && !define(pool, &marker->fixed, def->name)) {
        return objection(
            pool, def->span, "give it another name",
            pool_printf(pool, "this changes what `%s` means in the exercise", def->name));
    }
    return NULL;
}

/* A rule cannot solve in any file, so only defs are in question. */
static const Diagnostic *find_unfair_def(const Marker *marker) {
    const Program *program = marker->submission->program;
    const Diagnostic *found = NULL;
    for (size_t i = 0; found == NULL && i < program->definitions.count; i++) {
        const Definition *def = program->definitions.items[i];
        found = def->is_own ? judge_def(marker, def) : NULL;
    }
    return found;
}

static const Diagnostic *find_outside_change(const Marker *marker) {
    const Submission *submission = marker->submission;
    if (submission->load->misere && first_with(&marker->fixed, TOKEN_MISERE) == NULL) {
        return objection(marker->pool, NO_SPAN, "switch misère play off",
                         "the exercise is about normal play");
    }
    if (submission->load->used_count > 0) {
        return objection(marker->pool, NO_SPAN, "load it alone",
                         "another file has been added, which may change what names mean");
    }
    if (submission->has_set_params) {
        return objection(marker->pool, NO_SPAN, "put it back as the file has it",
                         "a param has been set, which changes the game of the exercise");
    }
    return NULL;
}

const Diagnostic *exercise_objection(Pool *pool, const Submission *submission) {
    Marker marker = {.pool = pool, .submission = submission};
    read_exercise(&marker);
    const Diagnostic *found = find_missing(&marker);
    found = found != NULL ? found : find_stray(&marker);
    found = found != NULL ? found : find_unfair_def(&marker);
    return found != NULL ? found : find_outside_change(&marker);
}
