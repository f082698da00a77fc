#include "runtime/vm/native/rows.h"

typedef struct {
    NativeRun run;
    Machine *machine;
    const Native *native;
    RowSink *sink;
    int64_t rows;
    Value *values; /* of a row: its own, the two sides, and the variables */
    bool is_visiting, is_over;
} RowHost;

static bool hand_over(RowHost *host, const NativeSite *site, const Word *arguments) {
    RowSink *sink = host->sink;
    if (host->rows++ < sink->handed) {
        return true;
    }
    for (int i = 0; i < site->argument_count; i++) {
        host->values[i] = value_of_word(&host->machine->scratch, arguments[i], site->arguments[i]);
    }
    host->is_visiting = true;
    host->is_over = !sink->visit(sink->data, host->values, host->values + 3);
    host->is_visiting = false;
    sink->handed++;
    return !host->is_over;
}

static int call_back(NativeRun *run, int number, const Word *arguments, Word *result) {
    RowHost *host = run->caller;
    Machine *machine = host->machine;
    const NativeSite *site = &host->native->sites.items[number];
    if (site->kind != NULL || (site->builtin != NULL && !site->builtin->solves)) {
        return native_call(machine, run, site, arguments, result);
    }
    size_t mark = arena_mark(&machine->scratch);
    bool goes_on = true;
    if (site->builtin != NULL) {
        Value game = value_of_word(&machine->scratch, arguments[0], site->arguments[0]);
        *result = site->builtin->code(machine, &game, 1).integer;
    } else if (site->argument_count > 0) {
        goes_on = hand_over(host, site, arguments);
    }
    arena_release(&machine->scratch, mark);
    context_spend(machine->context, site->argument_count > 0 ? 1 : QUERY_FUEL / 16);
    if (host->native->kind != NULL) {
        machine->show_view(machine->owner, host->native->kind, host->native->reads_values,
                           &run->view);
    }
    return goes_on;
}

static void run_code(void *data) {
    RowHost *host = data;
    host->is_over |= host->native->code->rows(&host->run);
}

static void run_in_shelter(void *data) {
    const RowHost *host = data;
    machine_shelter(host->machine, run_code, data);
}

bool native_rows(Machine *machine, const Native *native, RowSink *sink) {
    Context *context = machine->context;
    RowHost host = {native_run_new(native->pool), machine, native, sink,
                    .values = POOL_ARRAY(native->pool, Value, 3 + native->query->variable_count)};
    native_run_aim(&host.run, native, QUERY_FUEL);
    host.run.call = call_back;
    host.run.caller = &host;
    if (context_try(context, run_in_shelter, &host)) {
        return host.is_over;
    }
    Error *error = &context->error;
    bool needs_place =
        error->span.source == NULL && (error->kind == ERROR_INPUT || error->kind == ERROR_LIMIT);
    if (!needs_place || (host.is_visiting && error->kind == ERROR_LIMIT)) {
        context_rethrow(context);
    }
    if (error->code == GRUNDY_TIME_LIMIT || error->code == GRUNDY_MEMORY_LIMIT) {
        error->span = native->query->span;
        context_rethrow(context);
    }
    sink->failure = host.is_visiting ? pool_copy(native->pool, error, 1, sizeof *error) : NULL;
    return false;
}
