#include "runtime/vm/query_run.h"

#include "runtime/vm/native/rows.h"

/* Handing over a row costs native code as much as this saves. */
enum { LEAST_WORK_PER_ROW = 4, CHECKED_AFTER_WORK = 3 };

typedef struct QueryRun {
    Machine *machine;
    RowSink sink;
    int nesting; /* of the machine, in the query's own code */
    Native native;
    int64_t own_work, resumed_at, next_inquiry;
    bool is_changing; /* the bytecode has been stopped, to make way */
} QueryRun;

static __attribute__((noinline)) void ask_for_code(QueryRun *run) {
    Machine *machine = run->machine;
    run->next_inquiry = run->own_work + WORK_BETWEEN_INQUIRIES;
    bool would_pay =
        machine->checks_native || run->own_work > run->sink.handed * LEAST_WORK_PER_ROW;
    if (would_pay && !run->native.is_hopeless &&
        pool_available(machine->pool) > NATIVE_LEAST_FREE_MEMORY) {
        run->native.pool = run->native.pool != NULL ? run->native.pool : pool_new(machine->pool);
        machine->make_native(machine->owner, &run->native, NO_POSITION);
        run->is_changing = run->native.code != NULL;
    }
}

/* The query's own code is about to wait for the solver, or for the visitor. */
static inline void pause_run(QueryRun *run) {
    run->own_work += context_work_done(run->machine->context) - run->resumed_at + 1;
    if (UNLIKELY(run->own_work > run->next_inquiry)) {
        ask_for_code(run);
    }
}

Value query_ask(Machine *machine, Measure question, Value game) {
    QueryRun *run = machine->query_run;
    if (run == NULL || run->nesting != machine->nesting) {
        return machine->ask(machine->owner, question, game);
    }
    pause_run(run);
    if (run->is_changing) {
        machine->context->error = (Error){.kind = ERROR_GAVE_UP};
        context_rethrow(machine->context);
    }
    Value answer = machine->ask(machine->owner, question, game);
    run->resumed_at = context_work_done(machine->context);
    return answer;
}

static bool visit_at_first(void *data, const Value *values, const Value *variables) {
    QueryRun *run = data;
    pause_run(run);
    bool goes_on = !run->is_changing && run->sink.visit(run->sink.data, values, variables);
    run->sink.handed += goes_on;
    run->resumed_at = context_work_done(run->machine->context);
    return goes_on;
}

/* A visitor's failure is raised again here, where the bytecode can say in which row it came. */
static bool visit_at_last(void *data, const Value *values, const Value *variables) {
    QueryRun *run = data;
    if (run->sink.handed-- > 0) {
        return true;
    }
    if (run->sink.failure != NULL) {
        run->machine->context->error = *run->sink.failure;
        context_rethrow(run->machine->context);
    }
    return run->sink.visit(run->sink.data, values, variables);
}

static void start_on_bytecode(void *data) {
    QueryRun *run = data;
    machine_visit(run->machine, run->native.query->function, NULL, NULL, visit_at_first, run);
}

static void go_on_natively(void *data) {
    QueryRun *run = data;
    if (!native_rows(run->machine, &run->native, &run->sink)) {
        machine_visit(run->machine, run->native.query->function, NULL, NULL, visit_at_last, run);
    }
}

void query_run(Machine *machine, const Query *query, Visitor visit, void *data) {
    Context *context = machine->context;
    if (machine->make_native == NULL || context->work_limit != INT64_MAX) {
        machine_visit(machine, query->function, NULL, NULL, visit, data);
        return;
    }
    /* Not each line of `solve -`, which has nothing for native code to do. */
    bool is_checked = machine->checks_native && query->variable_count > 0;
    QueryRun run = {machine,
                    {visit, .data = data},
                    machine->nesting + 1,
                    {.query = query},
                    .resumed_at = context_work_done(context),
                    .next_inquiry = is_checked ? CHECKED_AFTER_WORK : WORK_BEFORE_COMPILING};
    QueryRun *outer = machine->query_run;
    machine->query_run = &run;
    bool has_ended = context_try(context, start_on_bytecode, &run);
    machine->query_run = outer;
    if (run.is_changing) {
        has_ended = context_try(context, go_on_natively, &run);
    }
    pool_free(run.native.pool);
    if (!has_ended) {
        context_rethrow(context);
    }
}
