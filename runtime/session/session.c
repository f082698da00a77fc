#include "runtime/session/session.h"

#include <string.h>

#include "lang/backend/bytecode/emit.h"
#include "lang/fingerprint.h"
#include "lang/logic/translate.h"
#include "lang/shape/shape.h"
#include "runtime/base/wording.h"
#include "runtime/position/portable.h"
#include "runtime/session/backend.h"
#include "runtime/session/native_maker.h"
#include "runtime/vm/operators.h"
#include "runtime/vm/query_run.h"

/* What a `use` was found to mean. A copy must find the same, whatever has become of the files. */
typedef struct {
    const Source *from, *found;
    const char *word;
    bool is_path;
} Finding;

/* A param that has been set, for copies. */
typedef struct {
    Pool *pool; /* NULL if it has not */
    Portable value;
    int64_t turn;
} SetParam;

struct Session {
    Pool *pool;
    SessionOptions options;
    Program *program;
    const Table *table;
    Machine *machine;
    SymmetryUse symmetries;
    SourceFinder finder; /* all zeros in a copy */
    VEC(Finding) findings;
    SetParam *set_params; /* by global */
    int64_t settings;
    Backend system; /* has no reason until the compiler has been tried */
};

static Shape read_shape(void *data, Pool *pool, const Kind *kind) {
    Session *session = data;
    return shape_read(pool, session->machine, session->program->kinds.items[kind->index]);
}

static const Model *read_model(void *session, Pool *pool) {
    return session_model(session, pool, NULL);
}

Solver *session_solver(Session *session) {
    Instance *instance = session->machine->instance;
    if (instance->solver == NULL) {
        SolverOptions options = {.plain = session->options.plain,
                                 .portable = session->options.portable,
                                 .threads = session->options.threads,
                                 .symmetries = session->options.plain ? NULL : &session->symmetries,
                                 .read_shape = read_shape,
                                 .read_model = read_model,
                                 .prove = session->options.prove,
                                 .owner = session};
        instance->solver = solver_new(instance->pool, session->machine, options);
    }
    return instance->solver;
}

SymmetryUse *session_symmetries(Session *session) {
    return &session->symmetries;
}

static void make_native(void *data, struct Native *native, Position sample) {
    Session *session = data;
    native_maker_advance(session->machine, session->program, session->options.compilers, native,
                         sample, session->machine->checks_native);
}

static Value ask(void *session, Measure question, Value game) {
    return solver_answer(session_solver(session), question, game);
}

static void show_view(void *session, const Kind *kind, bool wants_values, NativeView *view) {
    solver_show_view(session_solver(session), kind, wants_values, view);
}

static const Source *find_source(Session *session, Finding wanted) {
    for (size_t i = 0; i < session->findings.count; i++) {
        const Finding *known = &session->findings.items[i];
        if (known->from == wanted.from && known->is_path == wanted.is_path &&
            strcmp(known->word, wanted.word) == 0) {
            return known->found;
        }
    }
    SourceFinder finder = session->finder;
    if (finder.find_path != NULL) {
        wanted.found = (wanted.is_path ? finder.find_path
                                       : finder.find_name)(finder.data, wanted.from, wanted.word);
        wanted.word = pool_printf(session->pool, "%s", wanted.word);
        VEC_PUSH(session->pool, &session->findings, wanted);
    }
    return wanted.found;
}

static const Source *find_path(void *session, const Source *from, const char *path) {
    return find_source(session, (Finding){from, NULL, path, true});
}

static const Source *find_name(void *session, const Source *from, const char *name) {
    return find_source(session, (Finding){from, NULL, name, false});
}

static Session *compile_session(Session *session) {
    session->options.load.finder = (SourceFinder){find_path, find_name, session};
    session->program = load_program(session->pool, &session->options.load);
    session->table = emit_table(session->program);
    session->set_params = POOL_ARRAY(session->pool, SetParam, session->table->globals.count);
    session->machine = machine_new(session->pool, session->table);
    session->machine->ask = ask;
    session->machine->show_view = show_view;
    session->machine->owner = session;
    session->machine->store->is_literal = session->options.plain;
    NativeUse use = session->options.plain ? NATIVE_NEVER : session->options.native;
    session->machine->make_native = CAN_COMPILE && use != NATIVE_NEVER ? make_native : NULL;
    session->machine->checks_native = CAN_COMPILE && use == NATIVE_CHECKED;
    return session;
}

Session *session_open(Pool *pool, SessionOptions options) {
    Session *session = POOL_NEW(pool, Session);
    *session = (Session){pool, options, .finder = options.load.finder};
    return compile_session(session);
}

/* The original has told the warnings about the text. */
static Session *copy_with(const Session *session, Pool *pool, Diagnostics *diagnostics,
                          const Pieces *pieces) {
    Session *copy = POOL_NEW(pool, Session);
    *copy = (Session){pool, session->options, .findings = session->findings};
    copy->options.load.diagnostics = diagnostics;
    copy->options.load.pieces = pieces;
    size_t told = diagnostics->count;
    compile_session(copy);
    diagnostics->count = told;
    for (size_t i = 0; i < session->table->globals.count; i++) {
        if (session->set_params[i].pool != NULL) {
            Arena arena = arena_new(pool_new(pool));
            session_set_param(
                copy, (int)i,
                portable_read(copy->machine->store, &arena, session->set_params[i].value));
            pool_free(arena.pool);
        }
    }
    return copy;
}

Session *session_copy(const Session *session, Pool *pool, Diagnostics *diagnostics) {
    return copy_with(session, pool, diagnostics, session->options.load.pieces);
}

Session *session_extend(const Session *session, Pool *pool, Diagnostics *diagnostics,
                        const char *statements) {
    const LoadRequest *load = &session->options.load;
    Pieces *pieces = POOL_NEW(pool, Pieces);
    if (load->pieces == NULL) {
        VEC_PUSH(pool, pieces, (Span){load->main, 0, (uint32_t)load->main->length});
    }
    for (size_t i = 0; load->pieces != NULL && i < load->pieces->count; i++) {
        VEC_PUSH(pool, pieces, load->pieces->items[i]);
    }
    const Source *more =
        source_of_string(pool, "<statements>", pool_printf(pool, "%s", statements));
    VEC_PUSH(pool, pieces, (Span){more, 0, (uint32_t)more->length});
    return copy_with(session, pool, diagnostics, pieces);
}

static Node *call_on_fields(Pool *pool, Definition *def, const KindNode *kind) {
    Node *call = POOL_NEW(pool, Node);
    *call = (Node){NODE_GLOBAL, def->span, .definition = def};
    for (size_t i = 0; i < kind->field_names.count; i++) {
        Node *field = POOL_NEW(pool, Node);
        *field = (Node){NODE_LOCAL, def->span, .local = kind->field_names.items[i]};
        VEC_PUSH(pool, &call->children, field);
    }
    return call;
}

/* The machine reads the table, and the translation to logic reads the tree. */
void session_state_formula(Session *session, const Kind *kind, bool of_losing, const char *name) {
    Kind *own = (Kind *)kind;
    KindNode *node = session->program->kinds.items[kind->index];
    for (size_t i = 0; i < session->program->definitions.count; i++) {
        Definition *def = session->program->definitions.items[i];
        if (def->is_own && strcmp(def->name, name) == 0) {
            *(of_losing ? &own->losing_formula : &own->sg_formula) =
                (Statement){NO_SPAN, session->table->globals.items[i].function};
            *(of_losing ? &node->losing_formula : &node->sg_formula) =
                call_on_fields(session->pool, def, node);
        }
    }
}

const Source *session_source(const Session *session) {
    return session->options.load.main;
}

void session_set_threads(Session *session, int threads) {
    session->options.threads = threads;
}

const Table *session_table(const Session *session) {
    return session->table;
}

Program *session_program(const Session *session) {
    return session->program;
}

Store *session_store(const Session *session) {
    return session->machine->store;
}

int session_find_param(const Session *session, const char *name) {
    for (size_t i = 0; i < session->table->globals.count; i++) {
        const Global *global = &session->table->globals.items[i];
        if (global->is_param && global->is_own && strcmp(global->name, name) == 0) {
            return (int)i;
        }
    }
    return -1;
}

Value session_global(Session *session, int global) {
    return machine_global(session->machine, global);
}

void session_set_param(Session *session, int global, Value value) {
    Arena arena = arena_new(pool_new(session->pool));
    SetParam param = {arena.pool, portable_write(session->machine->store, &arena, value),
                      ++session->settings};
    machine_set_param(session->machine, global, value);
    pool_free(session->set_params[global].pool);
    session->set_params[global] = param;
}

int64_t session_param_turn(const Session *session, int global) {
    return session->set_params[global].turn;
}

void session_keep_queries_in(Session *session, Pool *pool) {
    session->program->query_pool = pool;
}

void session_forget(Session *session) {
    machine_set_param(session->machine, -1, value_integer(0));
    session->symmetries.were_used = session->symmetries.were_trusted = false;
}

void session_forget_positions(Session *session) {
    session_forget(session);
    machine_forget_positions(session->machine);
}

static const QueryNode *read_query(Session *session, Pool *pool, const char *name, const char *text,
                                   const Givens *givens) {
    const Source *source =
        source_of_string(pool, pool_printf(pool, "%s", name), pool_printf(pool, "%s", text));
    return load_query(session->program, pool, source, givens);
}

static const Query *compile_in(Session *session, Pool *pool, const char *name, const char *text,
                               const Givens *givens) {
    return emit_query(session->table, pool, read_query(session, pool, name, text, givens));
}

Model *session_model(Session *session, Pool *pool, const char *condition) {
    const QueryNode *query = condition ? read_query(session, session->program->query_pool,
                                                    "<condition>", condition, NULL)
                                       : NULL;
    return translate_program(pool, session->machine, session->program, query);
}

const Query *session_compile(Session *session, const char *name, const char *text,
                             const Givens *givens) {
    return compile_in(session, session->program->query_pool, name, text, givens);
}

typedef struct {
    const Query *query;
    RowVisitor visit;
    void *data;
} Rows;

static bool visit_row(void *data, const Value *values, const Value *variables) {
    const Rows *rows = data;
    Row row = {.variables = variables, .has_sides = rows->query->has_sides};
    value_copy(&row.value, &values[0]);
    if (row.has_sides) {
        row.left = values[1];
        row.right = values[2];
    }
    return rows->visit(rows->data, &row);
}

void session_run(Session *session, const Query *query, RowVisitor visit, void *data) {
    Rows rows = {query, visit, data};
    query_run(session->machine, query, visit_row, &rows);
}

typedef struct {
    Arena *arena;
    Value value;
    int count;
} OnlyRow;

static bool keep_only_row(void *data, const Row *row) {
    OnlyRow *only = data;
    only->value = value_keep(only->arena, row->value);
    return ++only->count == 1;
}

/* The code is freed on success, since a script may send millions of lines. After a failure it has
 * to stay: the error points into its source. */
Value session_evaluate(Session *session, Arena *arena, const char *name, const char *text) {
    Pool *pool = pool_new(session->program->query_pool);
    const Diagnostics *diagnostics = session->options.load.diagnostics;
    size_t warnings = diagnostics->count;
    const Query *query = compile_in(session, pool, name, text, NULL);
    OnlyRow only = {.arena = arena};
    session_run(session, query, keep_only_row, &only);
    if (only.count != 1) {
        fail_at(session->machine->context, query->span,
                "for a list write [x for ...], and for a sum of games sum(g for ...)",
                "one value is needed here, but this gives %s",
                only.count == 0 ? "none" : "several");
    }
    if (diagnostics->count == warnings) {
        pool_free(pool);
    }
    return only.value;
}

void session_range_ends(Session *session, const Query *query, int64_t *first, int64_t *last) {
    Machine *machine = session->machine;
    size_t mark = arena_mark(&machine->scratch);
    const List *ends = machine_call(machine, query->range_ends, NULL).list;
    *first = expect_integer(machine, ends->items[0], "the start of a range");
    *last = expect_integer(machine, ends->items[1], "the end of a range");
    arena_release(&machine->scratch, mark);
}

bool session_build(Session *session, const Kind *kind, const Value *fields, Position *position) {
    return machine_build(session->machine, kind, fields, position);
}

Digest session_fingerprint(Session *session, const Kind *kind) {
    const Program *program = session->program;
    return fingerprint_of(program, session->machine, program->kinds.items[kind->index]);
}

Backend session_backend(Session *session, const Kind *kind, const PlanReport *plan) {
    Context *context = session->machine->context;
    if (!CAN_COMPILE) {
        return (Backend){.reason = "a page cannot run a C compiler"};
    }
    if (session->options.plain) {
        return (Backend){
            .reason = pool_printf(session->pool, "%s was given", WORDING(context, "plain", NULL))};
    }
    if (session->options.native == NATIVE_NEVER) {
        return (Backend){.reason =
                             pool_printf(session->pool, "%s or GRUNDY_NATIVE=0 forbids native code",
                                         WORDING(context, "no_native", NULL))};
    }
    if (plan->is_kernel) {
        return (Backend){.reason = "a kernel does the long work without running the rules"};
    }
    Backend backend = backend_for_rules(session->machine, session->program, kind);
    if (backend.is_native && session->system.reason == NULL) {
        session->system = backend_for_system(session->pool);
    }
    return backend.is_native ? session->system : backend;
}

void session_disassemble(Session *session, Text *text, const Function *function) {
    bytecode_list(text, session->table, function);
}
