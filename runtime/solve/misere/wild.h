/* The outcome of a sum with a wild part, by a search that stops at the first winning move. */
#ifndef GRUNDY_SOLVE_MISERE_WILD_H
#define GRUNDY_SOLVE_MISERE_WILD_H

#include "runtime/solve/misere/forms.h"

typedef struct WildSearch WildSearch;

WildSearch *wild_new(Forms *forms);

bool wild_is_lost(WildSearch *search, SumId sum);

#endif
