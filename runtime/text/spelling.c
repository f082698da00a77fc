#include "runtime/text/spelling.h"

#include <string.h>

#include "runtime/text/text.h"

enum { LONGEST_WORD = 40 };

typedef struct {
    uint32_t letters[LONGEST_WORD];
    int length;
} Word;

/* Folds ASCII case. Returns false for a word too long to be worth comparing. */
static bool read_word(const char *text, Word *word) {
    word->length = 0;
    for (size_t left = strlen(text), size = 0; left > 0; text += size, left -= size) {
        if (word->length == LONGEST_WORD) {
            return false;
        }
        uint32_t code = 0;
        size = utf8_decode(text, left, &code);
        word->letters[word->length++] = code >= 'A' && code <= 'Z' ? code - 'A' + 'a' : code;
    }
    return true;
}

static int least(int a, int b) {
    return a < b ? a : b;
}

/* The fewest insertions, deletions, replacements and swaps of neighbours between two words. */
static int edit_distance(const Word *a, const Word *b) {
    int cost[LONGEST_WORD + 1][LONGEST_WORD + 1] = {{0}};
    for (int i = 0; i <= a->length; i++) {
        for (int j = 0; j <= b->length; j++) {
            if (i == 0 || j == 0) {
                cost[i][j] = i + j;
                continue;
            }
            int best = least(cost[i - 1][j], cost[i][j - 1]) + 1;
            best = least(best, cost[i - 1][j - 1] + (a->letters[i - 1] != b->letters[j - 1]));
            if (i > 1 && j > 1 && a->letters[i - 1] == b->letters[j - 2] &&
                a->letters[i - 2] == b->letters[j - 1]) {
                best = least(best, cost[i - 2][j - 2] + 1);
            }
            cost[i][j] = best;
        }
    }
    return cost[a->length][b->length];
}

void spelling_offer(Spelling *spelling, const char *word) {
    Word written;
    Word offered;
    if (!read_word(spelling->written, &written) || !read_word(word, &offered)) {
        return;
    }
    int distance = edit_distance(&written, &offered);
    int longer = written.length > offered.length ? written.length : offered.length;
    if (distance <= longer / 3 && (spelling->best == NULL || distance < spelling->distance)) {
        spelling->best = word;
        spelling->distance = distance;
    }
}

const char *spelling_hint(Pool *pool, const Spelling *spelling, const char *otherwise) {
    return spelling->best ? pool_printf(pool, "did you mean `%s`?", spelling->best) : otherwise;
}

static const struct {
    const char *words; /* each between spaces */
    const char *cure;
} FOREIGN[] = {
    {" remove delete del pop erase ", "did you mean `remove_at`?"},
    {" length size ", "did you mean `len`?"},
    {" sort ", "did you mean `sorted`?"},
    {" grundy nimber ", "did you mean `sg`?"},
    {" None none null nil ", "did you mean `nothing`?"},
    {" range ", "a range is written `a..b`, and includes both ends"},
    {" pow ", "a power is written `a ** b`"},
    {" append push ", "lists are joined with `+`, as in `xs + [x]`"},
    {" floor div ", "`/` divides and rounds down"},
    {" mod ", "the remainder is written `a % b`"},
    {" xor XOR ", "XOR is written `a ^ b`"},
    {" elif elsif elseif ", "write `else if`"},
    {" let var const fn func function ", "write `def name = ...`, or `where name = ...`"},
    {" import include ", "did you mean `use`?"},
    {" when unless ", "a condition is written with `if`"},
    {" return ", "leave it out: a def is one expression"},
};

const char *spelling_foreign(const char *word) {
    size_t length = strlen(word);
    for (size_t i = 0; i < COUNT_OF(FOREIGN); i++) {
        for (const char *at = FOREIGN[i].words; at != NULL; at = strchr(at + 1, ' ')) {
            if (strncmp(at + 1, word, length) == 0 && at[length + 1] == ' ') {
                return FOREIGN[i].cure;
            }
        }
    }
    return NULL;
}
