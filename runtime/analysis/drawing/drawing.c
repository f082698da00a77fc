#include "runtime/analysis/drawing/drawing.h"

#include "runtime/base/integers.h"

/* A part looks for room in only so many of the latest pictures. */
enum { PICTURES_TRIED = 16 };

static bool overlap(Board one, Board other) {
    for (int64_t row = 0; row < smaller(one.height, other.height); row++) {
        for (int64_t i = 0; i < smaller(one.stride, other.stride); i++) {
            if (one.rows[row * one.stride + i] & other.rows[row * other.stride + i]) {
                return true;
            }
        }
    }
    return false;
}

static bool has_room(Context *context, const Picture *picture, const Sketch *sketch) {
    if (picture->type != SKETCH_BOARD || sketch->type != SKETCH_BOARD) {
        return picture->patches.count == 0;
    }
    for (size_t i = 0; i < picture->patches.count; i++) {
        context_spend(context, 1 + sketch->figure.figure->length / 8);
        if (overlap(board_of(picture->patches.items[i].sketch->figure.figure),
                    board_of(sketch->figure.figure))) {
            return false;
        }
    }
    return true;
}

/* The first picture from `first` up to `end` that has room, or else a new one. */
static Picture *find_room(Pool *pool, Drawing *drawing, const Sketch *sketch, int64_t first,
                          int64_t end, int64_t origin) {
    for (int64_t i = larger(first, 0); i < end; i++) {
        if (has_room(pool_context(pool), &drawing->pictures.items[i], sketch)) {
            return &drawing->pictures.items[i];
        }
    }
    VEC_PUSH(pool, &drawing->pictures, (Picture){.origin = origin});
    return &drawing->pictures.items[drawing->pictures.count - 1];
}

static void add_patch(Pool *pool, Picture *picture, Patch patch) {
    picture->type = patch.sketch->type;
    picture->is_shown = patch.sketch->kind->show.function != NULL;
    picture->height = larger(picture->height, patch.sketch->height);
    picture->width = larger(picture->width, patch.sketch->width);
    VEC_PUSH(pool, &picture->patches, patch);
}

/* A text of no rows is how a `show` declines. */
static bool is_visible(const Sketch *sketch) {
    return sketch != NULL && (sketch->type != SKETCH_TEXT || sketch->height > 0);
}

Drawing drawing_of(Pool *pool, Gallery *gallery, Value game) {
    Drawing drawing = {gallery, .game = game};
    for (int64_t i = 0; game_size(game) <= MOST_PARTS_DRAWN && i < game_size(game); i++) {
        const Sketch *sketch = gallery_sketch(gallery, game_part(game, i));
        if (is_visible(sketch)) {
            int64_t count = (int64_t)drawing.pictures.count;
            add_patch(pool, find_room(pool, &drawing, sketch, count - PICTURES_TRIED, count, count),
                      (Patch){sketch, i});
        }
    }
    return drawing;
}

/* A copy without the part that is moved in. The later parts' indices change by `growth`. */
static Picture picture_without(Pool *pool, const Picture *old, int64_t part, int64_t growth) {
    Picture picture = {old->type, old->height, old->width, .is_shown = old->is_shown,
                       .origin = old->origin};
    for (size_t i = 0; i < old->patches.count; i++) {
        Patch patch = old->patches.items[i];
        if (patch.part != part) {
            patch.part += patch.part > part ? growth : 0;
            VEC_PUSH(pool, &picture.patches, patch);
        }
    }
    return picture;
}

Drawing drawing_after(Pool *pool, const Drawing *before, const Move *move, Value after) {
    if (before->pictures.count == 0 || game_size(after) > MOST_PARTS_DRAWN) {
        return drawing_of(pool, before->gallery, after);
    }
    Drawing drawing = {before->gallery, .game = after};
    int64_t growth = game_size(after) - game_size(before->game);
    for (size_t i = 0; i < before->pictures.count; i++) {
        VEC_PUSH(pool, &drawing.pictures,
                 picture_without(pool, &before->pictures.items[i], move->part, growth));
    }
    int64_t home = drawing_picture_of(before, move->part);
    int64_t origin =
        home >= 0 ? before->pictures.items[home].origin : (int64_t)before->pictures.count;
    int64_t next = move->part;
    for (int64_t i = 0; i < game_size(move->result); i++) {
        Position position = game_part(move->result, i);
        bool is_kept = next <= move->part + growth && game_part(after, next) == position;
        Patch patch = {gallery_sketch(before->gallery, position), is_kept ? next++ : NO_PART};
        if (is_visible(patch.sketch) && (is_kept || patch.sketch->type == SKETCH_BOARD)) {
            add_patch(pool, find_room(pool, &drawing, patch.sketch, home, home + 1, origin), patch);
        }
    }
    return drawing;
}

int64_t drawing_picture_of(const Drawing *drawing, int64_t part) {
    for (size_t i = 0; i < drawing->pictures.count; i++) {
        const Picture *picture = &drawing->pictures.items[i];
        for (size_t j = 0; j < picture->patches.count; j++) {
            if (picture->patches.items[j].part == part) {
                return (int64_t)i;
            }
        }
    }
    return -1;
}

static bool shows_every_field(const Sketch *sketch) {
    if (sketch == NULL || sketch->kind->show.function != NULL) {
        return false;
    }
    return sketch->type == SKETCH_GRAPH
               ? sketch->kind->field_count == 1
               : sketch->height > 0 && sketch->board_count == (int64_t)sketch->kind->field_count;
}

bool drawing_is_whole(const Drawing *drawing) {
    const Kind *kind = NULL;
    for (int64_t i = 0; drawing->pictures.count > 0 && i < game_size(drawing->game); i++) {
        const Sketch *sketch = gallery_sketch(drawing->gallery, game_part(drawing->game, i));
        if (!shows_every_field(sketch) || (kind != NULL && kind != sketch->kind)) {
            return false;
        }
        kind = sketch->kind;
    }
    return kind != NULL;
}

bool drawing_has_margins(const Drawing *drawing) {
    bool has_margins = false;
    for (size_t i = 0; i < drawing->pictures.count; i++) {
        has_margins |= picture_has_margins(&drawing->pictures.items[i]);
    }
    return has_margins;
}
