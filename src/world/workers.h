/* Threads that share out numbered jobs. A NULL crew is the calling thread alone. */
#ifndef HM_WORLD_WORKERS_H
#define HM_WORLD_WORKERS_H

#include "broad/strips.h"

#define HM_MOST_THREADS 256

typedef struct hm_crew hm_crew;

/* `threads` counts the caller. The crew is NULL for one thread, and where there are no threads. */
bool hm_crew_start(hm_crew **crew, int32_t threads, hm_error *error);
void hm_crew_stop(hm_crew *crew);

/* Covers 0 up to `count` with jobs, of about `share` each, and returns when all are done. */
void hm_crew_run(hm_crew *crew, hm_job job, void *context, uint32_t count, uint32_t share);

/* For jobs to guard what they share. */
void hm_crew_lock(hm_crew *crew);
void hm_crew_unlock(hm_crew *crew);

#endif
