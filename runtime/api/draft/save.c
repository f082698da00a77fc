/* The repl's `save`. */
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "runtime/clients/cli/repl/repl.h"
#include "runtime/clients/cli/repl/words.h"
#include "runtime/system/replace.h"

const char *repl_use_of(Pool *pool, const Source *source, const char *path) {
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
static const char *moved_use(App *app, const Clip *clip, const Source *saved) {
    const Source *meant = find_used(&app->library, clip->span.source, clip->key.name);
    if (meant == NULL) {
        return NULL;
    }
    bool is_example = meant == example_find(meant->name);
    const Source *found = find_used(&app->library, saved, clip->key.name);
    if (found != NULL && strcmp(found->text, meant->text) == 0) {
        return NULL;
    }
    char full[PATH_MAX];
    if (is_example || realpath(meant->name, full) == NULL) {
        fail(&app->context, "save it in another folder",
             "`use %s` would not mean the same game in %s", clip->key.name, saved->name);
    }
    const char *statement = span_copy(app->pool, clip->span);
    const char *settings =
        strstr(statement + strlen("use"), clip->key.name) + strlen(clip->key.name);
    return pool_printf(app->pool, "%s%s", repl_use_of(app->pool, meant, full), settings);
}

static bool is_same_file(const char *a, const char *b) {
    struct stat first;
    struct stat second;
    return stat(a, &first) == 0 && stat(b, &second) == 0 && first.st_dev == second.st_dev &&
           first.st_ino == second.st_ino;
}

static bool is_loaded_from(const Book *book, const char *path) {
    return book->file != NULL && book->file == library_file_at(&book->library, 0) &&
           is_same_file(book->file->name, path);
}

/* Nothing is lost if the file is still as we read it or wrote it. */
static bool may_write_over(Repl *repl, const char *path) {
    struct stat status;
    if (stat(path, &status) != 0 || !S_ISREG(status.st_mode)) {
        return true;
    }
    Library disk = {.pool = repl->app->pool};
    SourceFinder finder = library_finder(&disk);
    const Source *old = finder.find_path(finder.data, &(Source){"", "", 0}, path);
    const char *known =
        is_loaded_from(repl->book, path) ? repl->book->file->text : text_string(&repl->last_saved);
    return old != NULL && old->length == strlen(known) && strcmp(old->text, known) == 0;
}

static const char *path_among(App *app, const char *rest, bool *is_forced) {
    Words words = repl_words(app->pool, rest, WORDS_PLAIN);
    *is_forced = strcmp(words.items[0], "--force") == 0;
    size_t first = *is_forced ? 1 : 0;
    if (words.count != first + 2 || strcmp(words.items[first], "--") != 0) {
        fail(&app->context, "write `save my.game`, with quotes around a name that has spaces",
             "`save` takes one file");
    }
    return words.items[first + 1];
}

void repl_save(Repl *repl, const char *rest) {
    App *app = repl->app;
    Book *book = repl->book;
    bool is_forced = false;
    const char *path = path_among(app, rest, &is_forced);
    app->library = library_copy(&book->library, app->pool);
    app->library.held = NULL;
    bool is_home = is_loaded_from(book, path);
    for (size_t i = is_home; library_file_at(&book->library, i) != NULL; i++) {
        if (is_same_file(library_file_at(&book->library, i)->name, path)) {
            fail(&app->context, "choose another name", "this game uses `%s`", path);
        }
    }
    if (!is_forced && !may_write_over(repl, path)) {
        fail(&app->context, "choose another name, or add --force to write over it",
             is_home ? "`%s` has changed since it was loaded" : "`%s` holds something else", path);
    }
    Text text = text_new(app->pool);
    const Source *saved = is_home ? book->file : &(Source){path, "", 0};
    const Edition *edition = book->build.edition;
    for (size_t i = 0; i < edition->clips.count; i++) {
        const Clip *clip = &edition->clips.items[i];
        bool is_use = clip->key.role == ROLE_USE && !clip->is_gone;
        clip_write(&text, clip, is_use ? moved_use(app, clip, saved) : NULL);
    }
    int problem = replace_file(path, &text);
    if (problem != 0) {
        fail(&app->context, NULL, "cannot write `%s`: %s", path, strerror(problem));
    }
    repl->last_saved.bytes.count = 0;
    text_add(&repl->last_saved, text_string(&text));
    if (is_home) { /* what was typed is the file's now, and must not hide later edits of it */
        repl_load(repl, book->word, NULL);
    }
    repl_say(repl, pool_printf(app->pool, "Saved %s.", path));
}
