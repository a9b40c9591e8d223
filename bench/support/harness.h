/* What every benchmark shares: its command line, timing, random numbers and printing. */
#ifndef BENCH_SUPPORT_HARNESS_H
#define BENCH_SUPPORT_HARNESS_H

#include <hitmask/hitmask.h>

#ifdef __cplusplus
extern "C" {
#endif

#define BENCH_PI 3.14159265358979323846

/* Reads [--sprites FOLDER] [--pairs N] [--simd NAME] [WORD...]. The title is printed above the
 * first row, and names the peer. */
void bench_start(int argc, char **argv, const char *title);
const char *bench_sprite_folder(void);
size_t bench_pair_count(void);

/* Whether a row is to run: its name must hold every WORD of the command line. */
bool bench_wanted(const char *name);

typedef struct {
    char text[80];
} bench_name;

__attribute__((format(printf, 1, 2))) bench_name bench_name_of(const char *format, ...);

/* Both end the program on failure. The memory is zeroed. */
__attribute__((format(printf, 1, 2), noreturn)) void bench_fail(const char *format, ...);
void *bench_alloc(size_t count, size_t item_size);

/* Counts the library's memory. What is made while it is on must be freed before it goes off. */
void bench_count_memory(bool on);
size_t bench_bytes_held(void);

/* The CPU time that this thread has used. */
double bench_nanoseconds(void);

/* One round of work. It returns something that depends on its answers, such as the hit count. */
typedef struct {
    size_t (*run)(void *context);
    void *context;
    size_t items; /* in a round */
} bench_job;

/* Runs the jobs in turn, round after round, so that all meet the same machine. Writes each one's
 * nanoseconds an item in its best round. */
void bench_race(const bench_job *jobs, size_t count, double *nanoseconds);

/* Each prints a row. The first wants peer / ours to be at least `target`, and the second wants
 * ours / peer to be at most `target`. A target of 0 is none. */
void bench_report_speedup(const char *name, double ours, double peer, const char *unit,
                          double target);
void bench_report_cost(const char *name, double ours, double peer, const char *unit, double target);

/* Seed it with any number. Draw into named variables: C leaves the order of arguments open. */
typedef struct {
    uint64_t state;
} bench_random;

double bench_uniform(bench_random *random, double low, double high);
/* From 0 to count - 1. */
size_t bench_index(bench_random *random, size_t count);

#ifdef __cplusplus
}
#endif

#endif
