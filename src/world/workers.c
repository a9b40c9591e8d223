#include "world/workers.h"

#include "base/alloc.h"
#include "base/error.h"
#include "world/os_threads.h"

#if defined(HM_NO_THREADS)

bool hm_crew_start(hm_crew **crew, int32_t threads, hm_error *error) {
    (void)threads;
    (void)error;
    *crew = NULL;
    return true;
}

void hm_crew_stop(hm_crew *crew) {
    (void)crew;
}

void hm_crew_run(hm_crew *crew, hm_job job, void *context, uint32_t count, uint32_t share) {
    (void)crew;
    (void)share;
    if (count > 0) {
        job(context, 0, count);
    }
}

void hm_crew_lock(hm_crew *crew) {
    (void)crew;
}

void hm_crew_unlock(hm_crew *crew) {
    (void)crew;
}

#else

struct hm_crew {
    hm_mutex mutex; /* guards all that follows it */
    hm_signal work_came, work_done;
    hm_job job;
    void *context;
    uint32_t count, share;
    uint32_t taken, finished;
    bool stopping;
    int32_t thread_count;
    hm_thread threads[];
};

/* Holds the mutex, except during a job. */
static void do_waiting_jobs(hm_crew *crew) {
    while (crew->taken < crew->count) {
        uint32_t from = crew->taken;
        uint32_t to = crew->count - from > crew->share ? from + crew->share : crew->count;
        crew->taken = to;
        hm_mutex_unlock(&crew->mutex);
        crew->job(crew->context, from, to);
        hm_mutex_lock(&crew->mutex);
        crew->finished += to - from;
        if (crew->finished == crew->count) {
            hm_signal_all(&crew->work_done);
        }
    }
}

static HM_THREAD_MAIN work_until_stopped(void *argument) {
    hm_crew *crew = argument;
    hm_mutex_lock(&crew->mutex);
    for (do_waiting_jobs(crew); !crew->stopping; do_waiting_jobs(crew)) {
        hm_signal_wait(&crew->work_came, &crew->mutex);
    }
    hm_mutex_unlock(&crew->mutex);
    return 0;
}

bool hm_crew_start(hm_crew **crew, int32_t threads, hm_error *error) {
    *crew = NULL;
    if (threads <= 1) {
        return true;
    }
    hm_crew *made = hm_alloc_zeroed(1, sizeof *made + (size_t)threads * sizeof(hm_thread), error);
    if (!made) {
        return false;
    }
    hm_mutex_init(&made->mutex);
    hm_signal_init(&made->work_came);
    hm_signal_init(&made->work_done);
    for (; made->thread_count < threads - 1; made->thread_count++) {
        if (!hm_thread_start(&made->threads[made->thread_count], work_until_stopped, made)) {
            hm_crew_stop(made);
            return hm_fail(error, HM_ERROR_MEMORY,
                           "options.threads is %d, and the system would not start so many",
                           (int)threads);
        }
    }
    *crew = made;
    return true;
}

void hm_crew_stop(hm_crew *crew) {
    if (!crew) {
        return;
    }
    hm_mutex_lock(&crew->mutex);
    crew->stopping = true;
    hm_signal_all(&crew->work_came);
    hm_mutex_unlock(&crew->mutex);
    for (int32_t i = 0; i < crew->thread_count; i++) {
        hm_thread_join(crew->threads[i]);
    }
    hm_signal_destroy(&crew->work_came);
    hm_signal_destroy(&crew->work_done);
    hm_mutex_destroy(&crew->mutex);
    hm_free(crew);
}

void hm_crew_run(hm_crew *crew, hm_job job, void *context, uint32_t count, uint32_t share) {
    if (!crew || count <= share) {
        if (count > 0) {
            job(context, 0, count);
        }
        return;
    }
    hm_mutex_lock(&crew->mutex);
    crew->job = job;
    crew->context = context;
    crew->count = count;
    crew->share = share;
    crew->taken = crew->finished = 0;
    hm_signal_all(&crew->work_came);
    do_waiting_jobs(crew);
    while (crew->finished < count) {
        hm_signal_wait(&crew->work_done, &crew->mutex);
    }
    hm_mutex_unlock(&crew->mutex);
}

void hm_crew_lock(hm_crew *crew) {
    if (crew) {
        hm_mutex_lock(&crew->mutex);
    }
}

void hm_crew_unlock(hm_crew *crew) {
    if (crew) {
        hm_mutex_unlock(&crew->mutex);
    }
}

#endif
