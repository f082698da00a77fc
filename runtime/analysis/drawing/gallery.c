#include "runtime/analysis/drawing/gallery.h"

#include "runtime/base/ahead.h"
#include "runtime/solve/state.h"

enum { SHOW_WORK = 200000 };

Gallery *gallery_new(Pool *pool, Store *store) {
    Gallery *gallery = POOL_NEW(pool, Gallery);
    *gallery =
        (Gallery){store, arena_new(pool), interner_new(pool), .strings = sketch_new_strings(pool)};
    return gallery;
}

/* Valid until the next call. */
static Exhibit *exhibit_of(Gallery *gallery, Position position) {
    size_t number = interner_add(&gallery->positions, (const uint8_t *)&position, sizeof position);
    while (gallery->exhibits.count <= number) {
        VEC_PUSH(gallery->arena.pool, &gallery->exhibits, (Exhibit){0});
    }
    return &gallery->exhibits.items[number];
}

const Sketch *gallery_sketch(Gallery *gallery, Position position) {
    const Kind *kind = store_kind(gallery->store, position);
    if (kind->show.function == NULL && !gallery->store->kinds[kind->index].has_figure) {
        return NULL;
    }
    Exhibit *exhibit = exhibit_of(gallery, position);
    if (!exhibit->is_tried && kind->show.function == NULL) {
        Value fields[MAX_FIELDS];
        Arena scratch = arena_new(gallery->arena.pool);
        store_fields(gallery->store, position, &scratch, fields);
        *exhibit = (Exhibit){true, sketch_of_fields(&gallery->arena, kind, fields)};
        arena_free(&scratch);
    }
    return exhibit->sketch;
}

typedef struct {
    Gallery *gallery;
    Machine *machine;
    Arena scratch;
    Position position;
    const Sketch *sketch;
} Sitting;

static void run_show(void *data) {
    Sitting *sitting = data;
    Gallery *gallery = sitting->gallery;
    const Kind *kind = store_kind(gallery->store, sitting->position);
    Value fields[MAX_FIELDS];
    store_fields(gallery->store, sitting->position, &sitting->scratch, fields);
    Value shown = machine_call(sitting->machine, kind->show.function, fields);
    sitting->sketch =
        sketch_of_shown(&gallery->arena, &sitting->scratch, &gallery->strings, kind, shown);
}

static void warn(Gallery *gallery, Study *study) {
    Error error = study->context->error;
    Diagnostic warning = diagnostic_of_error(&error);
    warning.is_warning = true;
    warning.message =
        pool_printf(gallery->arena.pool, "a position is not drawn: %s", error.message);
    study_tell(study, &warning);
    gallery->has_warned = true;
}

static void add_position(Gallery *gallery, Study *study, Position position) {
    if (store_kind(gallery->store, position)->show.function == NULL ||
        exhibit_of(gallery, position)->is_tried) {
        return;
    }
    Sitting sitting = {gallery, session_solver(study->session)->machine,
                       arena_new(pool_new(gallery->arena.pool)), .position = position};
    size_t mark = arena_mark(&sitting.machine->scratch);
    Attempt attempt = attempt_ahead(study->context, SHOW_WORK, run_show, &sitting);
    arena_release(&sitting.machine->scratch, mark);
    pool_free(sitting.scratch.pool);
    if (attempt == ATTEMPT_FAILED && !gallery->has_warned) {
        warn(gallery, study);
    }
    *exhibit_of(gallery, position) = (Exhibit){true, sitting.sketch};
}

void gallery_add_game(Gallery *gallery, Study *study, Value game) {
    for (int64_t i = 0; game_size(game) <= MOST_PARTS_DRAWN && i < game_size(game); i++) {
        add_position(gallery, study, game_part(game, i));
    }
}

void gallery_add_moves(Gallery *gallery, Study *study, Value game, const Move *moves,
                       size_t count) {
    for (size_t i = 0; i < count; i++) {
        if (gallery_sketch(gallery, game_part(game, moves[i].part)) != NULL) {
            gallery_add_game(gallery, study, moves[i].result);
        }
    }
}

void gallery_add_solution(Gallery *gallery, Study *study, const Solution *solution) {
    gallery_add_game(gallery, study, solution->game);
    gallery_add_moves(gallery, study, solution->game, solution->moves.items, solution->moves.count);
}

static void add_step(Gallery *gallery, Study *study, const Step *step) {
    gallery_add_solution(gallery, study, &step->solution);
    for (size_t i = 0; i < step->options.count; i++) {
        const ShownOption *option = &step->options.items[i];
        gallery_add_moves(gallery, study, step->solution.game, &option->move, 1);
        if (option->reply != NULL) {
            size_t mark = arena_mark(&study->arena);
            Value after = game_after_move(&study->arena, step->solution.game, &option->move);
            gallery_add_moves(gallery, study, after, option->reply, 1);
            arena_release(&study->arena, mark);
        }
    }
}

void gallery_add_explanation(Gallery *gallery, Study *study, const Explanation *explanation) {
    for (size_t i = 0; i < explanation->steps.count; i++) {
        add_step(gallery, study, explanation->steps.items[i]);
    }
    const Cycle *cycle = explanation->cycle;
    for (size_t i = 0; cycle != NULL && i < cycle->moves.count; i++) {
        gallery_add_game(gallery, study, cycle->games.items[i]);
        gallery_add_moves(gallery, study, cycle->games.items[i], &cycle->moves.items[i], 1);
    }
}
