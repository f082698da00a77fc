#include "runtime/session/sources.h"

#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "runtime/base/wording.h"
#include "runtime/formats/numbers/lines.h"
#include "runtime/text/ascii_fold.h"

enum { READ_SIZE = 1 << 14, LARGEST_GAME_MEGABYTES = 64 };

struct LoadedFile {
    Source source;
    dev_t device;
    ino_t inode;
    time_t changed; /* since a later file may be given the same inode */
};

/* Every line comes to end in LF, as in a clean copy. Editors break a line at U+2028 and U+2029 too,
 * and Word at a vertical tab, so a comment must not hide what follows them. */
static void unify_line_ends(Text *text) {
    text_string(text);
    char *bytes = text->bytes.items;
    size_t kept = 0;
    for (size_t at = 0; at < text->bytes.count; at++) {
        char byte = bytes[at];
        if (byte == '\r') {
            at += bytes[at + 1] == '\n';
            byte = '\n';
        } else if (byte == '\v') {
            byte = '\n';
        } else if (byte == '\xE2' && bytes[at + 1] == '\x80' && (bytes[at + 2] | 1) == '\xA9') {
            at += 2;
            byte = '\n';
        }
        bytes[kept++] = byte;
    }
    text->bytes.count = kept - (kept > 0 && bytes[kept - 1] == '\x1A');
}

/* Stops early if the decoder refuses the file. */
static Source read_source(Pool *pool, const char *path, Decoder *decoder) {
    Context *context = pool_context(pool);
    Text text = text_new(pool);
    char bytes[READ_SIZE];
    int *descriptor = file_open(pool, path);
    for (size_t count = 1; count > 0 && decoder->refusal == NULL;) {
        if (text.bytes.count > (size_t)LARGEST_GAME_MEGABYTES << 20) {
            fail_limit(context,
                       SENTENCE(context, "pass long lists of numbers as params[[: {param @FILE}]]"),
                       "`%s` is larger than %d MB", path, LARGEST_GAME_MEGABYTES);
        }
        count = file_read(context, *descriptor, path, bytes, sizeof bytes);
        decoder_add(decoder, &text, bytes, count);
    }
    pool_release(pool, descriptor);
    pool_release(pool, decoder->held.items);
    unify_line_ends(&text);
    return (Source){path, text_string(&text), text.bytes.count};
}

const Source *source_of_file(Pool *pool, const char *path) {
    Decoder decoder = {0};
    Source source = read_source(pool, path, &decoder);
    file_insist_on_text(pool_context(pool), &decoder, path);
    return pool_copy(pool, &source, 1, sizeof source);
}

const Source *source_of_bytes(Pool *pool, const char *name, const char *bytes, size_t length) {
    if (length > (size_t)LARGEST_GAME_MEGABYTES << 20) {
        fail_limit(pool_context(pool), "pass long lists of numbers as params",
                   "`%s` is larger than %d MB", name, LARGEST_GAME_MEGABYTES);
    }
    Text text = text_new(pool);
    Decoder decoder = {0};
    if (length > 0) {
        decoder_add(&decoder, &text, bytes, length);
    }
    if (decoder.refusal == NULL) {
        decoder_add(&decoder, &text, "", 0);
    }
    file_insist_on_text(pool_context(pool), &decoder, name);
    unify_line_ends(&text);
    Source source = {name, text_string(&text), text.bytes.count};
    return pool_copy(pool, &source, 1, sizeof source);
}

/* NULL if there is no such file. One that is not text fails, unless it may be passed over. */
static const Source *load_file(Library *library, const char *path, bool may_pass_over) {
    for (size_t i = 0; i < library->inherited; i++) {
        if (strcmp(library->files.items[i]->source.name, path) == 0) {
            return &library->files.items[i]->source;
        }
    }
    struct stat status;
    if (stat(path, &status) != 0 || S_ISDIR(status.st_mode)) {
        return NULL;
    }
    for (size_t i = 0; i < library->files.count; i++) {
        const LoadedFile *file = library->files.items[i];
        if (file->device == status.st_dev && file->inode == status.st_ino &&
            file->changed == status.st_mtime) {
            return &file->source;
        }
    }
    Decoder decoder = {0};
    Source source = read_source(library->pool, path, &decoder);
    if (decoder.refusal != NULL && may_pass_over) {
        return NULL;
    }
    file_insist_on_text(pool_context(library->pool), &decoder, path);
    LoadedFile *file = POOL_NEW(library->pool, LoadedFile);
    *file = (LoadedFile){source, status.st_dev, status.st_ino, status.st_mtime};
    VEC_PUSH(library->pool, &library->files, file);
    return &file->source;
}

const Source *library_file_at(const Library *library, size_t index) {
    return index < library->files.count ? &library->files.items[index]->source : NULL;
}

Library library_copy(const Library *library, Pool *pool) {
    Library copy = {.pool = pool, .inherited = library->files.count};
    for (size_t i = 0; i < library->files.count; i++) {
        VEC_PUSH(pool, &copy.files, library->files.items[i]);
    }
    return copy;
}

static Source source_copy(Pool *pool, const Source *source) {
    return (Source){pool_printf(pool, "%s", source->name),
                    pool_copy(pool, source->text, source->length + 1, 1), source->length};
}

const Source *library_inherit(Library *library, const Library *from, const Source *source) {
    Pool *pool = library->pool;
    const Source *same = source == example_find(source->name) ? source : NULL;
    for (size_t i = 0; i < from->files.count; i++) {
        LoadedFile *file = pool_copy(pool, from->files.items[i], 1, sizeof *file);
        file->source = source_copy(pool, &file->source);
        VEC_PUSH(pool, &library->files, file);
        same = source == library_file_at(from, i) ? &file->source : same;
    }
    library->inherited = library->files.count;
    if (same == NULL) {
        Source copy = source_copy(pool, source);
        same = pool_copy(pool, &copy, 1, sizeof copy);
    }
    return same;
}

const Source *example_find(const char *name) {
    for (const Example *example = installed_examples; example->name != NULL; example++) {
        if (strcmp(name, example->name) == 0 || strcmp(name, example->source.name) == 0) {
            return &example->source;
        }
    }
    return NULL;
}

void example_offer_names(Spelling *spelling) {
    for (const Example *example = installed_examples; example->is_listed; example++) {
        spelling_offer(spelling, example->name);
    }
}

/* A program called `nim` in the current folder must hide neither nim.game nor the example. */
const Source *library_find(Library *library, const char *word) {
    const Source *example = example_find(word);
    const Source *source = load_file(library, pool_printf(library->pool, "%s.game", word), false);
    if (source == NULL) {
        source = load_file(library, word, example != NULL && strchr(word, '.') == NULL);
    }
    if (source != NULL || example != NULL) {
        return source ? source : example;
    }
    return load_is_code(word) ? load_code_source(library->pool, word) : NULL;
}

/* Notepad adds .txt to a name, and Windows hides it. NULL if there is no such file. */
static const char *name_by_notepad(Pool *pool, const char *word) {
    const char *name = pool_printf(pool, "%s.game.txt", word);
    name = access(name, F_OK) == 0 ? name : pool_printf(pool, "%s.txt", word);
    return access(name, F_OK) == 0 ? name : NULL;
}

const Source *library_game(Library *library, const char *word) {
    const Source *source = library_find(library, word);
    if (source != NULL) {
        return source;
    }
    Context *context = pool_context(library->pool);
    if (access(word, F_OK) == 0) {
        fail(context, "name a .game file inside it", "`%s` is a folder, not a game", word);
    }
    const char *saved = name_by_notepad(library->pool, word);
    if (saved == NULL && strchr(word, '/') != NULL) {
        file_open(library->pool, word); /* fails, with the system's reason */
    }
    Spelling spelling = spelling_begin(word);
    example_offer_names(&spelling);
    const char *otherwise =
        pool_printf(library->pool, "a game is a .game file, a code such as 0.77, or one of `%s`",
                    WORDING(context, "examples", NULL));
    fail(context,
         saved != NULL ? pool_printf(library->pool, "did you mean `%s`?", saved)
                       : spelling_hint(library->pool, &spelling, otherwise),
         "there is no file or example called `%s`", word);
}

static bool is_example(const Source *source) {
    return source == example_find(source->name);
}

/* An example's neighbours are the other examples, whatever folder we are in. */
static const Source *find_path(void *data, const Source *from, const char *path) {
    Library *library = data;
    if (is_example(from)) {
        return example_find(path);
    }
    const char *slash = path[0] == '/' ? NULL : strrchr(from->name, '/');
    int folder_length = slash ? (int)(slash + 1 - from->name) : 0;
    char *joined = pool_printf(library->pool, "%.*s%s", folder_length, from->name, path);
    const Source *source = load_file(library, joined, false);
    if (source == NULL || source->name != joined) {
        pool_release(library->pool, joined);
    }
    return source;
}

/* In a user's own kayles.game, `use kayles` can only mean the example. */
static const Source *find_name(void *data, const Source *from, const char *name) {
    const Library *library = data;
    char *path = pool_printf(library->pool, "%s.game", name);
    const Source *beside = find_path(data, from, path);
    pool_release(library->pool, path);
    const Source *example = example_find(name);
    return example != NULL && (beside == NULL || beside == from) ? example : beside;
}

SourceFinder library_finder(Library *library) {
    return (SourceFinder){find_path, find_name, library};
}

static const char *skip_signs(const char *text, const char *end, const char *signs) {
    while (text < end) {
        Folded folded = fold_at(text, (size_t)(end - text));
        if (strchr(signs, folded.plain[0]) == NULL) {
            break;
        }
        text += folded.size;
    }
    return text;
}

const char *source_title(Pool *pool, const Source *source) {
    const char *end = source->text + source->length;
    const char *mark = skip_signs(source->text, end, " \t\r\n");
    if (!folded_is(fold_at(mark, (size_t)(end - mark)), '#')) {
        return "";
    }
    const char *text = skip_signs(mark, end, "# \t");
    size_t length = strcspn(text, "\r\n");
    for (size_t at = 0; at < length;) {
        Folded folded = fold_at(text + at, length - at);
        if (folded.is_invalid) {
            return ""; /* GBK or Latin-1, which would show as garbage */
        }
        at += folded.size;
    }
    return pool_printf(pool, "%.*s", (int)length, text);
}
