/* A fused multiply-add rounds differently, and every platform must give the same bits. This turns
 * it off for clang and MSVC, where /fp:precise allows it. GCC is given -ffp-contract=off instead.
 * It must come before any arithmetic. */
#ifndef HM_NO_CONTRACTION_H
#define HM_NO_CONTRACTION_H

#if defined(__clang__)
#pragma STDC FP_CONTRACT OFF
#elif defined(_MSC_VER)
#pragma fp_contract(off)
#endif

#endif
