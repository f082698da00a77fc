#include "lang/shape/cases.h"

enum { MOST_CASES = 20000 };

_Noreturn void reader_refuse(Reader *reader, Span span, const char *obstacle) {
    fail_at(reader->machine->context, span, NULL, "%s", obstacle);
}

void cases_add(Reader *reader, Cases *cases, Case one) {
    if (cases->count == MOST_CASES) {
        reader_refuse(reader, NO_SPAN, "the rule has too many separate cases");
    }
    context_spend(reader->machine->context, 10);
    VEC_PUSH(reader->pool, cases, one);
}

void case_system(const Case *one, System *system) {
    system_clear(system);
    for (const Fact *fact = one->facts; fact != NULL; fact = fact->next) {
        system_add(system, fact->constraint);
    }
}

bool case_assume(Reader *reader, Case *one, Linear form, Relation relation) {
    if (linear_is_constant(&form)) {
        return relation == IS_ZERO ? form.constant == 0 : form.constant >= 0;
    }
    if (form.overflowed) {
        reader_refuse(reader, NO_SPAN, "the rule multiplies by too large a number");
    }
    Fact *fact = POOL_NEW(reader->pool, Fact);
    *fact = (Fact){{form, relation, 0}, one->facts};
    one->facts = fact;
    System system;
    case_system(one, &system);
    context_spend(reader->machine->context, (int64_t)20 * system.count);
    return !system_is_impossible(&system);
}

void case_bind(Reader *reader, Case *one, const Local *local, Symbolic symbol) {
    LocalMeaning *meaning = POOL_NEW(reader->pool, LocalMeaning);
    *meaning = (LocalMeaning){local, symbol, one->meanings};
    one->meanings = meaning;
}

const Symbolic *case_meaning(const Case *one, const Local *local) {
    for (const LocalMeaning *meaning = one->meanings; meaning != NULL; meaning = meaning->next) {
        if (meaning->local == local) {
            return &meaning->symbol;
        }
    }
    return NULL;
}

Linear case_new_variable(Reader *reader, Case *one, Span span) {
    if (one->variable_count == MAX_VARIABLES - 1) {
        reader_refuse(reader, span, "the rule has too many loops and divisions");
    }
    return linear_variable(one->variable_count++);
}

Symbolic symbol_number(Linear number) {
    return (Symbolic){.type = SYMBOLIC_NUMBER, .number = number};
}

Symbolic symbol_of_value(Reader *reader, Span span, Value value) {
    if (value_is_game(value)) {
        reader_refuse(reader, span, "a game is worked out rather than written");
    }
    if (value.type == VALUE_INTEGER) {
        return symbol_number(linear_constant(value.integer));
    }
    return (Symbolic){.type = SYMBOLIC_KNOWN, .known = value};
}

Symbolic symbol_list(Reader *reader, const Symbolic *items, int count) {
    return (Symbolic){.type = SYMBOLIC_LIST,
                      .item_count = count,
                      .items = pool_copy(reader->pool, items, (size_t)count, sizeof *items)};
}

int64_t symbol_length(const Symbolic *symbol) {
    if (symbol->type == SYMBOLIC_KNOWN && symbol->known.type == VALUE_LIST) {
        return symbol->known.list->length;
    }
    return symbol->type == SYMBOLIC_LIST ? symbol->item_count : -1;
}

Symbolic symbol_item(Reader *reader, Span span, const Symbolic *list, int64_t index) {
    return list->type == SYMBOLIC_LIST
               ? list->items[index]
               : symbol_of_value(reader, span, list_item(list->known.list, index));
}

bool symbol_is_game(const Symbolic *symbol) {
    return symbol->type == SYMBOLIC_GAME ||
           (symbol->type == SYMBOLIC_NUMBER && linear_is_constant(&symbol->number) &&
            symbol->number.constant == 0);
}

bool symbol_add_games(Reader *reader, const Symbolic *left, const Symbolic *right, Symbolic *sum) {
    if (!symbol_is_game(left) || !symbol_is_game(right)) {
        return false;
    }
    const Part *parts = NULL;
    const Part **end = &parts;
    for (const Part *part = left->parts; part != NULL; part = part->next) {
        context_spend(reader->machine->context, 10);
        Part *copy = pool_copy(reader->pool, part, 1, sizeof *part);
        *end = copy;
        end = &copy->next;
    }
    *end = right->parts;
    *sum = (Symbolic){.type = SYMBOLIC_GAME, .parts = parts};
    return true;
}
