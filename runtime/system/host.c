#define _GNU_SOURCE /* for sched_getaffinity */
#include "runtime/system/host.h"

#include <sched.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <unistd.h>

enum { PATH_SIZE = 1024, LEAST_SHARE = 8 << 20 };

static uint64_t least_of(uint64_t a, uint64_t b) {
    return a < b ? a : b;
}

/* Copies what follows `marker` on the first line that has it. Returns false if none has. */
static bool read_setting(const char *folder, const char *name, const char *marker, char *rest,
                         size_t size) {
    char path[2 * PATH_SIZE];
    snprintf(path, sizeof path, "%s/%s", folder, name);
    FILE *file = fopen(path, "r");
    if (file == NULL) {
        return false;
    }
    char line[PATH_SIZE];
    const char *found = NULL;
    while (found == NULL && fgets(line, sizeof line, file) != NULL) {
        found = strstr(line, marker);
    }
    fclose(file);
    if (found != NULL) {
        found += strlen(marker);
        snprintf(rest, size, "%.*s", (int)strcspn(found, "\n"), found);
    }
    return found != NULL;
}

/* 0 if it is not there. */
static uint64_t read_amount(const char *folder, const char *name, const char *marker) {
    char line[64];
    return read_setting(folder, name, marker, line, sizeof line) ? strtoull(line, NULL, 10) : 0;
}

/* Where the kernel shows one limit of control groups. */
typedef struct {
    const char *mount;
    const char *controller; /* as /proc/self/cgroup names it; "" in version 2 */
    const char *name;
    const char *held; /* of the line in memory.stat that counts what cannot be reclaimed; or NULL */
    const char *divisor; /* the file that holds it, if the limit's own does not; or NULL */
} Control;

/* A setting "N" stands for N, and "N M" for N / M rounded up. Anything else is no limit. */
static uint64_t read_limit(const char *folder, Control control) {
    char line[64];
    if (!read_setting(folder, control.name, "", line, sizeof line) || line[0] == '-') {
        return UINT64_MAX;
    }
    char *rest = NULL;
    uint64_t limit = strtoull(line, &rest, 10);
    uint64_t divisor =
        control.divisor ? read_amount(folder, control.divisor, "") : strtoull(rest, NULL, 10);
    if (limit == 0) {
        return UINT64_MAX;
    }
    return divisor == 0 ? limit : (limit + divisor - 1) / divisor;
}

/* Copies our group's path from a line like `4:cpu,cpuacct:/jobs/one`, if there is one. */
static void read_group(const char *root, const char *controller, char *path, size_t size) {
    static const char *const signs[] = {"::", ":,", ",:", ",,"};
    for (size_t i = 0; i < sizeof signs / sizeof signs[0]; i++) {
        char marker[32];
        char rest[PATH_SIZE];
        snprintf(marker, sizeof marker, "%c%s%c", signs[i][0], controller, signs[i][1]);
        if (read_setting(root, "proc/self/cgroup", marker, rest, sizeof rest)) {
            snprintf(path, size, "%s", rest + strcspn(rest, "/"));
            return;
        }
    }
}

/* The least that is left of the limits on our control group and on those above it. */
static uint64_t group_room(const char *root, Control control) {
    char folder[PATH_SIZE];
    size_t top = least_of((size_t)snprintf(folder, sizeof folder, "%s%s", root, control.mount),
                          sizeof folder - 1);
    read_group(root, control.controller, folder + top, sizeof folder - top);
    uint64_t least = UINT64_MAX;
    for (;;) {
        uint64_t limit = read_limit(folder, control);
        uint64_t held = control.held ? read_amount(folder, "memory.stat", control.held) : 0;
        least = least_of(least, limit - least_of(held, limit));
        char *slash = strrchr(folder + top, '/');
        if (slash == NULL) {
            return least;
        }
        *slash = '\0';
    }
}

static uint64_t machine_room(const char *root) {
    uint64_t kilobytes = read_amount(root, "proc/meminfo", "MemAvailable:");
    long pages = kilobytes == 0 ? sysconf(_SC_PHYS_PAGES) : 0;
    return kilobytes > 0 ? kilobytes * 1024
           : pages > 0   ? (uint64_t)pages * (uint64_t)sysconf(_SC_PAGESIZE)
                         : UINT64_C(4) << 30;
}

static uint64_t process_room(int resource) {
    struct rlimit limit;
    return getrlimit(resource, &limit) == 0 && limit.rlim_cur != RLIM_INFINITY ? limit.rlim_cur
                                                                               : UINT64_MAX;
}

size_t host_memory_share(const char *root) {
    uint64_t rooms[] = {
        machine_room(root),
        group_room(root, (Control){"/sys/fs/cgroup", "", "memory.max", .held = "anon "}),
        group_room(root, (Control){"/sys/fs/cgroup/memory", "memory", "memory.limit_in_bytes",
                                   .held = "total_rss "}),
        process_room(RLIMIT_AS),
        process_room(RLIMIT_DATA),
    };
    uint64_t least = SIZE_MAX;
    for (size_t i = 0; i < sizeof rooms / sizeof rooms[0]; i++) {
        least = least_of(least, rooms[i]);
    }
    return least / 3 * 2 < LEAST_SHARE ? LEAST_SHARE : (size_t)(least / 3 * 2);
}

uint64_t host_core_quota(const char *root) {
    return least_of(group_room(root, (Control){"/sys/fs/cgroup", "", .name = "cpu.max"}),
                    group_room(root, (Control){"/sys/fs/cgroup/cpu", "cpu", "cpu.cfs_quota_us",
                                               .divisor = "cpu.cfs_period_us"}));
}

int host_core_count(void) {
    long cores = sysconf(_SC_NPROCESSORS_ONLN);
#ifdef __linux__
    cpu_set_t allowed;
    if (sched_getaffinity(0, sizeof allowed, &allowed) == 0) {
        cores = CPU_COUNT(&allowed);
    }
#endif
    uint64_t quota = host_core_quota("");
    if (cores < 1) {
        return 1;
    }
    return (int)(quota < (uint64_t)cores ? quota : (uint64_t)cores);
}
