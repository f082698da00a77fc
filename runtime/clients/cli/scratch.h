/* Memory and strings that are freed all at once. If the system refuses memory, the program says so
 * and ends with status 3, so no caller need check. */
#ifndef GRUNDY_CLIENTS_CLI_SCRATCH_H
#define GRUNDY_CLIENTS_CLI_SCRATCH_H

#include <stdarg.h>
#include <stddef.h>

#define COUNT_OF(array) (sizeof(array) / sizeof *(array))
#define PRINTF_LIKE(index) __attribute__((format(printf, index, (index) + 1)))

/* All zeros is an empty one, here and below. */
typedef struct {
    union ScratchBlock *latest;
} Scratch;

void say_no_memory(void);
_Noreturn void exit_for_memory(void);

/* Filled with zeros. */
void *scratch_alloc(Scratch *scratch, size_t size);
/* Leaves it empty, and fit for use. */
void scratch_free(Scratch *scratch);

char *scratch_printf(Scratch *scratch, const char *format, ...) PRINTF_LIKE(2);
char *scratch_vprintf(Scratch *scratch, const char *format, va_list arguments);
/* With full-width and typographic signs as their ASCII. */
char *scratch_plain(Scratch *scratch, const char *typed);

/* Returns the array, or a larger copy, with room for `more` items after the first `count`. */
void *scratch_grow(Scratch *scratch, void *items, size_t count, size_t more, size_t *capacity,
                   size_t item_size);

typedef struct {
    const char **items;
    size_t count, capacity;
} Words;

void words_add(Scratch *scratch, Words *words, const char *word);
/* "did you mean `x`?" if one of them is near the word, and else `otherwise`. */
const char *words_hint(Scratch *scratch, const Words *known, const char *word,
                       const char *otherwise);

typedef struct {
    char *bytes;
    size_t length, capacity;
} Buffer;

void buffer_add(Scratch *scratch, Buffer *buffer, const char *bytes, size_t length);
void buffer_printf(Scratch *scratch, Buffer *buffer, const char *format, ...) PRINTF_LIKE(3);

static inline const char *buffer_string(const Buffer *buffer) {
    return buffer->length > 0 ? buffer->bytes : "";
}

#endif
