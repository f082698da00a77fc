#include "runtime/value/graph/partition.h"

#include <string.h>

enum { SHORT_SORT = 12, COLOURING_ROUNDS = 2, ARRAYS = 10 };

static void swap(int64_t *one, int64_t *other) {
    int64_t kept = *one;
    *one = *other;
    *other = kept;
}

static inline int64_t key_of(const int64_t *keys, int64_t item) {
    return keys ? keys[item] : item;
}

static inline void sort_short(int64_t *items, int64_t count, const int64_t *keys) {
    for (int64_t i = 1; i < count; i++) {
        int64_t item = items[i];
        int64_t j = i;
        for (; j > 0 && key_of(keys, items[j - 1]) > key_of(keys, item); j--) {
            items[j] = items[j - 1];
        }
        items[j] = item;
    }
}

/* By their keys, or by themselves. Most keys are equal, which a sort in three parts gains from. */
static void sort(Context *context, int64_t *items, int64_t count, const int64_t *keys) {
    while (count > SHORT_SORT) {
        context_spend(context, count / 4);
        int64_t pivot = key_of(keys, items[count / 2]);
        int64_t low = 0, high = count;
        for (int64_t i = 0; i < high;) {
            int64_t key = key_of(keys, items[i]);
            if (key > pivot) {
                swap(&items[i], &items[--high]);
            } else {
                swap(&items[i], &items[key < pivot ? low++ : i]);
                i++;
            }
        }
        bool is_low_shorter = low < count - high;
        sort(context, is_low_shorter ? items : items + high, is_low_shorter ? low : count - high,
             keys);
        items += is_low_shorter ? high : 0;
        count = is_low_shorter ? count - high : low;
    }
    sort_short(items, count, keys);
}

static inline void add_waiting(Partition *p, int64_t cell) {
    p->is_waiting[cell] = true;
    p->waiting[p->waiting_count++] = cell;
}

static inline void move(Partition *p, int64_t vertex, int64_t place) {
    int64_t other = p->row[place];
    p->row[p->place[other] = p->place[vertex]] = other;
    p->row[p->place[vertex] = place] = vertex;
}

/* Cuts a cell wherever the key changes; only the vertices from `from` on have one. The largest part
 * need not wait unless the whole did: it can split nothing that the others do not. */
static inline void split(Partition *p, int64_t cell, int64_t from) {
    int64_t end = p->end[cell];
    int64_t *row = p->row;
    if (end - from > 1) {
        sort(p->context, row + from, end - from, p->key);
    }
    int64_t start = from;
    int64_t largest = cell;
    p->end[cell] = from;
    for (int64_t i = from; i < end; i++) {
        p->place[row[i]] = i;
        p->cell[row[i]] = start;
        if (i + 1 == end || p->key[row[i + 1]] != p->key[row[i]]) {
            p->end[start] = i + 1;
            p->cell_count += start != cell;
            largest = i + 1 - start > p->end[largest] - largest ? start : largest;
            start = i + 1;
        }
    }
    int64_t spared = p->is_waiting[cell] ? cell : largest;
    for (start = cell; start < end; start = p->end[start]) {
        if (start != spared) {
            add_waiting(p, start);
        }
    }
}

/* Splits cells by how many arcs their vertices have from those at these places. */
static inline void split_by(Partition *p, const GraphView *way, int64_t start, int64_t end) {
    int64_t count = 0, cell_count = 0, work = 0;
    for (int64_t i = start; i < end; i++) {
        const int64_t *to = way->targets + way->first[p->row[i]];
        const int64_t *last = way->targets + way->first[p->row[i] + 1];
        for (work += 1 + (last - to); to < last; to++) {
            int64_t cell = p->cell[*to];
            if (p->end[cell] - cell > 1 && p->key[*to]++ == 0) {
                p->met[count++] = *to;
            }
        }
    }
    for (int64_t i = 0; i < count; i++) {
        int64_t cell = p->cell[p->met[i]];
        if (p->keyed[cell]++ == 0) {
            p->met_cells[cell_count++] = cell;
        }
        move(p, p->met[i], p->end[cell] - p->keyed[cell]);
    }
    if (cell_count > 1) {
        sort(p->context, p->met_cells, cell_count, NULL);
    }
    for (int64_t i = 0; i < cell_count; i++) {
        int64_t cell = p->met_cells[i];
        split(p, cell, p->end[cell] - p->keyed[cell]);
        p->keyed[cell] = 0;
    }
    for (int64_t i = 0; i < count; i++) {
        p->key[p->met[i]] = 0;
    }
    context_spend(p->context, work / 2);
}

static void refine(Partition *p) {
    while (p->waiting_count > 0 && p->cell_count < p->order) {
        int64_t cell = p->waiting[--p->waiting_count];
        int64_t end = p->end[cell];
        p->is_waiting[cell] = false;
        for (int way = 0; way <= p->ways->is_directed; way++) {
            split_by(p, &p->ways[way], cell, end);
        }
    }
}

static inline uint64_t scramble(uint64_t bits) {
    bits *= UINT64_C(0x9E3779B97F4A7C15);
    return bits ^ bits >> 29;
}

/* Gives each vertex a hash of its surroundings as its key. That alone tells apart the vertices of
 * most small graphs, and costs much less than splitting does. */
static void colour(Partition *p) {
    uint64_t *colours = (uint64_t *)p->key;
    uint64_t *before = (uint64_t *)p->met;
    const int64_t *first = p->ways->first;
    for (int64_t v = 0; v < p->order; v++) {
        colours[v] =
            scramble((uint64_t)graph_weight(p->ways, v)) + (uint64_t)(first[v + 1] - first[v]);
    }
    for (int turn = 0; turn < COLOURING_ROUNDS << p->ways->is_directed; turn++) {
        const GraphView *way = &p->ways[turn & p->ways->is_directed];
        for (int64_t v = 0; v < p->order; v++) {
            before[v] = scramble(colours[v] + 1);
        }
        for (int64_t v = 0, i = 0; v < p->order; v++) {
            uint64_t sum = scramble(before[v]);
            for (int64_t end = way->first[v + 1]; i < end; i++) {
                sum += before[way->targets[i]] + (way->targets[i] == v);
            }
            colours[v] = sum;
        }
    }
    context_spend(p->context, (p->order + first[p->order]) / 2);
}

Partition partition_new(Arena *arena, const GraphView *ways) {
    int64_t order = ways->order;
    Partition p = {pool_context(arena->pool), ways, order, .cell_count = 1};
    int64_t *room = ARENA_ARRAY(arena, int64_t, ARRAYS * order);
    int64_t **arrays[ARRAYS] = {&p.keyed, &p.is_waiting, &p.row,     &p.place, &p.cell,
                                &p.key,   &p.end,        &p.waiting, &p.met,   &p.met_cells};
    for (int i = 0; i < ARRAYS; i++) {
        *arrays[i] = room + i * order;
    }
    memset(room, 0, 2 * (size_t)order * sizeof *room);
    for (int64_t v = 0; v < order; v++) {
        p.row[v] = v;
    }
    colour(&p);
    p.end[0] = order;
    split(&p, 0, 0);
    memset(p.key, 0, (size_t)order * sizeof *p.key);
    refine(&p);
    return p;
}

void partition_single_out(Partition *partition, int64_t cell) {
    split(partition, cell, partition->end[cell] - 1);
    refine(partition);
}
