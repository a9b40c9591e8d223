/* What differs between compilers: hints, bit counting and atomics. */
#ifndef HM_BASE_COMPILER_H
#define HM_BASE_COMPILER_H

#include "no_contraction.h"

#include <stdint.h>

/* Before a short loop of fixed length, which GCC would otherwise unroll instead of vectorising. */
#if defined(__GNUC__) && !defined(__clang__) && __GNUC__ >= 8
#define HM_VECTOR_LOOP _Pragma("GCC unroll 1")
#else
#define HM_VECTOR_LOOP
#endif

#if defined(_MSC_VER) && !defined(__clang__)
#include <intrin.h>
#define HM_ALWAYS_INLINE static __forceinline
#define HM_NOINLINE __declspec(noinline)
#define HM_LIKELY(condition) (condition)
#define HM_UNLIKELY(condition) (condition)
#define HM_PREFETCH(address) ((void)(address))

typedef volatile long hm_counter;

static inline void counter_raise(hm_counter *counter) {
    _InterlockedIncrement(counter);
}

static inline long counter_lower(hm_counter *counter) {
    return _InterlockedDecrement(counter);
}

static inline long counter_load(const hm_counter *counter) {
    return *counter;
}

static inline void counter_store(hm_counter *counter, long value) {
    *counter = value;
}

static inline int bit_count(uint64_t bits) {
    bits -= (bits >> 1) & 0x5555555555555555U;
    bits = (bits & 0x3333333333333333U) + ((bits >> 2) & 0x3333333333333333U);
    return (int)((((bits + (bits >> 4)) & 0x0F0F0F0F0F0F0F0FU) * 0x0101010101010101U) >> 56);
}

static inline int lowest_bit(uint64_t bits) {
    unsigned long index;
    if (_BitScanForward(&index, (unsigned long)bits)) {
        return (int)index;
    }
    _BitScanForward(&index, (unsigned long)(bits >> 32));
    return (int)index + 32;
}

static inline int highest_bit(uint64_t bits) {
    unsigned long index;
    if (_BitScanReverse(&index, (unsigned long)(bits >> 32))) {
        return (int)index + 32;
    }
    _BitScanReverse(&index, (unsigned long)bits);
    return (int)index;
}
#else
#define HM_ALWAYS_INLINE static inline __attribute__((always_inline))
#define HM_NOINLINE __attribute__((noinline))
#define HM_LIKELY(condition) __builtin_expect(!!(condition), 1)
#define HM_UNLIKELY(condition) __builtin_expect(!!(condition), 0)
#define HM_PREFETCH(address) __builtin_prefetch(address)

typedef long hm_counter;

static inline void counter_raise(hm_counter *counter) {
    __atomic_add_fetch(counter, 1, __ATOMIC_RELAXED);
}

/* Returns the new value. */
static inline long counter_lower(hm_counter *counter) {
    return __atomic_sub_fetch(counter, 1, __ATOMIC_ACQ_REL);
}

static inline long counter_load(const hm_counter *counter) {
    return __atomic_load_n(counter, __ATOMIC_RELAXED);
}

static inline void counter_store(hm_counter *counter, long value) {
    __atomic_store_n(counter, value, __ATOMIC_RELAXED);
}

static inline int bit_count(uint64_t bits) {
    return __builtin_popcountll(bits);
}

/* Both need at least one bit set. */
static inline int lowest_bit(uint64_t bits) {
    return __builtin_ctzll(bits);
}

static inline int highest_bit(uint64_t bits) {
    return 63 - __builtin_clzll(bits);
}
#endif

#endif
