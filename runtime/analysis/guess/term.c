#include "runtime/analysis/guess/term.h"

#include "runtime/base/integers.h"

/* (whole + sqrt(square)) / divisor */
typedef struct {
    int whole, square, divisor;
} Surd;

static Surd surd_of(int number) {
    static const int squares[] = {5, 2, 3, 13};
    static const int wholes[] = {0, 1, 2, 3, -1};
    return (Surd){wholes[number / 8], squares[number % 4], 1 + number / 4 % 2};
}

static bool apply_beatty(Surd surd, int64_t x, int64_t *result) {
    if (x < 0 || x > INT32_MAX / 4) {
        return false;
    }
    int64_t root = (int64_t)square_root((uint64_t)(surd.square * x * x));
    *result = (surd.whole * x + root) / surd.divisor;
    return true;
}

static bool apply_unary(int type, int detail, int64_t a, int64_t *result) {
    switch (type) {
    case TERM_NEGATE:
    case TERM_ABS:
        *result = a;
        return (type == TERM_ABS && a >= 0) || !__builtin_sub_overflow(0, a, result);
    case TERM_POPCOUNT:
        *result = bit_count((uint64_t)a);
        return a >= 0;
    case TERM_TRAILING_ZEROS:
        *result = a == 0 ? 0 : __builtin_ctzll((uint64_t)a);
        return a != 0;
    case TERM_BIT_LENGTH:
        *result = bit_length((uint64_t)a);
        return a >= 0;
    case TERM_ISQRT:
        *result = a < 0 ? 0 : (int64_t)square_root((uint64_t)a);
        return a >= 0;
    default:
        return apply_beatty(surd_of(detail), a, result);
    }
}

/* A law has no use for a negative divisor. */
bool term_apply(int type, int detail, int64_t a, int64_t b, int64_t *result) {
    switch (type) {
    case TERM_ADD:
        return !__builtin_add_overflow(a, b, result);
    case TERM_SUBTRACT:
        return !__builtin_sub_overflow(a, b, result);
    case TERM_MULTIPLY:
        return !__builtin_mul_overflow(a, b, result);
    case TERM_REMAINDER:
        *result = b > 0 ? a % b + (a % b < 0 ? b : 0) : 0;
        return b > 0;
    case TERM_DIVIDE:
        *result = b > 0 ? a / b - (a % b < 0) : 0;
        return b > 0;
    case TERM_XOR:
    case TERM_AND:
    case TERM_OR:
        *result = type == TERM_XOR ? a ^ b : type == TERM_AND ? a & b : a | b;
        return true;
    case TERM_MIN:
    case TERM_MAX:
        *result = type == TERM_MIN ? smaller(a, b) : larger(a, b);
        return true;
    case TERM_GCD:
        *result = (int64_t)common_divisor(magnitude(a), magnitude(b));
        return *result >= 0;
    case TERM_SHIFT_LEFT:
        return b >= 0 && b < 63 && !__builtin_mul_overflow(a, INT64_C(1) << b, result);
    case TERM_SHIFT_RIGHT:
        *result = a >> (b >= 0 && b < 63 ? b : 63);
        return b >= 0;
    case TERM_EQUAL:
    case TERM_NOT_EQUAL:
        *result = (a == b) == (type == TERM_EQUAL);
        return true;
    case TERM_LESS:
    case TERM_AT_MOST:
        *result = type == TERM_LESS ? a < b : a <= b;
        return true;
    default:
        return apply_unary(type, detail, a, result);
    }
}

bool term_evaluate(const LawTerm *terms, LawTerm term, const int64_t *inputs, int64_t *result) {
    int64_t a = 0;
    int64_t b = 0;
    if (term.type == TERM_CONSTANT || term.type == TERM_QUANTITY) {
        *result = term.type == TERM_CONSTANT ? term.detail : inputs[term.detail];
        return true;
    }
    if (term.type == TERM_IF) {
        return term_evaluate(terms, terms[term.detail], inputs, &a) &&
               term_evaluate(terms, terms[a ? term.left : term.right], inputs, result);
    }
    return term_evaluate(terms, terms[term.left], inputs, &a) &&
           (term_is_unary(term.type) || term_evaluate(terms, terms[term.right], inputs, &b)) &&
           term_apply(term.type, term.detail, a, b, result);
}

/* How tightly each binds. Bit operators share a level, so that mixing them gets parentheses. */
enum { LOOSEST, COMPARISON, BITWISE, SUM, PRODUCT, SIGN, TIGHTEST };

static const struct {
    const char *word;
    int level;
} forms[] = {
    [TERM_CONSTANT] = {"", TIGHTEST},
    [TERM_QUANTITY] = {"", TIGHTEST},
    [TERM_ADD] = {"+", SUM},
    [TERM_SUBTRACT] = {"-", SUM},
    [TERM_MULTIPLY] = {"*", PRODUCT},
    [TERM_REMAINDER] = {"%", PRODUCT},
    [TERM_DIVIDE] = {"/", PRODUCT},
    [TERM_XOR] = {"^", BITWISE},
    [TERM_AND] = {"&", BITWISE},
    [TERM_OR] = {"|", BITWISE},
    [TERM_MIN] = {"min", TIGHTEST},
    [TERM_MAX] = {"max", TIGHTEST},
    [TERM_GCD] = {"gcd", TIGHTEST},
    [TERM_SHIFT_LEFT] = {"<<", BITWISE},
    [TERM_SHIFT_RIGHT] = {">>", BITWISE},
    [TERM_NEGATE] = {"-", SIGN},
    [TERM_ABS] = {"abs", TIGHTEST},
    [TERM_POPCOUNT] = {"popcount", TIGHTEST},
    [TERM_TRAILING_ZEROS] = {"trailing_zeros", TIGHTEST},
    [TERM_BIT_LENGTH] = {"bit_length", TIGHTEST},
    [TERM_ISQRT] = {"isqrt", TIGHTEST},
    [TERM_BEATTY] = {"", SUM},
    [TERM_EQUAL] = {"==", COMPARISON},
    [TERM_NOT_EQUAL] = {"!=", COMPARISON},
    [TERM_LESS] = {"<", COMPARISON},
    [TERM_AT_MOST] = {"<=", COMPARISON},
    [TERM_IF] = {"", LOOSEST},
};

typedef struct {
    Text *text;
    const LawTerm *terms;
    const Quantity *quantities;
} Printer;

static void print(const Printer *printer, LawTerm term);

static void print_operand(const Printer *printer, int32_t index, int least_level) {
    LawTerm term = printer->terms[index];
    bool is_enclosed = forms[term.type].level < least_level;
    text_add(printer->text, is_enclosed ? "(" : "");
    print(printer, term);
    text_add(printer->text, is_enclosed ? ")" : "");
}

static void print_beatty(const Printer *printer, LawTerm term) {
    Surd surd = surd_of(term.detail);
    Text *text = printer->text;
    bool is_enclosed = surd.whole != 0 && surd.divisor > 1;
    text_printf(text, "%sisqrt(%d * ", is_enclosed ? "(" : "", surd.square);
    print_operand(printer, term.left, TIGHTEST);
    text_add(text, " ** 2)");
    if (surd.whole != 0) {
        text_add(text, surd.whole < 0 ? " - " : " + ");
        if (surd.whole > 1) {
            text_printf(text, "%d * ", surd.whole);
        }
        print_operand(printer, term.left, SIGN);
    }
    text_printf(text, "%s%s", is_enclosed ? ")" : "", surd.divisor > 1 ? " / 2" : "");
}

static void print_infix(const Printer *printer, LawTerm term) {
    int level = forms[term.type].level;
    bool continues = printer->terms[term.left].type == term.type;
    int least = level == BITWISE ? PRODUCT : level + 1;
    print_operand(printer, term.left, continues || level > BITWISE ? level : least);
    text_printf(printer->text, " %s ", forms[term.type].word);
    print_operand(printer, term.right, least);
}

static void print(const Printer *printer, LawTerm term) {
    Text *text = printer->text;
    if (term.type == TERM_CONSTANT) {
        text_add_integer(text, term.detail);
    } else if (term.type == TERM_QUANTITY) {
        text_add(text, printer->quantities[term.detail].text);
    } else if (term.type == TERM_IF) {
        text_add(text, "if ");
        print_operand(printer, term.detail, LOOSEST);
        text_add(text, " then ");
        print_operand(printer, term.left, COMPARISON);
        text_add(text, " else ");
        print_operand(printer, term.right, LOOSEST);
    } else if (term.type == TERM_BEATTY) {
        print_beatty(printer, term);
    } else if (term.type == TERM_NEGATE) {
        text_add(text, "-");
        print_operand(printer, term.left, TIGHTEST);
    } else if (forms[term.type].level != TIGHTEST) {
        print_infix(printer, term);
    } else {
        text_printf(text, "%s(", forms[term.type].word);
        print_operand(printer, term.left, LOOSEST);
        if (!term_is_unary(term.type)) {
            text_add(text, ", ");
            print_operand(printer, term.right, LOOSEST);
        }
        text_add(text, ")");
    }
}

void term_print(Text *text, const LawTerm *terms, LawTerm term, const Quantity *quantities) {
    print(&(Printer){text, terms, quantities}, term);
}
