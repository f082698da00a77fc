#include "runtime/analysis/canonical/canonical.h"

#include "runtime/analysis/canonical/notation.h"
#include "runtime/analysis/canonical/witness.h"
#include "runtime/base/wording.h"
#include "runtime/solve/misere/genus.h"
#include "runtime/solve/misere/reduce.h"

/* A Nim heap is its size. Two numbers say all about a tame or a restive game. */
static const char *symbol_of(Pool *pool, const CanonicalGame *game, const List *genus) {
    int64_t shown = game->is_heap ? 1 : game->is_tame || game->is_restive ? 2 : genus->length;
    bool needs_commas = false;
    for (int64_t i = 1; i < shown; i++) {
        needs_commas |= list_item(genus, i).integer > 9;
    }
    Text text = text_new(pool);
    for (int64_t i = 0; i < shown; i++) {
        text_add(&text, i == 1 ? (needs_commas ? "^(" : "^") : i > 1 && needs_commas ? "," : "");
        text_add_integer(&text, list_item(genus, i).integer);
    }
    text_add(&text, needs_commas ? ")" : "");
    return text_string(&text);
}

static void compare(Canonical *answer, Notation *notation, const GameId *games) {
    Canon *canon = notation->canon;
    for (size_t i = 0; i < 2; i++) {
        if (answer->portraits[i].birthday > LATEST_BIRTHDAY) {
            fail_limit(pool_context(canon->pool), "compare smaller positions",
                       "these differ, but no game is sought to show it where play can last more "
                       "than %d moves",
                       LATEST_BIRTHDAY);
        }
    }
    Distinction witness = witness_find(canon, games[0], games[1]);
    answer->witness = notation_write(notation, witness.game);
    answer->first_is_lost = witness.first_is_lost;
}

Canonical canonical_find(Study *study, const Value *positions, size_t count) {
    if (is_scoring_play(study->table)) {
        fail(study->context, SENTENCE(study->context, "ask for its margin with `{solve}`"),
             "a game with `scores` has no misère canonical form");
    }
    Forms *forms = forms_new(study->pool);
    Reducer *reducer = reducer_new(session_solver(study->session), forms, wild_new(forms));
    GenusSearch *genera = genus_new(forms);
    Notation notation = {.canon = canon_new(study->pool)};
    Canonical answer = {study->store, .count = count};
    GameId games[2] = {0};
    for (size_t i = 0; i < count; i++) {
        SumId sum = reduce_game(reducer, positions[i]);
        games[i] = canon_of_sum(notation.canon, forms, sum);
        const CanonicalGame *game = canon_game(notation.canon, games[i]);
        Value genus = genus_of_sum(genera, &study->arena, sum);
        answer.portraits[i] = (Portrait){positions[i],
                                         notation_write(&notation, games[i]),
                                         game->birthday,
                                         game->misere_value == 0,
                                         game->is_tame      ? "tame"
                                         : game->is_restive ? "restive"
                                                            : "wild",
                                         genus,
                                         symbol_of(study->pool, game, genus.list)};
    }
    if (count == 2 && games[0] != games[1]) {
        compare(&answer, &notation, games);
    }
    answer.named = notation.named.items;
    answer.named_count = notation.named.count;
    return answer;
}
