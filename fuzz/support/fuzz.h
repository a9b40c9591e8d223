/* What every fuzz target shares. */
#ifndef FUZZ_SUPPORT_FUZZ_H
#define FUZZ_SUPPORT_FUZZ_H

#include <hitmask/assets.h>

#include <stdio.h>
#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

/* Ends the run as a finding. */
#define REQUIRE(condition)                                                                         \
    ((condition)                                                                                   \
         ? (void)0                                                                                 \
         : ((void)fprintf(stderr, "%s:%d: %s\n", __FILE__, __LINE__, #condition), abort()))

/* A failed call must say why. */
static inline void require_reason(const hm_error *error) {
    REQUIRE(error->code != HM_OK && error->message[0] != '\0');
}

/* A cache with low limits that never touches the disk. The input is cut at each line of "----"
 * into the files "0" to "9", and any "NAME.png" is a small image. One may exist at a time. */
hm_assets *fuzz_assets(const uint8_t *data, size_t size);

#endif
