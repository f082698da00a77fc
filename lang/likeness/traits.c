#include "lang/likeness/traits.h"

/* These bound the number of traits, so that a recursive def's settles. */
enum { DEEPEST_LIST = 4, MOST_PARTS = 6 };

static Trait without_ends(Trait trait) {
    return trait.sort == TRAIT_END ? trait_of(TRAIT_OPAQUE) : trait;
}

Trait trait_list(Pool *pool, Order order, Trait item) {
    item = without_ends(item);
    if (item.depth == DEEPEST_LIST) {
        item = trait_of(trait_is_fixed(item) ? TRAIT_FIXED : TRAIT_OPAQUE);
    }
    return (Trait){TRAIT_LIST, .order = item.sort == TRAIT_NEVER ? ORDER_KEPT : order,
                   .depth = item.depth + 1, .item = pool_copy(pool, &item, 1, sizeof item)};
}

Trait trait_tuple(Pool *pool, const Trait *parts, size_t count) {
    Trait item = trait_of(TRAIT_NEVER);
    Trait *own = POOL_ARRAY(pool, Trait, count);
    int depth = 0;
    for (size_t i = 0; i < count; i++) {
        own[i] = without_ends(parts[i]);
        item = trait_join(pool, item, own[i]);
        depth = own[i].depth > depth ? own[i].depth : depth;
    }
    Trait list = trait_list(pool, ORDER_KEPT, item);
    if (count > 0 && count <= MOST_PARTS && depth < DEEPEST_LIST) {
        list.parts = own;
        list.part_count = count;
        list.depth = depth + 1;
    }
    return list;
}

bool trait_is_fixed(Trait trait) {
    return trait.sort <= TRAIT_EMPTY ||
           (trait.sort == TRAIT_LIST && trait.order == ORDER_KEPT && trait_is_fixed(*trait.item));
}

bool trait_is_game(Trait trait) {
    return trait.sort == TRAIT_GAME || trait_is_fixed(trait);
}

bool trait_is_list(Trait trait) {
    return trait.sort == TRAIT_LIST || trait_is_fixed(trait);
}

Trait trait_item(Trait list) {
    return list.sort == TRAIT_LIST ? *list.item
                                   : trait_of(list.sort == TRAIT_NEVER ? TRAIT_NEVER : TRAIT_FIXED);
}

Order trait_order(Trait list) {
    return list.sort == TRAIT_LIST ? list.order : ORDER_KEPT;
}

static bool is_empty_list(Trait trait) {
    return trait.sort == TRAIT_LIST && trait.item->sort == TRAIT_NEVER;
}

static bool lists_compare_alike(Trait left, Trait right) {
    if (is_empty_list(left) || is_empty_list(right)) {
        return true;
    }
    if (left.order != right.order || left.order > ORDER_SORTED) {
        return false;
    }
    if (left.parts == NULL || left.part_count != right.part_count) {
        return traits_compare_alike(*left.item, *right.item);
    }
    for (size_t i = 0; i < left.part_count; i++) {
        if (!traits_compare_alike(left.parts[i], right.parts[i])) {
            return false;
        }
    }
    return true;
}

bool traits_compare_alike(Trait left, Trait right) {
    if (left.sort == TRAIT_NEVER || right.sort == TRAIT_NEVER ||
        (trait_is_fixed(left) && trait_is_fixed(right)) ||
        (trait_is_board(left) && trait_is_board(right))) {
        return true;
    }
    if (left.sort == TRAIT_LIST && right.sort == TRAIT_LIST) {
        return lists_compare_alike(left, right);
    }
    return left.sort == TRAIT_VERTEX && right.sort == TRAIT_VERTEX && left.naming == right.naming;
}

static Order join_orders(Trait left, Trait right) {
    if (is_empty_list(left) || is_empty_list(right)) {
        return trait_order(is_empty_list(left) ? right : left);
    }
    return trait_order(left) == trait_order(right) ? trait_order(left) : ORDER_LOST;
}

static Trait join_lists(Pool *pool, Trait left, Trait right) {
    Trait list;
    if (left.parts != NULL && right.parts != NULL && left.part_count == right.part_count) {
        Trait parts[MOST_PARTS];
        for (size_t i = 0; i < left.part_count; i++) {
            parts[i] = trait_join(pool, left.parts[i], right.parts[i]);
        }
        list = trait_tuple(pool, parts, left.part_count);
    } else {
        list = trait_list(pool, join_orders(left, right),
                          trait_join(pool, trait_item(left), trait_item(right)));
    }
    list.may_be_number = left.may_be_number || right.may_be_number;
    return list;
}

Trait trait_join(Pool *pool, Trait left, Trait right) {
    if (left.sort > right.sort) {
        return trait_join(pool, right, left);
    }
    if (left.sort == TRAIT_NEVER || (left.sort == TRAIT_EMPTY && trait_is_board(right))) {
        return without_ends(right);
    }
    if (right.sort == TRAIT_LIST && trait_is_list(left)) {
        return join_lists(pool, left, right);
    }
    if (right.sort <= TRAIT_EMPTY) {
        return trait_fixed(left.type == right.type ? left.type : TYPE_UNKNOWN);
    }
    if (trait_is_game(left) && trait_is_game(right)) {
        return trait_of(TRAIT_GAME);
    }
    if (left.sort == right.sort && left.naming == right.naming) {
        return without_ends(left);
    }
    bool is_graph = right.sort == TRAIT_GRAPH && (left.sort == TRAIT_GRAPH || trait_is_fixed(left));
    return is_graph ? trait_graph(NO_NAMING) : trait_of(TRAIT_OPAQUE);
}

bool traits_equal(Trait left, Trait right) {
    bool is_equal = left.sort == right.sort && left.type == right.type &&
                    left.naming == right.naming && left.order == right.order &&
                    left.may_be_number == right.may_be_number &&
                    left.part_count == right.part_count &&
                    (left.sort != TRAIT_LIST || traits_equal(*left.item, *right.item));
    for (size_t i = 0; is_equal && i < left.part_count; i++) {
        is_equal = traits_equal(left.parts[i], right.parts[i]);
    }
    return is_equal;
}

Trait trait_leave(Pool *pool, Trait trait, int mark) {
    if (trait.naming > mark) {
        return trait.sort == TRAIT_GRAPH ? trait_graph(NO_NAMING) : trait_of(TRAIT_OPAQUE);
    }
    if (trait.sort != TRAIT_LIST) {
        return without_ends(trait);
    }
    Trait parts[MOST_PARTS];
    for (size_t i = 0; i < trait.part_count; i++) {
        parts[i] = trait_leave(pool, trait.parts[i], mark);
    }
    Trait list = trait.parts != NULL
                     ? trait_tuple(pool, parts, trait.part_count)
                     : trait_list(pool, trait.order, trait_leave(pool, *trait.item, mark));
    list.may_be_number = trait.may_be_number;
    return list;
}

Trait trait_shuffled(Pool *pool, Trait sum) {
    if (sum.sort == TRAIT_LIST || (sum.sort == TRAIT_FIXED && sum.type == TYPE_LIST)) {
        Trait list = trait_list(pool, ORDER_LOST, trait_item(sum));
        list.may_be_number = sum.may_be_number;
        return list;
    }
    return sum.sort == TRAIT_FIXED && sum.type != TYPE_INTEGER ? trait_of(TRAIT_GAME) : sum;
}
