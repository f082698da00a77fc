/* The program itself, linked with --wrap so that a chosen request for memory is refused. Each order
 * on the socket that $STARVED_SOCKET names runs the real main once more, which is far quicker than
 * a new process. tests/cli/test_allocations.py gives the orders, and judges what happened. */
#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

enum { DESCRIPTORS_WATCHED = 32 };

typedef struct {
    int64_t first, last; /* the requests to refuse, counted from 1 */
} Order;

typedef struct {
    int64_t status, requests, leaked_blocks, leaked_descriptors;
} Reply;

/* The wrapped functions take no argument of ours. */
static Order order;
static int orders_socket;
static char **words;
static _Atomic int64_t requests, blocks;

static bool is_refused(void) {
    int64_t request = ++requests;
    if (request < order.first || request > order.last) {
        return false;
    }
    errno = ENOMEM;
    return true;
}

static void *counted(void *block) {
    blocks += block != NULL;
    return block;
}

/* The linker chooses these names. NOLINTBEGIN(*-reserved-identifier,cert-dcl*,*-identifier-naming)
 */
int __real_main(int argc, char **argv);
_Noreturn void __real__exit(int status);
void *__real_malloc(size_t size);
void *__real_calloc(size_t count, size_t size);
void *__real_realloc(void *block, size_t size);
void __real_free(void *block);
FILE *__real_fopen(const char *path, const char *mode);
int __real_pthread_create(pthread_t *thread, const pthread_attr_t *attributes,
                          void *(*start)(void *), void *data);

void *__wrap_malloc(size_t size) {
    return is_refused() ? NULL : counted(__real_malloc(size));
}

void *__wrap_calloc(size_t count, size_t size) {
    return is_refused() ? NULL : counted(__real_calloc(count, size));
}

void *__wrap_realloc(void *block, size_t size) {
    if (block == NULL) {
        return __wrap_malloc(size);
    }
    return is_refused() ? NULL : __real_realloc(block, size);
}

void __wrap_free(void *block) {
    blocks -= block != NULL;
    __real_free(block);
}

/* These two allocate inside the C library, out of the linker's reach. */
FILE *__wrap_fopen(const char *path, const char *mode) {
    return is_refused() ? NULL : __real_fopen(path, mode);
}

int __wrap_pthread_create(pthread_t *thread, const pthread_attr_t *attributes,
                          void *(*start)(void *), void *data) {
    return is_refused() ? EAGAIN : __real_pthread_create(thread, attributes, start, data);
}

static int open_descriptors(void) {
    int count = 0;
    for (int descriptor = 0; descriptor < DESCRIPTORS_WATCHED; descriptor++) {
        count += fcntl(descriptor, F_GETFD) != -1;
    }
    return count;
}

/* The client ends at once when its own memory is refused, and leaves the tidying to the system. So
 * the next order is for a new program. */
_Noreturn void __wrap__exit(int status) {
    Reply reply = {status, requests, 0, 0};
    if (write(orders_socket, &reply, sizeof reply) == sizeof reply) {
        execv(words[0], words);
    }
    __real__exit(EXIT_FAILURE);
}

int __wrap_main(int argc, char **argv) {
    const char *setting = getenv("STARVED_SOCKET");
    words = argv;
    orders_socket = setting != NULL ? (int)strtol(setting, NULL, 10) : -1;
    while (read(orders_socket, &order, sizeof order) == sizeof order) {
        int descriptors = open_descriptors();
        requests = blocks = 0;
        int status = __real_main(argc, argv);
        Reply reply = {status, requests, blocks, open_descriptors() - descriptors};
        if (write(orders_socket, &reply, sizeof reply) != sizeof reply) {
            return EXIT_FAILURE;
        }
    }
    return EXIT_SUCCESS;
}
/* NOLINTEND(*-reserved-identifier,cert-dcl*,*-identifier-naming) */
