#define _POSIX_C_SOURCE 200809L
#include "support/harness.h"

#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

static struct {
    const char *title; /* NULL once it is printed */
    const char *sprite_folder;
    size_t pair_count;
    char **words;
    int word_count;
} settings = {.sprite_folder = "art", .pair_count = 100000};

static void read_option(const char *option, const char *value) {
    hm_error error;
    if (value && strcmp(option, "--sprites") == 0) {
        settings.sprite_folder = value;
    } else if (value && strcmp(option, "--pairs") == 0 && strtol(value, NULL, 10) > 0) {
        settings.pair_count = strtoul(value, NULL, 10);
    } else if (!value || strcmp(option, "--simd") != 0) {
        bench_fail("cannot read %s; the arguments are [--sprites FOLDER] [--pairs N] [--simd NAME] "
                   "[WORD...]",
                   option);
    } else if (!hm_set_simd(value, &error)) {
        bench_fail("%s", error.message);
    }
}

void bench_start(int argc, char **argv, const char *title) {
    settings.title = title;
    settings.words = argv;
    for (int i = 1; i < argc; i++) {
        if (argv[i][0] == '-') {
            read_option(argv[i], argv[i + 1]);
            i++;
        } else {
            settings.words[settings.word_count++] = argv[i];
        }
    }
}

const char *bench_sprite_folder(void) {
    return settings.sprite_folder;
}

size_t bench_pair_count(void) {
    return settings.pair_count;
}

bool bench_wanted(const char *name) {
    for (int i = 0; i < settings.word_count; i++) {
        if (!strstr(name, settings.words[i])) {
            return false;
        }
    }
    return true;
}

bench_name bench_name_of(const char *format, ...) {
    bench_name name;
    va_list values;
    va_start(values, format);
    vsnprintf(name.text, sizeof name.text, format, values);
    va_end(values);
    return name;
}

void bench_fail(const char *format, ...) {
    va_list values;
    va_start(values, format);
    fputs("benchmark: ", stderr);
    vfprintf(stderr, format, values);
    fputc('\n', stderr);
    va_end(values);
    exit(EXIT_FAILURE);
}

void *bench_alloc(size_t count, size_t item_size) {
    void *block = calloc(count ? count : 1, item_size);
    if (!block) {
        bench_fail("no memory for %zu items of %zu bytes", count, item_size);
    }
    return block;
}

double bench_nanoseconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return (double)now.tv_sec * 1e9 + (double)now.tv_nsec;
}

void bench_race(const bench_job *jobs, size_t count, double *nanoseconds) {
    const int least_rounds = 5;
    double deadline = bench_nanoseconds() + 1e8;
    for (int round = 0; round < least_rounds || bench_nanoseconds() < deadline; round++) {
        for (size_t i = 0; i < count; i++) {
            double start = bench_nanoseconds();
            jobs[i].run(jobs[i].context);
            double each = (bench_nanoseconds() - start) / (double)jobs[i].items;
            nanoseconds[i] = round == 0 ? each : fmin(nanoseconds[i], each);
        }
    }
}

static void print_figures(const char *name, double ours, double peer, const char *unit) {
    if (settings.title) {
        printf("\n%s (%s)\n%-46s %11s %11s\n", settings.title, hm_simd(), "", "ours", "peer");
        settings.title = NULL;
    }
    printf("%-46s %11.1f %11.1f %-5s", name, ours, peer, unit);
}

static void print_verdict(const char *bound, double target, bool met) {
    if (target > 0) {
        printf("   %-8s %-4g %s", bound, target, met ? "met" : "MISSED");
    }
    putchar('\n');
    fflush(stdout);
}

void bench_report_speedup(const char *name, double ours, double peer, const char *unit,
                          double target) {
    print_figures(name, ours, peer, unit);
    printf(" %7.2f x as fast", peer / ours);
    print_verdict("at least", target, peer / ours >= target);
}

void bench_report_cost(const char *name, double ours, double peer, const char *unit,
                       double target) {
    print_figures(name, ours, peer, unit);
    printf(" %7.2f x as much", ours / peer);
    print_verdict("at most", target, ours / peer <= target);
}

/* The high bits of a 64-bit linear congruential generator. */
double bench_uniform(bench_random *random, double low, double high) {
    random->state = random->state * 6364136223846793005U + 1442695040888963407U;
    return low + (high - low) * ldexp((double)(random->state >> 16), -48);
}

size_t bench_index(bench_random *random, size_t count) {
    return (size_t)bench_uniform(random, 0, (double)count);
}
