/* The new text must be true by itself, so whatever the law took from outside the old one, the
 * values of params or misère play, is written in too. All else stays as it was, byte for byte. */
#include "runtime/analysis/guess/adopt.h"

#include <inttypes.h>
#include <string.h>

#include "lang/syntax/outline.h"
#include "runtime/analysis/features/vocabulary.h"
#include "runtime/analysis/table/listing.h"
#include "runtime/base/integers.h"

typedef struct {
    Study *study;
    const Guess *guess;
    Outline outline;
    const char **instead; /* for each statement: its new words, or NULL */
    Text below;           /* lines for the end of the law's position */
    Text remarks;
} Draft;

Setup adopt_outside_params(Study *study) {
    Setup all = params_in_force(study);
    Setup outside = all;
    outside.count = 0;
    for (size_t i = 0; i < all.count; i++) {
        if (session_param_turn(study->session, session_find_param(study->session, all.names[i]))) {
            outside.names[outside.count] = all.names[i];
            outside.values[outside.count++] = all.values[i];
        }
    }
    return outside;
}

/* The statements. */

static bool reads(Span span, const char *words) {
    return span.end - span.start == strlen(words) &&
           memcmp(span.source->text + span.start, words, strlen(words)) == 0;
}

/* The first such statement in [from, to), or `to`. */
static size_t find(const Draft *draft, size_t from, size_t to, Role role, const char *name) {
    const OutlineItem *items = draft->outline.items;
    while (from < to && (items[from].role != role || (name && !reads(items[from].name, name)))) {
        from++;
    }
    return from;
}

/* Returns whether that changes the statement. */
static bool replace(Draft *draft, size_t index, const char *words) {
    draft->instead[index] = words;
    return !reads(draft->outline.items[index].span, words);
}

static void remark(Draft *draft, const char *sentence) {
    text_printf(&draft->remarks, "%s%s", draft->remarks.bytes.count > 0 ? " " : "", sentence);
}

/* What the law rests on. */

static void write_params(Draft *draft, const Setup *outside) {
    Study *study = draft->study;
    size_t count = draft->outline.count;
    for (size_t i = 0; i < outside->count; i++) {
        const char *name = outside->names[i];
        Value value = outside->values[i];
        bool is_text =
            value.type == VALUE_LIST && value.list->is_text && print_is_legible(value.list);
        const char *words = is_text ? text_literal(study->pool, value.list)
                                    : value_string(study->pool, study->store, value, PRINT_WHOLE);
        size_t index = find(draft, 0, count, ROLE_DEFINITION, name);
        if (index < count &&
            replace(draft, index, pool_printf(study->pool, "param %s = %s", name, words))) {
            remark(draft, pool_printf(study->pool, "The param `%s` gets its present value.", name));
        }
    }
}

/* The file's formulas for who loses spoke of normal play. Returns the line that it needs. */
static const char *turn_misere(Draft *draft) {
    size_t count = draft->outline.count;
    if (!draft->guess->needs_misere || find(draft, 0, count, ROLE_OTHER, "misere") < count) {
        return "";
    }
    size_t first = find(draft, 0, count, ROLE_FORMULA, "losing");
    for (size_t i = first; i < count; i = find(draft, i + 1, count, ROLE_FORMULA, "losing")) {
        replace(draft, i, "");
    }
    remark(draft, first < count ? "The file becomes `misere`, and loses its formulas for who loses "
                                  "under normal play."
                                : "The file becomes `misere`.");
    return "\nmisere\n";
}

/* The params for which the law is claimed, or NULL if it is claimed for all. */
static const char *scope_of(Study *study, const Guess *law) {
    if (!law->is_for_these_params) {
        return law->condition;
    }
    Setup setup = params_in_force(study);
    Text text = text_new(study->pool);
    text_add(&text, law->condition != NULL ? law->condition : "");
    for (size_t i = 0; i < setup.count; i++) {
        if (law->condition == NULL || !text_mentions(law->condition, setup.names[i])) {
            text_printf(&text, "%s%s == ", text.bytes.count > 0 ? " and " : "", setup.names[i]);
            print_value(&text, study->store, setup.values[i], PRINT_BRIEF);
        }
    }
    return text.bytes.count > 0 ? text_string(&text) : NULL;
}

/* A law as a formula. */

static const char SCOPE_MARK[] = "# Claimed only where ";

/* The comment that an earlier law left on the line above goes with its formula. */
static bool take_in_scope(Span *formula) {
    const char *text = formula->source->text;
    size_t start = formula->start;
    for (int breaks = 0; start > 0 && (text[start - 1] != '\n' || ++breaks < 2);) {
        start--;
    }
    start += strspn(text + start, " ");
    size_t end = start + strcspn(text + start, "\n");
    bool is_there = strncmp(text + start, SCOPE_MARK, strlen(SCOPE_MARK)) == 0 &&
                    end + strspn(text + end, "\n ") == formula->start;
    formula->start = is_there ? start : formula->start;
    return is_there;
}

static void write_formula(Draft *draft, size_t position, size_t end, const Guess *law) {
    Pool *pool = draft->study->pool;
    const char *sort = law->sg != NULL ? "sg" : "losing";
    const char *words = pool_printf(pool, "formula %s = %s", sort, law->sg ? law->sg : law->losing);
    const char *scope = scope_of(draft->study, law);
    size_t old = find(draft, position, end, ROLE_FORMULA, sort);
    if (old < end && !take_in_scope(&draft->outline.items[old].span) &&
        !replace(draft, old, words)) {
        return;
    }
    if (scope != NULL) {
        words = pool_printf(pool, "%s%s.\n  %s", SCOPE_MARK, scope, words);
    }
    if (old == end) {
        text_printf(&draft->below, "\n  %s", words);
    } else if (replace(draft, old, words)) {
        remark(draft, pool_printf(pool, "It takes the place of the file's `formula %s`.", sort));
    }
}

/* Returns the last statement that belongs to the position. */
static size_t write_formulas(Draft *draft) {
    const Guess *guess = draft->guess;
    size_t count = draft->outline.count;
    size_t position = find(draft, 0, count, ROLE_POSITION, guess->kind->name);
    size_t end = find(draft, position + 1, count, ROLE_POSITION, NULL);
    write_formula(draft, position, end, guess);
    if (guess->outcomes != NULL) {
        write_formula(draft, position, end, guess->outcomes);
    }
    size_t last = position;
    for (size_t i = position; i < end; i++) {
        Role role = draft->outline.items[i].role;
        last = role == ROLE_RULE || role == ROLE_FORMULA ? i : last;
    }
    return last;
}

/* A law as a claim, where the position is another file's. */

static bool fills_a_box(const Kind *kind) {
    bool has_only_numbers = kind->field_count > 0;
    for (size_t i = 0; i < kind->field_count; i++) {
        has_only_numbers &= kind->fields[i].type == FIELD_NUMBER;
    }
    return has_only_numbers && kind->guard == NULL;
}

/* It goes no further than the search did, so it is cheap to check. */
static const char *claim_of(Draft *draft) {
    const Guess *guess = draft->guess;
    const Kind *kind = guess->kind;
    int64_t reached = 0;
    for (size_t i = 0; i < kind->field_count; i++) {
        reached = larger(reached, guess->samples[i].integer);
    }
    Text fields = text_new(draft->study->pool);
    Text ranges = text_new(draft->study->pool);
    for (size_t i = 0; i < kind->field_count; i++) {
        text_printf(&fields, "%s%s", i > 0 ? ", " : "", kind->fields[i].name);
        text_printf(&ranges, "%s%s in 0..%" PRId64, i > 0 ? ", " : "", kind->fields[i].name,
                    smaller(reached, listing_usual_bound(kind)));
    }
    return pool_printf(fields.pool, "\nclaim \"the guessed law\": %s(%s(%s)) == (%s) for %s\n",
                       guess->sg != NULL ? "sg" : "losing", kind->name, text_string(&fields),
                       guess->sg != NULL ? guess->sg : guess->losing, text_string(&ranges));
}

/* The whole. */

static const char *obstacle_of(Study *study, const Guess *guess, bool is_own) {
    if (guess->losing == NULL) {
        return "";
    }
    if (!guess->is_formula || guess->kind == NULL) {
        return "The law of a query cannot be a formula, which speaks of a kind of position.";
    }
    for (size_t i = 0; guess->condition != NULL && i < guess->kind->field_count; i++) {
        if (text_mentions(guess->condition, guess->kind->fields[i].name)) {
            return "The law is claimed only for some positions, and a formula speaks of all.";
        }
    }
    return is_own || fills_a_box(guess->kind)
               ? NULL
               : pool_printf(study->pool, "A formula for `%s` belongs in %s, which declares it.",
                             guess->kind->name, guess->kind->span.source->name);
}

/* New lines go after any comment that ends the line of the statement above them. */
static size_t end_of_line(const Draft *draft, size_t index) {
    const OutlineItem *item = &draft->outline.items[index];
    size_t end = item->span.end + strcspn(item->span.source->text + item->span.end, "\r\n");
    bool is_shared = index + 1 < draft->outline.count && item[1].span.start < end;
    return is_shared ? item->span.end : end;
}

static Text write_out(Draft *draft, size_t last_of_position) {
    const Source *source = draft->study->source;
    Text text = text_new(draft->study->pool);
    size_t done = 0;
    for (size_t i = 0; i < draft->outline.count; i++) {
        Span span = draft->outline.items[i].span;
        if (draft->instead[i] != NULL) {
            text_add_bytes(&text, source->text + done, span.start - done);
            text_add(&text, draft->instead[i]);
            done = span.end;
        }
        if (i == last_of_position) {
            text_add_bytes(&text, source->text + done, end_of_line(draft, i) - done);
            text_add(&text, text_string(&draft->below));
            done = end_of_line(draft, i);
        }
    }
    text_add_bytes(&text, source->text + done, source->length - done);
    text_add(&text, text.bytes.items[text.bytes.count - 1] != '\n' ? "\n" : "");
    return text;
}

Adoption adopt_law(Study *study, const Guess *guess, const Setup *outside) {
    Pool *pool = study->pool;
    bool is_own = guess->kind != NULL && guess->kind->span.source == study->source;
    const char *obstacle = obstacle_of(study, guess, is_own);
    if (obstacle != NULL) {
        return (Adoption){.remarks = obstacle};
    }
    Outline outline = outline_read(pool, study->source);
    Draft draft = {study,          guess,
                   outline,        POOL_ARRAY(pool, const char *, outline.count),
                   text_new(pool), text_new(pool)};
    if (!is_own) {
        remark(&draft, pool_printf(pool, "It goes in as a claim: a formula would belong in %s.",
                                   guess->kind->span.source->name));
    }
    const char *convention = turn_misere(&draft);
    if (scope_of(study, guess) != NULL ||
        (guess->outcomes != NULL && scope_of(study, guess->outcomes) != NULL)) {
        write_params(&draft, outside);
    }
    Text text = write_out(&draft, is_own ? write_formulas(&draft) : SIZE_MAX);
    if (guess->is_for_these_params) {
        remark(&draft, "Under other params it may be false.");
    }
    text_printf(&text, "%s%s%s%s", convention, guess->defs != NULL ? "\n" : "",
                guess->defs != NULL ? guess->defs : "", is_own ? "" : claim_of(&draft));
    return (Adoption){text_string(&text), is_own ? "formula" : "claim",
                      text_string(&draft.remarks)};
}
