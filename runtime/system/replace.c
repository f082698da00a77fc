#include "runtime/system/replace.h"

#include <errno.h>
#include <fcntl.h>
#include <libgen.h>
#include <limits.h>
#include <poll.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

typedef struct {
    const void *bytes;
    size_t length;
} Piece;

int replace_write(int file, const void *bytes, size_t length) {
    for (size_t done = 0; done < length;) {
        ssize_t written = write(file, (const char *)bytes + done, length - done);
        if (written < 0 && errno != EINTR) {
            return errno;
        }
        done += written < 0 ? 0 : (size_t)written;
    }
    return 0;
}

static int write_piece(void *data, int file) {
    const Piece *piece = data;
    return replace_write(file, piece->bytes, piece->length);
}

static bool is_named(int file, const char *path) {
    struct stat held;
    struct stat named;
    return fstat(file, &held) == 0 && stat(path, &named) == 0 && held.st_ino == named.st_ino;
}

bool replace_claim(int file, const char *path) {
    bool is_taken = flock(file, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK;
    return !is_taken && is_named(file, path);
}

void replace_hand_over(int *lock, int file) {
    if (*lock >= 0) {
        close(*lock);
    }
    *lock = file;
}

/* Always a new file, so that two runs never write into one, even where there are no locks. Returns
 * -1 with errno set. */
static int open_draft(const char *draft, mode_t mode) {
    int old = open(draft, O_WRONLY | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC);
    if (old >= 0) {
        if (replace_claim(old, draft)) {
            unlink(draft);
        }
        close(old);
    } else if (errno != ENOENT) {
        return -1;
    }
    int file = open(draft, O_RDWR | O_CREAT | O_EXCL | O_CLOEXEC, mode);
    if (file >= 0 && !replace_claim(file, draft)) {
        close(file);
        errno = EBUSY;
        return -1;
    }
    errno = errno == EEXIST ? EBUSY : errno;
    return file;
}

/* Returns 0, or an errno. */
static int put_in_place(int file, const char *draft, const char *path, const ReplaceGuard *guard) {
    int problem = guard != NULL ? guard->ask(guard->data) : 0;
    if (problem == 0 && !is_named(file, draft)) {
        return EBUSY;
    }
    return problem != 0 || rename(draft, path) == 0 ? problem : errno;
}

static void sync_folder_of(char *path) {
    int folder = open(dirname(path), O_RDONLY);
    if (folder >= 0) {
        fsync(folder);
        close(folder);
    }
}

/* A device or a pipe cannot be replaced, only written to. A pipe's reader may never come, or may
 * stop reading, so it is waited for in short steps. */
static int write_in_place(const Budget *budget, const char *path, Piece piece) {
    enum { WAIT_MILLISECONDS = 20 };
    struct stat status;
    bool is_pipe = stat(path, &status) == 0 && S_ISFIFO(status.st_mode);
    int file = -1;
    int problem = 0;
    while (problem == 0 && (file < 0 || piece.length > 0)) {
        file = file >= 0 ? file : open(path, O_WRONLY | O_NONBLOCK | O_CLOEXEC);
        ssize_t written = file >= 0 ? write(file, piece.bytes, piece.length) : -1;
        if (written >= 0) {
            piece = (Piece){(const char *)piece.bytes + written, piece.length - (size_t)written};
        } else if (errno == EAGAIN || errno == EINTR || (errno == ENXIO && is_pipe)) {
            poll(&(struct pollfd){.fd = file, .events = POLLOUT}, 1, WAIT_MILLISECONDS);
            problem = budget_says_stop(budget) ? EINTR : 0;
        } else {
            problem = errno;
        }
    }
    if (file >= 0) {
        close(file);
    }
    return problem;
}

/* So that a link stays a link, even one to a file that is not there yet. */
static bool follow_links(const char *path, char resolved[PATH_MAX]) {
    enum { MOST_LINKS = 40 };
    size_t folder_length = 0;
    char target[PATH_MAX];
    for (int i = 0; i < MOST_LINKS; i++) {
        size_t room = PATH_MAX - folder_length;
        if ((size_t)snprintf(resolved + folder_length, room, "%s", path) >= room) {
            errno = ENAMETOOLONG;
            return false;
        }
        ssize_t length = readlink(resolved, target, sizeof target - 1);
        if (length < 0) {
            return true;
        }
        target[length] = '\0';
        path = target;
        const char *slash = target[0] == '/' ? NULL : strrchr(resolved, '/');
        folder_length = slash != NULL ? (size_t)(slash + 1 - resolved) : 0;
    }
    errno = ELOOP;
    return false;
}

int replace_guarded(const char *path, ReplaceWriter write_draft, void *data,
                    const ReplaceGuard *guard) {
    struct stat old;
    bool exists = stat(path, &old) == 0;
    char resolved[PATH_MAX];
    char draft[PATH_MAX];
    if (!follow_links(path, resolved)) {
        return errno;
    }
    path = resolved;
    if (snprintf(draft, sizeof draft, "%s.part", path) >= (int)sizeof draft) {
        return ENAMETOOLONG;
    }
    int file = open_draft(draft, exists ? old.st_mode & 0777 : 0666);
    if (file < 0) {
        return errno;
    }
    int problem = write_draft(data, file);
    if (problem == 0) {
        problem = fsync(file) == 0 ? put_in_place(file, draft, path, guard) : errno;
    }
    if (problem != 0 && is_named(file, draft)) {
        unlink(draft);
    }
    if (problem == 0 && guard != NULL) {
        replace_hand_over(guard->lock, file);
    } else {
        close(file);
    }
    sync_folder_of(draft);
    return problem;
}

int replace_file(const char *path, const Text *text) {
    Context *context = pool_context(text->pool);
    Piece piece = {text->bytes.items, text->bytes.count};
    struct stat old;
    if (stat(path, &old) != 0 || S_ISREG(old.st_mode)) {
        return replace_guarded(path, write_piece, &piece, NULL);
    }
    int problem = write_in_place(context->budget, path, piece);
    if (problem == EINTR) {
        context_heed(context);
    }
    return problem;
}

void replace_with_text(const char *path, const Text *text) {
    int problem = replace_file(path, text);
    if (problem != 0) {
        bool is_full = problem == ENOSPC || problem == EDQUOT || problem == EFBIG;
        fail(pool_context(text->pool),
             is_full ? "make room for it, or name a file on another disk"
                     : "name a file in a folder that you can write to",
             "cannot write %s: %s", path, strerror(problem));
    }
}
