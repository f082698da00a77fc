/* Games reduced to what misère play can tell apart. A form is a set of options, each of them a sum;
 * a sum is a multiset of forms. Equal ones get equal numbers, whatever positions they came from.
 *
 * Writing *n for a Nim heap, *1 + *1 = 0 and *(2k + 1) = *2k + *1 in any misère sum, so *1 appears
 * at most once and is the only odd heap. A form's options hold only older forms: nothing cycles. */
#ifndef GRUNDY_SOLVE_MISERE_FORMS_H
#define GRUNDY_SOLVE_MISERE_FORMS_H

#include "runtime/base/intern.h"
#include "runtime/solve/misere/traits.h"

typedef uint32_t SumId;
typedef VEC(SumId) SumIds;

enum { EMPTY_SUM = 0, NOT_A_HEAP = -1 };

typedef struct {
    uint32_t form, count;
} Summand;

/* A form's options are the Nim heaps below `heaps`, and the others, in increasing order. */
typedef struct {
    uint32_t heaps;
    const SumId *others;
    size_t other_count;
} FormOptions;

typedef struct {
    Traits traits;
    int64_t length; /* of the longest play */
} Form;

typedef enum { VERDICT_OPEN, VERDICT_LOST, VERDICT_WON } Verdict;

typedef struct {
    uint32_t sg;
    uint16_t length; /* saturates; it only guides choices */
    uint8_t verdict;
} SumFacts;

typedef struct {
    Pool *pool;
    Context *context;
    Interner form_keys, sum_keys;
    VEC(Form) records;
    VEC(SumFacts) facts;
    SumIds heaps;       /* *0, *1, *2, ... */
    VEC(Summand) draft; /* the sum being built, by form */
    SumIds key;
    Survey survey;
} Forms;

Forms *forms_new(Pool *pool);

/* A sum is built by starting from one, adding or removing others, and finishing. */
void forms_start(Forms *forms, SumId sum);
void forms_add(Forms *forms, SumId sum);
void forms_remove(Forms *forms, SumId sum);
SumId forms_finish(Forms *forms);

SumId forms_heap(Forms *forms, uint32_t size);
/* The size of the Nim heap that the sum is, or NOT_A_HEAP. */
int64_t forms_heap_size(const Forms *forms, SumId sum);

/* The traits of a game with these options. */
Traits forms_survey(Forms *forms, FormOptions options);
/* The sum of one form with these options, of which there must be some. */
SumId forms_with_options(Forms *forms, FormOptions options, Traits traits);

Traits forms_traits(const Forms *forms, SumId sum);

/* Appends the options whose normal value is from `low` to `high`, perhaps with repeats. */
void forms_options(Forms *forms, SumId sum, uint32_t low, uint32_t high, SumIds *options);

#endif
