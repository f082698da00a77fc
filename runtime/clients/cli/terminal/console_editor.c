#define _XOPEN_SOURCE 700 /* NOLINT: the way to ask for wcwidth */
#include "runtime/clients/cli/terminal/console_editor.h"

#include <errno.h>
#include <histedit.h>
#include <langinfo.h>
#include <locale.h>
#include <poll.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/stat.h>
#include <unistd.h>
#include <wchar.h>

#include "runtime/clients/cli/terminal/terminal.h"

enum { HISTORY_SIZE = 1000, WAIT_MILLISECONDS = 100, MOST_WORDS_SHOWN = 200, REPLACEMENT = 0xFFFD };

struct Editor {
    Scratch scratch;
    const Dialogue *dialogue;
    EditLine *line;
    History *history;
    char *history_path; /* NULL if it is not kept */
    FILE *screen;
};

static Editor *editor_of(EditLine *line) {
    void *editor = NULL;
    el_get(line, EL_CLIENTDATA, &editor);
    return editor;
}

static char *prompt_of(EditLine *line) {
    const char *prompt = editor_of(line)->dialogue->prompt;
    return (char *)(prompt != NULL ? prompt : "> ");
}

static bool has_input(int milliseconds) {
    return poll(&(struct pollfd){.fd = STDIN_FILENO, .events = POLLIN}, 1, milliseconds) > 0;
}

/* libedit's own reader would miss a signal that comes just before it starts to wait. */
static int read_character(EditLine *line, wchar_t *character) {
    (void)line;
    mbstate_t state = {0};
    while (!terminal_is_interrupted()) {
        char byte = 0;
        if (!has_input(WAIT_MILLISECONDS)) {
            continue;
        }
        ssize_t count = read(STDIN_FILENO, &byte, 1);
        if (count == 0 || (count < 0 && errno != EINTR && errno != EAGAIN)) {
            return 0;
        }
        size_t size = count == 1 ? mbrtowc(character, &byte, 1, &state) : (size_t)-2;
        if (size == (size_t)-1) {
            *character = REPLACEMENT;
        }
        if (size != (size_t)-2) {
            return 1;
        }
    }
    errno = EINTR;
    return -1;
}

static int compare_words(const void *a, const void *b) {
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

/* The columns that a word takes; -1 if it holds what a terminal would obey, or cannot show. */
static int width_of(Scratch *scratch, const char *word) {
    size_t size = strlen(word) + 1;
    wchar_t *wide = scratch_alloc(scratch, size * sizeof *wide);
    return mbstowcs(wide, word, size) == (size_t)-1 ? -1 : wcswidth(wide, size);
}

static void list_words(Editor *editor, Completion *completion) {
    const Words *words = &completion->words;
    struct winsize size;
    int width = ioctl(STDIN_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col > 0 ? size.ws_col : 80;
    int column = width;
    for (size_t i = 0; i < words->count && i < MOST_WORDS_SHOWN; i++) {
        const char *word = words->items[i];
        int needed = width_of(&completion->scratch, word);
        if (needed >= 0 && (i == 0 || strcmp(word, words->items[i - 1]) != 0)) {
            bool fits = column + needed + 2 < width;
            fprintf(editor->screen, "%s%s", fits ? "  " : "\n", word);
            column = (fits ? column : 0) + needed + 2;
        }
    }
    fputs(words->count > MOST_WORDS_SHOWN ? "  ...\n" : "\n", editor->screen);
}

/* Adds what all the candidates have in common, or else shows them. */
static unsigned char complete_word(Editor *editor, Completion *completion) {
    const Dialogue *dialogue = editor->dialogue;
    const LineInfo *info = el_line(editor->line);
    Scratch *scratch = &completion->scratch;
    completion->line =
        scratch_printf(scratch, "%.*s", (int)(info->cursor - info->buffer), info->buffer);
    dialogue->complete(dialogue->data, completion);
    Words *words = &completion->words;
    if (words->count == 0) {
        return CC_REFRESH_BEEP;
    }
    qsort((void *)words->items, words->count, sizeof *words->items, compare_words);
    const char *first = words->items[0];
    const char *last = words->items[words->count - 1];
    size_t typed = strlen(completion->line + completion->start);
    size_t shared = typed;
    while (first[shared] != '\0' && first[shared] == last[shared]) {
        shared++;
    }
    while (shared > typed && ((uint8_t)first[shared] & 0xC0) == 0x80) {
        shared--;
    }
    if (shared > typed) {
        el_insertstr(editor->line,
                     scratch_printf(scratch, "%.*s", (int)(shared - typed), first + typed));
    } else if (strcmp(first, last) != 0) {
        list_words(editor, completion);
        return CC_REDISPLAY;
    }
    return CC_REFRESH;
}

/* A tab that is pasted, or that indents a line, is only a space. */
static unsigned char on_tab(EditLine *line, int key) {
    (void)key;
    Editor *editor = editor_of(line);
    const LineInfo *info = el_line(line);
    bool is_indent = info->cursor > info->buffer &&
                     strspn(info->buffer, " ") >= (size_t)(info->cursor - info->buffer);
    bool is_pasted = has_input(0) && (info->cursor == info->buffer || info->cursor[-1] == ' ');
    if (is_indent || is_pasted || editor->dialogue->complete == NULL) {
        el_insertstr(line, " ");
        return CC_REFRESH;
    }
    Completion completion = {0};
    unsigned char verdict = complete_word(editor, &completion);
    scratch_free(&completion.scratch);
    return verdict;
}

static char *history_path(Scratch *scratch, const char *name) {
    const char *state = getenv("XDG_STATE_HOME");
    const char *home = getenv("HOME");
    if (name != NULL && state != NULL && state[0] == '/') {
        return scratch_printf(scratch, "%s/grundy/%s", state, name);
    }
    bool is_kept = name != NULL && home != NULL && home[0] == '/';
    return is_kept ? scratch_printf(scratch, "%s/.local/state/grundy/%s", home, name) : NULL;
}

static void make_folders_for(char *path) {
    for (char *slash = path; (slash = strchr(slash + 1, '/')) != NULL; *slash = '/') {
        *slash = '\0';
        mkdir(path, 0700);
    }
}

static History *new_history(const char *path) {
    History *lines = history_init();
    HistEvent event;
    if (lines != NULL) {
        history(lines, &event, H_SETSIZE, HISTORY_SIZE);
        history(lines, &event, H_SETUNIQUE, 1);
    }
    if (lines != NULL && path != NULL) {
        history(lines, &event, H_LOAD, path);
    }
    return lines;
}

/* The file is read again each time, so that two runs at once keep each other's lines. */
static void remember(Editor *editor, const char *text) {
    HistEvent event;
    history(editor->history, &event, H_ENTER, text);
    History *stored = editor->history_path ? new_history(editor->history_path) : NULL;
    if (stored != NULL) {
        make_folders_for(editor->history_path);
        history(stored, &event, H_ENTER, text);
        history(stored, &event, H_SAVE, editor->history_path);
        history_end(stored);
    }
}

/* The language is UTF-8 whatever the locale says. */
static void choose_utf8(void) {
    static const char *const locales[] = {"", "C.UTF-8", "en_US.UTF-8"};
    for (size_t i = 0; i < COUNT_OF(locales); i++) {
        if (setlocale(LC_CTYPE, locales[i]) && strcmp(nl_langinfo(CODESET), "UTF-8") == 0) {
            return;
        }
    }
}

Editor *editor_open(const Dialogue *dialogue) {
    Scratch scratch = {0};
    Editor *editor = scratch_alloc(&scratch, sizeof *editor);
    *editor = (Editor){.scratch = scratch, .dialogue = dialogue};
    editor->history_path = history_path(&editor->scratch, dialogue->history);
    editor->screen = isatty(STDOUT_FILENO) ? stdout : stderr;
    choose_utf8();
    editor->history = new_history(editor->history_path);
    EditLine *line = editor->line = el_init("grundy", stdin, editor->screen, stderr);
    if (line == NULL || editor->history == NULL) {
        exit_for_memory();
    }
    el_set(line, EL_CLIENTDATA, editor);
    el_set(line, EL_EDITOR, "emacs");
    el_set(line, EL_SIGNAL, 1);
    el_set(line, EL_PROMPT, prompt_of);
    el_wset(line, EL_GETCFN, read_character); /* after el_set, Apple's keeps only the low byte */
    el_set(line, EL_HIST, history, editor->history);
    el_wset(line, EL_ADDFN, L"complete", L"Complete a word", on_tab); /* el_set would leak these */
    el_set(line, EL_BIND, "^I", "complete", NULL);
    el_set(line, EL_BIND, "^R", "em-inc-search-prev", NULL);
    el_set(line, EL_BIND, "^W", "ed-delete-prev-word", NULL);
    el_set(line, EL_BIND, "\\e[3~", "ed-delete-next-char", NULL);
    el_source(line, NULL);
    fputs(dialogue->greeting != NULL ? dialogue->greeting : "", editor->screen);
    return editor;
}

void editor_close(Editor *editor) {
    Scratch scratch = editor->scratch; /* which holds the editor */
    el_end(editor->line);
    history_end(editor->history);
    scratch_free(&scratch);
}

const char *editor_read(Editor *editor) {
    int count = 0;
    el_set(editor->line, EL_PREP_TERM,
           1); /* or a key that comes just after the prompt is misread */
    char *text = (char *)el_gets(editor->line, &count);
    if (text == NULL || count <= 0) {
        fputc('\n', editor->screen);
        fflush(editor->screen);
        return NULL;
    }
    fflush(editor->screen);
    text[strcspn(text, "\r\n")] = '\0';
    if (text[strspn(text, " \t")] != '\0') {
        remember(editor, text);
    }
    return text;
}
