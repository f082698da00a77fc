#define _GNU_SOURCE /* for memfd_create */
#include "runtime/system/loader.h"

#include <dlfcn.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#ifdef __ELF__
#include <link.h>
#endif

/* dlopen would crash on a file that was cut short. A linker puts the table of sections last. */
static bool is_whole(Contents library) {
#ifdef ElfW
    ElfW(Ehdr) header;
    if (library.length < sizeof header) {
        return false;
    }
    memcpy(&header, library.bytes, sizeof header);
    return header.e_shnum > 0 && header.e_shoff <= library.length &&
           (size_t)header.e_shnum * header.e_shentsize <= library.length - header.e_shoff;
#else
    return library.length > 0;
#endif
}

/* Given a path that it has seen before, dlopen returns the library that it had from there, and the
 * numbers of descriptors come round again. So the path spells out a digest of the contents, with
 * "/" and "./" for its bits. */
static void *load_by_path(Contents library, const char *folder, const char *name) {
    Digest digest = digest_of(library.bytes, library.length);
    enum { BITS = 8 * sizeof digest };
    char bits[2 * BITS + 1];
    char *end = bits;
    for (size_t i = 0; i < BITS; i++) {
        end = stpcpy(end, digest.bytes[i / 8] >> i % 8 & 1 ? "./" : "/");
    }
    char path[PATH_MAX];
    return snprintf(path, sizeof path, "%s/%s%s", folder, bits, name) < PATH_MAX
               ? dlopen(path, RTLD_NOW | RTLD_LOCAL)
               : NULL;
}

void *load_from_memory(Contents library) {
    void *handle = NULL;
#ifdef MFD_CLOEXEC
    int file = is_whole(library) ? memfd_create("grundy-rules", MFD_CLOEXEC) : -1;
    if (file >= 0) {
        char number[16];
        snprintf(number, sizeof number, "%d", file);
        if (file_write_whole(file, library.bytes, library.length)) {
            handle = load_by_path(library, "/proc/self/fd", number);
        }
        close(file);
    }
#else
    (void)library;
#endif
    return handle;
}

void *load_through_folder(Contents library, const char *parent) {
    ScratchFolder folder;
    if (!is_whole(library) || !scratch_folder_make(&folder, parent)) {
        return NULL;
    }
    void *handle = folder_write(folder.descriptor, "rules.so", library.bytes, library.length)
                       ? load_by_path(library, folder.path, "rules.so")
                       : NULL;
    scratch_folder_remove(&folder);
    return handle;
}
