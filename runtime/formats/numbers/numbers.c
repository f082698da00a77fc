#include "runtime/formats/numbers/numbers.h"

#include <string.h>

#include "runtime/base/wording.h"
#include "runtime/text/ascii_fold.h"

/* The size of the most negative number. Arithmetic on sizes sticks just above it. */
#define LARGEST_SIZE (UINT64_C(1) << 63)

static bool is_digit(char byte) {
    return byte >= '0' && byte <= '9';
}

static uint64_t multiply_add(uint64_t a, uint64_t b, uint64_t extra) {
    uint64_t product = 0;
    if (__builtin_mul_overflow(a, b, &product) || product > LARGEST_SIZE) {
        return LARGEST_SIZE + 1;
    }
    return product + extra;
}

/* Digits, with single underscores between them. Returns where they end, or NULL if none. */
static const char *scan_digits(const char *at, const char *end, uint64_t *size) {
    if (at == end || !is_digit(*at)) {
        return NULL;
    }
    for (*size = 0; at < end; at++) {
        if (is_digit(*at)) {
            *size = multiply_add(*size, 10, (uint64_t)(*at - '0'));
        } else if (*at != '_' || at + 1 == end || !is_digit(at[1])) {
            break;
        }
    }
    return at;
}

/* factor * base ** exponent. After 64 steps it has overflowed or stopped changing. */
static uint64_t scale(uint64_t factor, uint64_t base, uint64_t exponent) {
    for (uint64_t i = 0; i < exponent && i < 64; i++) {
        factor = multiply_add(factor, base, 0);
    }
    return factor;
}

NumberStatus number_parse(const char *bytes, size_t length, int64_t *number) {
    const char *end = bytes + length;
    bool is_negative = length > 0 && bytes[0] == '-';
    uint64_t size = 0;
    uint64_t exponent = 0;
    const char *at =
        scan_digits(bytes + (is_negative || (length > 0 && *bytes == '+')), end, &size);
    if (at != NULL && at < end && (*at == 'e' || *at == 'E')) {
        at = scan_digits(at + 1, end, &exponent);
        size = scale(size, 10, exponent);
    } else if (at != NULL && end - at > 2 && at[0] == '*' && at[1] == '*') {
        at = scan_digits(at + 2, end, &exponent);
        size = scale(1, size, exponent);
    }
    if (at != end) {
        return NUMBER_MALFORMED;
    }
    if (size > LARGEST_SIZE - !is_negative) {
        return NUMBER_TOO_LARGE;
    }
    *number = (int64_t)(is_negative ? 0 - size : size);
    return NUMBER_OK;
}

bool numbers_parse_style(const char *sample, Layout *layout) {
    if (sample[0] != '1' || sample[1] == '\0') {
        return false;
    }
    layout->thousands = (char)(strchr(",. '", sample[1]) != NULL ? sample[1] : '\0');
    const char *rest = sample + 1 + (layout->thousands != '\0');
    if (strcmp(rest, "234.5") != 0 && strcmp(rest, "234,5") != 0) {
        return false;
    }
    layout->decimal = rest[3];
    return layout->decimal != layout->thousands;
}

enum { LONGEST_CELL = 80, LONGEST_SHOWN = 40, GROUP = 3 };

static const char DIGITS[] = "0123456789";

/* A cell in ASCII, on its way to the form that number_parse reads. */
typedef struct {
    Context *context;
    Span cell;
    char text[LONGEST_CELL + 8];
} Numeral;

_Noreturn static void refuse(const Numeral *numeral, const char *hint, const char *complaint) {
    Span cell = numeral->cell;
    const char *text = cell.source->text + cell.start;
    size_t shown = 0;
    while (shown < cell.end - cell.start && shown < LONGEST_SHOWN) {
        if (text[shown] == '\0') {
            fail_at(numeral->context, cell, "remove it: the file may be damaged",
                    "there is a zero byte here, not a number");
        }
        shown += fold_at(text + shown, cell.end - cell.start - shown).size;
    }
    fail_at(numeral->context, cell, hint, "`%.*s` %s", (int)shown, text, complaint);
}

static const char MALFORMED[] = "is not a whole number";
static const char PARTING[] =
    "part numbers by spaces, tabs, commas or semicolons, and put # before anything else";

static void fold(Numeral *numeral) {
    Span cell = numeral->cell;
    size_t length = 0;
    bool is_broken = false; /* by something that cannot be seen */
    for (uint32_t at = cell.start; at < cell.end;) {
        Folded folded = fold_at(cell.source->text + at, cell.end - at);
        if (folded.code == 0 || length > LONGEST_CELL) {
            bool is_large = folded.code != 0 && strspn(numeral->text + 1, DIGITS) == length - 1;
            refuse(numeral, is_large ? "the largest is 9223372036854775807" : PARTING,
                   is_large ? "does not fit in 64 bits" : MALFORMED);
        }
        if (is_broken && is_digit(folded.plain[0])) {
            refuse(numeral, "remove it for one number, or put a space in its place for two",
                   "has an invisible character between its digits");
        }
        is_broken = folded.plain[0] == '\0' && length > 0 && is_digit(numeral->text[length - 1]);
        memcpy(numeral->text + length, folded.plain, sizeof folded.plain);
        length += strlen(folded.plain);
        at += folded.size;
    }
}

static bool starts_groups(const char *digits) {
    size_t head = strspn(digits, DIGITS);
    return head > 0 && head <= GROUP && digits[0] != '0' && digits[head] != '\0' &&
           strspn(digits + head + 1, DIGITS) == GROUP;
}

static void join_groups(char *digits, char thousands) {
    char *mark = digits + strspn(digits, DIGITS);
    for (; *mark == thousands && strspn(mark + 1, DIGITS) == GROUP; mark += GROUP) {
        memmove(mark, mark + 1, strlen(mark));
    }
}

static void refuse_groups(const Numeral *numeral, char mark) {
    static const char *const hints[] = {
        "give {numbers 1.234,5} if it is one, or {numbers 1234.5} if it is a decimal point",
        "give {numbers 1,234.5} if it is one, or {numbers 1234,5} if it is a decimal comma",
        "give {numbers \"1'234.5\"} if it is one",
        "give {numbers '1 234,5'} if it is one",
    };
    static const char marks[] = ".,' ";
    const char *found = strchr(marks, mark);
    if (found != NULL) {
        refuse(numeral, SENTENCE(numeral->context, "%s", hints[found - marks]),
               "may have a thousands separator in it");
    }
}

/* Takes out a fraction of zeros, after moving the point by any exponent. A spreadsheet shows a long
 * number as 1.23457E+11, so digits that are not written are not known to be zeros. */
static void drop_fraction(const Numeral *numeral, char *digits, char point) {
    char *mark = digits + strspn(digits, DIGITS);
    size_t places = *mark == point ? strspn(mark + 1, DIGITS) : 0;
    const char *rest = places > 0 ? mark + 1 + places : mark;
    int64_t exponent = 0;
    bool has_exponent = (*rest == 'e' || *rest == 'E') && (places > 0 || rest[1] == '+') &&
                        number_parse(rest + 1, strlen(rest + 1), &exponent) == NUMBER_OK;
    if (mark == digits || exponent < 0 || !(has_exponent || (places > 0 && *rest == '\0'))) {
        return;
    }
    if ((uint64_t)exponent > places) {
        refuse(numeral,
               "save the cell with all its digits; an exact number may be written like 15e8",
               "may have been rounded by a spreadsheet");
    }
    if (places > 0 && strspn(mark + 1 + exponent, "0") < places - (size_t)exponent) {
        refuse(numeral, "write it without a decimal point or a thousands separator", MALFORMED);
    }
    memmove(mark, mark + 1, (size_t)exponent);
    mark[exponent] = '\0';
}

static const char *malformed_hint(const char *digits) {
    const char *mark = digits + strspn(digits, DIGITS);
    if (mark > digits && (*mark == ',' || *mark == '.') && is_digit(mark[1])) {
        return "{numbers} says how numbers are written, such as 1234,5 for a decimal comma";
    }
    if (*digits != '\0' && strchr("([{", *digits) != NULL) {
        return "take the brackets out; a list in brackets can be given as NAME=\"$(cat FILE)\"";
    }
    return *mark == '^' ? "a power is written 2**20, or 1e6" : PARTING;
}

int64_t numbers_read(Context *context, Span cell, const Layout *layout) {
    int64_t number = 0;
    if (number_parse(cell.source->text + cell.start, cell.end - cell.start, &number) == NUMBER_OK) {
        return number;
    }
    Numeral numeral = {.context = context, .cell = cell};
    fold(&numeral);
    char *digits = numeral.text + (numeral.text[0] == '-' || numeral.text[0] == '+');
    if (starts_groups(digits) && layout->thousands != '\0') {
        join_groups(digits, layout->thousands);
    } else if (starts_groups(digits) && layout->decimal == '\0' && strpbrk(digits, "eE") == NULL) {
        refuse_groups(&numeral, digits[strspn(digits, DIGITS)]);
    }
    drop_fraction(&numeral, digits, (char)(layout->decimal != '\0' ? layout->decimal : '.'));
    NumberStatus status = number_parse(numeral.text, strlen(numeral.text), &number);
    if (status == NUMBER_TOO_LARGE) {
        refuse(&numeral, "the largest is 9223372036854775807", "does not fit in 64 bits");
    }
    if (status == NUMBER_MALFORMED) {
        refuse(&numeral, SENTENCE(context, "%s", malformed_hint(digits)), MALFORMED);
    }
    return number;
}
