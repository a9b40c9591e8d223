/* The choice of instruction set.
 * A vector kernel is compiled only under its HM_HAS macro and needs no compiler flags: AVX2
 * functions are marked HM_AVX2. A caller picks one with `simd_on()`, and else its plain twin. */
#ifndef HM_BASE_SIMD_H
#define HM_BASE_SIMD_H

#include "base/compiler.h"

#include <stdbool.h>

#if (defined(__x86_64__) || defined(_M_X64)) && !defined(_M_ARM64EC)
#define HM_HAS_AVX2 1
#if defined(__GNUC__) || defined(__clang__)
#define HM_AVX2 __attribute__((target("avx2,bmi,bmi2,popcnt")))
#else
#define HM_AVX2
#endif
#elif defined(__aarch64__) || defined(_M_ARM64)
#define HM_HAS_NEON 1
#elif defined(__wasm_simd128__)
#define HM_HAS_WASM_SIMD 1
#endif

enum {
    SIMD_UNDECIDED,
    SIMD_PLAIN,
    SIMD_VECTOR
};

#if defined(__GNUC__) && !defined(_WIN32)
__attribute__((visibility("hidden")))
#endif
extern int hm_simd_choice;

int hm_simd_decide(void);

static inline int simd_current_choice(void) {
#if defined(HM_VECTOR_ONLY)
    /* The npm package cannot load without SIMD, so it leaves the plain twins out. */
    return SIMD_VECTOR;
#elif defined(__GNUC__) || defined(__clang__)
    return __atomic_load_n(&hm_simd_choice, __ATOMIC_RELAXED);
#else
    return *(volatile int *)&hm_simd_choice;
#endif
}

/* For code that holds a shape: making one has already settled the choice. */
static inline bool simd_on(void) {
    return simd_current_choice() == SIMD_VECTOR;
}

/* Settles the choice if nothing has yet. */
static inline bool simd_settle(void) {
    int choice = simd_current_choice();
    return (choice == SIMD_UNDECIDED ? hm_simd_decide() : choice) == SIMD_VECTOR;
}

#endif
