#include "runtime/cli/replace.h"

#include <errno.h>
#include <fcntl.h>
#include <libgen.h>
#include <limits.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

/* Each of these returns false with errno set. */

static bool write_pieces(int file, const Piece *pieces, size_t count) {
    for (const Piece *piece = pieces; piece < pieces + count; piece++) {
        for (size_t done = 0; done < piece->length;) {
            ssize_t written = write(file, (const char *)piece->bytes + done, piece->length - done);
            if (written < 0 && errno != EINTR) {
                return false;
            }
            done += written < 0 ? 0 : (size_t)written;
        }
    }
    return true;
}

/* Another run may be writing the same draft, or may just have renamed it into place. */
static bool claim(int file, const char *draft) {
    struct stat held;
    struct stat named;
    bool is_taken = flock(file, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK;
    if (is_taken || fstat(file, &held) != 0 || stat(draft, &named) != 0 ||
        held.st_ino != named.st_ino) {
        errno = EBUSY;
        return false;
    }
    return true;
}

static void sync_folder_of(char *path) {
    int folder = open(dirname(path), O_RDONLY);
    if (folder >= 0) {
        fsync(folder);
        close(folder);
    }
}

/* A device or a pipe cannot be replaced, only written to. */
static int write_in_place(const char *path, const Piece *pieces, size_t count) {
    int file = open(path, O_WRONLY);
    if (file < 0) {
        return errno;
    }
    int problem = write_pieces(file, pieces, count) ? 0 : errno;
    close(file);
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

int replace_file(const char *path, const Piece *pieces, size_t count) {
    struct stat old;
    bool exists = stat(path, &old) == 0;
    if (exists && !S_ISREG(old.st_mode)) {
        return write_in_place(path, pieces, count);
    }
    char resolved[PATH_MAX];
    char draft[PATH_MAX];
    if (!follow_links(path, resolved)) {
        return errno;
    }
    path = resolved;
    if (snprintf(draft, sizeof draft, "%s.part", path) >= (int)sizeof draft) {
        return ENAMETOOLONG;
    }
    int file = open(draft, O_WRONLY | O_CREAT | O_NOFOLLOW, exists ? old.st_mode & 0777 : 0666);
    if (file < 0) {
        return errno;
    }
    int problem = claim(file, draft) ? 0 : errno;
    if (problem == 0 && (ftruncate(file, 0) != 0 || !write_pieces(file, pieces, count) ||
                         fsync(file) != 0 || rename(draft, path) != 0)) {
        problem = errno;
        unlink(draft);
    }
    close(file);
    sync_folder_of(draft);
    return problem;
}

void replace_with_text(const char *path, const Text *text) {
    int problem = replace_file(path, &(Piece){text->bytes.items, text->bytes.count}, 1);
    if (problem != 0) {
        bool is_full = problem == ENOSPC || problem == EDQUOT || problem == EFBIG;
        fail(pool_context(text->pool),
             is_full ? "make room for it, or name a file on another disk"
                     : "name a file in a folder that you can write to",
             "cannot write %s: %s", path, strerror(problem));
    }
}
