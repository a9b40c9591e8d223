#include "support/check.h"

void check_near(double got, double want, double tolerance, const char *what, const char *file,
                int line) {
    if (!(fabs(got - want) <= tolerance)) {
        print_error("%s is %.17g, not within %g of %.17g\n", what, got, tolerance, want);
        _fail(file, line);
    }
}

void check_error(const hm_error *error, int32_t code, const char *text, const char *file,
                 int line) {
    if (error->code != code || !strstr(error->message, text)) {
        print_error("wanted error %d with \"%s\", got %d: \"%s\"\n", code, text, error->code,
                    error->message);
        _fail(file, line);
    }
}

uint64_t roll_bits(dice *d) {
    uint64_t bits = d->state += 0x9E3779B97F4A7C15U;
    bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9U;
    bits = (bits ^ bits >> 27) * 0x94D049BB133111EBU;
    return bits ^ bits >> 31;
}

int32_t roll_int(dice *d, int32_t low, int32_t high) {
    return low + (int32_t)(roll_bits(d) % (uint64_t)(high - low + 1));
}

double roll(dice *d, double low, double high) {
    return low + (high - low) * ((double)(roll_bits(d) >> 11) * 0x1p-53);
}

bool roll_chance(dice *d, double chance) {
    return roll(d, 0, 1) < chance;
}

static void *watched_allocate(void *user, size_t bytes) {
    heap_watch *watch = user;
    if (++watch->calls == watch->refuse_call) {
        return NULL;
    }
    watch->live_blocks++;
    return malloc(bytes);
}

static void watched_release(void *user, void *block) {
    ((heap_watch *)user)->live_blocks--;
    free(block);
}

void watch_heap(heap_watch *watch) {
    hm_allocator allocator = {sizeof allocator, watched_allocate, watched_release, watch};
    assert_true(hm_set_allocator(watch ? &allocator : NULL, NULL));
}
