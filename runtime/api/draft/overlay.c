#include "runtime/api/draft/overlay.h"

#include <string.h>

/* Defs, params and positions share their names. */
static Role family_of(Role role) {
    return role == ROLE_POSITION ? ROLE_DEFINITION : role;
}

bool statement_keys_match(StatementKey a, StatementKey b) {
    return family_of(a.role) == family_of(b.role) && strcmp(a.name, b.name) == 0 &&
           strcmp(a.owner, b.owner) == 0;
}

static void add_file(Overlay *overlay, const Source *file) {
    Outline outline = outline_read(overlay->pool, file);
    const char *position = "";
    uint32_t done = 0;
    for (size_t i = 0; i < outline.count; i++) {
        const OutlineItem *read = &outline.items[i];
        const char *name = span_copy(overlay->pool, read->name);
        position = read->role == ROLE_POSITION ? name : position;
        uint32_t end = (uint32_t)file->length;
        if (i + 1 < outline.count) {
            const char *rest = file->text + read->span.end;
            const char *stop = memchr(rest, '\n', read[1].span.start - read->span.end);
            end = stop != NULL ? (uint32_t)(stop + 1 - file->text) : read->span.end;
        }
        VEC_PUSH(
            overlay->pool, &overlay->statements,
            (OverlayItem){.key = {read->role, name, role_has_owner(read->role) ? position : ""},
                          .span = read->span,
                          .lead = {file, done, read->span.start},
                          .trail = {file, read->span.end, end},
                          .edit = NO_EDIT});
        done = end;
    }
}

/* Each statement stands where it was typed, so that a message names that line and column. */
static Span *lay_out(Overlay *overlay, const Edits *edits) {
    Source *typed = &overlay->typed;
    Span *spans = POOL_ARRAY(overlay->pool, Span, edits->count);
    Text text = text_new(overlay->pool);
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

static OverlayItem *find_place(const Overlay *overlay, StatementKey key) {
    context_spend(pool_context(overlay->pool), (int64_t)overlay->statements.count);
    for (size_t i = overlay->statements.count; i-- > 0;) {
        if (statement_keys_match(overlay->statements.items[i].key, key)) {
            return &overlay->statements.items[i];
        }
    }
    return NULL;
}

const OverlayItem *overlay_find(const Overlay *overlay, StatementKey key) {
    const OverlayItem *item = find_place(overlay, key);
    return item != NULL && !item->is_gone ? item : NULL;
}

/* A rule goes below its position. One that has none goes first, where the compiler will say so. */
static size_t place_for(const Overlay *overlay, StatementKey key) {
    if (!role_has_owner(key.role)) {
        return overlay->statements.count;
    }
    for (size_t i = overlay->statements.count; i-- > 0;) {
        const OverlayItem *item = &overlay->statements.items[i];
        const char *position = item->key.role == ROLE_POSITION ? item->key.name : item->key.owner;
        if (!item->is_gone && *position != '\0' && strcmp(position, key.owner) == 0) {
            return i + 1;
        }
    }
    return 0;
}

static void insert(Overlay *overlay, OverlayItem item) {
    size_t place = place_for(overlay, item.key);
    VEC_RESERVE(overlay->pool, &overlay->statements, 1);
    OverlayItem *items = overlay->statements.items;
    memmove(items + place + 1, items + place,
            (overlay->statements.count++ - place) * sizeof *items);
    items[place] = item;
}

/* The edit that first named a position is always needed: it fixes the order of the kinds. */
static void retire(OverlayItem *item, Edits *edits, size_t by) {
    if (item->edit != NO_EDIT && edits->items[item->edit].needed_until == 0) {
        edits->items[item->edit].needed_until = by;
    }
    item->is_gone = true;
}

/* A position takes its rules with it. Like the option, `misere` puts aside a file's formulas for
 * who loses, which speak of normal play. */
static void retire_followers(Overlay *overlay, Edits *edits, size_t by, bool is_new) {
    StatementKey key = edits->items[by].key;
    bool turns_misere = is_new && key.role == ROLE_OTHER && strcmp(key.name, "misere") == 0;
    for (size_t i = 0; i < overlay->statements.count; i++) {
        OverlayItem *item = &overlay->statements.items[i];
        bool is_owned = family_of(key.role) == ROLE_DEFINITION && role_has_owner(item->key.role) &&
                        strcmp(item->key.owner, key.name) == 0;
        if (is_owned || (turns_misere && item->edit == NO_EDIT && item->key.role == ROLE_FORMULA &&
                         strcmp(item->key.name, "losing") == 0)) {
            retire(item, edits, by);
        }
    }
}

static void apply(Overlay *overlay, Edits *edits, size_t index, Span span) {
    Edit *edit = &edits->items[index];
    StatementKey key = {edit->key.role, pool_printf(overlay->pool, "%s", edit->key.name),
                        pool_printf(overlay->pool, "%s", edit->key.owner)};
    OverlayItem item = {.key = key, .span = span, .edit = index, .is_gone = edit->is_forgetting};
    OverlayItem *old = find_place(overlay, key);
    bool keeps_place =
        old != NULL && old->key.role == key.role && !(old->is_gone && role_has_owner(key.role));
    edit->needed_until = key.role == ROLE_POSITION && !keeps_place ? NO_EDIT : 0;
    retire_followers(overlay, edits, index, old == NULL);
    if (old != NULL) {
        retire(old, edits, index);
    }
    if (keeps_place) {
        item.lead = old->lead;
        *old = item;
        return;
    }
    if (old != NULL) {
        old->key.name = ""; /* so that only the new one is found */
    }
    insert(overlay, item);
}

static void add_span(Text *text, Span span) {
    if (span.source != NULL) {
        text_add_bytes(text, span.source->text + span.start, span.end - span.start);
    }
}

void overlay_item_write(Text *text, const OverlayItem *item, const char *instead) {
    if (item->is_gone) {
        return;
    }
    add_span(text, item->lead);
    text_add(text, item->lead.source == NULL && role_has_owner(item->key.role) ? "  " : "");
    text_add(text, instead != NULL ? instead : "");
    add_span(text, instead != NULL ? NO_SPAN : item->span);
    add_span(text, item->trail);
    if (text->bytes.count > 0 && text->bytes.items[text->bytes.count - 1] != '\n') {
        text_add(text, "\n");
    }
}

Overlay *overlay_new(Pool *pool, const Source *file, Edits *edits) {
    Overlay *overlay = POOL_NEW(pool, Overlay);
    *overlay = (Overlay){.pool = pool, .file = file};
    add_file(overlay, file);
    const Span *spans = lay_out(overlay, edits);
    for (size_t i = 0; i < edits->count; i++) {
        apply(overlay, edits, i, spans[i]);
    }
    for (size_t i = 0; i < edits->count; i++) {
        Edit *edit = &edits->items[i];
        edit->needed_until = edit->needed_until == 0 ? NO_EDIT : edit->needed_until;
    }
    Text text = text_new(pool);
    for (size_t i = 0; i < overlay->statements.count; i++) {
        const OverlayItem *item = &overlay->statements.items[i];
        overlay_item_write(&text, item, NULL);
        if (!item->is_gone) {
            VEC_PUSH(pool, &overlay->pieces, item->span);
        }
    }
    overlay->source = (Source){file->name, text_string(&text), text.bytes.count};
    return overlay;
}
