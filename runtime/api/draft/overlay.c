#include "runtime/api/draft/statements.h"

#include <string.h>

/* Defs, params and positions share their names. */
static Role family_of(Role role) {
    return role == ROLE_POSITION ? ROLE_DEFINITION : role;
}

bool statement_keys_match(StatementKey a, StatementKey b) {
    return family_of(a.role) == family_of(b.role) && strcmp(a.name, b.name) == 0 &&
           strcmp(a.owner, b.owner) == 0;
}

static void add_file(Edition *edition, const Source *file) {
    Outline outline = outline_read(edition->pool, file);
    const char *position = "";
    uint32_t done = 0;
    for (size_t i = 0; i < outline.count; i++) {
        const OutlineItem *item = &outline.items[i];
        const char *name = span_copy(edition->pool, item->name);
        position = item->role == ROLE_POSITION ? name : position;
        uint32_t end = (uint32_t)file->length;
        if (i + 1 < outline.count) {
            const char *rest = file->text + item->span.end;
            const char *stop = memchr(rest, '\n', item[1].span.start - item->span.end);
            end = stop != NULL ? (uint32_t)(stop + 1 - file->text) : item->span.end;
        }
        VEC_PUSH(edition->pool, &edition->clips,
                 (Clip){.key = {item->role, name, role_has_owner(item->role) ? position : ""},
                        .span = item->span,
                        .lead = {file, done, item->span.start},
                        .trail = {file, item->span.end, end},
                        .edit = NO_EDIT});
        done = end;
    }
}

/* Each statement stands where it was typed, so that a message names that line and column. */
static Span *lay_out(Edition *edition, const Edits *edits) {
    Source *typed = &edition->held.typed;
    Span *spans = POOL_ARRAY(edition->pool, Span, edits->count);
    Text text = text_new(edition->pool);
    int64_t line = 1;
    size_t line_start = 0;
    for (size_t i = 0; i < edits->count; i++) {
        const Edit *edit = &edits->items[i];
        if (edit->is_forgetting) {
            continue;
        }
        if (line < edit->line) {
            size_t gap = (size_t)(edit->line - line);
            VEC_RESERVE(text.pool, &text.bytes, gap);
            memset(text.bytes.items + text.bytes.count, '\n', gap);
            line_start = text.bytes.count += gap;
            line = edit->line;
        }
        while (text.bytes.count - line_start < edit->indent) {
            text_add(&text, " ");
        }
        size_t start = text.bytes.count;
        text_add(&text, edit->text);
        spans[i] = (Span){typed, (uint32_t)start, (uint32_t)text.bytes.count};
        for (const char *at = edit->text; (at = strchr(at, '\n')) != NULL; line++) {
            line_start = start + (size_t)(++at - edit->text);
        }
    }
    *typed = (Source){"<stdin>", text_string(&text), text.bytes.count};
    return spans;
}

static Clip *find_place(const Edition *edition, StatementKey key) {
    context_spend(pool_context(edition->pool), (int64_t)edition->clips.count);
    for (size_t i = edition->clips.count; i-- > 0;) {
        if (statement_keys_match(edition->clips.items[i].key, key)) {
            return &edition->clips.items[i];
        }
    }
    return NULL;
}

const Clip *edition_find(const Edition *edition, StatementKey key) {
    const Clip *clip = find_place(edition, key);
    return clip != NULL && !clip->is_gone ? clip : NULL;
}

/* A rule goes below its position. One that has none goes first, where the compiler will say so. */
static size_t place_for(const Edition *edition, StatementKey key) {
    if (!role_has_owner(key.role)) {
        return edition->clips.count;
    }
    for (size_t i = edition->clips.count; i-- > 0;) {
        const Clip *clip = &edition->clips.items[i];
        const char *position = clip->key.role == ROLE_POSITION ? clip->key.name : clip->key.owner;
        if (!clip->is_gone && *position != '\0' && strcmp(position, key.owner) == 0) {
            return i + 1;
        }
    }
    return 0;
}

static void insert(Edition *edition, Clip clip) {
    size_t place = place_for(edition, clip.key);
    VEC_RESERVE(edition->pool, &edition->clips, 1);
    Clip *items = edition->clips.items;
    memmove(items + place + 1, items + place, (edition->clips.count++ - place) * sizeof *items);
    items[place] = clip;
}

/* The edit that first named a position is always needed: it fixes the order of the kinds. */
static void retire(Clip *clip, Edits *edits, size_t by) {
    if (clip->edit != NO_EDIT && edits->items[clip->edit].needed_until == 0) {
        edits->items[clip->edit].needed_until = by;
    }
    clip->is_gone = true;
}

/* A position takes its rules with it. Like --misere, `misere` puts aside a file's formulas for
 * who loses, which speak of normal play. */
static void retire_followers(Edition *edition, Edits *edits, size_t by, bool is_new) {
    StatementKey key = edits->items[by].key;
    bool turns_misere = is_new && key.role == ROLE_OTHER && strcmp(key.name, "misere") == 0;
    for (size_t i = 0; i < edition->clips.count; i++) {
        Clip *clip = &edition->clips.items[i];
        bool is_owned = family_of(key.role) == ROLE_DEFINITION && role_has_owner(clip->key.role) &&
                        strcmp(clip->key.owner, key.name) == 0;
        if (is_owned || (turns_misere && clip->edit == NO_EDIT && clip->key.role == ROLE_FORMULA &&
                         strcmp(clip->key.name, "losing") == 0)) {
            retire(clip, edits, by);
        }
    }
}

static void apply(Edition *edition, Edits *edits, size_t index, Span span) {
    Edit *edit = &edits->items[index];
    StatementKey key = {edit->key.role, pool_printf(edition->pool, "%s", edit->key.name),
                        pool_printf(edition->pool, "%s", edit->key.owner)};
    Clip clip = {.key = key, .span = span, .edit = index, .is_gone = edit->is_forgetting};
    Clip *old = find_place(edition, key);
    bool keeps_place =
        old != NULL && old->key.role == key.role && !(old->is_gone && role_has_owner(key.role));
    edit->needed_until = key.role == ROLE_POSITION && !keeps_place ? NO_EDIT : 0;
    retire_followers(edition, edits, index, old == NULL);
    if (old != NULL) {
        retire(old, edits, index);
    }
    if (keeps_place) {
        clip.lead = old->lead;
        *old = clip;
        return;
    }
    if (old != NULL) {
        old->key.name = ""; /* so that only the new one is found */
    }
    insert(edition, clip);
}

static void add_span(Text *text, Span span) {
    if (span.source != NULL) {
        text_add_bytes(text, span.source->text + span.start, span.end - span.start);
    }
}

void clip_write(Text *text, const Clip *clip, const char *instead) {
    if (clip->is_gone) {
        return;
    }
    add_span(text, clip->lead);
    text_add(text, clip->lead.source == NULL && role_has_owner(clip->key.role) ? "  " : "");
    text_add(text, instead != NULL ? instead : "");
    add_span(text, instead != NULL ? NO_SPAN : clip->span);
    add_span(text, clip->trail);
    if (text->bytes.count > 0 && text->bytes.items[text->bytes.count - 1] != '\n') {
        text_add(text, "\n");
    }
}

Edition *edition_new(Pool *pool, const char *word, const Source *file, Edits *edits) {
    Edition *edition = POOL_NEW(pool, Edition);
    edition->pool = pool;
    if (file != NULL) {
        add_file(edition, file);
    }
    const Span *spans = lay_out(edition, edits);
    for (size_t i = 0; i < edits->count; i++) {
        apply(edition, edits, i, spans[i]);
    }
    for (size_t i = 0; i < edits->count; i++) {
        Edit *edit = &edits->items[i];
        edit->needed_until = edit->needed_until == 0 ? NO_EDIT : edit->needed_until;
    }
    Text text = text_new(pool);
    for (size_t i = 0; i < edition->clips.count; i++) {
        const Clip *clip = &edition->clips.items[i];
        clip_write(&text, clip, NULL);
        if (!clip->is_gone) {
            VEC_PUSH(pool, &edition->held.pieces, clip->span);
        }
    }
    edition->held.word = word;
    edition->held.source = (Source){file ? file->name : word, text_string(&text), text.bytes.count};
    return edition;
}
