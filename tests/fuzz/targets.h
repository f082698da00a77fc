/* Each reader of users' files, fed arbitrary bytes through the command line's own code. A target
 * aborts if it leaves memory or an open file behind, or if a shortcut changes a value. */
#ifndef GRUNDY_FUZZ_TARGETS_H
#define GRUNDY_FUZZ_TARGETS_H

#include <stddef.h>
#include <stdint.h>

/* Returns the gravest exit status of the commands that it ran. It replaces standard input. */
typedef int (*FuzzTarget)(const uint8_t *bytes, size_t size);

/* The --time of each command. It is short, so that a fuzzer wastes little on endless games. */
extern const char *fuzz_seconds;

/* "game", "numbers", "checkpoint" or "sweep"; NULL for any other name. */
FuzzTarget fuzz_target(const char *name);

#endif
