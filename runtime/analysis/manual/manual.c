#include "runtime/analysis/manual/manual.h"

#include <ctype.h>
#include <string.h>

#include "lang/syntax/outline.h"
#include "runtime/session/sources.h"
#include "runtime/text/text.h"
#include "runtime/vm/builtins.h"

enum { MOST_MENTIONS = 6 };

/* Its words are the user's first concern, so it is searched before the other pages. */
static const char reference[] = "language";

typedef struct {
    Block block;
    const Example *page;
    size_t heading; /* the index of the nearest one above, or its own */
    bool is_chosen;
} Passage;

typedef struct {
    Pool *pool;
    const char *topic; /* folded */
    VEC(Passage) passages;
} Lookup;

/* In lower case, and with the e of misère plain. */
static const char *fold(Pool *pool, const char *text) {
    Text folded = text_new(pool);
    for (; *text != '\0'; text++) {
        bool is_accented = strncmp(text, "è", strlen("è")) == 0;
        text_add_bytes(&folded, &(char){(char)(is_accented ? 'e' : tolower((unsigned char)*text))},
                       1);
        text += is_accented;
    }
    return text_string(&folded);
}

static Lookup lookup_begin(Pool *pool, const char *topic) {
    Lookup lookup = {pool, .topic = fold(pool, topic)};
    for (const Example *page = manual_pages; page->name != NULL; page++) {
        Blocks blocks = markdown_read(pool, page->source.text);
        size_t heading = lookup.passages.count;
        for (size_t i = 0; i < blocks.count; i++) {
            heading = blocks.items[i].type == BLOCK_HEADING ? lookup.passages.count : heading;
            VEC_PUSH(pool, &lookup.passages, (Passage){blocks.items[i], page, heading, false});
        }
    }
    return lookup;
}

/* Whether two neighbouring bytes belong to one name, or to one operator. */
static bool are_joined(char a, char b) {
    static const char signs[] = "*<>=.!-&|/";
    bool is_name =
        (isalnum((unsigned char)a) || a == '_') && (isalnum((unsigned char)b) || b == '_');
    return is_name || (a != '\0' && b != '\0' && strchr(signs, a) && strchr(signs, b));
}

static bool has_word(const Lookup *lookup, const char *text, bool only_in_code) {
    const char *word = lookup->topic;
    size_t length = strlen(word);
    text = only_in_code ? text : fold(lookup->pool, text);
    bool is_code = false;
    bool found = false;
    for (const char *at = text; *at != '\0' && length > 0 && !found; at++) {
        is_code ^= *at == '`';
        found = (is_code || !only_in_code) && strncmp(at, word, length) == 0 &&
                (at == text || !are_joined(at[-1], at[0])) &&
                !are_joined(at[length - 1], at[length]);
    }
    return found;
}

/* The ways to match a passage, from the best to the last resort. */
typedef bool (*Match)(const Lookup *lookup, const Passage *passage);

static bool is_its_row(const Lookup *lookup, const Passage *passage) {
    const TableCells *cells = &passage->block.cells;
    return cells->count > 0 && (has_word(lookup, cells->items[0], true) ||
                                strcmp(fold(lookup->pool, cells->items[0]), lookup->topic) == 0);
}

static bool is_its_page(const Lookup *lookup, const Passage *passage) {
    return passage->block.level == 1 && (strcmp(passage->page->name, lookup->topic) == 0 ||
                                         strcmp(passage->page->source.name, lookup->topic) == 0);
}

/* A heading may list several topics, as "misere, loopy and scores" does. */
static bool is_its_heading(const Lookup *lookup, const Passage *passage) {
    if (passage->block.type != BLOCK_HEADING) {
        return false;
    }
    char *list = pool_printf(lookup->pool, ", %s,", fold(lookup->pool, passage->block.text));
    const char *item = pool_printf(lookup->pool, ", %s,", lookup->topic);
    const char *last = strstr(list, " and ");
    return strstr(list, item) != NULL ||
           (last != NULL && strstr(pool_printf(lookup->pool, "%.*s,%s", (int)(last - list), list,
                                               last + strlen(" and")),
                                   item) != NULL);
}

static bool has_it_in_code(const Lookup *lookup, const Passage *passage) {
    return passage->block.type != BLOCK_CODE && has_word(lookup, passage->block.text, true);
}

static bool has_it_in_heading(const Lookup *lookup, const Passage *passage) {
    return passage->block.type == BLOCK_HEADING && has_word(lookup, passage->block.text, false);
}

static bool has_it(const Lookup *lookup, const Passage *passage) {
    return passage->block.type != BLOCK_CODE && has_word(lookup, passage->block.text, false);
}

/* A heading brings all that is under it. */
static void choose_at(Lookup *lookup, size_t index) {
    Passage *all = lookup->passages.items;
    int level = all[index].block.level;
    do {
        all[index++].is_chosen = true;
    } while (level > 0 && index < lookup->passages.count &&
             (all[index].block.level == 0 || all[index].block.level > level));
}

static bool is_match(const Lookup *lookup, Match match, const char *page, size_t index) {
    const Passage *passage = &lookup->passages.items[index];
    return (page == NULL || strcmp(passage->page->name, page) == 0) && match(lookup, passage);
}

/* Chooses the first few matches on a page, or on any if that is NULL. False if there are none. */
static bool choose(Lookup *lookup, Match match, const char *page) {
    int count = 0;
    for (size_t i = 0; i < lookup->passages.count && count < MOST_MENTIONS; i++) {
        if (is_match(lookup, match, page, i)) {
            choose_at(lookup, i);
            count++;
        }
    }
    return count > 0;
}

static bool choose_definitions(Lookup *lookup) {
    bool has_row = choose(lookup, is_its_row, reference);
    bool has_section = choose(lookup, is_its_page, NULL) ||
                       choose(lookup, is_its_heading, reference) ||
                       choose(lookup, is_its_heading, NULL);
    return has_row || has_section;
}

static bool choose_mentions(Lookup *lookup) {
    bool is_option = lookup->topic[0] == '-';
    bool has_row = choose(lookup, is_its_row, NULL);
    return choose(lookup, has_it_in_code, is_option ? NULL : reference) ||
           choose(lookup, has_it_in_heading, NULL) || has_row || choose(lookup, has_it, NULL);
}

/* What is taken out of its page says where it is from. */
static void add_chosen(Blocks *blocks, const Lookup *lookup, const Example *page) {
    const Passage *all = lookup->passages.items;
    size_t heading = SIZE_MAX;
    for (size_t i = 0; i < lookup->passages.count; i++) {
        if (!all[i].is_chosen || all[i].page != page) {
            continue;
        }
        Block title = all[all[i].heading].block;
        if (all[i].heading != heading) {
            if (!all[i].block.level || (title.level > 1 && !all[i - 1].is_chosen)) {
                title.text = pool_printf(lookup->pool, "%s (%s)", title.text, page->source.name);
            }
            VEC_PUSH(lookup->pool, blocks, title);
            heading = all[i].heading;
        }
        if (i != heading) {
            VEC_PUSH(lookup->pool, blocks, all[i].block);
        }
    }
}

static bool has_match(const Lookup *lookup, Match match, const char *page) {
    for (size_t i = 0; i < lookup->passages.count; i++) {
        if (is_match(lookup, match, page, i)) {
            return true;
        }
    }
    return false;
}

ManualEntry manual_look_up(Pool *pool, const char *topic) {
    Lookup lookup = lookup_begin(pool, topic);
    ManualEntry entry = {topic, .is_owned = has_match(&lookup, is_its_row, reference) ||
                                            has_match(&lookup, is_its_page, NULL)};
    if (!choose_definitions(&lookup)) {
        choose_mentions(&lookup);
    }
    for (int turn = 0; turn < 2; turn++) {
        for (const Example *page = manual_pages; page->name != NULL; page++) {
            if ((strcmp(page->name, reference) == 0) == (turn == 0)) {
                add_chosen(&entry.blocks, &lookup, page);
            }
        }
    }
    return entry;
}

static void add_topic(Pool *pool, Topics *topics, const char *word) {
    bool is_new = true;
    for (size_t i = 0; i < topics->count; i++) {
        is_new &= strcmp(topics->items[i], word) != 0;
    }
    if (is_new) {
        VEC_PUSH(pool, topics, word);
    }
}

void manual_add_topics(Pool *pool, Topics *topics) {
    for (const Example *page = manual_pages; page->name != NULL; page++) {
        add_topic(pool, topics, page->name);
    }
    for (size_t i = 0; outline_keyword_at(i) != NULL; i++) {
        add_topic(pool, topics, outline_keyword_at(i));
    }
    for (size_t i = 0; builtin_at(i) != NULL; i++) {
        add_topic(pool, topics, builtin_at(i)->name);
    }
}
