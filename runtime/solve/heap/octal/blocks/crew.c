/* Batches come every few microseconds, too often to sleep between them. A waiting thread spins
 * briefly, then yields, which hands a shared processor to the other, and only then sleeps. */
#include "runtime/solve/heap/octal/blocks/crew.h"

#include <sched.h>

enum { SPINS = 4096, YIELDS = 1024 };

static bool has_news(Crew *crew) {
    return atomic_load(&crew->unclaimed) > 0 || atomic_load(&crew->stopping);
}

static bool is_finished(Crew *crew) {
    return atomic_load(&crew->unfinished) == 0;
}

static void await(Crew *crew, bool (*ready)(Crew *)) {
    for (int attempt = 0; attempt < SPINS + YIELDS; attempt++) {
        if (ready(crew)) {
            return;
        }
        if (attempt >= SPINS) {
            sched_yield();
        }
    }
    pthread_mutex_lock(&crew->mutex);
    atomic_fetch_add(&crew->sleepers, 1);
    while (!ready(crew)) {
        pthread_cond_wait(&crew->changed, &crew->mutex);
    }
    atomic_fetch_sub(&crew->sleepers, 1);
    pthread_mutex_unlock(&crew->mutex);
}

/* Follows each change. Either this sees the sleeper, or the sleeper's last look sees the change. */
static void announce(Crew *crew) {
    if (atomic_load(&crew->sleepers) > 0) {
        pthread_mutex_lock(&crew->mutex);
        pthread_cond_broadcast(&crew->changed);
        pthread_mutex_unlock(&crew->mutex);
    }
}

static void do_jobs(Crew *crew) {
    int left = atomic_load(&crew->unclaimed);
    while (left > 0) {
        if (atomic_compare_exchange_weak(&crew->unclaimed, &left, left - 1)) {
            crew->job(crew->data, --left);
            if (atomic_fetch_sub(&crew->unfinished, 1) == 1) {
                announce(crew);
            }
        }
    }
}

static void *work(void *data) {
    Crew *crew = data;
    while (!atomic_load(&crew->stopping)) {
        do_jobs(crew);
        await(crew, has_news);
    }
    return NULL;
}

void crew_start(Crew *crew, CrewJob job, void *data) {
    crew->job = job;
    crew->data = data;
    atomic_store(&crew->stopping, false);
    if (pthread_mutex_init(&crew->mutex, NULL) != 0) {
        return;
    }
    if (pthread_cond_init(&crew->changed, NULL) == 0) {
        crew->running = pthread_create(&crew->thread, NULL, work, crew) == 0;
        if (crew->running) {
            return;
        }
        pthread_cond_destroy(&crew->changed);
    }
    pthread_mutex_destroy(&crew->mutex);
}

void crew_post(Crew *crew, int count) {
    atomic_store(&crew->unfinished, count);
    atomic_store(&crew->unclaimed, count);
    announce(crew);
}

void crew_finish(Crew *crew) {
    do_jobs(crew);
    await(crew, is_finished);
}

void crew_stop(Crew *crew) {
    if (crew->running) {
        atomic_store(&crew->stopping, true);
        announce(crew);
        pthread_join(crew->thread, NULL);
        pthread_cond_destroy(&crew->changed);
        pthread_mutex_destroy(&crew->mutex);
        crew->running = false;
    }
}
