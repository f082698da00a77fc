/* A move in G + n·*2 is one in G, or takes a heap down to *1 or away. So γn is the mex of the
 * options' γn, of γ(n-1) and of γ(n-1) XOR 1. Once the options' lists repeat, one repeat of G's own
 * shows that it repeats for ever. */
#include "runtime/solve/misere/genus.h"

#include <string.h>

#include "runtime/base/integers.h"

enum { LONGEST_TAME_GENUS = 4 };

typedef struct {
    SumId sum;
    size_t start, next; /* among the options */
} Visit;

struct GenusSearch {
    Forms *forms;
    Interner lists;        /* of γ0, γ1, ... */
    VEC(uint32_t) list_of; /* by sum: 1 + the number of its list, or 0 */
    VEC(Visit) path;
    SumIds options;
    Integers draft;
    Bytes seen;
};

typedef struct {
    const int64_t *items;
    size_t count;
} Gammas;

GenusSearch *genus_new(Forms *forms) {
    GenusSearch *search = POOL_NEW(forms->pool, GenusSearch);
    *search = (GenusSearch){forms, .lists = interner_new(forms->pool)};
    return search;
}

/* Writes γ0, γ1, ... and returns how many there are. */
static size_t tame_gammas(Traits traits, int64_t *gammas) {
    gammas[0] = traits.misere_value;
    gammas[1] = traits.sg ^ 2;
    gammas[2] = traits.sg;
    return traits.temper == TEMPER_FIRM ? 2 : 3;
}

Value genus_of_tame(Arena *arena, Traits traits) {
    int64_t genus[LONGEST_TAME_GENUS] = {traits.sg};
    return value_integer_list(arena, genus, 1 + (int64_t)tame_gammas(traits, genus + 1));
}

static bool is_known(const GenusSearch *search, SumId sum) {
    return sum < search->list_of.count && search->list_of.items[sum] != 0;
}

static Gammas gammas_of(const GenusSearch *search, SumId sum) {
    uint32_t list = search->list_of.items[sum] - 1;
    const int64_t *first = (const int64_t *)interner_key(&search->lists, list);
    const int64_t *end = (const int64_t *)interner_key(&search->lists, list + 1);
    return (Gammas){first, (size_t)(end - first)};
}

static int64_t gamma_at(Gammas gammas, size_t n) {
    return gammas.items[n < gammas.count ? n : gammas.count - 2 + (n - gammas.count) % 2];
}

static void record(GenusSearch *search, SumId sum, const int64_t *gammas, size_t count) {
    while (search->list_of.count <= sum) {
        VEC_PUSH(search->forms->pool, &search->list_of, 0);
    }
    search->list_of.items[sum] =
        1 + interner_add(&search->lists, (const uint8_t *)gammas, count * sizeof *gammas);
}

static int64_t next_gamma(GenusSearch *search, size_t start) {
    size_t n = search->draft.count;
    size_t size = search->options.count - start + 3;
    context_spend(search->forms->context, (int64_t)size);
    VEC_RESERVE(search->forms->pool, &search->seen, size + 1);
    uint8_t *seen = memset(search->seen.items, 0, size + 1);
    for (size_t i = start; i < search->options.count; i++) {
        seen[smaller(gamma_at(gammas_of(search, search->options.items[i]), n), (int64_t)size)] = 1;
    }
    if (n > 0) {
        seen[search->draft.items[n - 1]] = seen[search->draft.items[n - 1] ^ 1] = 1;
    }
    return (uint8_t *)memchr(seen, 0, size) - seen;
}

static bool ends_in_repeat(const Integers *draft) {
    return draft->count > 2 && draft->items[draft->count - 1] == draft->items[draft->count - 3];
}

static void leave(GenusSearch *search, Visit visit) {
    Integers *draft = &search->draft;
    int64_t longest = 0;
    for (size_t i = visit.start; i < search->options.count; i++) {
        longest = larger(longest, (int64_t)gammas_of(search, search->options.items[i]).count);
    }
    draft->count = 0;
    while ((int64_t)draft->count <= longest || !ends_in_repeat(draft)) {
        VEC_PUSH(search->forms->pool, draft, next_gamma(search, visit.start));
    }
    while (ends_in_repeat(draft)) {
        draft->count--;
    }
    record(search, visit.sum, draft->items, draft->count);
    search->options.count = visit.start;
    search->path.count--;
    search->forms->context->progress = (Progress){"positions", (int64_t)search->list_of.count, 0};
}

static void enter(GenusSearch *search, SumId sum) {
    if (is_known(search, sum)) {
        return;
    }
    Traits traits = forms_traits(search->forms, sum);
    if (traits.temper != TEMPER_WILD) {
        int64_t gammas[LONGEST_TAME_GENUS];
        record(search, sum, gammas, tame_gammas(traits, gammas));
        return;
    }
    size_t start = search->options.count;
    VEC_PUSH(search->forms->pool, &search->path, (Visit){sum, start, start});
    forms_options(search->forms, sum, 0, UINT32_MAX, &search->options);
}

Value genus_of_sum(GenusSearch *search, Arena *arena, SumId sum) {
    search->path.count = search->options.count = 0;
    enter(search, sum);
    while (search->path.count > 0) {
        Visit *visit = &search->path.items[search->path.count - 1];
        if (visit->next == search->options.count) {
            leave(search, *visit);
        } else {
            enter(search, search->options.items[visit->next++]);
        }
    }
    Gammas gammas = gammas_of(search, sum);
    search->draft.count = 0;
    VEC_PUSH(search->forms->pool, &search->draft, search->forms->facts.items[sum].sg);
    for (size_t i = 0; i < gammas.count; i++) {
        VEC_PUSH(search->forms->pool, &search->draft, gammas.items[i]);
    }
    return value_integer_list(arena, search->draft.items, (int64_t)search->draft.count);
}
