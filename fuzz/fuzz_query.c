/* Any bytes as queries. Every answer must be JSON, and the status must match the answers. */
#include "query.h"
#include "support/fuzz.h"
#include "support/streams.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    if (size > 0) {
        streams io;
        streams_open(&io, data, size);
        bool all_good = answer_queries(io.files, io.in, io.out);
        REQUIRE(all_good == (streams_close(&io) == 0));
    }
    return 0;
}
