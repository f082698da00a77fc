/* Emscripten's C library leaves this out. A page has no other programs, such as Graphviz. */
#include <errno.h>
#include <spawn.h>

// NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name)
int posix_spawnp(pid_t *child, const char *file, const posix_spawn_file_actions_t *actions,
                 const posix_spawnattr_t *attributes, char *const words[], char *const settings[]) {
    (void)child, (void)file, (void)actions, (void)attributes, (void)words, (void)settings;
    return ENOENT;
}
