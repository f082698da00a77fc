/* The expressions that a law is made of: what they are worth, and how they are written. */
#ifndef GRUNDY_ANALYSIS_GUESS_TERM_H
#define GRUNDY_ANALYSIS_GUESS_TERM_H

#include "runtime/analysis/guess/law.h"
#include "runtime/text/text.h"

typedef enum {
    TERM_CONSTANT,
    TERM_QUANTITY,
    /* Of two operands. */
    TERM_ADD,
    TERM_SUBTRACT,
    TERM_MULTIPLY,
    TERM_REMAINDER,
    TERM_DIVIDE,
    TERM_XOR,
    TERM_AND,
    TERM_OR,
    TERM_MIN,
    TERM_MAX,
    TERM_GCD,
    TERM_SHIFT_LEFT,
    TERM_SHIFT_RIGHT,
    /* Of one. */
    TERM_NEGATE,
    TERM_ABS,
    TERM_POPCOUNT,
    TERM_TRAILING_ZEROS,
    TERM_BIT_LENGTH,
    TERM_ISQRT,
    TERM_BEATTY, /* the whole part of x times a quadratic irrational, whose number is `detail` */
    /* Truths, as 0 and 1. */
    TERM_EQUAL,
    TERM_NOT_EQUAL,
    TERM_LESS,
    TERM_AT_MOST,
    TERM_IF, /* `detail` is the condition */
} TermType;

enum { BEATTY_COUNT = 40 };

/* Operands are indices into the same array. */
typedef struct {
    uint8_t type;
    uint8_t cost;
    int32_t left, right;
    int32_t detail; /* a constant, or a quantity's index */
} LawTerm;

static inline bool term_is_unary(int type) {
    return type >= TERM_NEGATE && type <= TERM_BEATTY;
}

/* Returns false wherever the language would give an error. */
bool term_apply(int type, int detail, int64_t a, int64_t b, int64_t *result);
bool term_evaluate(const LawTerm *terms, LawTerm term, const int64_t *inputs, int64_t *result);

void term_print(Text *text, const LawTerm *terms, LawTerm term, const Quantity *quantities);

#endif
