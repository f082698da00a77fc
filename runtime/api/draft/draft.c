/* The list of edits, and how a game comes to have one. */
#include "runtime/api/draft/draft.h"

#include <inttypes.h>
#include <string.h>
#include <unistd.h>

enum { UNDO_DEPTH = 100, LOADS_KEPT = 20 };

/* Frees the edits that were replaced too long ago to be undone. */
void draft_compact(Draft *draft) {
    Edits *edits = &draft->edits;
    size_t horizon = edits->count > UNDO_DEPTH ? edits->count - UNDO_DEPTH : 0;
    size_t kept = 0;
    for (size_t i = 0; i < edits->count; i++) {
        if (edits->items[i].needed_until < horizon) {
            pool_free(edits->items[i].pool);
        } else {
            edits->items[kept++] = edits->items[i];
        }
    }
    draft->permanent = kept < edits->count ? kept - UNDO_DEPTH : draft->permanent;
    edits->count = kept;
}

void draft_push(Draft *draft, Edit edit) {
    VEC_RESERVE(draft->pool, &draft->edits, 1);
    Pool *pool = edit.pool = pool_new(draft->pool);
    edit.key.name = pool_printf(pool, "%s", edit.key.name);
    edit.key.owner = pool_printf(pool, "%s", edit.key.owner);
    edit.text = pool_printf(pool, "%s", edit.text);
    VEC_PUSH(draft->pool, &draft->edits, edit);
}

/* The latest that was typed, or else the file's last. */
static const char *position_above(const Draft *draft) {
    const Overlay *overlay = draft->overlay;
    for (size_t i = draft->edits.count; i-- > 0;) {
        const Edit *edit = &draft->edits.items[i];
        if (edit->key.role == ROLE_POSITION && !edit->is_forgetting &&
            (i >= draft->settled || overlay_find(overlay, edit->key) != NULL)) {
            return edit->key.name;
        }
    }
    for (size_t i = overlay->statements.count; i-- > 0;) {
        const OverlayItem *item = &overlay->statements.items[i];
        if (item->key.role == ROLE_POSITION && !item->is_gone) {
            return item->key.name;
        }
    }
    return "";
}

/* Whether this would replace a pending edit before the compiler had seen it. */
static bool may_hide_pending(const Draft *draft, StatementKey key) {
    context_spend(pool_context(draft->pool), (int64_t)(draft->edits.count - draft->settled));
    for (size_t i = draft->settled; i < draft->edits.count; i++) {
        StatementKey pending = draft->edits.items[i].key;
        if (strcmp(pending.name, key.name) == 0 || strcmp(pending.owner, key.name) == 0) {
            return true;
        }
    }
    return false;
}

void draft_add(Job *job, Draft *draft, const Source *text, int64_t line) {
    Pool *pool = job->study.pool;
    Outline outline = outline_read(pool, text);
    size_t line_start = 0;
    for (size_t i = 0, at = 0; i < outline.count; i++) {
        const OutlineItem *item = &outline.items[i];
        for (; at < item->span.start; at++) {
            line += text->text[at] == '\n';
            line_start = text->text[at] == '\n' ? at + 1 : line_start;
        }
        StatementKey key = {item->role, span_copy(pool, item->name), ""};
        if (may_hide_pending(draft, key)) {
            draft_judge(job, draft, JUDGE_SO_FAR);
        }
        draft->position_is_lost &= key.role != ROLE_POSITION;
        if (role_has_owner(key.role) && !draft->position_is_lost) {
            key.owner = position_above(draft);
        }
        draft_push(draft, (Edit){.key = key,
                                 .text = span_copy(pool, item->span),
                                 .line = line,
                                 .indent = at - line_start});
    }
}

void draft_truncate(Draft *draft, size_t count) {
    while (draft->edits.count > count) {
        pool_free(draft->edits.items[--draft->edits.count].pool);
    }
    draft->is_stale |= draft->settled > count;
    draft->settled = draft->settled > count ? count : draft->settled;
}

static void add_statement(Job *job, Draft *draft, const char *text, int64_t line) {
    draft_add(job, draft, &(Source){"<stdin>", text, strlen(text)}, line);
}

/* No `use` can name a code such as 0.77, so its statements are added instead. */
static void add_load_options(Job *job, Draft *draft) {
    const LoadRequest *load = &draft->rules->options.load;
    if (load->misere) {
        add_statement(job, draft, "misere", 0);
    }
    for (size_t i = 0; i < load->used_count; i++) {
        const Source *used = load->used[i];
        if (load_is_code(used->name) && access(used->name, F_OK) != 0) {
            add_statement(job, draft, used->text, 0);
        } else if (used != load->main) {
            add_statement(job, draft, use_statement(job->study.pool, used, used->name), 0);
        }
    }
}

/* As printed, a long range would be spelt out in memory, and text would turn into numbers. */
static const char *literal_of(Study *study, Value value) {
    const List *list = value.type == VALUE_LIST && value.list->length > 0 ? value.list : NULL;
    if (list != NULL && list->items == NULL && list->first > INT64_MIN) {
        return pool_printf(study->pool, "%" PRId64 "..%" PRId64, list->first,
                           list_item(list, list->length - 1).integer);
    }
    if (list == NULL || !list->is_text || !print_is_legible(list)) {
        return value_string(study->pool, study->store, value, PRINT_WHOLE);
    }
    return text_literal(study->pool, list);
}

/* A param that has been set becomes a statement, so that it is compiled, listed, saved and undone
 * like any other. */
static void add_set_params(Job *job, Draft *draft) {
    Study *study = &job->study;
    int64_t line = job_count(job, "line_number", 0, LAST_LINE, 0);
    int64_t taken = draft->params_taken;
    for (size_t i = 0; i < study->table->globals.count; i++) {
        int64_t turn = session_param_turn(study->session, (int)i);
        if (turn > draft->params_taken) {
            const char *name = study->table->globals.items[i].name;
            const char *value = literal_of(study, session_global(study->session, (int)i));
            draft_push(draft, (Edit){.key = {ROLE_DEFINITION, name, ""},
                                     .text = pool_printf(study->pool, "param %s = %s", name, value),
                                     .line = line});
            taken = turn > taken ? turn : taken;
            draft->is_stale = true;
        }
    }
    draft->params_taken = taken;
}

static void free_draft(Draft *draft) {
    if (draft != NULL) {
        loaded_release(draft->rules);
        pool_free(draft->pool);
    }
}

/* An earlier draft keeps its rules for `undo`, but not what was worked out from them. */
static void put_aside(Draft *draft) {
    if (draft != NULL) {
        loaded_forget(draft->rules, 1);
    }
    for (int depth = 1; draft != NULL && depth < LOADS_KEPT; depth++) {
        draft = draft->earlier;
    }
    if (draft != NULL) {
        free_draft(draft->earlier);
        draft->earlier = NULL;
    }
}

static void begin_draft(Job *job) {
    grundy_game *game = job->game;
    Loaded *rules = game->loaded;
    Overlay *overlay = overlay_new(rules->pool, job->study.source, &(Edits){0});
    put_aside(game->draft);
    Pool *pool = pool_new(game->root);
    Draft *draft = POOL_NEW(pool, Draft);
    *draft = (Draft){pool, game->draft, loaded_hold(rules), .overlay = overlay};
    rules->typed = &overlay->typed;
    game->draft = draft;
}

Draft *draft_of(Job *job) {
    grundy_game *game = job->game;
    if (game->loaded->typed == NULL) {
        begin_draft(job);
    }
    Draft *draft = game->draft;
    game_adopt(job, draft->rules);
    if (!draft->has_load_options) {
        draft_truncate(draft, 0);
        add_load_options(job, draft);
        draft->has_load_options = true;
    }
    add_set_params(job, draft);
    return draft;
}

void draft_go_back(Job *job) {
    Draft *draft = job->game->draft;
    game_adopt(job, draft->earlier->rules);
    job->game->draft = draft->earlier;
    free_draft(draft);
}

void draft_forget_results(void *data) {
    grundy_game *game = data;
    Loaded *rules = game->draft->rules;
    if (rules != game->loaded) {
        loaded_forget(game->loaded, 1);
    }
    loaded_forget(rules, rules == game->loaded ? 2 : 1);
}

bool draft_has_file(const Draft *draft) {
    return draft->overlay->file == library_file_at(&draft->rules->library, 0);
}
