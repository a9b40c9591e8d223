/* A parallel for loop on a fixed set of threads. A NULL pool is the calling thread alone. */
#ifndef HM_BASE_THREAD_POOL_H
#define HM_BASE_THREAD_POOL_H

#include <hitmask/hitmask.h>

#define HM_MOST_THREADS 256

/* Does the iterations from `from` up to `to`. It must not allocate. */
typedef void (*hm_job)(void *context, uint32_t from, uint32_t to);

typedef struct hm_thread_pool hm_thread_pool;

/* `threads` counts the caller. The pool is NULL for one thread, and where there are no threads. */
bool hm_pool_start(hm_thread_pool **pool, int32_t threads, hm_error *error);
void hm_pool_stop(hm_thread_pool *pool);
/* Counts the caller. */
uint32_t hm_pool_threads(const hm_thread_pool *pool);

/* Covers 0 up to `count` with jobs, of about `chunk` each, and returns when all are done. */
void hm_pool_run(hm_thread_pool *pool, hm_job job, void *context, uint32_t count, uint32_t chunk);

/* For jobs to guard what they share. */
void hm_pool_lock(hm_thread_pool *pool);
void hm_pool_unlock(hm_thread_pool *pool);

#endif
