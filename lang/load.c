/* The order of the phases: read every file, gather them into one program, bind names, check,
 * and make the IR. */
#include "lang/load.h"

#include "lang/check/inspect.h"
#include "lang/check/resolve.h"
#include "lang/check/use.h"
#include "lang/ir/ir.h"
#include "lang/syntax/parse.h"

static void add_definitions(Program *program, Reporter *reporter, const Module *module) {
    for (size_t i = 0; i < module->definitions.count; i++) {
        Definition *definition = module->definitions.items[i];
        definition->index = (int)program->definitions.count;
        definition->is_own = module == program->main;
        VEC_PUSH(program->pool, &program->definitions, definition);
        resolve_definition(program->pool, reporter, definition);
    }
}

static void add_kinds(Program *program, Reporter *reporter, const Module *module) {
    for (size_t i = 0; i < module->kinds.count; i++) {
        KindNode *kind = module->kinds.items[i];
        if (program->kinds.count == MAX_KINDS) {
            diagnose_error(reporter, kind->span, "merge some, with a field that tells them apart",
                           "there are more than %d kinds of position", MAX_KINDS);
            diagnose_stop(reporter);
        }
        kind->index = (int)program->kinds.count;
        VEC_PUSH(program->pool, &program->kinds, kind);
        resolve_kind(program->pool, reporter, module, kind);
    }
}

static void add_scoring(Program *program, Reporter *reporter, const Module *module) {
    if (module->scores.source == NULL || program->convention == PLAY_SCORING) {
        return;
    }
    if (program->convention != PLAY_NORMAL) {
        diagnose_error(reporter, module->scores,
                       "a scoring game ends, and is won on points: leave out one of the two",
                       "a game with `scores` cannot be `%s`",
                       program->convention == PLAY_LOOPY ? "loopy" : "misere");
    }
    program->convention = PLAY_SCORING;
}

static PlayConvention declared_convention(const Module *module) {
    if (module->is_loopy) {
        return module->is_misere ? PLAY_LOOPY_MISERE : PLAY_LOOPY;
    }
    return module->is_misere ? PLAY_MISERE : PLAY_NORMAL;
}

static Program *new_program(Pool *pool, Diagnostics *diagnostics, Module *module) {
    Program *program = POOL_NEW(pool, Program);
    *program = (Program){.pool = pool,
                         .query_pool = pool,
                         .diagnostics = diagnostics,
                         .main = module,
                         .convention = declared_convention(module),
                         .main_kind = module->main_kind};
    const Symbol *start = scope_find(&module->scope, "start");
    if (start != NULL && start->definition != NULL && start->definition->is_constant) {
        program->start = start->definition;
    }
    return program;
}

Program *load_program(Pool *pool, const LoadRequest *request) {
    Reporter reporter = diagnose_begin(pool, request->diagnostics);
    Modules modules = use_read_all(pool, &reporter, request);
    Program *program = new_program(pool, request->diagnostics, modules.items[0]);
    for (size_t i = 0; i < modules.count; i++) {
        add_definitions(program, &reporter, modules.items[i]);
        add_kinds(program, &reporter, modules.items[i]);
        add_scoring(program, &reporter, modules.items[i]);
    }
    for (size_t i = 0; i < program->main->claims.count; i++) {
        VEC_PUSH(pool, &program->claims, program->main->claims.items[i]);
        resolve_query(pool, &reporter, program, program->claims.items[i], NULL);
    }
    inspect_program(pool, &reporter, program);
    diagnose_end(&reporter);
    program->ir = ir_of_program(program);
    return program;
}

QueryNode *load_query(Program *program, Pool *pool, const Source *source, const Givens *givens) {
    Reporter reporter = diagnose_begin(program->query_pool, program->diagnostics);
    QueryNode *query = parse_query(pool, &reporter, source);
    if (query == NULL) {
        diagnose_stop(&reporter);
    }
    resolve_query(pool, &reporter, program, query, givens);
    inspect_query(pool, &reporter, query);
    diagnose_end(&reporter);
    return query;
}
