#include "runtime/value/graph/labelling.h"

#ifdef GRUNDY_NAUTY

#include <setjmp.h>

/* As libnautyL1 is built. With its fixed arrays it never allocates, so it cannot exit for want of
 * memory, and jumping out of it loses nothing. */
#define WORDSIZE 64
#define MAXN WORDSIZE
#include <nauty/nauty.h>

/* A search is cut off after some milliseconds, so limits and Ctrl-C never wait for it. */
enum { MOST_NODES = 5000 };

static _Thread_local jmp_buf way_out;
static _Thread_local int nodes;

// NOLINTNEXTLINE(readability-non-const-parameter): nauty fixes the type
static void count_node(graph *rows, int *lab, int *ptn, int level, int cells, int target, int code,
                       int words, int order) {
    (void)rows, (void)lab, (void)ptn, (void)level, (void)cells, (void)target, (void)code;
    (void)words, (void)order;
    if (++nodes > MOST_NODES) {
        longjmp(way_out, 1);
    }
}

static bool search(graph *rows, int *lab, int *ptn, int order, bool is_directed) {
    DEFAULTOPTIONS_GRAPH(options);
    options.getcanon = TRUE;
    options.defaultptn = FALSE;
    options.digraph = is_directed;
    options.usernodeproc = count_node;
    statsblk stats;
    int orbits[MAXN];
    graph canonical[MAXN];
    nodes = 0;
    if (setjmp(way_out) != 0) {
        return false;
    }
    densenauty(rows, lab, ptn, orbits, &options, &stats, 1, order, canonical);
    return stats.errstatus == 0;
}

/* The cells already tell which vertices have loops, and what they carry. */
bool labelling_by_nauty(Partition *partition) {
    const GraphView *view = partition->ways;
    if (view->order > MAXN) {
        return false;
    }
    graph rows[MAXN];
    int lab[MAXN], ptn[MAXN];
    for (int v = 0; v < view->order; v++) {
        rows[v] = 0;
        for (int64_t i = view->first[v]; i < view->first[v + 1]; i++) {
            rows[v] |= view->targets[i] == v ? 0 : (setword)1 << (WORDSIZE - 1 - view->targets[i]);
        }
        lab[v] = (int)partition->row[v];
        ptn[v] = partition->end[partition->cell[lab[v]]] > v + 1;
    }
    bool is_found = search(rows, lab, ptn, (int)view->order, view->is_directed);
    context_spend(partition->context, nodes * view->order);
    for (int i = 0; is_found && i < view->order; i++) {
        partition->row[i] = lab[i];
        partition->place[lab[i]] = i;
    }
    return is_found;
}

#else

bool labelling_by_nauty(Partition *partition) {
    (void)partition;
    return false;
}

#endif
