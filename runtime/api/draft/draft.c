#include "runtime/api/draft/draft.h"

#include <string.h>

#include "runtime/report/diagnostic.h"

enum { UNDO_DEPTH = 100 };

static void compile(Book *book, Build *build) {
    App *app = book->app;
    app->diagnostics = (Diagnostics){0};
    book->library.files.count = book->library.inherited; /* a refused `use` leaves no file */
    book->library.held = &build->edition->held;
    pool_free(build->session_pool);
    build->session_pool = NULL;
    build->session_pool = pool_new(build->pool);
    build->session = app_compile(app, build->session_pool, &book->library, book->word);
    book->library.inherited = book->library.files.count;
}

static void build_draft(void *data) {
    Book *book = data;
    book->app->diagnostics = (Diagnostics){0};
    pool_free(book->draft.pool);
    book->draft = (Build){0};
    book->draft.pool = pool_new(book->pool);
    book->draft.edition = edition_new(book->draft.pool, book->word, book->file, &book->edits);
    compile(book, &book->draft);
}

/* Frees the edits that were replaced too long ago to be undone. */
static void compact(Book *book) {
    Edits *edits = &book->edits;
    size_t horizon = edits->count > UNDO_DEPTH ? edits->count - UNDO_DEPTH : 0;
    size_t kept = 0;
    for (size_t i = 0; i < edits->count; i++) {
        if (edits->items[i].needed_until < horizon) {
            pool_free(edits->items[i].pool);
        } else {
            edits->items[kept++] = edits->items[i];
        }
    }
    book->permanent = kept < edits->count ? kept - UNDO_DEPTH : book->permanent;
    edits->count = kept;
}

static void adopt_draft(Book *book) {
    pool_free(book->build.pool);
    book->build = book->draft;
    book->draft = (Build){0};
    book->is_stale = false;
    compact(book);
    book->settled = book->edits.count;
}

static void push(Book *book, Edit edit) {
    VEC_RESERVE(book->pool, &book->edits, 1);
    Pool *pool = edit.pool = pool_new(book->pool);
    edit.key.name = pool_printf(pool, "%s", edit.key.name);
    edit.key.owner = pool_printf(pool, "%s", edit.key.owner);
    edit.text = pool_printf(pool, "%s", edit.text);
    VEC_PUSH(book->pool, &book->edits, edit);
}

Book *book_open(App *app, Pool *pool, const char *game, const Book *edited) {
    Book *book = POOL_NEW(pool, Book);
    *book = (Book){.app = app, .pool = pool, .library.pool = pool, .word = "<repl>"};
    if (game != NULL) {
        book->word = pool_printf(pool, "%s", game);
        book->file = library_game(&book->library, book->word);
        Pool *alone = pool_new(pool); /* so that its own mistakes get the usual messages */
        app_compile(app, alone, &book->library, book->word);
        app_show_pending(app);
        app_close(app, alone);
        book->library.inherited = book->library.files.count;
    }
    for (size_t i = 0; edited != NULL && i < edited->edits.count; i++) {
        push(book, edited->edits.items[i]);
    }
    book->permanent = edited != NULL ? edited->permanent : 0;
    build_draft(book);
    app->diagnostics = (Diagnostics){0};
    adopt_draft(book);
    return book;
}

/* The latest that was typed, or else the file's last. */
static const char *position_above(const Book *book) {
    const Edition *edition = book->build.edition;
    for (size_t i = book->edits.count; i-- > 0;) {
        const Edit *edit = &book->edits.items[i];
        if (edit->key.role == ROLE_POSITION && !edit->is_forgetting &&
            (i >= book->settled || edition_find(edition, edit->key) != NULL)) {
            return edit->key.name;
        }
    }
    for (size_t i = edition->clips.count; i-- > 0;) {
        const Clip *clip = &edition->clips.items[i];
        if (clip->key.role == ROLE_POSITION && !clip->is_gone) {
            return clip->key.name;
        }
    }
    return "";
}

/* Whether this would replace a pending edit before the compiler had seen it. */
static bool may_hide_pending(const Book *book, StatementKey key) {
    context_spend(&book->app->context, (int64_t)(book->edits.count - book->settled));
    for (size_t i = book->settled; i < book->edits.count; i++) {
        StatementKey pending = book->edits.items[i].key;
        if (strcmp(pending.name, key.name) == 0 || strcmp(pending.owner, key.name) == 0) {
            return true;
        }
    }
    return false;
}

void book_add(Book *book, const Source *text, int64_t line) {
    Pool *pool = book->app->pool;
    Outline outline = outline_read(pool, text);
    size_t line_start = 0;
    for (size_t i = 0, at = 0; i < outline.count; i++) {
        const OutlineItem *item = &outline.items[i];
        for (; at < item->span.start; at++) {
            line += text->text[at] == '\n';
            line_start = text->text[at] == '\n' ? at + 1 : line_start;
        }
        StatementKey key = {item->role, span_copy(pool, item->name), ""};
        if (may_hide_pending(book, key)) {
            book_judge(book, JUDGE_SO_FAR);
        }
        book->position_is_lost &= key.role != ROLE_POSITION;
        if (role_has_owner(key.role) && !book->position_is_lost) {
            key.owner = position_above(book);
        }
        push(book, (Edit){.key = key,
                          .text = span_copy(pool, item->span),
                          .line = line,
                          .indent = at - line_start});
    }
}

void book_add_forgetting(Book *book, const Clip *clip, int64_t line) {
    const char *text = span_copy(book->app->pool, clip->span);
    push(book, (Edit){.key = clip->key, .text = text, .is_forgetting = true, .line = line});
}

void book_truncate(Book *book, size_t count) {
    while (book->edits.count > count) {
        pool_free(book->edits.items[--book->edits.count].pool);
    }
    book->is_stale |= book->settled > count;
    book->settled = book->settled > count ? count : book->settled;
}

/* The pending edit in which a place lies, or NO_EDIT. */
static size_t pending_at(const Book *book, Span span) {
    const Edition *edition = book->draft.edition;
    for (size_t i = 0; span.source == &edition->held.typed && i < edition->clips.count; i++) {
        const Clip *clip = &edition->clips.items[i];
        if (!clip->is_gone && clip->edit != NO_EDIT && clip->edit >= book->settled &&
            clip->span.start <= span.start && span.start <= clip->span.end) {
            return clip->edit;
        }
    }
    return NO_EDIT;
}

/* The rules below a position must not fall to the one above it. */
static void remove_edit(Book *book, size_t index) {
    Edits *edits = &book->edits;
    Edit *edit = &edits->items[index];
    bool is_position = edit->key.role == ROLE_POSITION && !edit->is_forgetting;
    size_t next = index + 1;
    for (; is_position && next < edits->count && edits->items[next].key.role != ROLE_POSITION;
         next++) {
        edits->items[next].key.owner = "";
    }
    book->position_is_lost |= is_position && next == edits->count;
    pool_free(edit->pool);
    memmove(edit, edit + 1, (--edits->count - index) * sizeof *edit);
}

static void refuse(Book *book, size_t index, const Diagnostic *error) {
    App *app = book->app;
    if (app_wants_json(app)) {
        report_failure_json(&app->out, error, 0);
    }
    app_show(app, error);
    app_set_status(app, STATUS_BAD_INPUT);
    remove_edit(book, index);
}

/* An error that lies in no pending edit is laid to one that it names, or else to the last. */
static void refuse_a_cause(Book *book, Diagnostic error) {
    Pool *pool = book->draft.pool;
    size_t cause = book->edits.count - 1;
    for (size_t i = book->settled; i < book->edits.count; i++) {
        const char *quoted = pool_printf(pool, "`%s`", book->edits.items[i].key.name);
        cause = strstr(error.message, quoted) != NULL ? i : cause;
    }
    const Edit *edit = &book->edits.items[cause];
    error.detail = pool_printf(pool, "so `%.*s` %s", (int)strcspn(edit->text, "\n"), edit->text,
                               edit->is_forgetting ? "is kept" : "is refused");
    refuse(book, cause, &error);
}

/* Refuses the edit that is most plainly at fault. Returns false if it may as well wait. */
static bool refuse_one(Book *book, Judgement judgement) {
    const Diagnostics *all = &book->app->diagnostics;
    Diagnostic error = diagnostic_of_error(&book->app->context.error);
    size_t lacking = NO_EDIT;
    for (size_t i = 0; i < all->count; i++) {
        const Diagnostic *found = &all->items[i];
        size_t edit = found->is_warning ? NO_EDIT : pending_at(book, found->span);
        if (edit != NO_EDIT && !found->lacks_a_name) {
            refuse(book, edit, found);
            return true;
        }
        error = edit < lacking ? *found : error;
        lacking = edit < lacking ? edit : lacking;
    }
    if (judgement == JUDGE_ALOUD) {
        error.is_warning = true;
        error.detail = "what you typed waits: put this right before the next query, or it is "
                       "refused";
        app_show(book->app, &error);
    } else if (judgement == JUDGE_FINALLY && lacking != NO_EDIT) {
        refuse(book, lacking, &error);
    } else if (judgement == JUDGE_FINALLY) {
        refuse_a_cause(book, error);
    }
    return judgement == JUDGE_FINALLY;
}

/* A person who retypes a position, to change its condition, may not expect to lose its moves. */
static void mention_lost_rules(const Book *book) {
    const Edition *old = book->build.edition;
    const Edition *fresh = book->draft.edition;
    for (size_t i = 0; i < old->clips.count; i++) {
        const Clip *rule = &old->clips.items[i];
        if (rule->is_gone || rule->key.role != ROLE_RULE || edition_find(fresh, rule->key)) {
            continue;
        }
        const Clip *owner = edition_find(fresh, (StatementKey){ROLE_POSITION, rule->key.owner, ""});
        if (owner != NULL && owner->edit != NO_EDIT && owner->edit >= book->settled) {
            app_show(book->app, &(Diagnostic){true, owner->span,
                                              "this replaces a position, and its moves go with it",
                                              .hint = "type them again, or `undo`"});
            return;
        }
    }
}

static void show_new_warnings(const Book *book) {
    if (book->app->is_attended) {
        mention_lost_rules(book);
    }
    const Diagnostics *all = &book->app->diagnostics;
    for (size_t i = 0; i < all->count; i++) {
        if (pending_at(book, all->items[i].span) != NO_EDIT) {
            app_show(book->app, &all->items[i]);
        }
    }
}

/* Old results give way to new statements; a statement that is too much by itself is dropped. */
static void make_room(Book *book) {
    Context *context = &book->app->context;
    if (context->error.kind == ERROR_LIMIT && book->build.session != NULL) {
        book_drop_results(book);
        return;
    }
    if (context->error.kind != ERROR_INTERRUPTED && book->edits.count > book->settled) {
        remove_edit(book, book->edits.count - 1);
    }
    context_rethrow(context);
}

void book_judge(Book *book, Judgement judgement) {
    App *app = book->app;
    bool goes_on = true;
    while (goes_on && (book->settled < book->edits.count || book->is_stale)) {
        if (context_try(&app->context, build_draft, book)) {
            show_new_warnings(book);
            adopt_draft(book);
        } else if (app->context.error.kind != ERROR_REPORTED || book->edits.count == 0) {
            make_room(book);
        } else if (book->settled == book->edits.count) {
            book->settled--; /* it needed one that has been taken back */
        } else {
            goes_on = refuse_one(book, judgement);
        }
    }
    app->diagnostics = (Diagnostics){0};
}

Session *book_session(Book *book) {
    if (book->build.session == NULL) {
        compile(book, &book->build);
        book->app->diagnostics = (Diagnostics){0};
    }
    return book->build.session;
}

void book_drop_results(Book *book) {
    book->app->diagnostics = (Diagnostics){0};
    pool_free(book->build.session_pool);
    book->build.session_pool = NULL;
    book->build.session = NULL;
}
