#include "runtime/analysis/play/parts.h"

#include "runtime/base/sort.h"

bool parts_are_over(Solver *solver, Value game) {
    for (int64_t i = 0; i < game_size(game); i++) {
        if (solver_can_move(solver, game_part(game, i))) {
            return false;
        }
    }
    return true;
}

Value parts_alive(Solver *solver, Arena *arena, Value game) {
    Sum *alive = sum_new(arena, game_size(game));
    alive->count = 0;
    for (int64_t i = 0; i < game_size(game); i++) {
        if (solver_can_move(solver, game_part(game, i))) {
            alive->parts[alive->count++] = game_part(game, i);
        }
    }
    return value_sum(alive);
}

bool parts_is_first(Value game, int64_t part) {
    int64_t first = 0;
    while (game_part(game, first) != game_part(game, part)) {
        first++;
    }
    return first == part;
}

Value parts_reversed(Arena *arena, Value game) {
    Sum *reversed = sum_new(arena, game_size(game));
    for (int64_t i = 0; i < reversed->count; i++) {
        reversed->parts[i] = game_part(game, reversed->count - 1 - i);
    }
    return value_sum(reversed);
}

Value parts_sorted(Arena *arena, Value game) {
    Sum *sorted = sum_new(arena, game_size(game));
    for (int64_t i = 0; i < sorted->count; i++) {
        sorted->parts[i] = game_part(game, i);
    }
    sort_items(pool_context(arena->pool), sorted->parts, (size_t)sorted->count, sizeof(Position),
               position_compare);
    return value_sum(sorted);
}

bool parts_equal(Value left, Value right) {
    bool are_equal = game_size(left) == game_size(right);
    for (int64_t i = 0; are_equal && i < game_size(left); i++) {
        are_equal = game_part(left, i) == game_part(right, i);
    }
    return are_equal;
}

bool parts_subtract(Arena *arena, Value all, Value some, Value *rest) {
    Sum *left = sum_new(arena, game_size(all));
    int64_t taken = 0;
    left->count = 0;
    for (int64_t i = 0; i < game_size(all); i++) {
        if (taken < game_size(some) && game_part(some, taken) == game_part(all, i)) {
            taken++;
        } else {
            left->parts[left->count++] = game_part(all, i);
        }
    }
    *rest = value_sum(left);
    return taken == game_size(some);
}
