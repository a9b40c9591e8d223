/* Any bytes as an atlas or a map, read both by the cache and by a host that meets needs between
 * calls. They must agree, and the needs must end. */
#include "../tests/assets/host.h"
#include "assets/cache.h"
#include "support/fuzz.h"

enum {
    MOST_ROUNDS = 4096
};

static void compare_descriptions(host *self, hm_assets *cache,
                                 const hm_node *(*describe)(hm_reader *, const char *,
                                                            hm_error *)) {
    hm_error error = {0};
    const hm_node *got = describe(self->reader, "0", &error);
    while (!got && host_meets_needs(self, &error)) {
        REQUIRE(self->rounds < MOST_ROUNDS);
        got = describe(self->reader, "0", &error);
    }
    const hm_node *wanted = describe(&cache->reader, "0", NULL);
    REQUIRE(got ? wanted && trees_equal(got, wanted) : !wanted);
    if (!got) {
        require_reason(&error);
    }
}

static void compare_shapes(host *self, hm_assets *cache, const char *json) {
    hm_error error = {0};
    hm_document *shape = document_of(json, NULL);
    hm_shape *got = hm_reader_shape(self->reader, shape, NULL, &error);
    while (!got && host_meets_needs(self, &error)) {
        REQUIRE(self->rounds < MOST_ROUNDS);
        got = hm_reader_shape(self->reader, shape, NULL, &error);
    }
    hm_shape *wanted = hm_reader_shape(&cache->reader, shape, NULL, NULL);
    hm_box a = {0};
    hm_box b = {0};
    hm_shape_bounds(got, NULL, &a, NULL);
    hm_shape_bounds(wanted, NULL, &b, NULL);
    REQUIRE(!got == !wanted && a.x == b.x && a.y == b.y && a.width == b.width &&
            a.height == b.height);
    hm_shape_release(got);
    hm_shape_release(wanted);
    hm_document_free(shape);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    hm_assets *cache = fuzz_assets(data, size);
    host self = {.reader = hm_reader_new(&cache->reader.options, NULL), .files = cache->options};
    compare_descriptions(&self, cache, hm_reader_describe_atlas);
    compare_descriptions(&self, cache, hm_reader_describe_map);
    compare_shapes(&self, cache, "{\"atlas\":\"0\",\"frame\":0}");
    compare_shapes(&self, cache,
                   "{\"map\":\"0\",\"layer\":0,\"solid\":\"pixels\",\"key\":\"ff00ff\"}");
    compare_shapes(&self, cache,
                   "{\"map\":\"0\",\"layer\":1,\"solid\":\"shapes_or_tiles\",\"property\":"
                   "\"damage\",\"value\":3,\"invert\":true}");
    host_free(&self);
    hm_assets_free(cache);
    return 0;
}
