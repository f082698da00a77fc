/* Boards that are alike get one twin, and that twin is like them. */
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>
#undef fail /* the runtime has a function of this name */

#include "runtime/value/board/board.h"

enum { MOST_BOARDS = 3, MOST_CELLS = 40, TRIALS = 300 };

typedef struct {
    int boards, count;
    struct {
        int board;
        int64_t row, column;
    } cells[MOST_CELLS];
} Scene;

static int random_below(int bound) {
    static uint64_t state = 15;
    state = state * UINT64_C(6364136223846793005) + 1;
    return (int)((state >> 33) % (uint64_t)bound);
}

static Scene random_scene(int boards) {
    static const int sides[] = {1, 2, 3, 3, 4, 7, 63, 64, 65, 130};
    int height = sides[random_below(COUNT_OF(sides))];
    int width = sides[random_below(COUNT_OF(sides))];
    Scene scene = {.boards = boards, .count = random_below(MOST_CELLS + 1)};
    for (int i = 0; i < scene.count; i++) {
        scene.cells[i].board = random_below(boards);
        scene.cells[i].row = i < 2 ? i * (height - 1) : random_below(height);
        scene.cells[i].column = i < 2 ? i * (width - 1) : random_below(width);
    }
    return scene;
}

/* Flips and turns the cells, and then puts the corner of all of them at `corner`. */
static void lay(Arena *arena, Scene scene, int orientation, BoardCell corner, Value *boards) {
    BoardCell least = {INT64_MAX, INT64_MAX};
    for (int i = 0; i < scene.count; i++) {
        int64_t row = scene.cells[i].row * (orientation & 1 ? -1 : 1);
        int64_t column = scene.cells[i].column * (orientation & 2 ? -1 : 1);
        scene.cells[i].row = orientation & 4 ? column : row;
        scene.cells[i].column = orientation & 4 ? row : column;
        least.row = scene.cells[i].row < least.row ? scene.cells[i].row : least.row;
        least.column = scene.cells[i].column < least.column ? scene.cells[i].column : least.column;
    }
    for (int board = 0; board < scene.boards; board++) {
        BoardDraft draft = board_draft(arena, 256, 256);
        for (int i = 0; i < scene.count; i++) {
            if (scene.cells[i].board == board) {
                board_draft_add(draft, scene.cells[i].row - least.row + corner.row,
                                scene.cells[i].column - least.column + corner.column);
            }
        }
        boards[board] = board_finish(draft);
    }
}

static bool are_equal(const Value *one, const Value *other, int count) {
    bool equal = true;
    for (int i = 0; i < count; i++) {
        equal &= figure_compare(one[i].figure, other[i].figure) == 0;
    }
    return equal;
}

static void check_scene(Arena *arena, Scene scene, Likeness likeness) {
    int orientations = likeness == LIKENESS_FULL ? 8 : likeness == LIKENESS_MIRRORED ? 4 : 1;
    Value twins[MOST_BOARDS];
    Value laid[MOST_BOARDS];
    lay(arena, scene, 0, (BoardCell){0, 0}, twins);
    board_make_canonical(arena, twins, (size_t)scene.boards, likeness);
    bool is_among_them = false;
    for (int orientation = 0; orientation < orientations; orientation++) {
        lay(arena, scene, orientation, (BoardCell){0, 0}, laid);
        is_among_them |= are_equal(laid, twins, scene.boards);
        int reach = random_below(2) ? 3 : 100;
        lay(arena, scene, orientation, (BoardCell){random_below(reach), random_below(reach)}, laid);
        board_make_canonical(arena, laid, (size_t)scene.boards, likeness);
        assert_true(are_equal(laid, twins, scene.boards));
    }
    assert_true(is_among_them);
}

static void check_scenes(int boards) {
    Budget budget = {0};
    Context context;
    context_init(&context, &budget);
    Pool *pool = pool_new_root(&context);
    Arena arena = arena_new(pool);
    for (int trial = 0; trial < TRIALS; trial++) {
        Scene scene = random_scene(boards);
        for (Likeness likeness = LIKENESS_SHIFTED; likeness <= LIKENESS_FULL; likeness++) {
            check_scene(&arena, scene, likeness);
            arena_release(&arena, 0);
        }
    }
    pool_free(pool);
}

static void one_board(void **state __attribute__((unused))) {
    check_scenes(1);
}

static void several_boards_move_together(void **state __attribute__((unused))) {
    check_scenes(2);
    check_scenes(MOST_BOARDS);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(one_board),
                                       cmocka_unit_test(several_boards_move_together)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
