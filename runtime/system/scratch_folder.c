#include "runtime/system/scratch_folder.h"

#include <dirent.h>
#include <fcntl.h>
#include <poll.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

enum { LARGEST_FILE = 8 << 20, TRIES_TO_REMOVE = 5 };

int open_private(int folder, const char *name, int flags) {
    int file = openat(folder, name, flags | O_RDONLY | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC);
    struct stat status;
    if (file >= 0 && (fstat(file, &status) != 0 || status.st_uid != geteuid() ||
                      (status.st_mode & (S_IWGRP | S_IWOTH)) != 0)) {
        close(file);
        return -1;
    }
    return file;
}

bool scratch_folder_make(ScratchFolder *folder, const char *parent) {
    if (parent == NULL ||
        snprintf(folder->path, PATH_MAX, "%s/" SCRATCH_PREFIX "XXXXXX", parent) >= PATH_MAX ||
        mkdtemp(folder->path) == NULL) {
        return false;
    }
    folder->descriptor = open_private(AT_FDCWD, folder->path, O_DIRECTORY);
    if (folder->descriptor < 0) {
        rmdir(folder->path);
    }
    return folder->descriptor >= 0;
}

void folder_empty(int folder) {
    int own = openat(folder, ".", O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    DIR *listing = own >= 0 ? fdopendir(own) : NULL;
    if (listing == NULL) {
        close(own);
        return;
    }
    for (const struct dirent *item; (item = readdir(listing)) != NULL;) {
        unlinkat(folder, item->d_name, 0);
    }
    closedir(listing);
}

/* A program that has just been killed may still finish making a file. */
void scratch_folder_remove(const ScratchFolder *folder) {
    folder_empty(folder->descriptor);
    for (int i = 1; rmdir(folder->path) != 0 && i < TRIES_TO_REMOVE; i++) {
        poll(NULL, 0, 1);
        folder_empty(folder->descriptor);
    }
    close(folder->descriptor);
}

Contents file_read_whole(int file) {
    struct stat status;
    if (fstat(file, &status) != 0 || !S_ISREG(status.st_mode) || status.st_size == 0 ||
        status.st_size > LARGEST_FILE) {
        return (Contents){0};
    }
    Contents contents = {malloc((size_t)status.st_size), (size_t)status.st_size};
    if (contents.bytes == NULL || read(file, contents.bytes, contents.length) != status.st_size) {
        free(contents.bytes);
        return (Contents){0};
    }
    return contents;
}

bool file_write_whole(int file, const void *bytes, size_t length) {
    return write(file, bytes, length) == (ssize_t)length;
}

bool folder_write(int folder, const char *name, const void *bytes, size_t length) {
    int file = openat(folder, name, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, S_IRUSR | S_IWUSR);
    if (file < 0) {
        return false;
    }
    bool is_written = file_write_whole(file, bytes, length);
    if (close(file) != 0 || !is_written) {
        unlinkat(folder, name, 0);
        return false;
    }
    return true;
}
