#include "base/thread_pool.h"

#include "base/alloc.h"
#include "base/error.h"
#include "base/os_threads.h"

#if defined(HM_NO_THREADS)

bool hm_pool_start(hm_thread_pool **pool, int32_t threads, hm_error *error) {
    (void)threads;
    (void)error;
    *pool = NULL;
    return true;
}

void hm_pool_stop(hm_thread_pool *pool) {
    (void)pool;
}

uint32_t hm_pool_threads(const hm_thread_pool *pool) {
    (void)pool;
    return 1;
}

void hm_pool_run(hm_thread_pool *pool, hm_job job, void *context, uint32_t count, uint32_t chunk) {
    (void)pool;
    (void)chunk;
    if (count > 0) {
        job(context, 0, count);
    }
}

void hm_pool_lock(hm_thread_pool *pool) {
    (void)pool;
}

void hm_pool_unlock(hm_thread_pool *pool) {
    (void)pool;
}

#else

struct hm_thread_pool {
    hm_mutex mutex; /* guards all that follows it */
    hm_signal work_came, work_done;
    hm_job job;
    void *context;
    uint32_t count, chunk;
    uint32_t taken, finished;
    bool stopping;
    int32_t thread_count;
    hm_thread threads[];
};

/* Holds the mutex, except during a job. */
static void do_waiting_jobs(hm_thread_pool *pool) {
    while (pool->taken < pool->count) {
        uint32_t from = pool->taken;
        uint32_t to = pool->count - from > pool->chunk ? from + pool->chunk : pool->count;
        pool->taken = to;
        hm_mutex_unlock(&pool->mutex);
        pool->job(pool->context, from, to);
        hm_mutex_lock(&pool->mutex);
        pool->finished += to - from;
        if (pool->finished == pool->count) {
            hm_signal_all(&pool->work_done);
        }
    }
}

static HM_THREAD_MAIN work_until_stopped(void *argument) {
    hm_thread_pool *pool = argument;
    hm_mutex_lock(&pool->mutex);
    for (do_waiting_jobs(pool); !pool->stopping; do_waiting_jobs(pool)) {
        hm_signal_wait(&pool->work_came, &pool->mutex);
    }
    hm_mutex_unlock(&pool->mutex);
    return 0;
}

bool hm_pool_start(hm_thread_pool **pool, int32_t threads, hm_error *error) {
    *pool = NULL;
    if (threads <= 1) {
        return true;
    }
    hm_thread_pool *made =
        hm_alloc_zeroed(1, sizeof *made + (size_t)threads * sizeof(hm_thread), error);
    if (!made) {
        return false;
    }
    hm_mutex_init(&made->mutex);
    hm_signal_init(&made->work_came);
    hm_signal_init(&made->work_done);
    for (; made->thread_count < threads - 1; made->thread_count++) {
        if (!hm_thread_start(&made->threads[made->thread_count], work_until_stopped, made)) {
            hm_pool_stop(made);
            return hm_fail(error, HM_ERROR_MEMORY,
                           "options.threads is %d, and the system would not start so many",
                           (int)threads);
        }
    }
    *pool = made;
    return true;
}

void hm_pool_stop(hm_thread_pool *pool) {
    if (!pool) {
        return;
    }
    hm_mutex_lock(&pool->mutex);
    pool->stopping = true;
    hm_signal_all(&pool->work_came);
    hm_mutex_unlock(&pool->mutex);
    for (int32_t i = 0; i < pool->thread_count; i++) {
        hm_thread_join(pool->threads[i]);
    }
    hm_signal_destroy(&pool->work_came);
    hm_signal_destroy(&pool->work_done);
    hm_mutex_destroy(&pool->mutex);
    hm_free(pool);
}

uint32_t hm_pool_threads(const hm_thread_pool *pool) {
    return pool ? (uint32_t)pool->thread_count + 1 : 1;
}

void hm_pool_run(hm_thread_pool *pool, hm_job job, void *context, uint32_t count, uint32_t chunk) {
    if (!pool || count <= chunk) {
        if (count > 0) {
            job(context, 0, count);
        }
        return;
    }
    hm_mutex_lock(&pool->mutex);
    pool->job = job;
    pool->context = context;
    pool->count = count;
    pool->chunk = chunk;
    pool->taken = pool->finished = 0;
    hm_signal_all(&pool->work_came);
    do_waiting_jobs(pool);
    while (pool->finished < count) {
        hm_signal_wait(&pool->work_done, &pool->mutex);
    }
    hm_mutex_unlock(&pool->mutex);
}

void hm_pool_lock(hm_thread_pool *pool) {
    if (pool) {
        hm_mutex_lock(&pool->mutex);
    }
}

void hm_pool_unlock(hm_thread_pool *pool) {
    if (pool) {
        hm_mutex_unlock(&pool->mutex);
    }
}

#endif
