#include "runtime/clients/cli/terminal/console_editor.h"

#include <errno.h>
#include <histedit.h>
#include <langinfo.h>
#include <locale.h>
#include <poll.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/stat.h>
#include <unistd.h>
#include <wchar.h>

#include "runtime/text/display.h"

enum { HISTORY_SIZE = 1000, WAIT_MILLISECONDS = 100, MOST_WORDS_SHOWN = 200 };

struct Editor {
    App *app;
    EditLine *line;
    History *history;
    char *history_path; /* NULL if it is not kept */
    FILE *screen;
    Completion completion;
    unsigned char verdict; /* of the latest completion */
};

static Editor *editor_of(EditLine *line) {
    void *editor = NULL;
    el_get(line, EL_CLIENTDATA, &editor);
    return editor;
}

static char *prompt_of(EditLine *line) {
    const char *prompt = editor_of(line)->app->dialogue.prompt;
    return (char *)(prompt != NULL ? prompt : "> ");
}

static bool has_input(int milliseconds) {
    return poll(&(struct pollfd){.fd = STDIN_FILENO, .events = POLLIN}, 1, milliseconds) > 0;
}

/* libedit's own reader would miss a signal that comes just before it starts to wait. */
static int read_character(EditLine *line, wchar_t *character) {
    const Budget *budget = &editor_of(line)->app->budget;
    mbstate_t state = {0};
    while (!atomic_load(&budget->interrupted)) {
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
            *character = UTF8_INVALID;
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

static void list_words(Editor *editor, const Words *words) {
    struct winsize size;
    int width = ioctl(STDIN_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col > 0 ? size.ws_col : 80;
    Text text = text_new(editor->completion.pool);
    int64_t column = width;
    for (size_t i = 0; i < words->count && i < MOST_WORDS_SHOWN; i++) {
        const char *word = words->items[i];
        if (i == 0 || strcmp(word, words->items[i - 1]) != 0) {
            int64_t needed = display_width(word, strlen(word)) + 2;
            bool fits = column + needed < width;
            text_add(&text, fits ? "  " : "\n");
            display_add(&text, word, strlen(word));
            column = (fits ? column : 0) + needed;
        }
    }
    fprintf(editor->screen, "%s%s\n", text_string(&text),
            words->count > MOST_WORDS_SHOWN ? "  ..." : "");
}

/* Adds what all the candidates have in common, or else shows them. */
static void complete_word(void *data) {
    Editor *editor = data;
    const Dialogue *dialogue = &editor->app->dialogue;
    const LineInfo *info = el_line(editor->line);
    Completion *completion = &editor->completion;
    Pool *pool = completion->pool = pool_new(editor->app->root);
    completion->line = pool_printf(pool, "%.*s", (int)(info->cursor - info->buffer), info->buffer);
    dialogue->complete(dialogue->data, completion);
    Words *words = &completion->words;
    if (words->count == 0) {
        return;
    }
    qsort(words->items, words->count, sizeof *words->items, compare_words);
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
    editor->verdict = CC_REFRESH;
    if (shared > typed) {
        el_insertstr(editor->line, pool_printf(pool, "%.*s", (int)(shared - typed), first + typed));
    } else if (strcmp(first, last) != 0) {
        list_words(editor, words);
        editor->verdict = CC_REDISPLAY;
    }
}

/* A tab that is pasted, or that indents a line, is only a space. */
static unsigned char on_tab(EditLine *line, int key) {
    (void)key;
    Editor *editor = editor_of(line);
    const LineInfo *info = el_line(line);
    bool is_indent = info->cursor > info->buffer &&
                     strspn(info->buffer, " ") >= (size_t)(info->cursor - info->buffer);
    bool is_pasted = has_input(0) && (info->cursor == info->buffer || info->cursor[-1] == ' ');
    if (is_indent || is_pasted || editor->app->dialogue.complete == NULL) {
        el_insertstr(line, " ");
        return CC_REFRESH;
    }
    editor->completion = (Completion){0};
    editor->verdict = CC_REFRESH_BEEP;
    context_try(&editor->app->context, complete_word, editor); /* a failure offers nothing */
    pool_free(editor->completion.pool);
    return editor->verdict;
}

static char *history_path(Pool *pool, const char *name) {
    const char *state = getenv("XDG_STATE_HOME");
    const char *home = getenv("HOME");
    if (name != NULL && state != NULL && state[0] == '/') {
        return pool_printf(pool, "%s/grundy/%s", state, name);
    }
    bool is_kept = name != NULL && home != NULL && home[0] == '/';
    return is_kept ? pool_printf(pool, "%s/.local/state/grundy/%s", home, name) : NULL;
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

Editor *editor_open(App *app) {
    Editor *editor = POOL_NEW(app->root, Editor);
    editor->app = app;
    editor->history_path = history_path(app->root, app->dialogue.history);
    editor->screen = isatty(STDOUT_FILENO) ? stdout : stderr;
    choose_utf8();
    editor->history = new_history(editor->history_path);
    EditLine *line = editor->line = el_init("grundy", stdin, editor->screen, stderr);
    if (line == NULL || editor->history == NULL) {
        fail_limit(&app->context, NULL, "there is no memory for the line editor");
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
    fputs(app->dialogue.greeting != NULL ? app->dialogue.greeting : "", editor->screen);
    return editor;
}

void editor_close(Editor *editor) {
    if (editor != NULL) {
        el_end(editor->line);
        history_end(editor->history);
    }
}

bool editor_read(Editor *editor, Source *line) {
    int count = 0;
    el_set(editor->line, EL_PREP_TERM,
           1); /* or a key that comes just after the prompt is misread */
    char *text = (char *)el_gets(editor->line, &count);
    if (text == NULL || count <= 0) {
        fputc('\n', editor->screen);
        fflush(editor->screen);
        return false;
    }
    fflush(editor->screen);
    text[strcspn(text, "\r\n")] = '\0';
    if (text[strspn(text, " \t")] != '\0') {
        remember(editor, text);
    }
    *line = (Source){"<stdin>", text, strlen(text)};
    return true;
}
