#include "runtime/session/positions.h"

#include <string.h>

#include "runtime/position/kind.h"
#include "runtime/session/boards.h"
#include "runtime/session/graphs.h"
#include "runtime/session/params.h"
#include "runtime/solve/state.h"
#include "runtime/text/ascii_fold.h"
#include "runtime/vm/legality.h"

const char *position_sample(Pool *pool, const Kind *kind) {
    static const char *const samples[] = {
        [FIELD_BOOL] = "true",     [FIELD_LIST] = "[3, 2, 1]", [FIELD_BAG] = "[1, 2, 3]",
        [FIELD_TEXT] = "\"...\"",  [FIELD_GAME] = "nothing",   [FIELD_BOARD] = "\"XXX/XX.\"",
        [FIELD_GRAPH] = "path(3)",
    };
    Text text = text_new(pool);
    text_printf(&text, "'%s", kind->name);
    for (size_t i = 0; i < kind->field_count; i++) {
        text_add(&text, i == 0 ? "(" : ", ");
        if (kind->fields[i].type == FIELD_NUMBER) {
            text_add_integer(&text, 3 + 2 * (int64_t)i);
        } else {
            text_add(&text, samples[kind->fields[i].type]);
        }
    }
    text_add(&text, kind->field_count > 0 ? ")'" : "'");
    return text_string(&text);
}

static const char *in_full_hint(const Filling *filling, const Kind *kind) {
    return pool_printf(filling->pool, "write the position in full, like %s",
                       position_sample(filling->pool, kind));
}

static bool has_next(const Filling *filling) {
    return filling->next < filling->given.count &&
           !value_is_game(filling->given.items[filling->next]);
}

static size_t count_list_fields(const Kind *kind) {
    size_t count = 0;
    for (size_t i = 0; i < kind->field_count; i++) {
        count += field_holds_list(&kind->fields[i]);
    }
    return count;
}

_Noreturn static void fail_count(const Filling *filling, const Kind *kind) {
    size_t count = filling->next - filling->run_start;
    const char *signature = kind_signature(filling->pool, kind, false);
    const char *hint = in_full_hint(filling, kind);
    if (count < kind->field_count) {
        fail(filling->study->context, hint, "%s has %zu fields, but only %zu %s given", signature,
             kind->field_count, count, count == 1 ? "number is" : "numbers are");
    }
    fail(filling->study->context, hint,
         "%s has %zu fields, and the %zu numbers given leave the last position unfinished",
         signature, kind->field_count, count);
}

/* A lone list field takes all the numbers that the fields after it do not need. An empty list
 * has to be written, since a forgotten number is likelier. */
static Value take_list(Filling *filling, const Kind *kind, size_t field) {
    size_t start = filling->next;
    while (has_next(filling) && filling->given.items[filling->next].type != VALUE_LIST) {
        filling->next++;
    }
    size_t later = kind->field_count - field - 1;
    if (filling->next - start <= later) {
        fail_count(filling, kind);
    }
    filling->next -= later;
    return value_list(&filling->study->arena, filling->given.items + start,
                      (int64_t)(filling->next - start));
}

/* Two numbers stand for a rectangle. */
static bool take_rectangle(Filling *filling, Value *board) {
    const Value *sides = filling->given.items + filling->next;
    if (filling->given.count - filling->next < 2 || sides[0].type != VALUE_INTEGER ||
        sides[1].type != VALUE_INTEGER) {
        return false;
    }
    filling->next += 2;
    *board = boards_call(filling->study, &filling->study->arena, "rectangle", sides, 2);
    return true;
}

/* A figure, or a list that the main kind would make one of: a picture, edges, or cells. The last
 * are pairs of numbers, which a used kind has the first right to. */
static bool is_figure_for(const Table *table, Value value) {
    const Kind *kind = table->main_kind;
    if (value.type != VALUE_LIST || !kind_has_figure(kind)) {
        return value_is_figure(value);
    }
    if (value.list->is_text) {
        return kind_has_field(kind, FIELD_BOARD) || !kind_has_text(kind_for_numbers(table));
    }
    bool has_no_rival = kind_for_numbers(table) == kind;
    Value first = value.list->length > 0 ? list_item(value.list, 0) : value;
    return first.type == VALUE_LIST &&
           (has_no_rival || first.list->is_text ||
            (value.list->length > 0 && kind_has_field(kind, FIELD_GRAPH)));
}

static Value take_field(Filling *filling, const Kind *kind, size_t index) {
    const Field *field = &kind->fields[index];
    if (!has_next(filling)) {
        fail_count(filling, kind);
    }
    Value value = filling->given.items[filling->next];
    if (field->type == FIELD_BOOL && value.type == VALUE_INTEGER && (uint64_t)value.integer <= 1) {
        value = value_truth(value.integer);
    }
    if (field->type == FIELD_BOARD && take_rectangle(filling, &value)) {
        return value;
    }
    bool fits = field_holds_figure(field) ? is_figure_for(filling->study->table, value)
                : field_holds_list(field) ? value.type == VALUE_LIST
                : field->type == FIELD_BOOL
                    ? value.type == VALUE_TRUTH
                    : field->type == FIELD_NUMBER && value.type == VALUE_INTEGER;
    if (fits) {
        filling->next++;
        return value;
    }
    if ((field->type == FIELD_LIST || field->type == FIELD_BAG) && count_list_fields(kind) == 1) {
        return take_list(filling, kind, index);
    }
    fail(filling->study->context, in_full_hint(filling, kind),
         "%s cannot fill the field `%s` of %s",
         value_string(filling->pool, filling->study->store, value, PRINT_BRIEF), field->name,
         kind_signature(filling->pool, kind, true));
}

Position position_build(Study *study, const Kind *kind, const Value *given) {
    Position built = NO_POSITION;
    if (session_build(study->session, kind, given, &built)) {
        return built;
    }
    Machine *machine = session_solver(study->session)->machine;
    Value fields[MAX_FIELDS];
    memcpy(fields, given, kind->field_count * sizeof *fields);
    legality_check(machine, kind, fields);
    Illegality cause = legality_cause(machine, kind, fields);
    Value position = value_position(store_position(study->store, kind, fields));
    fail_at(study->context, cause.condition,
            cause.negative_field
                ? "only a field that is declared `signed` may be negative"
                : "give a position that meets the `if` of its `position` statement",
            "%s is not a legal position: %s",
            value_string(study->pool, study->store, position, PRINT_BRIEF),
            legality_reason(study->pool, cause));
}

static const Kind *kind_to_fill(const Filling *filling) {
    const Kind *kind = study_main_kind(filling->study);
    for (size_t i = 0; i < kind->field_count && filling->next + i < filling->given.count; i++) {
        if (field_holds_figure(&kind->fields[i]) &&
            is_figure_for(filling->study->table, filling->given.items[filling->next + i])) {
            return kind;
        }
    }
    return kind_for_numbers(filling->study->table);
}

static Position take_position(Filling *filling) {
    const Kind *kind = kind_to_fill(filling);
    if (kind->field_count == 0) {
        fail(filling->study->context, in_full_hint(filling, kind), "%s has no fields to fill",
             kind->name);
    }
    Value fields[MAX_FIELDS];
    for (size_t i = 0; i < kind->field_count; i++) {
        fields[i] = take_field(filling, kind, i);
    }
    return position_build(filling->study, kind, fields);
}

Value position_sum(Filling *filling) {
    Positions parts = {0};
    VEC_RESERVE(filling->pool, &parts, filling->given.count);
    while (filling->next < filling->given.count) {
        context_spend(filling->study->context, 1);
        if (has_next(filling)) {
            VEC_PUSH(filling->pool, &parts, take_position(filling));
            continue;
        }
        Value game = filling->given.items[filling->next++];
        for (int64_t i = 0; i < game_size(game); i++) {
            VEC_PUSH(filling->pool, &parts, game_part(game, i));
        }
        filling->run_start = filling->next;
    }
    return value_game(&filling->study->arena, parts.items, (int64_t)parts.count);
}

/* A list stands for its items, unless there is a field that could hold it. */
void position_give(Filling *filling, Value value) {
    const Table *table = filling->study->table;
    const Kind *kind = kind_for_numbers(table);
    if (value.type != VALUE_LIST || is_figure_for(table, value) ||
        (kind != NULL && count_list_fields(kind) > 0)) {
        VEC_PUSH(filling->pool, &filling->given, value);
        return;
    }
    VEC_RESERVE(filling->pool, &filling->given, value.list->length);
    for (int64_t i = 0; i < value.list->length; i++) {
        position_give(filling, list_item(value.list, i));
    }
}

/* A spreadsheet's 1.2E+11 is not a sum. */
static bool is_numeral(const char *word, size_t length) {
    int64_t number = 0;
    size_t mantissa = strspn(word, "-0123456789.");
    return number_parse(word, length, &number) != NUMBER_MALFORMED ||
           (mantissa == length && word[length - 1] != '-' && strcspn(word + 1, "-") >= length - 1 &&
            strncmp(word + strcspn(word, "."), "..", 2) != 0) ||
           (mantissa > 0 && (word[mantissa] | 0x20) == 'e' && word[mantissa + 1] == '+');
}

/* Text that starts like a number is held to being numbers, so that `3 4.5` is told what is wrong
 * with 4.5, unless some word of it has the marks of an expression: `10**9+7`, `1..5`, `0xff`. */
static bool looks_like_numbers(const char *text, bool may_be_quoted) {
    const char *gaps = may_be_quoted ? " \t,;\"" : " \t,;";
    const char *ends = may_be_quoted ? " \t,;\"#" : " \t,;#";
    text += strspn(text, may_be_quoted ? " \t\"" : " \t");
    if (*text == '\0' || strchr("0123456789+-,;#", *text) == NULL) {
        return false;
    }
    for (size_t length = 0; *text != '\0' && *text != '#'; text += length) {
        text += strspn(text, gaps);
        length = strcspn(text, ends);
        if (length == 0 || is_numeral(text, length)) {
            continue;
        }
        if (strcspn(text, "([\"+-*/%<|&") < length || strncmp(text, "0x", 2) == 0 ||
            strncmp(text, "0b", 2) == 0 || strncmp(text + strcspn(text, ". "), "..", 2) == 0) {
            return false;
        }
    }
    return true;
}

/* Where no field could hold a text, quotes around a whole line are a CSV file's. They become
 * spaces, so that columns stay right. */
static const char *without_quotes(const Filling *filling, const Source *source) {
    const Table *table = filling->study->table;
    const Kind *kind = kind_for_numbers(table);
    const char *close = source->text[0] == '"' ? strchr(source->text + 1, '"') : NULL;
    bool is_picture =
        kind_has_figure(table->main_kind) && strpbrk(source->text, "0123456789") == NULL;
    if (close == NULL || is_picture || close[1 + strspn(close + 1, " \t,;")] != '\0' ||
        (kind != NULL && count_list_fields(kind) > 0)) {
        return source->text;
    }
    return pool_printf(filling->pool, " %.*s", (int)(close - source->text - 1), source->text + 1);
}

/* 1,234 is two numbers where a position needs just so many. */
static bool fills_one_position(const Kind *kind, size_t count) {
    return kind != NULL && kind->field_count == count && count_list_fields(kind) == 0;
}

static bool give_picture(Filling *filling, const char *word) {
    Study *study = filling->study;
    Value board;
    if (!kind_has_field(study->table->main_kind, FIELD_BOARD) ||
        !boards_read_typed(study, &study->arena, word, &board)) {
        return false;
    }
    VEC_PUSH(filling->pool, &filling->given, board);
    return true;
}

/* A copy that starts with spaces, so that columns stay right. */
static const Source *after_blanking(Pool *pool, const Source *source, size_t count) {
    char *text = pool_copy(pool, source->text, source->length + 1, 1);
    memset(text, ' ', count);
    return pool_copy(pool, &(Source){source->name, text, source->length}, 1, sizeof *source);
}

/* Whoever types `3 + 4 + 5` is likelier to mean three heaps than a heap of 12. Anything but plain
 * numbers and `+` shows that arithmetic is meant. */
static void warn_of_addition(const Filling *filling, const Source *source, const char *plain,
                             Value total) {
    const Kind *kind = kind_for_numbers(filling->study->table);
    if (kind == NULL || kind->field_count != 1 || total.type != VALUE_INTEGER ||
        strchr(plain, '+') == NULL || plain[strspn(plain, "0123456789+ \t")] != '\0') {
        return;
    }
    Pool *pool = filling->pool;
    Text bare = text_new(pool);
    Text whole = text_new(pool);
    for (int length = 0; *(plain += strspn(plain, "+ \t")) != '\0'; plain += length) {
        length = (int)strcspn(plain, "+ \t");
        text_printf(&whole, "%s%s(%.*s)", bare.bytes.count ? " + " : "", kind->name, length, plain);
        text_printf(&bare, "%s%.*s", bare.bytes.count ? " " : "", length, plain);
    }
    const char *hint =
        kind->fields[0].type == FIELD_NUMBER
            ? pool_printf(pool, "for several heaps, write `%s` or `%s`", text_string(&bare),
                          text_string(&whole))
            : pool_printf(pool, "to keep them apart, write `%s`", text_string(&bare));
    const char *message = pool_printf(
        pool, "`+` adds numbers, so this is read as the one number %lld", (long long)total.integer);
    study_tell(filling->study,
               &(Diagnostic){true, {source, 0, (uint32_t)source->length}, message, .hint = hint});
}

static void give_text(Filling *filling, Cells *cells, const Source *source) {
    Study *study = filling->study;
    const Kind *kind = kind_for_numbers(study->table);
    Value graph;
    size_t taken = graphs_read_word(study, source, &graph);
    if (taken > 0) {
        VEC_PUSH(filling->pool, &filling->given, graph);
        taken += strspn(source->text + taken, " \t,;");
        if (taken == source->length) {
            return;
        }
        source = after_blanking(filling->pool, source, taken);
    }
    if (!cells_split_plain(cells, source)) {
        char *plain = fold_text(filling->pool, source->text, source->length);
        for (char *at = plain; cells->separator && (at = strchr(at, cells->separator)); at++) {
            *at = ';';
        }
        if (!looks_like_numbers(plain, !kind_has_text(kind)) &&
            strlen(source->text) == source->length) {
            const char *text = without_quotes(filling, source);
            Value value = session_evaluate(study->session, &study->arena, source->name, text);
            position_give(filling, value);
            study_tell_pending(study);
            warn_of_addition(filling, source, plain, value);
            return;
        }
        cells_split(cells, source);
        if (cells->doubt.source != NULL && !fills_one_position(kind, cells->entries.count)) {
            cells_refuse_doubt(study->context, cells->doubt);
        }
    }
    for (size_t i = 0; i < cells->entries.count; i++) {
        VEC_PUSH(filling->pool, &filling->given, value_integer(cells_number(cells, i)));
    }
}

bool position_start(Study *study, Value *game) {
    const Table *table = study->table;
    if (table->start >= 0) {
        *game = value_keep(&study->arena, session_global(study->session, table->start));
        if (!value_acts_as_game(*game)) {
            fail_at(study->context, table->globals.items[table->start].span,
                    "make it a position, or give it another name", "`start` is %s, not a game",
                    value_type_name(*game));
        }
        *game = value_is_game(*game) ? *game : value_game(&study->arena, NULL, 0);
        return true;
    }
    *game = value_position(0);
    return table->main_kind != NULL && table->main_kind->field_count == 0 &&
           session_build(study->session, table->main_kind, game, &game->position);
}

bool position_is_bare(Study *study, const char *word) {
    const Source *source = source_of_string(study->pool, "<query>", word);
    Value graph;
    return study->table->main_kind != NULL &&
           (looks_like_numbers(fold_text(study->pool, word, strlen(word)), false) ||
            give_picture(&(Filling){study, .pool = study->pool}, word) ||
            graphs_read_word(study, source, &graph) > 0);
}

void position_give_typed(Filling *filling, const char *word) {
    Study *study = filling->study;
    if (give_picture(filling, word)) {
        return;
    }
    Value graph;
    bool is_file = word[0] == '@' &&
                   (word[1] != '\0' || !kind_has_field(study->table->main_kind, FIELD_GRAPH));
    if (is_file && graphs_read_field(study, word + 1, &graph)) {
        VEC_PUSH(filling->pool, &filling->given, graph);
    } else if (is_file) {
        position_give(filling, params_read_file(study, &study->arena, word + 1, (ListShape){0}));
    } else if (strcmp(word, "+") != 0) {
        const char *name = filling->name != NULL ? filling->name : "<position>";
        const Source *source = source_of_string(filling->pool, name, word);
        give_text(filling, &(Cells){.pool = filling->pool, .layout = study->layout}, source);
    }
}

Value position_of_row(Study *study, Pool *pool, Cells *cells, const Source *line) {
    Filling filling = {.study = study, .pool = pool};
    if (line->text[0] == '@' || !give_picture(&filling, line->text)) {
        give_text(&filling, cells, line);
    }
    return position_sum(&filling);
}

Value position_of_line(Study *study, Pool *pool, const Source *line) {
    return position_of_row(study, pool, &(Cells){.pool = pool, .layout = study->layout}, line);
}
