/* The rules of one kind, or a query, as native code, under one choice of params. */
#ifndef GRUNDY_NATIVE_H
#define GRUNDY_NATIVE_H

#include "runtime/vm/machine.h"
#include "runtime/vm/native/interface.h"
#include "runtime/vm/native/words.h"

/* A place where the code calls back. A query has two more sorts, with neither a kind nor a
 * built-in: one that hands over a row, and one without arguments that lets the limits be looked at.
 */
typedef struct {
    const Kind *kind;       /* of the position to intern; or else */
    const Builtin *builtin; /* the one to call */
    const WordType *arguments;
    int argument_count;
    WordType result;
} NativeSite;

/* The generator fills in what comes between `takes_unusual` and `code`. */
typedef struct Native {
    Pool *pool;
    const Kind *kind;   /* whose rules these are, or which the query reads in place, if any */
    const Query *query; /* NULL for rules */
    bool fills;         /* a box of the kind, in this form, and lists nothing */
    CellForm form;
    bool takes_unusual;          /* keys, since one has been met: see store_is_usual */
    bool reads_values;           /* and not just outcomes */
    WordType fields[MAX_FIELDS]; /* that it expects */
    bool takes_packed;           /* those are the types of a packed position too */
    VEC(Word) constants;
    VEC(NativeSite) sites;
    VEC(Span) obstacles;    /* see generated_obstacle */
    const NativeCode *code; /* NULL until it has been compiled and loaded */
    void *compilation;      /* the maker's own */
    bool is_hopeless;       /* there is no code to be had, or it gives up too often */
    int64_t calls, failures;
} Native;

/* Whether the kind's positions could be the cells of a NativeBox. */
bool native_fits_box(const Table *table, const Kind *kind);

static inline CellForm native_first_form(const Table *table) {
    return is_scoring_play(table)  ? CELLS_MARGINS
           : is_misere_play(table) ? CELLS_MISERE
                                   : CELLS_NARROW;
}

/* Search makes better use of a symmetry than filling would. */
static inline bool native_can_fill(const Table *table, const Kind *kind) {
    return native_fits_box(table, kind) && kind->symmetry_count == 0;
}

enum { NATIVE_HEAP_WORDS = 1 << 18, NATIVE_LEAST_FREE_MEMORY = 64 * NATIVE_HEAP_WORDS };

/* Some twenty milliseconds, and two. */
enum { WORK_BEFORE_COMPILING = 1500000, WORK_BETWEEN_INQUIRIES = 150000 };

/* A run with a heap from the pool, for any thread: it gives up where it would have to call back. */
NativeRun native_run_new(Pool *pool);

/* Points a run at the code's constants. */
static inline void native_run_aim(NativeRun *run, const Native *native, Word fuel) {
    run->constants = native->constants.items;
    run->fuel = fuel;
}

/* Makes the call of a site that has a kind or a built-in. Returns false if that fails. */
bool native_call(Machine *machine, NativeRun *run, const NativeSite *site, const Word *arguments,
                 Word *result);

/* The machine's own run, which may call back, aimed at this code. NULL if there is no room for it.
 */
NativeRun *native_run_of(Machine *machine, const Native *native, Word fuel);

/* Each appends to a list as the bytecode would, or returns false having appended nothing. */
bool native_options(Machine *machine, Native *native, Position position, uint64_t skipped_rules,
                    Word fuel, OptionList *options);
bool native_images(Machine *machine, Native *native, Position position, Word fuel, Pool *pool,
                   Positions *images);

#endif
