/* Writes a draft to a file, taking care to lose nothing. */
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "runtime/api/draft/draft.h"
#include "runtime/system/replace.h"

const char *use_statement(Pool *pool, const Source *source, const char *path) {
    if (source == example_find(source->name)) {
        return pool_printf(pool, "use %.*s", (int)strcspn(source->name, "."), source->name);
    }
    Text text = text_new(pool);
    text_add(&text, "use \"");
    for (; *path != '\0'; path++) {
        text_printf(&text, "%s%c", *path == '"' || *path == '\\' ? "\\" : "", *path);
    }
    text_add(&text, "\"");
    return text_string(&text);
}

static const Source *find_used(Library *library, const Source *from, const char *target) {
    SourceFinder finder = library_finder(library);
    if (target[0] != '"') {
        return finder.find_name(finder.data, from, target);
    }
    const char *path = pool_printf(library->pool, "%.*s", (int)strlen(target) - 2, target + 1);
    return finder.find_path(finder.data, from, path);
}

/* A `use` that would mean something else from the new file's folder gets a full path. Returns NULL
 * if it can stay as it is. */
static const char *moved_use(Library *library, const OverlayItem *item, const Source *saved) {
    const Source *meant = find_used(library, item->span.source, item->key.name);
    if (meant == NULL) {
        return NULL;
    }
    bool is_example = meant == example_find(meant->name);
    const Source *found = find_used(library, saved, item->key.name);
    if (found != NULL && strcmp(found->text, meant->text) == 0) {
        return NULL;
    }
    char full[PATH_MAX];
    if (is_example || realpath(meant->name, full) == NULL) {
        fail(pool_context(library->pool), "save it in another folder",
             "`use %s` would not mean the same game in %s", item->key.name, saved->name);
    }
    const char *statement = span_copy(library->pool, item->span);
    const char *settings =
        strstr(statement + strlen("use"), item->key.name) + strlen(item->key.name);
    return pool_printf(library->pool, "%s%s", use_statement(library->pool, meant, full), settings);
}

static bool is_same_file(const char *a, const char *b) {
    struct stat first;
    struct stat second;
    return stat(a, &first) == 0 && stat(b, &second) == 0 && first.st_dev == second.st_dev &&
           first.st_ino == second.st_ino;
}

/* Nothing is lost if the file still holds what was read or written, which may be NULL. */
static bool may_write_over(Pool *pool, const char *path, const char *known) {
    struct stat status;
    if (stat(path, &status) != 0 || !S_ISREG(status.st_mode)) {
        return true;
    }
    Library disk = {.pool = pool};
    const Source *old = library_finder(&disk).find_path(&disk, &(Source){"", "", 0}, path);
    known = known != NULL ? known : "";
    return old != NULL && old->length == strlen(known) && strcmp(old->text, known) == 0;
}

/* What was typed is the file's now, and must not hide later edits of it. */
static void load_again(Job *job, const Draft *draft) {
    Loaded *rules = loaded_new(job);
    rules->options.plain = draft->rules->options.plain;
    rules->options.native = draft->rules->options.native;
    const char *path = pool_printf(rules->pool, "%s", draft->overlay->file->name);
    loaded_open(job, rules, library_game(&rules->library, path), NULL);
    rules->layout = draft->rules->layout;
    game_adopt(job, rules);
    draft_of(job);
}

void draft_save(Job *job, Draft *draft, const char *path, bool is_forced) {
    Study *study = &job->study;
    grundy_game *game = job->game;
    const Overlay *overlay = draft->overlay;
    Library library = {.pool = study->pool};
    library_inherit(&library, &draft->rules->library, overlay->file);
    bool is_home = draft_has_file(draft) && is_same_file(overlay->file->name, path);
    for (size_t i = is_home; library_file_at(&library, i) != NULL; i++) {
        if (is_same_file(library_file_at(&library, i)->name, path)) {
            fail(study->context, "choose another name", "this game uses `%s`", path);
        }
    }
    if (!is_forced &&
        !may_write_over(study->pool, path, is_home ? overlay->file->text : game->last_saved)) {
        fail(study->context,
             pool_printf(study->pool, "choose another name, or add %s to write over it",
                         WORDING(study->context, "force", NULL)),
             is_home ? "`%s` has changed since it was loaded" : "`%s` holds something else", path);
    }
    Text text = text_new(study->pool);
    const Source *saved = is_home ? library_file_at(&library, 0) : &(Source){path, "", 0};
    for (size_t i = 0; i < overlay->statements.count; i++) {
        const OverlayItem *item = &overlay->statements.items[i];
        bool is_use = item->key.role == ROLE_USE && !item->is_gone;
        overlay_item_write(&text, item, is_use ? moved_use(&library, item, saved) : NULL);
    }
    int problem = replace_file(path, &text);
    if (problem != 0) {
        fail(study->context, NULL, "cannot write `%s`: %s", path, strerror(problem));
    }
    char *copy = pool_printf(game->root, "%s", text_string(&text));
    pool_release(game->root, game->last_saved);
    game->last_saved = copy;
    if (is_home) {
        load_again(job, draft);
    }
}
