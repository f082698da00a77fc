/* The ways into the machine, and what a failure inside it is made to say. */
#include "runtime/vm/machine.h"

#include <stdio.h>
#include <string.h>

#include "runtime/position/print.h"
#include "runtime/vm/interpreter/calls.h"
#include "runtime/vm/interpreter/execute.h"
#include "runtime/vm/interpreter/watchdog.h"
#include "runtime/vm/legality.h"

/* Each entry costs C stack, and `options` of a game inside a game enters again. */
enum { MAX_NESTING = MAX_VALUE_DEPTH + 20, MOST_NAMES_SHOWN = 12 };

Machine *machine_new(Pool *pool, const Table *table) {
    Machine *machine = POOL_NEW(pool, Machine);
    machine->pool = pool;
    machine->context = pool_context(pool);
    machine->table = table;
    machine->store = store_new(pool, table);
    machine->scratch = arena_new(pool);
    machine->stack = arena_new(pool);
    machine->instance = instance_new(pool, table);
    VEC_PUSH(pool, &machine->levels, machine->instance);
    VEC_RESERVE(pool, &machine->items, 1);
    return machine;
}

typedef struct {
    Machine *machine;
    Run run;
    const Function *function; /* run this on `arguments`, */
    const Value *arguments;
    int global; /* or compute this constant */
    Text detail;
} Entry;

static const Site *site_of(const Frame *frame) {
    const Instruction *at = frame->next - (frame->next > frame->function->code.items);
    return &frame->function->sites.items[at->site];
}

/* Outermost first, leaving out the fields, which the position shows. */
static int describe_names(Entry *entry, const Frame *frame, const VisibleName *scope, int room) {
    const Kind *kind = frame->function->kind;
    if (scope == NULL || room == 0 || (kind && scope->is_argument)) {
        return 0;
    }
    int shown = describe_names(entry, frame, scope->outer, room - 1);
    text_printf(&entry->detail, "%s%s = ", shown > 0 ? ", " : " with ", scope->name);
    print_value(&entry->detail, entry->machine->store, frame->registers[scope->home], PRINT_BRIEF);
    return shown + 1;
}

static void describe_frame(Entry *entry, const Frame *frame) {
    const Function *function = frame->function;
    Text *text = &entry->detail;
    size_t start = text->bytes.count;
    text_add(text, start > 0 ? "; in " : "in ");
    if (function->kind != NULL) {
        Store *store = entry->machine->store;
        Position position = store_position(store, function->kind, frame->registers);
        print_value(text, store, value_position(position), PRINT_BRIEF);
    } else {
        text_add(text, function->name ? function->name : "this expression");
    }
    int names = describe_names(entry, frame, site_of(frame)->scope, MOST_NAMES_SHOWN);
    if (names == 0 && function->kind == NULL && function->name == NULL) {
        text->bytes.count = start;
    }
}

static void describe_frames(void *data) {
    Entry *entry = data;
    const Frame *first = &entry->machine->frames.items[entry->run.first_frame];
    const Frame *last = &entry->machine->frames.items[entry->machine->frames.count - 1];
    describe_frame(entry, first);
    if (last != first) {
        describe_frame(entry, last);
    }
    text_string(&entry->detail);
}

/* Gives the failure the place and the names of the innermost code that was running. */
static void locate_failure(Entry *entry) {
    Machine *machine = entry->machine;
    Error error = machine->context->error;
    if (machine->frames.count == entry->run.first_frame || error.span.source != NULL ||
        (error.kind != ERROR_INPUT && error.kind != ERROR_LIMIT)) {
        return;
    }
    const Frame *frame = &machine->frames.items[machine->frames.count - 1];
    if (frame->next > frame->function->code.items && frame->next[-1].opcode == OP_YIELD &&
        error.kind == ERROR_LIMIT) {
        return;
    }
    const Site *site = site_of(frame);
    error.span = site->span;
    if (site->hint != NULL && error.kind == ERROR_INPUT) {
        snprintf(error.hint, sizeof error.hint, "%s", site->hint);
    }
    entry->detail = text_new(machine->pool);
    if (error.detail[0] == '\0' && context_try(machine->context, describe_frames, entry)) {
        snprintf(error.detail, sizeof error.detail, "%s", entry->detail.bytes.items);
    }
    text_free(&entry->detail);
    machine->context->error = error;
}

static void enter(Entry *entry, Task task, void *data) {
    Machine *machine = entry->machine;
    if (machine->nesting == MAX_NESTING) {
        fail_limit(machine->context, "a rule must not ask for the options of its own position",
                   "options are asked for more than %d levels deep", MAX_VALUE_DEPTH);
    }
    Instance *instance = machine->instance;
    size_t scratch_mark = arena_mark(&machine->scratch);
    size_t stack_mark = arena_mark(&machine->stack);
    entry->run.first_frame = machine->frames.count;
    entry->run.item_count = machine->items.count;
    Stall stall = machine->stall;
    Watcher watcher = machine->context->watcher;
    machine->stall = (Stall){.first_frame = machine->frames.count};
    machine->context->watcher = (Watcher){watchdog_poll, machine};
    machine->nesting++;
    bool finished = context_try(machine->context, task, data);
    machine->context->watcher = watcher;
    machine->stall = stall;
    if (!finished) {
        locate_failure(entry);
    }
    machine->nesting--;
    machine->instance = instance;
    machine->frames.count = entry->run.first_frame;
    machine->remembering_frame =
        machine->remembering_frame > machine->frames.count ? 0 : machine->remembering_frame;
    machine->items.count = entry->run.item_count;
    arena_release(&machine->stack, stack_mark);
    if (!finished || entry->run.visit != NULL) {
        arena_release(&machine->scratch, scratch_mark);
    }
    if (!finished) {
        context_rethrow(machine->context);
    }
}

static void run_function(void *data) {
    Entry *entry = data;
    calls_push(entry->machine, entry->function, entry->arguments);
    execute(entry->machine, &entry->run);
}

Value machine_call(Machine *machine, const Function *function, const Value *arguments) {
    Entry entry = {.machine = machine, .function = function, .arguments = arguments};
    enter(&entry, run_function, &entry);
    return entry.run.result;
}

bool machine_visit(Machine *machine, const Function *function, const Value *arguments,
                   const int64_t *picks, Visitor visit, void *data) {
    Entry entry = {.machine = machine, .function = function, .arguments = arguments};
    entry.run = (Run){.visit = visit, .visit_data = data, .picks = picks};
    enter(&entry, run_function, &entry);
    return !entry.run.was_stopped;
}

bool machine_visit_some(Machine *machine, const Function *function, const Value *arguments,
                        Narrower narrower, Visitor visit, void *data) {
    Entry entry = {.machine = machine, .function = function, .arguments = arguments};
    entry.run = (Run){.visit = visit, .visit_data = data, .narrower = &narrower};
    enter(&entry, run_function, &entry);
    return !entry.run.was_stopped;
}

static void run_global(void *data) {
    Entry *entry = data;
    if (!calls_start(entry->machine, entry->global, NULL, &entry->run.result)) {
        execute(entry->machine, &entry->run);
    }
}

Value machine_global(Machine *machine, int global) {
    size_t mark = arena_mark(&machine->scratch);
    Entry entry = {.machine = machine, .global = global};
    enter(&entry, run_global, &entry);
    arena_release(&machine->scratch, mark);
    return entry.run.result;
}

void machine_set_param(Machine *machine, int global, Value value) {
    Instance *old = machine->levels.items[0];
    machine->instance = instance_with(machine->pool, machine->table, old, global, value);
    machine->levels.items[0] = machine->instance;
    pool_free(old->pool);
}

void machine_forget_positions(Machine *machine) {
    for (size_t i = 0; i < machine->table->globals.count; i++) {
        const GlobalState *global = &machine->instance->globals[i];
        if (global->is_replaced && store_is_needed_by(global->constant)) {
            return;
        }
    }
    store_forget(machine->store, machine->pool);
}

/* No rule changes its fields, and the last has the constants of all, so they share one frame. */
void machine_expand(Machine *machine, Position position, uint64_t skipped_rules,
                    OptionList *options) {
    const Kind *kind = store_kind(machine->store, position);
    machine->stall.polls = 0;
    option_list_begin(options, machine->store);
    if (kind->rule_count == 0) {
        return;
    }
    size_t scratch_mark = arena_mark(&machine->scratch);
    Run run = {machine->frames.count, machine->items.count, options,
               .own_kind = &machine->store->kinds[kind->index]};
    Frame *frame = calls_push(machine, kind->rules[kind->rule_count - 1].options, NULL);
    machine->frames.count--; /* a failure must not describe fields that are half read */
    store_fields(machine->store, position, &machine->scratch, frame->registers);
    machine->frames.count++;
    for (size_t i = 0; i < kind->rule_count && !run.was_stopped; i++, skipped_rules >>= 1) {
        if ((skipped_rules & 1) == 0) {
            run.option_start = options->parts.count;
            frame->function = kind->rules[i].options;
            frame->next = frame->function->code.items;
            execute(machine, &run);
            frame = calls_top(machine);
        }
    }
    if (UNLIKELY(run.was_stopped)) {
        option_list_end_stopped(options);
    }
    machine->frames.count--;
    arena_release(&machine->stack, frame->stack_mark);
    arena_release(&machine->scratch, scratch_mark);
}

void machine_shelter(Machine *machine, Task task, void *data) {
    enter(&(Entry){.machine = machine}, task, data);
}

bool machine_build(Machine *machine, const Kind *kind, const Value *fields, Position *position) {
    Position packed =
        kind->guard == NULL ? store_pack(machine->store, kind->index, fields) : NO_POSITION;
    if (packed != NO_POSITION) {
        *position = packed;
        return true;
    }
    size_t mark = arena_mark(&machine->scratch);
    Value own[MAX_FIELDS];
    for (size_t i = 0; i < kind->field_count; i++) {
        own[i] = fields[i];
    }
    bool is_legal = legality_check(machine, kind, own) &&
                    (kind->guard == NULL || machine_call(machine, kind->guard, own).integer != 0);
    if (is_legal) {
        *position = store_position(machine->store, kind, own);
    }
    arena_release(&machine->scratch, mark);
    return is_legal;
}
