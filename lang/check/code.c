#include "lang/check/code.h"

#include <string.h>

#include "lang/syntax/syntax.h"
#include "runtime/text/ascii_fold.h"

typedef struct {
    int bits; /* bit r allows leaving r heaps */
    bool is_distinct;
} Digit;

typedef struct {
    VEC(Digit) digits; /* digit k is for taking k stones */
    size_t tail;       /* the first digit that repeats; the count of digits if none does */
} Code;

typedef struct {
    Pool *pool;
    Reporter *reporter;
    Span rest; /* what is still to be read */
    Code code;
} CodeReader;

static const char FORMS[] = "codes look like 0.137, .07, 4.7, 0.3F, 0.1[37] or 4!.0";

static Folded peek(const CodeReader *reader) {
    Span rest = reader->rest;
    return rest.start < rest.end ? fold_at(rest.source->text + rest.start, rest.end - rest.start)
                                 : (Folded){0};
}

static bool take(CodeReader *reader, char character) {
    Folded next = peek(reader);
    reader->rest.start += folded_is(next, character) ? next.size : 0;
    return folded_is(next, character);
}

/* Of the point at the start of the text, or 0. The books raise it, as in 0·77. */
static uint32_t point_size(const char *text, size_t available) {
    Folded folded = available > 0 ? fold_at(text, available) : (Folded){0};
    bool is_raised = folded.code == 0xB7 || folded.code == 0x2022 || folded.code == 0x2219 ||
                     folded.code == 0x22C5 || folded.code == 0x30FB;
    return is_raised || folded_is(folded, '.') ? folded.size : 0;
}

static bool take_point(CodeReader *reader) {
    Span rest = reader->rest;
    reader->rest.start += point_size(rest.source->text + rest.start, rest.end - rest.start);
    return reader->rest.start > rest.start;
}

static bool take_digit(CodeReader *reader) {
    Folded next = peek(reader);
    int bits = literal_digit(next.plain[0]);
    if (bits == NOT_A_DIGIT) {
        return false;
    }
    reader->rest.start += next.size;
    VEC_PUSH(reader->pool, &reader->code.digits, (Digit){bits, take(reader, '!')});
    return true;
}

static void take_digits(CodeReader *reader) {
    while (take_digit(reader)) {
        context_spend(pool_context(reader->pool), 1);
    }
}

static Span next_character(const CodeReader *reader) {
    Span span = reader->rest;
    uint32_t code = 0;
    span.end = span.start + (uint32_t)utf8_decode(span.source->text + span.start,
                                                  span.source->length - span.start, &code);
    return span;
}

static bool reject(CodeReader *reader, Span span, const char *hint, const char *message) {
    diagnose_error(reader->reporter, span, hint, "%s", message);
    return false;
}

static bool reject_next(CodeReader *reader) {
    Span span = next_character(reader);
    diagnose_error(reader->reporter, span, FORMS, "`%.*s` does not belong here in a code",
                   (int)(span.end - span.start), span.source->text + span.start);
    return false;
}

static bool read_head(CodeReader *reader) {
    Span first = next_character(reader);
    if (!take_digit(reader)) {
        VEC_PUSH(reader->pool, &reader->code.digits, (Digit){0});
    }
    if (!take_point(reader)) {
        return reject(reader, next_character(reader), FORMS,
                      "a code has a point, with at most one digit before it");
    }
    if ((reader->code.digits.items[0].bits & 3) != 0) {
        return reject(reader, first, "a move that takes no stones must split the heap",
                      "the digit before the point can only be 0, 4, 8 or C");
    }
    return true;
}

static bool read_code(CodeReader *reader) {
    if (!read_head(reader)) {
        return false;
    }
    take_digits(reader);
    reader->code.tail = reader->code.digits.count;
    Span bracket = next_character(reader);
    if (take(reader, '[')) {
        take_digits(reader);
        if (reader->rest.start == reader->rest.end) {
            return reject(reader, bracket, "add `]`, as in 0.1[37]",
                          "the repeating tail is not closed");
        }
        if (!take(reader, ']')) {
            return reject_next(reader);
        }
        if (reader->code.tail == reader->code.digits.count) {
            return reject(reader, bracket, "put the digits that repeat inside it, as in 0.1[37]",
                          "the repeating tail is empty");
        }
    }
    return reader->rest.start == reader->rest.end || reject_next(reader);
}

/* What a move leaves: the text before and after its `for k in ...`. In these, K, A and B stand for
 * the local names and N for the field. Each unordered split comes once. */
typedef struct {
    int parts;
    bool is_distinct;
    const char *result, *clauses;
} Pattern;

static const Pattern PATTERNS[] = {
    {0, false, "nothing", "if K == N"},
    {1, false, "h(N - K)", "if K < N"},
    {2, false, "h(A) + h(N - K - A)", "for A in 1..(N - K) / 2"},
    {2, true, "h(A) + h(N - K - A)", "for A in 1..(N - K - 1) / 2"},
    {3, false, "h(A) + h(B) + h(N - K - A - B)",
     "for A in 1..(N - K) / 3, B in A..(N - K - A) / 2"},
    {3, true, "h(A) + h(B) + h(N - K - A - B)",
     "for A in 1..(N - K) / 3, B in A + 1..(N - K - A - 1) / 2"},
};

static bool allows(Digit digit, const Pattern *pattern) {
    return (digit.bits >> pattern->parts & 1) != 0 &&
           (pattern->parts < 2 || digit.is_distinct == pattern->is_distinct);
}

static void write_move(Text *text, const Pattern *pattern, const char *label, const char *takes) {
    text_printf(text, "move \"%s\" -> %s for K in %s %s\n", label, pattern->result, takes,
                pattern->clauses);
}

static void write_moves(Text *text, const Code *code, const Pattern *pattern) {
    const Digit *digits = code->digits.items;
    if (allows(digits[0], pattern)) {
        write_move(text, pattern, "split", "[0]");
    }
    Text takes = text_new(text->pool);
    for (size_t k = 1; k < code->tail; k++) {
        if (allows(digits[k], pattern)) {
            text_printf(&takes, "%s%zu", takes.bytes.count == 0 ? "[" : ", ", k);
        }
    }
    if (takes.bytes.count > 0) {
        text_add(&takes, "]");
        write_move(text, pattern, "take {K}", text_string(&takes));
    }
    size_t period = code->digits.count - code->tail;
    for (size_t k = code->tail; k < code->digits.count; k++) {
        if (allows(digits[k], pattern)) {
            write_move(text, pattern, "take {K}",
                       period == 1 ? pool_printf(text->pool, "%zu..N", k)
                                   : pool_printf(text->pool, "%zu..N if (K - %zu) %% %zu == 0", k,
                                                 k, period));
        }
    }
}

/* Fills in the names. A local that would hide the field gets a `_` after it. */
static Source name_moves(Pool *pool, const char *moves, const char *field) {
    Text text = text_new(pool);
    for (; *moves != '\0'; moves++) {
        if (*moves == 'N') {
            text_add(&text, field);
        } else if (*moves >= 'A' && *moves <= 'Z') {
            const char local[] = {(char)(*moves - 'A' + 'a'), '\0'};
            text_add(&text, local);
            text_add(&text, strcmp(local, field) == 0 ? "_" : "");
        } else {
            text_add_bytes(&text, moves, 1);
        }
    }
    const char *string = text_string(&text);
    return (Source){"<code>", string, text.bytes.count};
}

/* Points a written-out node at the code, and its calls at the kind, which no name can then hide. */
static void adopt(Node *node, KindNode *kind, Span span) {
    node->span = node->name_span = span;
    if (node->type == NODE_CALL) {
        node->type = NODE_POSITION;
        node->name = kind->name;
        node->kind = kind;
    }
    for (size_t i = 0; i < node->children.count; i++) {
        adopt(node->children.items[i], kind, span);
    }
}

static void adopt_move(MoveNode *move, KindNode *kind, Span span) {
    move->span = span;
    move->from_code = true;
    adopt(move->result, kind, span);
    for (size_t i = 0; i < move->label.count; i++) {
        if (move->label.items[i].value != NULL) {
            adopt(move->label.items[i].value, kind, span);
        }
    }
    for (size_t i = 0; i < move->clauses.count; i++) {
        Clause *clause = &move->clauses.items[i];
        clause->span = span;
        adopt(clause->value, kind, span);
        if (clause->type == CLAUSE_FOR) {
            clause->names.items[0]->span = span;
        }
    }
}

void code_expand(Pool *pool, Reporter *reporter, KindNode *kind, Span string) {
    if (kind->fields.count != 1 || kind->fields.items[0].type != FIELD_NUMBER) {
        diagnose_error(reporter, string, "put it under a position such as `position heap(n)`",
                       "a code needs a position whose only field is a number");
        return;
    }
    Pool *scratch = pool_new(pool);
    CodeReader reader = {.pool = scratch, .reporter = reporter};
    reader.rest = token_inside(string);
    if (read_code(&reader)) {
        Text moves = text_new(scratch);
        for (size_t i = 0; i < COUNT_OF(PATTERNS); i++) {
            write_moves(&moves, &reader.code, &PATTERNS[i]);
        }
        Source source = name_moves(scratch, text_string(&moves), kind->fields.items[0].name);
        size_t first = kind->moves.count;
        parse_moves(pool, reporter, &source, kind);
        for (size_t i = first; i < kind->moves.count; i++) {
            adopt_move(kind->moves.items[i], kind, string);
        }
    }
    pool_free(scratch);
}

/* Generous, so that a slip in a code is explained as one; but a file's name is left alone. */
bool load_is_code(const char *word) {
    size_t head = strspn(word, "0123456789!");
    if (head == 0 && word[0] >= 'A' && word[0] <= 'F') {
        head = 1 + strspn(word + 1, "!");
    }
    uint32_t point = point_size(word + head, strlen(word + head));
    if (point == 0 || strchr(word, '/') != NULL || strstr(word, ".game") != NULL) {
        return false;
    }
    const char *rest = word + head + point;
    if (rest[0] >= 'a' && rest[0] <= 'z') {
        return rest[strspn(rest, "0123456789abcdef![]")] == '\0';
    }
    return head > 0 || (rest[0] != '\0' && rest[0] != '.');
}

const Source *load_code_source(Pool *pool, const char *code) {
    Text text = text_new(pool);
    text_add(&text, "position heap(n) code \"");
    for (const char *at = code; *at != '\0'; at++) {
        if (*at == '"' || *at == '\\') {
            text_printf(&text, "\\%c", *at);
        } else if ((uint8_t)*at < ' ') {
            text_printf(&text, "\\u{%x}", (unsigned)*at);
        } else {
            text_add_bytes(&text, at, 1);
        }
    }
    text_add(&text, "\"\n");
    Source *source = POOL_NEW(pool, Source);
    source->name = pool_printf(pool, "%s", code);
    source->text = text_string(&text);
    source->length = text.bytes.count;
    return source;
}
