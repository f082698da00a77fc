/* A second thread that helps with batches of jobs. Jobs go to whichever thread is free, so the
 * caller does them all if the other gets no processor. A job must not allocate or fail. */
#ifndef GRUNDY_SOLVE_HEAP_OCTAL_BLOCKS_CREW_H
#define GRUNDY_SOLVE_HEAP_OCTAL_BLOCKS_CREW_H

#include <pthread.h>
#include <stdatomic.h>
#include <stdbool.h>

typedef void (*CrewJob)(void *data, int number);

/* All zeros is a crew that is not running. */
typedef struct {
    bool running;
    CrewJob job;
    void *data;
    pthread_t thread;
    pthread_mutex_t mutex;
    pthread_cond_t changed;
    atomic_int unclaimed, unfinished, sleepers;
    atomic_bool stopping;
} Crew;

/* Leaves the crew not running if the system has no thread to give. */
void crew_start(Crew *crew, CrewJob job, void *data);

/* Offers the jobs numbered count - 1 down to 0, in that order. */
void crew_post(Crew *crew, int count);

/* Helps with the jobs, and returns when all are done. */
void crew_finish(Crew *crew);

/* Joins the thread, if it is running. */
void crew_stop(Crew *crew);

#endif
