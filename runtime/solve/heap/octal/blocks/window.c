#include "runtime/solve/heap/octal/blocks/window.h"

#include <string.h>

enum { CACHE_LINE = 64, PAGE = 4096, ROW_SKEW = 23 * CACHE_LINE };

void window_reset(Pool *pool, Window *window, int64_t rows, int64_t behind, int64_t ahead) {
    /* With as much spare room as history, sliding costs a byte for each byte written. The skew
     * spreads the same columns of neighbouring rows over the whole cache. */
    const int64_t stride = (2 * behind + ahead + PAGE - 1) / PAGE * PAGE + ROW_SKEW;
    pool_release(pool, window->bytes);
    *window = (Window){0};
    uint8_t *const bytes = pool_alloc(pool, (size_t)rows, (size_t)stride);
    *window = (Window){bytes, rows, stride, behind, ahead, -behind, -behind};
}

void window_cut(Window *window, int64_t column) {
    const int64_t from = column > window->origin ? column : window->origin;
    if (from < window->written) {
        for (int64_t row = 0; row < window->rows; row++) {
            memset(window_at(window, from) + row * window->stride, 0,
                   (size_t)(window->written - from));
        }
        window->written = from;
    }
}

void window_advance(Window *window, int64_t column) {
    if (column + window->ahead - window->origin <= window->stride) {
        return;
    }
    const int64_t origin = column - window->behind;
    const int64_t used = window->written - window->origin;
    const int64_t kept = window->written > origin ? window->written - origin : 0;
    for (int64_t row = 0; row < window->rows; row++) {
        uint8_t *const bytes = window->bytes + row * window->stride;
        memmove(bytes, bytes + used - kept, (size_t)kept);
        memset(bytes + kept, 0, (size_t)(used - kept));
    }
    window->origin = origin;
    window->written = origin + kept;
}
