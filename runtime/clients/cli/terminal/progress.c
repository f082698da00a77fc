#include "runtime/clients/cli/terminal/progress.h"

#include <stdio.h>
#include <string.h>
#include <sys/ioctl.h>
#include <time.h>
#include <unistd.h>

#include "runtime/clients/cli/scratch.h"

#define FIRST_DELAY 0.5
#define REDRAW_DELAY 0.1

enum { BAR_CELLS = 20 };

typedef struct {
    char text[32];
} Phrase;

double seconds_now(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

static Phrase amount_phrase(double amount) {
    static const char *const suffixes[] = {"", "k", "M", "G", "T", "P", "E"};
    size_t step = 0;
    for (; amount >= 1000 && step + 1 < COUNT_OF(suffixes); step++) {
        amount /= 1000;
    }
    Phrase phrase;
    snprintf(phrase.text, sizeof phrase.text, "%.*f%s", step > 0, amount, suffixes[step]);
    return phrase;
}

static Phrase duration_phrase(double seconds) {
    Phrase phrase;
    if (seconds < 120) {
        snprintf(phrase.text, sizeof phrase.text, "%.0f s", seconds);
    } else if (seconds < 2 * 3600) {
        snprintf(phrase.text, sizeof phrase.text, "%.0f min", seconds / 60);
    } else if (seconds < 2 * 86400) {
        snprintf(phrase.text, sizeof phrase.text, "%.1f h", seconds / 3600);
    } else {
        snprintf(phrase.text, sizeof phrase.text, "%.3g days", seconds / 86400);
    }
    return phrase;
}

/* Most work slows down as it goes, so the recent rate says more than the average. */
static void sample(ProgressBar *bar, const ProgressLine *progress, double now) {
    if (progress->unit != bar->seen.unit || progress->done < bar->seen.done) {
        bar->rate = 0;
    } else if (progress->done > bar->seen.done) {
        double rate = (double)(progress->done - bar->seen.done) / (now - bar->seen_at);
        bar->rate = bar->rate == 0 ? rate : 0.8 * bar->rate + 0.2 * rate;
    } else {
        return;
    }
    bar->seen = *progress;
    bar->seen_at = now;
}

static void describe(const ProgressBar *bar, const ProgressLine *progress, double now, char *line,
                     size_t size) {
    Phrase elapsed = duration_phrase(now - bar->started);
    Phrase done = amount_phrase((double)progress->done);
    Phrase rate = amount_phrase(bar->rate);
    if (progress->unit == NULL) {
        snprintf(line, size, "working, %s", elapsed.text);
    } else if (bar->rate == 0) {
        snprintf(line, size, "%s %s, %s", done.text, progress->unit, elapsed.text);
    } else if (progress->total <= 0 || progress->done > progress->total) {
        snprintf(line, size, "%s %s, %s/s, %s", done.text, progress->unit, rate.text, elapsed.text);
    } else {
        double share = (double)progress->done / (double)progress->total;
        Phrase left = duration_phrase((double)(progress->total - progress->done) / bar->rate);
        snprintf(line, size, "[%-*.*s] %2.0f%%  %s %s, %s/s, %s left", BAR_CELLS,
                 (int)(share * BAR_CELLS), "####################", 100 * share, done.text,
                 progress->unit, rate.text, left.text);
    }
}

static void add_moves(const grundy_game *game, char *line, size_t size) {
    int64_t move = 0;
    int64_t count = 0;
    for (int level = 0; game != NULL && grundy_search_move(game, level, &move, &count); level++) {
        size_t used = strlen(line);
        snprintf(line + used, size - used, "%s %lld/%lld", level == 0 ? "; at move" : ", then",
                 (long long)move, (long long)count);
    }
}

/* A line that wrapped could not be wiped. */
static int usable_width(void) {
    struct winsize size;
    return ioctl(STDERR_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col > 0 ? size.ws_col - 1 : 79;
}

bool progress_show(void *data, const char *unit, int64_t done, int64_t total) {
    ProgressBar *bar = data;
    const ProgressLine *progress = &(ProgressLine){unit, done, total};
    double now = seconds_now();
    if (now - bar->seen_at >= REDRAW_DELAY) {
        sample(bar, progress, now);
    }
    if (now - bar->started < FIRST_DELAY || now - bar->quiet_since < REDRAW_DELAY) {
        return true;
    }
    char line[200];
    describe(bar, progress, now, line, sizeof line);
    add_moves(bar->game, line, sizeof line);
    fprintf(stderr, "\r%.*s\033[K", usable_width(), line);
    bar->is_visible = true;
    bar->quiet_since = now;
    return true;
}

void progress_clear(ProgressBar *bar) {
    if (bar->is_visible) {
        fputs("\r\033[K", stderr);
        bar->is_visible = false;
    }
    if (isatty(STDOUT_FILENO)) {
        bar->quiet_since = seconds_now();
    }
}
