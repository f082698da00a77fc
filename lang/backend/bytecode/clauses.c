#include "lang/backend/bytecode/clauses.h"

#include "lang/backend/bytecode/conditions.h"
#include "lang/backend/bytecode/expressions.h"
#include "runtime/base/integers.h"

enum { INSTRUCTIONS_PER_WORK = 5 };

size_t clauses_name_count(const Clauses *clauses) {
    size_t count = 0;
    for (size_t i = 0; i < clauses->count; i++) {
        count += clauses->items[i].names.count;
    }
    return count;
}

Label *clauses_skip(OpenClauses *open) {
    return open->loops.count == 0 ? &open->done : &open->loops.items[open->loops.count - 1].skip;
}

/* Ranges, indices and bits are looped over without making a list. Returns the opcode that enters.
 */
static Opcode emit_loop_source(Emitter *emitter, const Node *source, bool is_numbered, Loop *loop) {
    if (source->type == NODE_RANGE && !is_numbered) {
        emit_into(emitter, source->children.items[0], loop->variable);
        loop->state = emit_value(emitter, source->children.items[1]);
        loop->next = OP_NEXT_RANGE;
        return OP_FOR_RANGE;
    }
    if (is_builtin(source, "indices") && !is_numbered) {
        emitter_put(emitter, OP_MOVE, loop->variable, emitter_constant(emitter, value_integer(0)),
                    0, 0);
        loop->state = emitter_reserve(emitter, 1);
        int list = emit_value(emitter, source->children.items[0]);
        emitter_at(emitter, source);
        emitter_put(emitter, OP_LENGTH, loop->state, list, 0, 1);
        loop->next = OP_NEXT_RANGE;
        return OP_FOR_RANGE;
    }
    bool over_bits = is_builtin(source, "bits") && !is_numbered;
    loop->state = emitter_reserve(emitter, 3);
    emit_into(emitter, over_bits ? source->children.items[0] : source, loop->state);
    loop->next = over_bits ? OP_NEXT_BITS : OP_NEXT_LIST;
    return over_bits ? OP_FOR_BITS : OP_FOR_LIST;
}

static void forget_invariants(Emitter *emitter, const Clause *loop) {
    Invariants *invariants = POOL_NEW(emitter->pool, Invariants);
    *invariants = (Invariants){loop, emitter_reserve(emitter, (size_t)loop->invariant_count),
                               emitter->invariants};
    for (int i = 0; i < loop->invariant_count; i++) {
        emitter_put(emitter, OP_FORGET, invariants->first_register + i, 0, 0, 0);
    }
    emitter->invariants = invariants;
}

static void open_loop(Emitter *emitter, const Clause *clause, int variable, OpenClauses *open) {
    Loop loop = {.variable = variable, .mark = emitter_reserve(emitter, 1)};
    Opcode enter = emit_loop_source(emitter, clause->value, open->is_numbered, &loop);
    emitter_at(emitter, clause->value);
    forget_invariants(emitter, clause);
    loop.mark_instruction = emitter_put(emitter, OP_MARK, loop.mark, 0, 0, 0);
    int number = open->is_numbered ? (int)open->loops.count : -1;
    emitter_jump(emitter, enter, variable, loop.state, number, &loop.done);
    if (clause->value->type == NODE_RANGE) {
        emitter_vouch(emitter, clause->value->children.items[0], clause->value->children.items[1]);
    }
    loop.body = emitter_here(emitter);
    loop.allocations_before = emitter->allocations;
    VEC_PUSH(emitter->pool, &open->loops, loop);
}

static bool binds_params(const Clauses *clauses) {
    for (size_t i = 0; i < clauses->count; i++) {
        if (clauses->items[i].type != CLAUSE_IF && clauses->items[i].bind == BIND_PARAM) {
            return true;
        }
    }
    return false;
}

void clauses_open(Emitter *emitter, const Clauses *clauses, OpenClauses *open) {
    open->frontier = emitter_frontier(emitter);
    open->variables = emitter_reserve(emitter, clauses_name_count(clauses));
    int home = open->variables;
    int level = 0;
    for (size_t i = 0; i < clauses->count; i++) {
        const Clause *clause = &clauses->items[i];
        if (clause->type == CLAUSE_IF) {
            emit_branch(emitter, clause->value, false, clauses_skip(open));
            continue;
        }
        int whole = clause->bind == BIND_UNPACK ? emitter_reserve(emitter, 1) : home;
        if (clause->type == CLAUSE_WHERE) {
            emit_into(emitter, clause->value, whole);
        } else {
            open_loop(emitter, clause, whole, open);
        }
        emitter->span = clause->span;
        if (clause->type == CLAUSE_FOR && binds_params(clauses)) {
            emitter_put(emitter, OP_ENTER, 0, 0, level, 0);
        }
        if (clause->bind == BIND_UNPACK) {
            emitter_put(emitter, OP_UNPACK, home, whole, (int)clause->names.count, 0);
        } else if (clause->bind == BIND_PARAM) {
            emitter_put(emitter, OP_REBIND, home, 0, level++, clause->param->index);
        }
        for (size_t j = 0; j < clause->names.count; j++) {
            emitter_bind(emitter, clause->names.items[j], home++);
        }
    }
}

static void close_loop(Emitter *emitter, Loop *loop, int collector) {
    emitter_place(emitter, &loop->skip);
    emitter->invariants = emitter->invariants->outer;
    if (emitter->allocations == loop->allocations_before) {
        emitter_erase(emitter, loop->mark_instruction);
    } else {
        int kept = collector == NO_COLLECTOR ? loop->mark : collector + 1;
        emitter_put(emitter, OP_RELEASE, loop->mark, kept, 0, 0);
    }
    int back = loop->body - emitter_here(emitter) - 1;
    int length = -back;
    for (int i = loop->body; i < emitter_here(emitter); i++) {
        length -= emitter->function->code.items[i].opcode == OP_APPEND_RUN;
    }
    int cost = (int)smaller(1 + length / INSTRUCTIONS_PER_WORK, INT16_MAX);
    emitter_put(emitter, loop->next, loop->variable, loop->state, cost, back);
    emitter_place(emitter, &loop->done);
}

void clauses_close(Emitter *emitter, OpenClauses *open) {
    emitter_retreat(emitter, open->frontier);
    for (size_t i = open->loops.count; i-- > 0;) {
        Loop *loop = &open->loops.items[i];
        const Function *function = emitter->function;
        emitter->span = function->sites.items[function->code.items[loop->body - 1].site].span;
        close_loop(emitter, loop, open->collector);
    }
    emitter_place(emitter, &open->done);
    pool_release(emitter->pool, open->loops.items);
}
