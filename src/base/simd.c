#include "base/simd.h"

#include "base/error.h"

#include <string.h>

int hm_simd_choice = SIMD_UNDECIDED;

#if defined(HM_HAS_AVX2)
#define VECTOR_SET_NAME "avx2"

#if defined(_MSC_VER) && !defined(__clang__)
static void read_cpuid(unsigned leaf, unsigned registers[4]) {
    __cpuidex((int *)registers, (int)leaf, 0);
}

static unsigned saved_register_state(void) {
    return (unsigned)_xgetbv(0);
}
#else
static void read_cpuid(unsigned leaf, unsigned registers[4]) {
    __asm__("cpuid"
            : "=a"(registers[0]), "=b"(registers[1]), "=c"(registers[2]), "=d"(registers[3])
            : "a"(leaf), "c"(0));
}

static unsigned saved_register_state(void) {
    unsigned low;
    unsigned high;
    __asm__ volatile("xgetbv" : "=a"(low), "=d"(high) : "c"(0));
    return low;
}
#endif

static bool machine_has_vectors(void) {
    const unsigned popcnt_osxsave_avx = 1U << 23 | 1U << 27 | 1U << 28;
    const unsigned bmi_avx2_bmi2 = 1U << 3 | 1U << 5 | 1U << 8;
    const unsigned sse_and_avx_state = 6;
    unsigned registers[4];
    read_cpuid(0, registers);
    if (registers[0] < 7) {
        return false;
    }
    read_cpuid(1, registers);
    if ((registers[2] & popcnt_osxsave_avx) != popcnt_osxsave_avx ||
        (saved_register_state() & sse_and_avx_state) != sse_and_avx_state) {
        return false;
    }
    read_cpuid(7, registers);
    return (registers[1] & bmi_avx2_bmi2) == bmi_avx2_bmi2;
}
#else
#if defined(HM_HAS_NEON)
#define VECTOR_SET_NAME "neon"
#elif defined(HM_HAS_WASM_SIMD)
#define VECTOR_SET_NAME "wasm"
#else
#define VECTOR_SET_NAME "plain"
#endif

static bool machine_has_vectors(void) {
    return strcmp(VECTOR_SET_NAME, "plain") != 0;
}
#endif

static int store_simd_choice(int choice) {
#if defined(__GNUC__) || defined(__clang__)
    __atomic_store_n(&hm_simd_choice, choice, __ATOMIC_RELAXED);
#else
    *(volatile int *)&hm_simd_choice = choice;
#endif
    return choice;
}

int hm_simd_decide(void) {
    return store_simd_choice(machine_has_vectors() ? SIMD_VECTOR : SIMD_PLAIN);
}

const char *hm_simd(void) {
    return simd_settle() ? VECTOR_SET_NAME : "plain";
}

bool hm_set_simd(const char *name, hm_error *error) {
    if (!hm_check_given(name, "name", error)) {
        return false;
    }
    if (strcmp(name, "plain") == 0) {
        store_simd_choice(SIMD_PLAIN);
        return true;
    }
    if (strcmp(name, "auto") == 0 ||
        (strcmp(name, VECTOR_SET_NAME) == 0 && machine_has_vectors())) {
        hm_simd_decide();
        return true;
    }
    return hm_fail(error, HM_ERROR_ARGUMENT,
                   "instruction set \"%s\" is not available here; the best is \"%s\"", name,
                   machine_has_vectors() ? VECTOR_SET_NAME : "plain");
}
