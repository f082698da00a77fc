#include "runtime/formats/graphs/parts.h"

void add_link(GraphFile *file, uint32_t from, uint32_t to) {
    context_spend(pool_context(file->pool), 1);
    VEC_PUSH(file->pool, &file->links, (Link){from, to});
}

Direction expected_direction(GraphFile *file) {
    const GraphRequest *request = &file->request;
    file->is_assumed = request->direction == DIRECTION_UNSAID;
    return request->direction != DIRECTION_UNSAID ? request->direction : request->usual;
}

static uint32_t number_of_ends(Interner *ends, Link link, bool is_directed) {
    Link key = is_directed || link.from < link.to ? link : (Link){link.to, link.from};
    context_spend(pool_context(ends->pool), 2);
    return interner_add(ends, (const uint8_t *)&key, sizeof key);
}

size_t drop_repeated_links(GraphFile *file, bool heeds_order) {
    Interner ends = interner_new(file->pool);
    size_t kept = 0;
    for (size_t i = 0; i < file->links.count; i++) {
        if (number_of_ends(&ends, file->links.items[i], heeds_order) == kept) {
            file->links.items[kept++] = file->links.items[i];
        }
    }
    size_t dropped = file->links.count - kept;
    file->links.count = kept;
    return dropped;
}

/* Drops each link that answers an earlier one, and returns how many are left unanswered. */
static size_t drop_answers(Pool *pool, Links *links) {
    Interner ends = interner_new(pool);
    int64_t *surplus = POOL_ARRAY(pool, int64_t, links->count); /* upwards, less downwards */
    size_t kept = 0;
    size_t unanswered = 0;
    for (size_t i = 0; i < links->count; i++) {
        Link link = links->items[i];
        int64_t *balance = &surplus[number_of_ends(&ends, link, false)];
        int way = (link.from < link.to) - (link.from > link.to);
        if (*balance * way < 0) {
            unanswered--;
        } else {
            unanswered += way != 0;
            links->items[kept++] = link;
        }
        *balance += way;
    }
    links->count = kept;
    return unanswered;
}

void pair_links(GraphFile *file, Direction otherwise) {
    Links edges = file->links;
    edges.items = edges.count > 0 ? pool_copy(file->pool, edges.items, edges.count, sizeof(Link))
                                  : edges.items;
    edges.capacity = edges.count;
    size_t unanswered = drop_answers(file->pool, &edges);
    Direction direction = file->request.direction != DIRECTION_UNSAID ? file->request.direction
                          : unanswered == 0                           ? DIRECTION_NONE
                          : edges.count < file->links.count           ? DIRECTION_ONE_WAY
                                                                      : otherwise;
    file->is_assumed &= edges.count == file->links.count && unanswered > 0;
    file->is_directed = direction == DIRECTION_ONE_WAY;
    file->links = file->is_directed ? file->links : edges;
}
