/* The intrinsics of the instruction set that simd.h chose. They are slow to compile, so only the
 * vector kernels include them. */
#ifndef HM_BASE_INTRINSICS_H
#define HM_BASE_INTRINSICS_H

#include "base/simd.h"

#if defined(HM_HAS_AVX2)
#include <immintrin.h>
#if defined(__clang__) && defined(_MSC_VER)
/* clang-cl's immintrin.h leaves these out unless the whole file is compiled for AVX2. Each needs
 * the one before it. */
#include <smmintrin.h>

#include <avxintrin.h>

#include <avx2intrin.h>
#endif
#elif defined(HM_HAS_NEON)
#include <arm_neon.h>
#elif defined(HM_HAS_WASM_SIMD)
#include <wasm_simd128.h>
#endif

#endif
