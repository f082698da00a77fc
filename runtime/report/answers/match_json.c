#include "runtime/report/answers/match.h"
#include "runtime/report/answers/match_words.h"
#include "runtime/report/answers/solution.h"
#include "runtime/report/explain/explanation.h"
#include "runtime/report/json.h"

static const char *player_name(Player player) {
    return player == PLAYER_NOBODY ? NULL : player == PLAYER_HUMAN ? "human" : "computer";
}

static void add_parts_json(Output *output, Store *store, Value game) {
    json_key(output, "parts");
    output_byte(output, '[');
    for (int64_t i = 0; i < game_size(game); i++) {
        json_item(output);
        json_value(output, store, value_position(game_part(game, i)));
    }
    output_byte(output, ']');
}

static void add_state_json(Output *output, const Scene *scene) {
    const Ply *now = match_now(scene->match);
    json_key(output, "position");
    json_value(output, scene->store, now->after);
    add_parts_json(output, scene->store, now->after);
    json_truth_member(output, "over", now->is_last);
    json_string_member(output, "winner", player_name(match_winner(scene->match)));
    json_key(output, "scores");
    if (!is_scoring_play(scene->store->table)) {
        json_quoted(output, NULL);
        return;
    }
    output_byte(output, '{');
    json_integer_member(output, "human", now->scores[PLAYER_HUMAN]);
    json_integer_member(output, "computer", now->scores[PLAYER_COMPUTER]);
    output_byte(output, '}');
}

static void add_move_members(Output *output, Arena *arena, const Scene *scene,
                             const Drawing *drawing, const Move *move) {
    report_move_members(output, arena, drawing, move);
    if (scene->looks != NULL) {
        json_string_member(output, "caption", move_caption(arena->pool, drawing, move));
        report_taking_json(output, arena, drawing, scene->looks, move);
    }
}

static void add_move_json(Output *output, Arena *arena, const Scene *scene, const Move *move) {
    output_byte(output, '{');
    add_move_members(output, arena, scene, scene_drawing(scene), move);
    output_byte(output, '}');
}

static void add_pictures_json(Output *output, Arena *arena, const Scene *scene,
                              const Drawing *drawing) {
    report_drawing_json(output, drawing);
    report_heaps_json(output, arena, drawing, scene->looks);
    json_key(output, "origins");
    output_byte(output, '[');
    for (size_t i = 0; i < drawing->pictures.count; i++) {
        json_item(output);
        text_add_integer(&output->text, drawing->pictures.items[i].origin);
    }
    output_byte(output, ']');
}

/* With what the computer faced, a client can show its move being made. */
static void add_pointer_json(Output *output, Arena *arena, const Scene *scene) {
    json_string_member(output, "convention", convention_sentence(arena->pool, scene->store->table));
    json_truth_member(output, "choice", scene->is_choice);
    json_truth_member(output, "draw", scene->is_draw);
    add_pictures_json(output, arena, scene, scene_drawing(scene));
    size_t count = scene->match->plies.count;
    if (count > scene->plies_told && match_now(scene->match)->player == PLAYER_COMPUTER) {
        const Drawing *faced = &scene->drawings[count - 1];
        json_key(output, "faced");
        output_byte(output, '{');
        add_parts_json(output, scene->store, faced->game);
        add_pictures_json(output, arena, scene, faced);
        output_byte(output, '}');
    }
}

static void add_history_json(Output *output, Arena *arena, const Scene *scene) {
    json_key(output, "history");
    output_byte(output, '[');
    for (size_t i = 0; i < scene->match->plies.count; i++) {
        const Ply *ply = &scene->match->plies.items[i];
        json_item(output);
        output_byte(output, '{');
        json_string_member(output, "player", player_name(ply->player));
        json_key(output, "from");
        json_value(output, scene->store, ply->before);
        add_move_members(output, arena, scene, &scene->drawings[i], &ply->move);
        output_byte(output, '}');
    }
    output_byte(output, ']');
}

void report_scene_json(Output *output, Pool *pool, const Scene *scene) {
    if (scene->explanation != NULL) {
        report_explanation_json(output, pool, scene->drawings->gallery, scene->explanation);
        return;
    }
    Arena arena = arena_new(pool);
    output_byte(output, '{');
    add_state_json(output, scene);
    add_history_json(output, &arena, scene);
    json_key(output, "moves");
    output_byte(output, '[');
    for (size_t i = 0; i < scene->menu.count; i++) {
        json_item(output);
        add_move_json(output, &arena, scene, &scene->menu.items[i]);
    }
    output_byte(output, ']');
    json_truth_member(output, "moves_complete", scene->menu.is_complete);
    json_truth_member(output, "symmetry", scene->used_symmetry);
    json_truth_member(output, "can_undo", match_can_undo(scene->match));
    json_string_member(output, "message",
                       scene->is_help ? what_to_type : scene_message(pool, scene));
    json_key(output, "hint");
    if (scene->hint != NULL && !scene->hint->is_blind) {
        add_move_json(output, &arena, scene, &scene->hint->move);
    } else {
        json_quoted(output, NULL);
    }
    if (scene->looks != NULL) {
        add_pointer_json(output, &arena, scene);
    } else {
        report_drawing_json(output, scene_drawing(scene));
    }
    output_byte(output, '}');
}
