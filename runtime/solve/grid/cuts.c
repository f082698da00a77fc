#include "runtime/solve/grid/cuts.h"

#include <string.h>

#include "runtime/base/integers.h"

enum { FORWARD_MARK = 0x8080, BACKWARD_MARK = 0x4040 };

CutLines cut_lines_new(const Box *box, const Cut *cut) {
    return (CutLines){.cut = cut, .line_count = box->stride[cut->axis]};
}

static uint16_t *marked_lines(Pool *pool, int64_t count, int64_t length, int mark) {
    size_t size = (size_t)(length + PAIR_PADDING) * sizeof(uint16_t);
    return memset(pool_alloc(pool, (uint64_t)count, size), mark & 0xFF, (size_t)count * size);
}

static void lengthen(CutLines *lines, Pool *pool, int64_t length) {
    uint16_t *forwards = marked_lines(pool, lines->line_count, length, FORWARD_MARK);
    uint16_t *backwards = marked_lines(pool, lines->line_count, length, BACKWARD_MARK);
    size_t size = (size_t)lines->length * sizeof *forwards;
    for (int64_t i = 0; size > 0 && i < lines->line_count; i++) {
        int64_t from = i * (lines->length + PAIR_PADDING);
        int64_t to = i * (length + PAIR_PADDING);
        memcpy(forwards + to, lines->forwards + from, size);
        memcpy(backwards + to + length - lines->length, lines->backwards + from, size);
    }
    pool_release(pool, lines->forwards);
    pool_release(pool, lines->backwards);
    lines->forwards = forwards;
    lines->backwards = backwards;
    lines->length = length;
}

void cut_lines_begin_row(CutLines *lines, GridTable *table) {
    static const int64_t no_step[MAX_GRID_FIELDS] = {0};
    const Box *box = &table->box;
    int axis = lines->cut->axis;
    int64_t needed = axis == 0 ? box->row[0] + 1 : box->extent[axis];
    if (needed > lines->length) {
        lengthen(lines, table->pool, larger(needed, lines->length * 3 / 2));
    }
    lines->row_applies = box_row_reaches(box, no_step, lines->cut->floor);
}

static int64_t along_axis(const CutLines *lines, const Box *box, int64_t at) {
    return lines->cut->axis == box->last ? at : box->row[lines->cut->axis];
}

uint32_t cut_lines_values(const CutLines *lines, const Box *box, const GridScans *scans, int64_t at,
                          uint32_t base) {
    const Cut *cut = lines->cut;
    int64_t least = cut->floor[cut->axis];
    int64_t total = along_axis(lines, box, at) - cut->take;
    if (!lines->row_applies || at < cut->floor[box->last] || total < 2 * least) {
        return 0;
    }
    int64_t start = lines->current * (lines->length + PAIR_PADDING);
    const uint16_t *partners = lines->backwards + start + lines->length - 1 - (total - least);
    return scans->pair_values(lines->forwards + start + least, partners, total / 2 - least + 1,
                              base);
}

void cut_lines_add(CutLines *lines, const Box *box, int64_t at, uint32_t value) {
    int64_t place = along_axis(lines, box, at);
    int64_t start = lines->current * (lines->length + PAIR_PADDING);
    bool is_part = value != ILLEGAL_CELL && place >= lines->cut->floor[lines->cut->axis];
    lines->forwards[start + place] = is_part ? (uint16_t)value : FORWARD_MARK;
    lines->backwards[start + lines->length - 1 - place] = is_part ? (uint16_t)value : BACKWARD_MARK;
    lines->current = lines->current + 1 == lines->line_count ? 0 : lines->current + 1;
}
