/* Where games come from: files, the examples built into the program, and codes. Each is read once,
 * so that the compiler can tell a file by its Source. */
#ifndef GRUNDY_SESSION_SOURCES_H
#define GRUNDY_SESSION_SOURCES_H

#include "lang/load.h"
#include "runtime/text/spelling.h"

typedef struct {
    const char *name;
    Source source;
    bool is_listed; /* false for those of examples/parts/, which are there to be used */
} Example;

/* Generated from examples/, in order of name, the listed ones first. The last has a NULL name. */
extern const Example installed_examples[];
/* Likewise from docs/. */
extern const Example manual_pages[];

typedef struct LoadedFile LoadedFile;

typedef struct {
    Pool *pool;
    VEC(LoadedFile *) files;
    size_t inherited; /* how many of them stay as they were read, whatever is on the disk */
} Library;

/* What a command-line word names: a path, with or without .game; else an example; else a code.
 * NULL if it is none of them. */
const Source *library_find(Library *library, const char *word);

/* The same, but failing with advice instead. */
const Source *library_game(Library *library, const char *word);

SourceFinder library_finder(Library *library);

/* The files read so far, in order; NULL past the last. */
const Source *library_file_at(const Library *library, size_t index);

/* A library for another thread, which sees the files already read as they were then. */
Library library_copy(const Library *library, Pool *pool);

/* Gives an empty library its own copy of each file that another has read, to stay as it is. Returns
 * what stands there for `source`, which need not be among them. */
const Source *library_inherit(Library *library, const Library *from, const Source *source);

/* All the text of a file. */
const Source *source_of_file(Pool *pool, const char *path);

/* Rules that are in no file. The bytes are decoded as a file's would be. */
const Source *source_of_bytes(Pool *pool, const char *name, const char *bytes, size_t length);

/* NULL if there is none of that name, which may end in .game. */
const Source *example_find(const char *name);
void example_offer_names(Spelling *spelling);

/* The first line of the comment that opens a file, or "". */
const char *source_title(Pool *pool, const Source *source);

#endif
