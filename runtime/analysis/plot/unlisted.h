/* What to plot of a game whose positions cannot be listed: boards, graphs, texts. */
#ifndef GRUNDY_ANALYSIS_PLOT_UNLISTED_H
#define GRUNDY_ANALYSIS_PLOT_UNLISTED_H

#include "runtime/analysis/plot/gathering.h"

/* Takes the positions that play reaches from the start; or, if there is none or a fixed effort does
 * not solve it, small ones of the kind. The request's bound is the number of the last point. */
void gather_unlisted(Gathering *gathering, const Kind *kind);

#endif
