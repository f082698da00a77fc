#include "runtime/report/answers/match.h"

#include <inttypes.h>
#include <string.h>

#include "runtime/report/answers/match_words.h"
#include "runtime/report/answers/solution.h"
#include "runtime/report/explain/explanation.h"
#include "runtime/report/grounds.h"

static void add_opening(Output *output, Pool *pool, const Scene *scene) {
    OUTPUT_PRINTF(output, "%s\n", convention_sentence(pool, scene->store->table));
    OUTPUT_PRINTF(output,
                  "Type a move's number, label%s or result; or hint, explain, undo, help, quit.\n",
                  drawing_has_margins(scene_drawing(scene)) ? ", cells" : "");
}

/* A label that, if typed, would pick some other row; or NULL. */
static const char *misleading_label(Pool *pool, MoveList menu) {
    for (size_t i = 0; i < menu.count; i++) {
        const char *label = menu.items[i].label;
        if (label != NULL && *label != '\0' && label[strspn(label, "0123456789")] == '\0' &&
            strcmp(label, pool_printf(pool, "%zu", i + 1)) != 0) {
            return label;
        }
    }
    return NULL;
}

static void add_menu(Output *output, Pool *pool, const Scene *scene) {
    if (!report_move_menu(output, scene_drawing(scene), scene->menu)) {
        report_move_rows(output, pool, scene_drawing(scene), scene->menu, true);
    }
    const char *label = misleading_label(pool, scene->menu);
    if (label != NULL) {
        OUTPUT_PRINTF(output, "  A number picks a row. For a label, type it in quotes: \"%s\".\n",
                      label);
    }
    if (!scene->menu.is_complete) {
        output_add(output,
                   "  There are more: type `more`, or `to` and the result that you want.\n");
    }
}

static void add_news(Output *output, Pool *pool, const Scene *scene) {
    for (size_t i = scene->plies_told; i < scene->match->plies.count; i++) {
        const Ply *ply = &scene->match->plies.items[i];
        output_add(output, ply->player == PLAYER_HUMAN ? "You play " : "The computer plays ");
        output_styled(output, STYLE_PLAIN, move_phrase(pool, &scene->drawings[i], &ply->move));
        output_add(output, ".\n");
        if (ply->player == PLAYER_COMPUTER) {
            report_move_pictures(output, &scene->drawings[i], (MoveList){&ply->move, 1, true});
        }
    }
}

static void add_position(Output *output, const Scene *scene) {
    const Ply *now = match_now(scene->match);
    output_add(output, "\nPosition: ");
    output_style(output, STYLE_BOLD);
    output_value(output, scene->store, now->after, PRINT_BRIEF);
    output_style(output, STYLE_PLAIN);
    output_byte(output, '\n');
    bool is_drawn = report_drawing(output, scene_drawing(scene));
    is_drawn |= report_neighbours(output, scene_drawing(scene));
    output_add(output, is_drawn ? "\n" : "");
    if (is_scoring_play(scene->store->table)) {
        OUTPUT_PRINTF(output, "Score: you %" PRId64 ", the computer %" PRId64 "\n",
                      now->scores[PLAYER_HUMAN], now->scores[PLAYER_COMPUTER]);
    }
}

static void add_scene(Output *output, Pool *pool, const Scene *scene) {
    const char *message = scene_message(pool, scene);
    if (scene->hint == NULL) {
        add_news(output, pool, scene);
        add_position(output, scene);
    }
    if (message != NULL) {
        output_styled(output, STYLE_NOTICE, message);
        output_byte(output, '\n');
    }
    if (scene->hint == NULL) {
        add_menu(output, pool, scene);
    } else {
        report_symmetry(output, scene->used_symmetry);
    }
}

void report_scene(Output *output, Pool *pool, const Scene *scene) {
    if (scene->is_opening) {
        add_opening(output, pool, scene);
        report_symmetry(output, scene->used_symmetry);
    }
    if (scene->explanation != NULL) {
        report_explanation(output, pool, scene->drawings->gallery, scene->explanation);
    } else if (scene->is_help) {
        output_add(output, what_to_type);
    } else if (!scene->is_farewell) {
        add_scene(output, pool, scene);
    }
}
