#include "lang/backend/c/unit.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void add_formatted(Text *text, const char *format, va_list arguments) {
    va_list again;
    va_copy(again, arguments);
    size_t size = (size_t)vsnprintf(NULL, 0, format, again) + 1;
    va_end(again);
    VEC_RESERVE(text->pool, &text->bytes, size);
    text->bytes.count +=
        (size_t)vsnprintf(text->bytes.items + text->bytes.count, size, format, arguments);
}

void unit_write(Unit *unit, const char *format, ...) {
    context_spend(unit->machine->context, 1);
    va_list arguments;
    va_start(arguments, format);
    add_formatted(&unit->body.text, format, arguments);
    va_end(arguments);
    text_add(&unit->body.text, "\n");
}

Operand unit_define(Unit *unit, WordType type, const char *format, ...) {
    Operand operand = {.type = type};
    snprintf(operand.text, sizeof operand.text, "v%d", unit->numbers_used++);
    text_printf(&unit->body.text, "Word %s = ", operand.text);
    va_list arguments;
    va_start(arguments, format);
    add_formatted(&unit->body.text, format, arguments);
    va_end(arguments);
    unit_write(unit, ";");
    return operand;
}

Operand operand_number(WordType type, int64_t number) {
    Operand operand = {.type = type};
    snprintf(operand.text, sizeof operand.text, "((Word)%" PRIu64 "U)", (uint64_t)number);
    return operand;
}

/* Marks the place in the text, since what an earlier pass met need not be in the last. Filling a
 * box gives up at more than listing does, and the search then lists the options natively. */
#define OBSTACLE_MARK "// obstacle "

Operand unit_give_up(Unit *unit) {
    unit->has_given_up = true;
    if (unit->body.sink != SINK_BOX) {
        unit_write(unit, OBSTACLE_MARK "%zu", unit->native->obstacles.count);
        VEC_PUSH(unit->lasting, &unit->native->obstacles, unit->span);
    }
    unit_write(unit, "goto give_up;");
    return operand_number(ANYTHING, 0);
}

Span generated_obstacle(const Native *native, const char *source) {
    const char *mark = strstr(source, OBSTACLE_MARK);
    return mark != NULL ? native->obstacles.items[strtoul(mark + strlen(OBSTACLE_MARK), NULL, 10)]
                        : NO_SPAN;
}

void unit_cancel_if(Unit *unit, const char *condition) {
    int label = unit->body.cancel;
    if (label >= 0) {
        unit_write(unit, "if (%s) goto L%d;", condition, label);
    } else {
        unit_write(unit, "if (%s) %s;", condition,
                   label == CANCEL_RETURNS ? "return WAS_CANCELLED" : "goto give_up");
    }
}

void unit_bind(Unit *unit, const Local *local, Operand value) {
    unit->body.names =
        pool_copy(unit->pool, &(Named){local, value, unit->body.names}, 1, sizeof(Named));
}

Operand unit_convert(Unit *unit, Operand operand, WordType type) {
    if (word_type_equals(type, A_GAME) && is_a(operand, WORD_NUMBER)) {
        unit_write(unit, "NEED(%s == 0)", operand.text);
        return unit_define(unit, A_GAME, "TRY(new_list, 0)");
    }
    WordType both = type;
    if (!word_type_join(&both, operand.type) || !word_type_equals(both, type)) {
        operand = unit_give_up(unit);
    }
    operand.type = type;
    return operand;
}

bool unit_unify(WordType *type, WordType other) {
    if (type->depth + other.depth == 0 &&
        ((type->base == WORD_GAME && other.base == WORD_NUMBER) ||
         (type->base == WORD_NUMBER && other.base == WORD_GAME))) {
        *type = A_GAME;
        return true;
    }
    return word_type_join(type, other);
}

const char *unit_join(Unit *unit, const Operand *operands, size_t count) {
    Text text = text_new(unit->pool);
    for (size_t i = 0; i < count; i++) {
        text_printf(&text, "%s%s", i > 0 ? ", " : "", operands[i].text);
    }
    return count > 0 ? text_string(&text) : "0";
}

Operand unit_call_back(Unit *unit, NativeSite site, const Operand *arguments, size_t count) {
    WordType *types = POOL_ARRAY(unit->lasting, WordType, count);
    for (size_t i = 0; i < count; i++) {
        types[i] = arguments[i].type;
        if (types[i].base == WORD_BOARD) {
            return unit_give_up(unit);
        }
    }
    site.arguments = types;
    site.argument_count = (int)count;
    VEC_PUSH(unit->lasting, &unit->native->sites, site);
    return unit_define(unit, site.result, "TRY(call_back, %zu, ((const Word[]){%s}))",
                       unit->native->sites.count - 1, unit_join(unit, arguments, count));
}
