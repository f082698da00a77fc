/* A region is labelled in stages m = 0, 1, ... A member is *covered* once it has an option labelled
 * m. One that has been covered in every earlier stage gets the label m if it is not covered and all
 * its unlabelled options are. Those left without a label are infinite. */
#include "runtime/solve/loopy/smith.h"

#include <stdlib.h>

#define INFINITE UINT32_MAX

typedef struct {
    uint32_t value;
    uint32_t depth;            /* how many rounds of its stage it waited */
    size_t set_start, set_end; /* for ∞, its set in `sets`, increasing */
} Label;

typedef struct {
    uint32_t mex;        /* the stage that it is, or last was, a candidate in */
    uint32_t covered;    /* the last stage in which it was, plus 1 */
    uint32_t unlabelled; /* its options within the region that have no label yet */
    uint32_t uncovered;  /* those that this stage has still to cover */
    bool has_infinite_exit;
} Member;

struct Labels {
    PositionGraph *positions;
    Pool *pool;
    size_t regions_done;
    VEC(Label) labels; /* by place in the graph's order */
    VEC(uint32_t) sets;
    /* For the region in hand. */
    Region region;
    uint32_t stage;
    VEC(Member) members;
    NodeIds candidates, ready;
    Exits exits; /* keyed by value */
};

Labels *smith_new(PositionGraph *positions) {
    Labels *labels = POOL_NEW(positions->graph.pool, Labels);
    *labels = (Labels){positions, .pool = positions->graph.pool};
    VEC_RESERVE(labels->pool, &labels->sets, 1);
    return labels;
}

static Label *label_of(const Labels *labels, NodeId node) {
    return &labels->labels.items[labels->positions->graph.vertices.items[node].place];
}

static Label *label_of_member(const Labels *labels, uint32_t member) {
    return &labels->labels.items[labels->region.start + member];
}

static int compare_values(const void *left, const void *right) {
    uint32_t a = *(const uint32_t *)left;
    uint32_t b = *(const uint32_t *)right;
    return (a > b) - (a < b);
}

static bool set_has(const Labels *labels, const Label *label, uint32_t value) {
    return bsearch(&value, labels->sets.items + label->set_start, label->set_end - label->set_start,
                   sizeof value, compare_values) != NULL;
}

/* Makes a set of the values pushed since `start`. */
static Label infinite_label(Labels *labels, size_t start) {
    uint32_t *items = labels->sets.items;
    qsort(items + start, labels->sets.count - start, sizeof *items, compare_values);
    size_t end = start;
    for (size_t i = start; i < labels->sets.count; i++) {
        if (end == start || items[i] != items[end - 1]) {
            items[end++] = items[i];
        }
    }
    labels->sets.count = end;
    return (Label){INFINITE, 0, start, end};
}

static void add_labelled(const Labels *labels, SmithSum *sum, NodeId node, int times) {
    uint32_t value = label_of(labels, node)->value;
    if (value == INFINITE) {
        sum->infinite_count += times;
        sum->infinite ^= node;
    } else {
        sum->finite ^= value;
    }
}

static Label label_split(Labels *labels, NodeId split) {
    NodeList parts = graph_edges(&labels->positions->graph, split);
    SmithSum sum = {0};
    for (size_t i = 0; i < parts.count; i++) {
        add_labelled(labels, &sum, parts.items[i], 1);
    }
    if (sum.infinite_count == 0) {
        return (Label){.value = sum.finite};
    }
    size_t start = labels->sets.count;
    const Label *part = sum.infinite_count == 1 ? label_of(labels, sum.infinite) : &(Label){0};
    for (size_t i = part->set_start; i < part->set_end; i++) {
        VEC_PUSH(labels->pool, &labels->sets, labels->sets.items[i] ^ sum.finite);
    }
    return infinite_label(labels, start);
}

static NodeList options_of(const Labels *labels, uint32_t member) {
    NodeList options = graph_edges(&labels->positions->graph, labels->region.members[member]);
    context_spend(pool_context(labels->pool), 1 + (int64_t)options.count / 2);
    return options;
}

static void begin_member(Labels *labels, uint32_t index) {
    NodeList options = options_of(labels, index);
    Member member = {0};
    for (const NodeId *to = options.items; to < options.items + options.count; to++) {
        if (region_member(&labels->region, *to) < labels->region.count) {
            member.unlabelled++;
        } else if (label_of(labels, *to)->value == INFINITE) {
            member.has_infinite_exit = true;
        } else {
            VEC_PUSH(labels->pool, &labels->exits, (Exit){label_of(labels, *to)->value, index});
        }
    }
    labels->members.items[index] = member;
    *label_of_member(labels, index) = (Label){.value = INFINITE};
    labels->candidates.items[labels->candidates.count++] = index;
}

/* An option outside the region with a greater value is covered by that fact; only ∞ may not be. */
static bool exits_are_covered(const Labels *labels, uint32_t member) {
    NodeList options = labels->members.items[member].has_infinite_exit ? options_of(labels, member)
                                                                       : (NodeList){0};
    for (size_t i = 0; i < options.count; i++) {
        const Label *label = label_of(labels, options.items[i]);
        if (region_member(&labels->region, options.items[i]) >= labels->region.count &&
            label->value == INFINITE && !set_has(labels, label, labels->stage)) {
            return false;
        }
    }
    return true;
}

static void make_ready(Labels *labels, uint32_t member, uint32_t depth) {
    label_of_member(labels, member)->depth = depth;
    labels->ready.items[labels->ready.count++] = member;
}

static void cover(Labels *labels, uint32_t index, uint32_t depth) {
    Member *members = labels->members.items;
    if (members[index].covered > labels->stage ||
        label_of_member(labels, index)->value != INFINITE) {
        return;
    }
    members[index].covered = labels->stage + 1;
    NodeList sources = region_sources(&labels->region, index);
    context_spend(pool_context(labels->pool), 1 + (int64_t)sources.count / 4);
    for (const NodeId *from = sources.items; from < sources.items + sources.count; from++) {
        if (members[*from].mex == labels->stage && --members[*from].uncovered == 0) {
            make_ready(labels, *from, depth);
        }
    }
}

static void label_if_due(Labels *labels, uint32_t index) {
    if (labels->members.items[index].covered > labels->stage || !exits_are_covered(labels, index)) {
        return;
    }
    Label *label = label_of_member(labels, index);
    label->value = labels->stage;
    NodeList sources = region_sources(&labels->region, index);
    for (const NodeId *from = sources.items; from < sources.items + sources.count; from++) {
        labels->members.items[*from].unlabelled--;
        cover(labels, *from, label->depth + 1);
    }
}

static void run_stage(Labels *labels, size_t *exits_heard) {
    Member *members = labels->members.items;
    NodeIds *candidates = &labels->candidates;
    labels->ready.count = 0;
    for (size_t i = 0; i < candidates->count; i++) {
        Member *member = &members[candidates->items[i]];
        member->mex = labels->stage;
        member->uncovered = member->unlabelled;
        if (member->uncovered == 0) {
            make_ready(labels, candidates->items[i], 0);
        }
    }
    const Exit *exits = labels->exits.items;
    while (*exits_heard < labels->exits.count && exits[*exits_heard].key == labels->stage) {
        cover(labels, exits[(*exits_heard)++].member, 0);
    }
    for (size_t i = 0; i < labels->ready.count; i++) {
        label_if_due(labels, labels->ready.items[i]);
    }
    size_t kept = 0;
    for (size_t i = 0; i < candidates->count; i++) {
        if (members[candidates->items[i]].covered > labels->stage) {
            candidates->items[kept++] = candidates->items[i];
        }
    }
    candidates->count = kept;
}

static void gather_set(Labels *labels, uint32_t member) {
    NodeList options = options_of(labels, member);
    size_t start = labels->sets.count;
    for (size_t i = 0; i < options.count; i++) {
        if (label_of(labels, options.items[i])->value != INFINITE) {
            VEC_PUSH(labels->pool, &labels->sets, label_of(labels, options.items[i])->value);
        }
    }
    *label_of_member(labels, member) = infinite_label(labels, start);
}

static void label_positions(Labels *labels) {
    uint32_t count = labels->region.count;
    labels->candidates.count = labels->ready.count = labels->exits.count = 0;
    VEC_RESERVE(labels->pool, &labels->members, count);
    VEC_RESERVE(labels->pool, &labels->candidates, count);
    VEC_RESERVE(labels->pool, &labels->ready, count);
    for (uint32_t member = 0; member < count; member++) {
        begin_member(labels, member);
    }
    exits_sort(pool_context(labels->pool), &labels->exits);
    size_t exits_heard = 0;
    for (labels->stage = 0; labels->candidates.count > 0; labels->stage++) {
        run_stage(labels, &exits_heard);
    }
    for (uint32_t member = 0; member < count; member++) {
        if (label_of_member(labels, member)->value == INFINITE) {
            gather_set(labels, member);
        }
    }
}

void smith_add(Labels *labels, SmithSum *sum, NodeId node, int times) {
    Graph *graph = &labels->positions->graph;
    for (; labels->labels.count <= graph->vertices.items[node].place; labels->regions_done++) {
        labels->region = graph_region(graph, labels->regions_done);
        VEC_RESERVE(labels->pool, &labels->labels, labels->region.count);
        if (positions_is_split(labels->positions, labels->region.members[0])) {
            *label_of_member(labels, 0) = label_split(labels, labels->region.members[0]);
        } else {
            label_positions(labels);
        }
        labels->labels.count += labels->region.count;
    }
    add_labelled(labels, sum, node, times);
}

Outcome smith_outcome(const Labels *labels, SmithSum sum) {
    if (sum.infinite_count == 0) {
        return sum.finite == 0 ? OUTCOME_P : OUTCOME_N;
    }
    bool is_won =
        sum.infinite_count == 1 && set_has(labels, label_of(labels, sum.infinite), sum.finite);
    return is_won ? OUTCOME_N : OUTCOME_D;
}

static int compare_integers(const void *left, const void *right) {
    int64_t a = ((const Value *)left)->integer;
    int64_t b = ((const Value *)right)->integer;
    return (a > b) - (a < b);
}

Smith smith_value(const Labels *labels, Arena *arena, SmithSum sum) {
    if (sum.infinite_count == 0) {
        return (Smith){.number = sum.finite};
    }
    const Label *part = sum.infinite_count == 1 ? label_of(labels, sum.infinite) : &(Label){0};
    size_t count = part->set_end - part->set_start;
    Value *items = ARENA_ARRAY(arena, Value, count + 1);
    for (size_t i = 0; i < count; i++) {
        items[i] = value_integer(labels->sets.items[part->set_start + i] ^ sum.finite);
    }
    qsort(items, count, sizeof *items, compare_integers);
    return (Smith){.set = value_list_over(arena, items, (int64_t)count).list};
}

Rank smith_rank(const Labels *labels, NodeId node) {
    const Label *label = label_of(labels, node);
    return (Rank){labels->positions->spots.items[node].height, label->value, label->depth};
}
