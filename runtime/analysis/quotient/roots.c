#include "runtime/analysis/quotient/roots.h"

#include "runtime/analysis/table/listing.h"
#include "runtime/analysis/table/rows.h"
#include "runtime/session/positions.h"

typedef struct {
    Roots *roots;
    const Query *query;
    const Solver *solver; /* of the present params */
} Gathering;

static void gather_value(Gathering *gathering, Value value) {
    Roots *roots = gathering->roots;
    Study *study = roots->study;
    context_spend(study->context, 5);
    if (value.type == VALUE_LIST) {
        for (int64_t i = 0; i < value.list->length; i++) {
            gather_value(gathering, list_item(value.list, i));
        }
    } else if (value_is_game(value)) {
        VEC_PUSH(roots->pool, &roots->games, value_keep(&study->arena, value));
    } else {
        fail_at(study->context, gathering->query->span,
                pool_printf(study->pool, "name positions, like %s",
                            position_sample(study->pool, study_main_kind(study))),
                "a quotient is made of games, and this is %s", value_type_name(value));
    }
}

static bool gather_row(void *data, const Row *row) {
    Gathering *gathering = data;
    Study *study = gathering->roots->study;
    if (session_solver(study->session) != gathering->solver) {
        fail_at(study->context, gathering->query->span, "set the param outside the query",
                "the games of one quotient must have the same params");
    }
    gather_value(gathering, row->value);
    return true;
}

static void choose_query(Roots *roots, const Query *query, bool has_bound) {
    Study *study = roots->study;
    if (has_bound) {
        rows_refuse_bound(study->context);
    }
    session_run(study->session, query, gather_row,
                &(Gathering){roots, query, session_solver(study->session)});
    if (roots->games.count == 0) {
        fail_at(study->context, query->span, "widen its range, or drop a condition",
                "the query gives no game");
    }
}

static bool is_of_heaps(const Kind *kind) {
    return kind_is_sequence(kind) && !kind->fields[0].is_signed;
}

/* A number need not be a heap: it may be a board's bits. So without a shape, `start` comes first.
 */
static void choose_unasked(Roots *roots, bool has_bound) {
    Study *study = roots->study;
    Solver *solver = session_solver(study->session);
    const Kind *kind = study_main_kind(study);
    roots->parts = is_of_heaps(kind) ? parts_of_heaps(solver, roots->pool, kind) : NULL;
    Value start;
    if (roots->parts == NULL && (!has_bound || kind->field_count == 0) &&
        position_start(study, &start)) {
        VEC_PUSH(roots->pool, &roots->games, start);
        return;
    }
    roots->kind = kind = study_kind_for_numbers(study);
    roots->subject = is_of_heaps(kind) ? QUOTIENT_OF_HEAPS : QUOTIENT_OF_LISTING;
    if (!listing_is_possible(kind)) {
        fail(study->context,
             pool_printf(study->pool, "name a position instead, like %s",
                         position_sample(study->pool, kind)),
             "the positions of %s cannot be listed in order",
             kind_signature(study->pool, kind, true));
    }
}

Roots roots_new(Study *study, Pool *pool, const Query *query, bool has_bound) {
    if (is_loopy_play(study->table) || is_scoring_play(study->table)) {
        fail(study->context,
             "a quotient needs a game that always ends, and is lost by the last move",
             "a %s game has no misère quotient", is_loopy_play(study->table) ? "loopy" : "scoring");
    }
    Roots roots = {study, pool, .subject = QUOTIENT_OF_GAMES};
    if (query != NULL) {
        choose_query(&roots, query, has_bound);
    } else {
        choose_unasked(&roots, has_bound);
    }
    if (roots.parts == NULL) {
        roots.parts = parts_of_positions(session_solver(study->session), pool);
    }
    return roots;
}

static int64_t list_fields(void *data, const Value *fields) {
    Roots *roots = data;
    Position position = 0;
    context_spend(roots->study->context, 20);
    if (session_build(roots->study->session, roots->kind, fields, &position)) {
        parts_add(roots->parts, position);
    }
    return 1;
}

void roots_list_next(void *data) {
    Roots *roots = data;
    Value root = value_integer(roots->listed);
    context_spend(roots->study->context, 1);
    if (roots->subject == QUOTIENT_OF_GAMES) {
        root = roots->games.items[roots->listed];
        for (int64_t i = 0; i < game_size(root); i++) {
            parts_add(roots->parts, game_part(root, i));
        }
    } else if (roots->subject == QUOTIENT_OF_LISTING) {
        listing_run(roots->pool, roots->kind, roots->listed, list_fields, roots);
    } else if (parts_heap_rules(roots->parts) == NULL) {
        list_fields(roots, &root);
    }
    roots->listed++;
}

int64_t roots_part_count(const Roots *roots) {
    return parts_heap_rules(roots->parts) != NULL ? roots->listed : parts_count(roots->parts);
}

bool roots_heap(const Roots *roots, int64_t heap, Position *position) {
    Value field = value_integer(heap);
    return session_build(roots->study->session, roots->kind, &field, position);
}

Digest roots_digest(const Roots *roots) {
    Text text = text_new(roots->pool);
    text_printf(&text, "%d", roots->kind != NULL ? (int)roots->kind->index : -1);
    for (size_t i = 0; i < roots->games.count; i++) {
        text_add(&text, "\n");
        print_value(&text, roots->study->store, roots->games.items[i], PRINT_WHOLE);
    }
    Digest digest = digest_of(text.bytes.items, text.bytes.count);
    text_free(&text);
    return digest;
}
