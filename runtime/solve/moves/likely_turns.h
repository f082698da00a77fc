/* Ways to guess which turn of a rule's innermost loop makes a wanted move. None need be right:
 * every guess is judged. */
#ifndef GRUNDY_SOLVE_MOVES_LIKELY_TURNS_H
#define GRUNDY_SOLVE_MOVES_LIKELY_TURNS_H

#include "runtime/solve/moves/numbers.h"

typedef struct {
    Machine *machine;
    const Kind *kind;
    const Rule *rule;
    const Value *fields;
    /* The XOR of the part's value and the value wanted; 0 if only who wins is known. */
    int64_t change;
    /* Makes these turns of the rule's loops; returns false once no more guesses are wanted. */
    bool (*try_picks)(void *data, const int64_t *picks);
    /* Whether the result of a move from some other position of the kind would win. */
    bool (*wins)(void *data, Value result);
    void *data;
    const Numbers *wanted; /* those of the result or the label, if that is what is known */
    int64_t target;        /* the value wanted; 0 for a lost position */
    Pool *pool;
    Visitor consider; /* judges a move that the rule has made, as try_picks does */
} TurnSearch;

typedef void (*TurnPicker)(const TurnSearch *search);

/* Takes the loop for a nim-heap of its own length. */
void likely_as_nim(const TurnSearch *search);

/* The turns at both ends of the loop, and at powers of two from its start. */
void likely_landmarks(const TurnSearch *search);

/* Takes the numbers in the result to change evenly from turn to turn. */
void likely_by_result(const TurnSearch *search);

/* Takes one of the numbers wanted to count the loop's turns, from either end. */
void likely_by_count(const TurnSearch *search);

/* For a rule of one loop over a position of numbers: finds the winning moves of the position with
 * all its numbers halved many times, and follows them as the numbers double. */
void likely_by_scale(const TurnSearch *search);

#endif
