/* The new text must be true by itself, so whatever the law took from outside the old one, the
 * values of params or misère play, is written in too. All else stays as it was, byte for byte. */
#include "runtime/analysis/guess/adopt.h"

#include <inttypes.h>
#include <string.h>

#include "lang/syntax/outline.h"
#include "runtime/analysis/features/vocabulary.h"
#include "runtime/analysis/table/listing.h"
#include "runtime/base/integers.h"
#include "runtime/text/ascii_fold.h"

/* In characters. More would bury the rules under a table of their values. */
enum { LONGEST_LAW = 2000 };

typedef struct {
    Study *study;
    const LoadRequest *load;
    const Setup *outside;
    Guess law, outcomes; /* copies, whose defs may be renamed */
    Outline outline;
    const char **instead; /* for each statement: its new words, or NULL */
    Text below;           /* lines for the end of the law's position */
    Text remarks;
    bool changes_rules;
    Adoption result;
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

/* As the language reads it, to which a full-width letter is the plain one. */
static bool reads(const Draft *draft, Span span, const char *words) {
    return strcmp(fold_span(draft->study->pool, span), words) == 0;
}

static bool begins(const Draft *draft, size_t index, const char *words) {
    const char *all = fold_span(draft->study->pool, draft->outline.items[index].span);
    return strncmp(all, words, strlen(words)) == 0;
}

/* The first such statement in [from, to), or `to`. */
static size_t find(const Draft *draft, size_t from, size_t to, Role role, const char *name) {
    const OutlineItem *items = draft->outline.items;
    while (from < to &&
           (items[from].role != role || (name && !reads(draft, items[from].name, name)))) {
        from++;
    }
    return from;
}

/* Fails if it is not there, as when it was typed over the file. */
static size_t find_declaration(const Draft *draft, Role role, const char *name) {
    size_t index = find(draft, 0, draft->outline.count, role, name);
    if (index == draft->outline.count) {
        fail(draft->study->context, NULL, "`%s` is not declared there", name);
    }
    return index;
}

/* Returns whether that changes the statement. */
static bool replace(Draft *draft, size_t index, const char *words) {
    draft->instead[index] = words;
    return !reads(draft, draft->outline.items[index].span, words);
}

static void remark(Draft *draft, const char *sentence) {
    text_printf(&draft->remarks, "%s%s", draft->remarks.bytes.count > 0 ? " " : "", sentence);
}

/* What the law rests on. */

static void write_params(Draft *draft) {
    Study *study = draft->study;
    for (size_t i = 0; i < draft->outside->count; i++) {
        const char *name = draft->outside->names[i];
        const char *value =
            value_as_typed(study->pool, study->store, draft->outside->values[i], PRINT_WHOLE);
        if (replace(draft, find_declaration(draft, ROLE_DEFINITION, name),
                    pool_printf(study->pool, "param %s = %s", name, value))) {
            remark(draft, pool_printf(study->pool, "The param `%s` gets its present value.", name));
            draft->changes_rules = true;
        }
    }
}

/* The file's formulas for who loses spoke of normal play. Returns the line that it needs. */
static const char *turn_misere(Draft *draft) {
    size_t count = draft->outline.count;
    if (!draft->law.needs_misere || find(draft, 0, count, ROLE_OTHER, "misere") < count) {
        return "";
    }
    size_t first = find(draft, 0, count, ROLE_FORMULA, "losing");
    for (size_t i = first; i < count; i = find(draft, i + 1, count, ROLE_FORMULA, "losing")) {
        replace(draft, i, "");
    }
    remark(draft, first < count ? "The file becomes `misere`, and loses its formulas for who loses "
                                  "under normal play."
                                : "The file becomes `misere`.");
    draft->changes_rules = true;
    return "\nmisere\n";
}

static void warn_of_the_rest(Draft *draft) {
    bool has_others = false;
    for (size_t i = 0; i < draft->outline.count; i++) {
        has_others |=
            draft->instead[i] == NULL && (begins(draft, i, "claim") || begins(draft, i, "formula"));
    }
    if (has_others && draft->changes_rules) {
        remark(draft, "What else the file claims was said of the game as it was, and may now be "
                      "false.");
    }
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

/* Its defs. They were named to differ from the file's, among which an earlier law may have left
 * the very same. */

static void rename_in(Pool *pool, Guess *law, const char *old, const char *new) {
    const char **texts[] = {&law->sg, &law->losing, &law->defs};
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        *texts[i] = *texts[i] != NULL ? text_rename(pool, *texts[i], old, new) : NULL;
    }
}

/* The name of the file's def that differs from this one only in that, or NULL. */
static const char *twin_of(const Draft *draft, OutlineItem def) {
    Pool *pool = draft->study->pool;
    const Guess *law = &draft->law;
    const char *all =
        pool_printf(pool, "%s %s %s", law->defs, law->losing, law->sg != NULL ? law->sg : "");
    const char *words = fold_span(pool, def.span);
    const char *own_name = fold_span(pool, def.name);
    for (size_t i = 0; i < draft->outline.count; i++) {
        OutlineItem item = draft->outline.items[i];
        const char *name = fold_span(pool, item.name);
        if (item.role == ROLE_DEFINITION && !text_mentions(all, name) &&
            reads(draft, item.span, text_rename(pool, words, own_name, name))) {
            return name;
        }
    }
    return NULL;
}

/* Makes the law call one of the file's defs in place of its own, if it can. */
static bool share_a_def(Draft *draft) {
    Pool *pool = draft->study->pool;
    const char *defs = draft->law.defs;
    Source source = {"<defs>", defs, strlen(defs)};
    Outline outline = outline_read(pool, &source);
    size_t start = 0;
    for (size_t i = 0; i < outline.count; i++) {
        size_t end = outline.items[i].span.end + strcspn(defs + outline.items[i].span.end, "\n");
        end += defs[end] == '\n';
        const char *twin = twin_of(draft, outline.items[i]);
        if (twin != NULL) {
            const char *name = fold_span(pool, outline.items[i].name);
            draft->law.defs = outline.count > 1
                                  ? pool_printf(pool, "%.*s%s", (int)start, defs, defs + end)
                                  : NULL;
            rename_in(pool, &draft->law, name, twin);
            rename_in(pool, &draft->outcomes, name, twin);
            return true;
        }
        start = end;
    }
    return false;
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
    const Guess *guess = &draft->law;
    size_t count = draft->outline.count;
    size_t position = find_declaration(draft, ROLE_POSITION, guess->kind->name);
    size_t end = find(draft, position + 1, count, ROLE_POSITION, NULL);
    write_formula(draft, position, end, guess);
    if (guess->outcomes != NULL) {
        write_formula(draft, position, end, &draft->outcomes);
    }
    size_t last = position;
    for (size_t i = position; i < end; i++) {
        Role role = draft->outline.items[i].role;
        last = role == ROLE_RULE || role == ROLE_FORMULA ? i : last;
    }
    return last;
}

/* A law as a claim, where the position is another file's. */

static const char CLAIM_START[] = "claim \"the guessed law\":";

static bool fills_a_box(const Kind *kind) {
    bool has_only_numbers = kind->field_count > 0;
    for (size_t i = 0; i < kind->field_count; i++) {
        has_only_numbers &= kind->fields[i].type == FIELD_NUMBER;
    }
    return has_only_numbers && kind->guard == NULL;
}

/* It goes no further than the search did, so it is cheap to check. */
static const char *claim_of(Draft *draft) {
    const Guess *guess = &draft->law;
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
    return pool_printf(fields.pool, "%s %s(%s(%s)) == (%s) for %s", CLAIM_START,
                       guess->sg != NULL ? "sg" : "losing", kind->name, text_string(&fields),
                       guess->sg != NULL ? guess->sg : guess->losing, text_string(&ranges));
}

/* Returns the lines for the end of the text, unless it can replace that of an earlier law. */
static const char *write_claim(Draft *draft) {
    for (size_t i = 0; i < draft->outline.count; i++) {
        if (begins(draft, i, CLAIM_START)) {
            if (replace(draft, i, claim_of(draft))) {
                remark(draft, "It takes the place of the law that was guessed before.");
            }
            return "";
        }
    }
    return pool_printf(draft->study->pool, "\n%s\n", claim_of(draft));
}

/* The whole. */

static size_t length_of(const Guess *law) {
    size_t length = strlen(law->sg != NULL ? law->sg : law->losing);
    return length + (law->outcomes != NULL ? length_of(law->outcomes) : 0);
}

static const char *obstacle_of(const Draft *draft, bool is_own) {
    Study *study = draft->study;
    const Guess *guess = &draft->law;
    if (guess->losing == NULL) {
        return "";
    }
    if (!guess->is_formula || guess->kind == NULL) {
        return "The law of a query cannot be a formula, which speaks of a kind of position.";
    }
    size_t length = length_of(guess) + (guess->defs != NULL ? strlen(guess->defs) : 0);
    if (length > LONGEST_LAW) {
        return pool_printf(study->pool,
                           "The law is too long to add to the game: it has %zu characters, and "
                           "the limit is %d. Copy it in by hand if you want it there.",
                           length, LONGEST_LAW);
    }
    if (draft->load->used_count > 0) {
        return "The game uses a file that its text does not name. Write that `use` into it first.";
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
    text_add(&text,
             text.bytes.count > 0 && text.bytes.items[text.bytes.count - 1] != '\n' ? "\n" : "");
    return text;
}

/* Fails unless the text is a game by itself. */
static void try_loading(const Draft *draft, const char *text) {
    Pool *pool = pool_new(draft->study->pool);
    Source source = {draft->study->source->name, text, strlen(text)};
    Diagnostics unheard = {0};
    load_program(pool,
                 &(LoadRequest){&source, .finder = draft->load->finder, .diagnostics = &unheard});
    pool_free(pool);
}

static const char *new_text(Draft *draft, bool is_own) {
    Study *study = draft->study;
    const Guess *law = &draft->law;
    const char *convention = turn_misere(draft);
    if (scope_of(study, law) != NULL ||
        (law->outcomes != NULL && scope_of(study, law->outcomes) != NULL)) {
        write_params(draft);
    }
    while (law->defs != NULL && share_a_def(draft)) {
    }
    const char *claim = is_own ? "" : write_claim(draft);
    Text text = write_out(draft, is_own ? write_formulas(draft) : SIZE_MAX);
    if (law->is_for_these_params) {
        remark(draft, "Under other params it may be false.");
    }
    warn_of_the_rest(draft);
    text_printf(&text, "%s%s%s%s", convention, law->defs != NULL ? "\n" : "",
                law->defs != NULL ? law->defs : "", claim);
    return text_string(&text);
}

static void write_law(void *data) {
    Draft *draft = data;
    Pool *pool = draft->study->pool;
    const Kind *kind = draft->law.kind;
    bool is_own = kind != NULL && kind->span.source == draft->study->source;
    draft->result.remarks = obstacle_of(draft, is_own);
    if (draft->result.remarks != NULL || kind == NULL) {
        return;
    }
    draft->outline = outline_read(pool, draft->study->source);
    draft->instead = POOL_ARRAY(pool, const char *, draft->outline.count);
    draft->below = text_new(pool);
    draft->remarks = text_new(pool);
    if (!is_own) {
        remark(draft, pool_printf(pool, "It goes in as a claim: a formula would belong in %s.",
                                  kind->span.source->name));
    }
    const char *text = new_text(draft, is_own);
    try_loading(draft, text);
    draft->result = (Adoption){text, is_own ? "formula" : "claim", text_string(&draft->remarks)};
}

Adoption adopt_law(Study *study, const LoadRequest *load, const Guess *guess,
                   const Setup *outside) {
    Draft draft = {study, load, outside, *guess,
                   .outcomes = guess->outcomes != NULL ? *guess->outcomes : (Guess){0}};
    if (context_try(study->context, write_law, &draft)) {
        return draft.result;
    }
    if (study->context->error.kind == ERROR_INTERRUPTED) {
        context_rethrow(study->context);
    }
    return (Adoption){.remarks = "The law cannot be written into this text. Copy it in by hand."};
}
