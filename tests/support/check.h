/* cmocka, a seeded generator, and the assertions that every test shares. */
#ifndef TESTS_SUPPORT_CHECK_H
#define TESTS_SUPPORT_CHECK_H

#include <hitmask/hitmask.h>

#include <math.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

#define TEST(name) static void name(void **state __attribute__((unused)))
#define COUNT(array) (sizeof(array) / sizeof *(array))

#define assert_near(got, want, tolerance) check_near(got, want, tolerance, #got, __FILE__, __LINE__)
/* The call failed with this code, and its message has this text in it. */
#define assert_error(error, code, text) check_error(&(error), code, text, __FILE__, __LINE__)

/* In a function that gives NULL, or the condition that it found broken. */
#define REQUIRE(condition)                                                                         \
    do {                                                                                           \
        if (!(condition)) {                                                                        \
            return #condition;                                                                     \
        }                                                                                          \
    } while (0)

void check_near(double got, double want, double tolerance, const char *what, const char *file,
                int line);
void check_error(const hm_error *error, int32_t code, const char *text, const char *file, int line);

/* Seed it with any number. Draw into named variables: C leaves the order of arguments open. */
typedef struct {
    uint64_t state;
} dice;

uint64_t roll_bits(dice *d);
/* From low to high, both included. */
int32_t roll_int(dice *d, int32_t low, int32_t high);
double roll(dice *d, double low, double high);
bool roll_chance(dice *d, double chance);

/* An allocator that counts, and can refuse. */
typedef struct {
    long live_blocks;
    long calls;
    long refuse_call; /* the call to refuse, counting from 1; 0: none */
} heap_watch;

/* Routes the library's memory through `watch`, or back to malloc for NULL. */
void watch_heap(heap_watch *watch);

#endif
