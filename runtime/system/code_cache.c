#include "runtime/system/code_cache.h"

#include <dirent.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

enum { MOST_BYTES = 32 << 20, BLOCK_SIZE = 4096, STALE_SECONDS = 3600 };
enum { NAME_LENGTH = 2 * sizeof(Digest) };

typedef struct {
    char text[NAME_LENGTH + 1];
} EntryName;

static EntryName name_of(Digest key) {
    EntryName name;
    for (size_t i = 0; i < sizeof key.bytes; i++) {
        snprintf(name.text + 2 * i, 3, "%02x", key.bytes[i]);
    }
    return name;
}

static Digest seal_of(Digest key, Contents library) {
    Digest both[] = {key, digest_of(library.bytes, library.length)};
    return digest_of(both, sizeof both);
}

const char *code_cache_path(Pool *pool) {
    const char *caches = getenv("XDG_CACHE_HOME");
    const char *home = getenv("HOME");
    return caches != NULL && caches[0] == '/' ? pool_printf(pool, "%s/grundy", caches)
           : home != NULL && home[0] == '/'   ? pool_printf(pool, "%s/.cache/grundy", home)
                                              : NULL;
}

int code_cache_open(const char *path) {
    char parent[PATH_MAX];
    if (path == NULL || strlen(path) >= sizeof parent) {
        return -1;
    }
    snprintf(parent, sizeof parent, "%.*s", (int)(strrchr(path, '/') - path), path);
    mkdir(parent, S_IRWXU);
    mkdir(path, S_IRWXU);
    return open_private(AT_FDCWD, path, O_DIRECTORY);
}

Contents code_cache_find(int cache, Digest key) {
    int file = cache >= 0 ? open_private(cache, name_of(key).text, 0) : -1;
    if (file < 0) {
        return (Contents){0};
    }
    Contents library = file_read_whole(file);
    bool is_sound = library.length > sizeof(Digest);
    if (is_sound) {
        library.length -= sizeof(Digest);
        Digest seal = seal_of(key, library);
        is_sound = memcmp(&seal, library.bytes + library.length, sizeof seal) == 0;
    }
    futimens(file, NULL); /* its time is that of its latest use */
    close(file);
    if (!is_sound) {
        free(library.bytes);
        return (Contents){0};
    }
    return library;
}

typedef struct {
    EntryName name;
    time_t used;
    int64_t size;
} Entry;

typedef struct {
    Entry *items;
    size_t count, capacity;
} Entries;

static void add_entry(Entries *entries, const char *name, const struct stat *status) {
    if (entries->count == entries->capacity) {
        size_t capacity = 2 * entries->capacity + 64;
        Entry *grown = realloc(entries->items, capacity * sizeof(Entry));
        if (grown == NULL) {
            return;
        }
        *entries = (Entries){grown, entries->count, capacity};
    }
    Entry *entry = &entries->items[entries->count++];
    *entry = (Entry){.used = status->st_mtime, .size = status->st_size + BLOCK_SIZE};
    memcpy(entry->name.text, name, NAME_LENGTH);
}

static void remove_scratch(int cache, const char *name) {
    int folder = open_private(cache, name, O_DIRECTORY);
    if (folder >= 0) {
        folder_empty(folder);
        close(folder);
        unlinkat(cache, name, AT_REMOVEDIR);
    }
}

/* On the way, it removes what killed runs have left. Names that are not ours are let be. */
static Entries list_entries(int cache) {
    Entries entries = {0};
    int own = openat(cache, ".", O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    DIR *listing = own >= 0 ? fdopendir(own) : NULL;
    if (listing == NULL) {
        close(own);
        return entries;
    }
    for (const struct dirent *item; (item = readdir(listing)) != NULL;) {
        const char *name = item->d_name;
        struct stat status;
        if (fstatat(cache, name, &status, AT_SYMLINK_NOFOLLOW) != 0) {
            continue;
        }
        if (strspn(name, "0123456789abcdef") == NAME_LENGTH && name[NAME_LENGTH] == '\0') {
            add_entry(&entries, name, &status);
        } else if (strncmp(name, SCRATCH_PREFIX, strlen(SCRATCH_PREFIX)) == 0 &&
                   status.st_mtime < time(NULL) - STALE_SECONDS) {
            remove_scratch(cache, name);
        }
    }
    closedir(listing);
    return entries;
}

static int latest_first(const void *one, const void *other) {
    time_t first = ((const Entry *)one)->used;
    time_t second = ((const Entry *)other)->used;
    return (first < second) - (first > second);
}

static void make_room(int cache, int64_t wanted) {
    Entries entries = list_entries(cache);
    if (entries.count > 0) {
        qsort(entries.items, entries.count, sizeof(Entry), latest_first);
    }
    for (size_t i = 0; i < entries.count; i++) {
        wanted += wanted <= MOST_BYTES ? entries.items[i].size : 0;
        if (wanted > MOST_BYTES) {
            unlinkat(cache, entries.items[i].name.text, 0);
        }
    }
    free(entries.items);
}

/* There is no fsync: the seal shows up whatever a crash has torn. */
void code_cache_keep(int cache, const ScratchFolder *scratch, Digest key, Contents library) {
    size_t length = library.length + sizeof(Digest);
    unsigned char *entry = cache >= 0 ? malloc(length) : NULL;
    if (entry == NULL) {
        return;
    }
    Digest seal = seal_of(key, library);
    memcpy(entry, library.bytes, library.length);
    memcpy(entry + library.length, &seal, sizeof seal);
    make_room(cache, (int64_t)length);
    if (folder_write(scratch->descriptor, "entry", entry, length)) {
        renameat(scratch->descriptor, "entry", cache, name_of(key).text);
    }
    free(entry);
}
