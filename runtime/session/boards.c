#include "runtime/session/boards.h"

#include <string.h>
#include <sys/stat.h>

#include "runtime/session/sources.h"
#include "runtime/solve/state.h"
#include "runtime/text/ascii_fold.h"
#include "runtime/value/board/board.h"
#include "runtime/vm/builtins.h"

static Value board_of_text(Arena *arena, const char *picture) {
    size_t length = strlen(picture);
    Value *items = ARENA_ARRAY(arena, Value, length);
    int64_t count = 0;
    for (size_t at = 0; at < length;) {
        Folded character = fold_at(picture + at, length - at);
        bool is_ascii = character.plain[0] != '\0' && character.plain[1] == '\0';
        items[count++] = value_integer(is_ascii ? (uint8_t)character.plain[0] : character.code);
        at += character.size;
    }
    return board_from_picture(arena, value_list_over(arena, items, count).list, ANY_MARK);
}

/* A pipe cannot be looked at twice, so it is left to the readers of numbers. */
static const char *picture_in_file(Pool *pool, const char *path) {
    struct stat status;
    if (stat(path, &status) != 0 || !S_ISREG(status.st_mode)) {
        return NULL;
    }
    const Source *source = source_of_file(pool, path);
    const char *plain = fold_text(pool, source->text, source->length);
    bool is_blank = plain[strspn(plain, " \t\n")] == '\0';
    return is_blank || strpbrk(plain, "0123456789") != NULL ? NULL : source->text;
}

/* A text of the language ends with its line, but a shell lets a word go on. */
static const char *picture_in_word(Pool *pool, const char *word) {
    size_t length = strlen(word);
    if (word[0] == '"' && strchr(word + 1, '"') == word + length - 1 && strchr(word, '\n')) {
        return pool_printf(pool, "%.*s", (int)length - 2, word + 1);
    }
    return length > 1 && strspn(word, "Xx./\r\n") == length ? word : NULL; /* X may be a name */
}

bool boards_read_typed(Study *study, Arena *arena, const char *word, Value *board) {
    const char *picture = word[0] == '@' ? picture_in_file(study->pool, word + 1)
                                         : picture_in_word(study->pool, word);
    if (picture != NULL) {
        *board = board_of_text(arena, picture);
    }
    return picture != NULL;
}

Value boards_call(Study *study, Arena *arena, const char *builtin, const Value *given, int count) {
    Machine *machine = session_solver(study->session)->machine;
    size_t mark = arena_mark(&machine->scratch);
    Value made = value_keep(arena, builtin_find(builtin)->code(machine, given, count));
    arena_release(&machine->scratch, mark);
    return made;
}
