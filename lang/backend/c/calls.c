/* A def becomes a function for each choice of its arguments' types, and the compiler inlines it. A
 * recursive one is first written as if it gave anything; the whole unit is then written again,
 * until no result's type changes. Unlike the bytecode it remembers next to nothing, so one that
 * needs to runs out of fuel. */
#include <stdio.h>
#include <string.h>

#include "lang/backend/c/unit.h"

enum { MOST_ROUTINES = 200 };

static bool takes(const Routine *routine, const Node *body, const Operand *arguments) {
    bool is_same = routine->body == body;
    for (size_t i = 0; is_same && i < routine->parameters->count; i++) {
        is_same = word_type_equals(routine->arguments[i], arguments[i].type);
    }
    return is_same;
}

static size_t find_routine(Unit *unit, const Node *body, const Locals *parameters,
                           const Operand *arguments) {
    for (size_t i = 0; i < unit->routines.count; i++) {
        if (takes(&unit->routines.items[i], body, arguments)) {
            return i;
        }
    }
    Routine routine = {body, parameters, POOL_ARRAY(unit->pool, WordType, parameters->count),
                       .result = ANYTHING};
    for (size_t i = 0; i < parameters->count; i++) {
        routine.arguments[i] = arguments[i].type;
    }
    VEC_PUSH(unit->pool, &unit->routines, routine);
    return unit->routines.count - 1;
}

static void write_routine(Unit *unit, size_t index) {
    Routine routine = unit->routines.items[index];
    unit->routines.items[index].is_written = true;
    Body caller = unit->body;
    unit->body = (Body){text_new(unit->pool), .cancel = CANCEL_RETURNS, .is_routine = true,
                        .routine = index};
    Text head = text_new(unit->pool);
    text_printf(&head, "static inline int f%zu(Work *work, int depth, Word *to", index);
    for (size_t i = 0; i < routine.parameters->count; i++) {
        Operand argument = {.type = routine.arguments[i]};
        snprintf(argument.text, sizeof argument.text, "a%d", (int)i);
        text_printf(&head, ", Word %s", argument.text);
        unit_bind(unit, routine.parameters->items[i], argument);
    }
    unit_write(unit, "%s) {\nNEED(depth < DEEPEST_CALL && spend(work, 1))", text_string(&head));
    Operand value = write_value(unit, routine.body);
    WordType type = routine.result;
    unit_unify(&type, value.type);
    unit_write(unit, "*to = %s;", unit_convert(unit, value, type).text);
    unit_write(unit, "return WENT_WELL;\ngive_up: return GAVE_UP;\n}");
    /* Inlining a def into itself takes the compiler long, and gains little. */
    text_printf(&unit->prototypes, "%s%s);\n",
                unit->body.calls_itself ? "__attribute__((noinline)) " : "", text_string(&head));
    unit->types_have_changed |= !word_type_equals(type, routine.result);
    unit->routines.items[index].result = type;
    text_add(&unit->routines_text, text_string(&unit->body.text));
    text_free(&unit->body.text);
    unit->body = caller;
}

static bool is_own_field(const Unit *unit, Operand operand) {
    for (size_t i = 0; unit->body.own != NULL && i < unit->native->kind->field_count; i++) {
        if (strcmp(unit->body.own[i].text, operand.text) == 0) {
            return true;
        }
    }
    return false;
}

/* Returns its number, or -1. A loop gives back the lists made in it, so they cannot be shared. */
static int share_call(Unit *unit, size_t index, const Operand *arguments) {
    const Routine *routine = &unit->routines.items[index];
    size_t count = routine->parameters->count;
    bool gives_word = routine->result.depth == 0 && routine->result.base != WORD_GAME;
    bool can_share = count > 0 && (gives_word || unit->body.open_loops == 0);
    for (size_t i = 0; can_share && i < count; i++) {
        can_share = is_own_field(unit, arguments[i]);
    }
    if (!can_share) {
        return -1;
    }
    SharedCall call = {index, unit_join(unit, arguments, count), unit->numbers_used++};
    for (size_t i = 0; i < unit->body.shared_calls.count; i++) {
        SharedCall known = unit->body.shared_calls.items[i];
        if (known.routine == index && strcmp(known.arguments, call.arguments) == 0) {
            return known.number;
        }
    }
    VEC_PUSH(unit->pool, &unit->body.shared_calls, call);
    return call.number;
}

void declare_shared_calls(Unit *unit, size_t start) {
    Text *text = &unit->body.text;
    const char *users = pool_printf(unit->pool, "%s", text_string(text) + start);
    text->bytes.count = start;
    for (size_t i = 0; i < unit->body.shared_calls.count; i++) {
        int number = unit->body.shared_calls.items[i].number;
        unit_write(unit, "Word r%d = 0; int s%d = GAVE_UP;", number, number);
    }
    text_add(text, users);
    unit->body.shared_calls.count = 0;
}

/* A def's call of itself, where the def was called from a rule: see Recalled. */
static const char *with_recall(Unit *unit, size_t index, const Operand *arguments, Operand result,
                               const char *call) {
    int depth = result.type.depth + (result.type.base == WORD_GAME);
    bool is_own = unit->body.is_routine && unit->body.routine == index;
    unit->body.calls_itself |= is_own;
    if (!is_own || depth > 1 || unit->routines.items[index].parameters->count != 1 ||
        !is_a(arguments[0], WORD_NUMBER)) {
        return call;
    }
    const char *key = pool_printf(unit->pool, "%zu, %s, %d", index, arguments[0].text, depth);
    Operand status = unit_define(unit, A_NUMBER, "WENT_WELL");
    unit_write(unit, "if (depth != 1 || !recall(work, &%s, %s)) { %s = %s;", result.text, key,
               status.text, call);
    unit_write(unit, "if (depth == 1 && %s == WENT_WELL) remember(work, %s, %s); }", status.text,
               result.text, key);
    return pool_printf(unit->pool, "%s", status.text);
}

Operand write_call(Unit *unit, const Node *body, const Locals *parameters, const Operand *arguments,
                   bool can_cancel) {
    if (unit->routines.count == MOST_ROUTINES) {
        return unit_give_up(unit);
    }
    size_t index = find_routine(unit, body, parameters, arguments);
    if (!unit->routines.items[index].is_written) {
        write_routine(unit, index);
    }
    Operand result = unit_define(unit, unit->routines.items[index].result, "0");
    const char *call =
        pool_printf(unit->pool, "f%zu(work, depth + 1, &%s%s%s)", index, result.text,
                    parameters->count > 0 ? ", " : "",
                    parameters->count > 0 ? unit_join(unit, arguments, parameters->count) : "");
    call = with_recall(unit, index, arguments, result, call);
    int shared = share_call(unit, index, arguments);
    if (shared >= 0) {
        unit_write(unit, "if (s%d == GAVE_UP) { s%d = %s; r%d = %s; } %s = r%d;", shared, shared,
                   call, shared, result.text, result.text, shared);
        call = pool_printf(unit->pool, "s%d", shared);
    }
    Operand status = unit_define(unit, A_NUMBER, "%s", call);
    if (can_cancel) {
        unit_cancel_if(unit, pool_printf(unit->pool, "%s == WAS_CANCELLED", status.text));
    }
    unit_write(unit, "NEED(%s == WENT_WELL)", status.text);
    return result;
}
