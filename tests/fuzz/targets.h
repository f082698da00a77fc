/* Each reader of users' files, fed arbitrary bytes through grundy.h. A target
 * aborts if it leaves an open file behind, or if a shortcut changes a value. */
#ifndef GRUNDY_TESTS_FUZZ_TARGETS_H
#define GRUNDY_TESTS_FUZZ_TARGETS_H

#include <stddef.h>
#include <stdint.h>

/* Returns the gravest status of its calls, as the program's exit status would be. */
typedef int (*FuzzTarget)(const uint8_t *bytes, size_t size);

/* The time limit of each call. It is short, so that a fuzzer wastes little on endless games. */
extern double fuzz_seconds;

/* "game", "numbers", "graphs", "checkpoint" or "sweep"; NULL for any other name. */
FuzzTarget fuzz_target(const char *name);

#endif
