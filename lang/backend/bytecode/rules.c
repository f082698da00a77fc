#include "lang/backend/bytecode/rules.h"

#include <string.h>

#include "lang/backend/bytecode/clauses.h"
#include "lang/backend/bytecode/conditions.h"
#include "lang/backend/bytecode/expressions.h"

Emitter emitter_for_kind(Pool *pool, Table *table, const KindNode *kind, Span span) {
    Emitter emitter = emitter_begin(pool, span, &kind->field_names);
    emitter.function->kind = &table->kinds[kind->index];
    return emitter;
}

Function *emitter_finish_yielding(Emitter *emitter) {
    emitter_put(emitter, OP_STOP, 0, 0, 0, 0);
    return emitter_finish(emitter);
}

static void emit_parts(Emitter *emitter, const Node *node, bool ends_option);

static void emit_chosen_parts(Emitter *emitter, const Node *node, bool ends_option) {
    Label otherwise = {0};
    Label done = {0};
    emit_branch(emitter, node->children.items[0], false, &otherwise);
    emit_parts(emitter, node->children.items[1], ends_option);
    emitter_jump(emitter, OP_JUMP, 0, 0, 0, &done);
    emitter_place(emitter, &otherwise);
    emit_parts(emitter, node->children.items[2], ends_option);
    emitter_place(emitter, &done);
}

static void emit_other_parts(Emitter *emitter, const Node *node) {
    const Node *items = ir_summed_positions(node);
    if (items != NULL) {
        OpenClauses open = {.collector = NO_COLLECTOR};
        clauses_open(emitter, &items->clauses, &open);
        emit_parts(emitter, items->children.items[0], false);
        clauses_close(emitter, &open);
    } else if (node->type != NODE_NOTHING) {
        int game = emit_value(emitter, node);
        emitter_at(emitter, node);
        emitter_put(emitter, OP_PART, game, 0, 0, 0);
    }
}

/* Sends the parts of a result straight to the list of options, without making a sum of them. */
static void emit_parts(Emitter *emitter, const Node *node, bool ends_option) {
    Frontier frontier = emitter_frontier(emitter);
    if (ir_is_inlined_call(node)) {
        emit_arguments(emitter, node);
        emit_parts(emitter, node->children.items[0], ends_option);
    } else if (node->type == NODE_WHERE) {
        OpenClauses open = {.collector = NO_COLLECTOR};
        clauses_open(emitter, &node->clauses, &open);
        emit_parts(emitter, node->children.items[0], ends_option);
        clauses_close(emitter, &open);
    } else if (node->type == NODE_POSITION) {
        int fields = emit_fields(emitter, node);
        emitter_at(emitter, node);
        emitter_put(emitter, OP_BUILD_PART, 0, fields, ends_option, node->kind->index);
    } else if (ir_is_sum_of_games(node)) {
        emit_parts(emitter, node->children.items[0], false);
        emit_parts(emitter, node->children.items[1], ends_option);
    } else if (node->type == NODE_IF) {
        emit_chosen_parts(emitter, node, ends_option);
    } else {
        emit_other_parts(emitter, node);
        if (ends_option) {
            emitter_put(emitter, OP_OPTION, 0, 0, 0, 0);
        }
    }
    emitter_retreat(emitter, frontier);
}

static void emit_score(Emitter *emitter, const MoveNode *move, int to) {
    if (move->score == NULL) {
        emitter_put(emitter, OP_MOVE, to, emitter_constant(emitter, value_integer(0)), 0, 0);
        return;
    }
    emit_into(emitter, move->score, to);
    emitter_at(emitter, move->score);
}

static const Function *emit_options(Emitter *emitter, const MoveNode *move, bool is_scoring) {
    OpenClauses open = {.collector = NO_COLLECTOR};
    clauses_open(emitter, &move->clauses, &open);
    emitter->function->cancel_start = emitter_here(emitter);
    emit_parts(emitter, move->result, true);
    emitter->function->cancel_end = emitter_here(emitter);
    if (is_scoring) {
        int score = emitter_reserve(emitter, 1);
        emit_score(emitter, move, score);
        emitter_put(emitter, OP_SCORE, score, 0, 0, 0);
    }
    emitter->function->cancel_target = emitter_here(emitter);
    clauses_close(emitter, &open);
    return emitter_finish_yielding(emitter);
}

static const Function *emit_described(Emitter *emitter, const MoveNode *move) {
    OpenClauses open = {.collector = NO_COLLECTOR, .is_numbered = true};
    clauses_open(emitter, &move->clauses, &open);
    int row = emitter_reserve(emitter, 2);
    emitter->function->cancel_start = emitter_here(emitter);
    emit_into(emitter, move->result, row);
    emitter->function->cancel_end = emitter_here(emitter);
    emit_score(emitter, move, row + 1);
    emitter_at(emitter, move->result);
    emitter_put(emitter, OP_YIELD, row, 0, 0, 0);
    emitter->function->cancel_target = emitter_here(emitter);
    clauses_close(emitter, &open);
    return emitter_finish_yielding(emitter);
}

static Value text_value(Pool *pool, const char *string) {
    size_t size = strlen(string);
    Value *items = POOL_ARRAY(pool, Value, size);
    List *list = POOL_NEW(pool, List);
    *list = (List){.items = items, .depth = 1, .is_text = true};
    for (size_t at = 0; at < size;) {
        uint32_t code = 0;
        at += utf8_decode(string + at, size - at, &code);
        items[list->length++] = value_integer(code);
    }
    return (Value){.list = list, .type = VALUE_LIST};
}

static const Function *emit_label(Emitter *emitter, const MoveNode *move) {
    int collector = emitter_reserve(emitter, 2);
    int piece = emitter_reserve(emitter, 1);
    emitter_put(emitter, OP_BEGIN, collector, 0, 0, 0);
    for (size_t i = 0; i < move->label.count; i++) {
        const LabelPart *part = &move->label.items[i];
        if (part->value != NULL) {
            emit_into(emitter, part->value, piece);
        } else {
            emitter_load(emitter, piece, text_value(emitter->pool, part->text));
        }
        emitter_put(emitter, OP_APPEND, collector, piece, 0, 0);
    }
    emitter_put(emitter, OP_FINISH, piece, collector, false, 0);
    emitter_put(emitter, OP_RETURN, piece, 0, 0, 0);
    return emitter_finish(emitter);
}

/* The frame of a kind's last rule is to serve them all: see machine_expand. */
static void extend_frame(Emitter *emitter, const Function *before) {
    const Values *constants = &before->small_constants;
    for (size_t i = constants->count; i-- > 0;) {
        emitter_constant(emitter, constants->items[i]);
    }
    emitter->function->register_count = before->register_count;
}

Rule emit_rule(Pool *pool, Table *table, const KindNode *kind, const MoveNode *move,
               const Rule *before) {
    Rule rule = {.span = move->span, .from_code = move->from_code};
    rule.adds_games = ir_is_sum_of_games(move->result);
    Emitter emitter = emitter_for_kind(pool, table, kind, move->span);
    if (before != NULL) {
        extend_frame(&emitter, before->options);
    }
    rule.options = emit_options(&emitter, move, is_scoring_play(table));
    emitter = emitter_for_kind(pool, table, kind, move->span);
    rule.described = emit_described(&emitter, move);

    emitter = emitter_for_kind(pool, table, kind, move->span);
    rule.binding_names = POOL_ARRAY(pool, const char *, clauses_name_count(&move->clauses));
    for (size_t i = 0; i < move->clauses.count; i++) {
        const Locals *names = &move->clauses.items[i].names;
        for (size_t j = 0; j < names->count; j++) {
            rule.binding_names[rule.binding_count++] = names->items[j]->name;
            emitter_bind(&emitter, names->items[j], emitter_reserve(&emitter, 1));
        }
    }
    emitter.function->argument_count = emitter.free_register;
    rule.label = move->has_label ? emit_label(&emitter, move) : NULL;
    return rule;
}
