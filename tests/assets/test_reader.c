/* The reader as a binding uses it: documents built by calls, and needs met between calls. */
#include "host.h"
#include "support.h"

#include "assets/cache.h"

#include <math.h>
#include <stdio.h>

static host new_host(void) {
    host self = {.reader = hm_reader_new(NULL, NULL)};
    assert_non_null(self.reader);
    self.reader->base_path = FIXTURES;
    return self;
}

static const hm_node *ask(host *self, const hm_document *query, hm_error *error) {
    const hm_node *answer = hm_reader_query(self->reader, query, error);
    while (!answer && host_meets_needs(self, error)) {
        answer = hm_reader_query(self->reader, query, error);
    }
    return answer;
}

static hm_shape *shape_from(host *self, const char *json, hm_error *error) {
    hm_document *document = document_of(json, error);
    hm_shape *shape = document ? hm_reader_shape(self->reader, document, NULL, error) : NULL;
    while (document && !shape && host_meets_needs(self, error)) {
        shape = hm_reader_shape(self->reader, document, NULL, error);
    }
    hm_document_free(document);
    return shape;
}

typedef const hm_node *describer(hm_reader *reader, const char *path, hm_error *error);

static const hm_node *described(host *self, describer *describe, const char *path,
                                hm_error *error) {
    const hm_node *tree = describe(self->reader, path, error);
    while (!tree && host_meets_needs(self, error)) {
        tree = describe(self->reader, path, error);
    }
    return tree;
}

static void assert_tree(const hm_node *tree, const char *json) {
    hm_document *wanted = document_of(json, NULL);
    assert_non_null(tree);
    assert_non_null(wanted);
    assert_true(trees_equal(tree, wanted->root));
    hm_document_free(wanted);
}

static const hm_node *item(const hm_node *object, const char *key, int index) {
    const hm_node *found = hm_node_get(object, key)->first;
    while (index-- > 0) {
        found = found->next;
    }
    return found;
}

TEST(a_host_gets_the_answers_and_warnings_that_the_cache_gets) {
    size_t count;
    char *lines = read_whole(FIXTURES "cases.jsonl", &count);
    int answered = 0;
    for (char *line = strtok(lines, "\n"); line; line = strtok(NULL, "\n")) {
        char text[1024];
        (void)snprintf(text, sizeof text, "{\"ask\":[\"area\",\"bounds\"],%s", line + 1);
        hm_document *query = document_of(text, NULL);
        host self = new_host();
        hm_assets *cache = hm_assets_new(NULL, NULL);
        cache->reader.base_path = FIXTURES;
        hm_error error;
        const hm_node *got = ask(&self, query, &error);
        const hm_node *wanted = hm_reader_query(&cache->reader, query, NULL);
        assert_non_null(got);
        assert_true(trees_equal(got, wanted));
        assert_int_equal(hm_reader_warning_count(self.reader) +
                             hm_assets_warning_count(self.images),
                         hm_assets_warning_count(cache));
        answered += hm_node_get(got, "area") != NULL;
        hm_assets_free(cache);
        host_free(&self);
        hm_document_free(query);
    }
    assert_true(answered > 100);
    free(lines);
}

TEST(a_frames_mask_reads_just_that_frame) {
    host self = new_host();
    hm_error error;
    assert_mask(shape_from(&self, "{\"atlas\":\"faults/renamed.xml\",\"frame\":1}", &error),
                "../#.");
    assert_int_equal(self.pixels_read, 4);
    /* Those pixels are not kept, and a region may start on any row. */
    assert_mask(shape_from(&self,
                           "{\"atlas\":\"faults/renamed.xml\",\"frame\":1,\"threshold\":255}",
                           &error),
                "../..");
    assert_int_equal(self.pixels_read, 8);
    assert_mask(
        shape_from(&self, "{\"image\":\"images/step.png\",\"grid\":[1,2],\"frame\":1}", &error),
        "##.");
    assert_int_equal(self.pixels_read, 11);
    host_free(&self);
}

TEST(needs_come_many_at_a_time) {
    host self = new_host();
    hm_error error;
    const char *path = FIXTURES "maps/level.tmx";
    assert_null(hm_reader_map(self.reader, path, &error));
    assert_error(error, HM_ERROR_NEEDS, "level.tmx");
    assert_true(host_meets_needs(&self, &error));
    assert_null(hm_reader_map(self.reader, path, &error));
    int kinds[HM_NEED_INFLATED + 1] = {0};
    for (int32_t i = 0; i < hm_reader_need_count(self.reader); i++) {
        kinds[hm_reader_need(self.reader, i)->kind]++;
    }
    assert_int_equal(kinds[HM_NEED_DOCUMENT], 4);
    assert_int_equal(kinds[HM_NEED_INFLATED], 3);
    assert_true(host_meets_needs(&self, &error));
    assert_non_null(hm_reader_map(self.reader, path, &error));
    assert_int_equal(hm_reader_need_count(self.reader), 0);
    assert_int_equal(hm_reader_warning_count(self.reader), 0);
    host_free(&self);
}

TEST(a_refusal_holds_until_the_file_is_added) {
    hm_reader *reader = hm_reader_new(NULL, NULL);
    hm_error error;
    assert_true(hm_reader_refuse(reader, "https://a.example/b/../c.atlas", HM_ERROR_FORMAT, 3,
                                 "odd", NULL));
    assert_null(hm_reader_atlas(reader, "https://a.example/c.atlas", &error));
    assert_error(error, HM_ERROR_FORMAT, "https://a.example/c.atlas:3: odd");
    const char text[] = "../art/p.png\nx\nbounds:1,0,1,1";
    hm_document_add_text(hm_reader_add_document(reader, "https://a.example/c.atlas", NULL), NULL,
                         text, strlen(text));
    assert_null(hm_reader_atlas(reader, "https://a.example/c.atlas", &error));
    assert_string_equal(hm_reader_need(reader, 0)->path, "https://a.example/../art/p.png");
    hm_pixels page = {"\0\xFF", 2, 1, 0, HM_PIXELS_ALPHA};
    assert_true(hm_reader_add_image(reader, hm_reader_need(reader, 0)->path, &page, NULL));
    assert_mask(
        hm_atlas_mask(hm_reader_atlas(reader, "https://a.example/c.atlas", NULL), "x", NULL, NULL),
        "#");
    page.width = HM_MAX_SIDE + 1;
    assert_false(hm_reader_add_image(reader, "wide.png", &page, &error));
    assert_error(error, HM_ERROR_LIMIT, "wide.png: 32769 x 1 pixels");
    hm_reader_free(reader);
}

TEST(a_file_that_was_asked_for_as_the_wrong_kind_still_loads) {
    host self = new_host();
    hm_error error;
    const char *image = "{\"image\":\"faults/renamed.png\"}";
    assert_null(shape_from(&self, "{\"atlas\":\"faults/renamed.png\",\"frame\":1}", &error));
    assert_null(shape_from(&self, "{\"image\":\"faults/renamed.xml\"}", &error));
    hm_shape *mask = shape_from(&self, image, &error);
    assert_int_equal(hm_mask_width(mask), 4);
    hm_shape_release(mask);
    assert_mask(shape_from(&self, "{\"atlas\":\"faults/renamed.xml\",\"frame\":1}", &error),
                "../#.");
    host_free(&self);
}

/* A map of one row, as a Lua table or parsed JSON would be walked. */
static const hm_map *map_of_cells(hm_reader *reader, const char *path, const double cells[2],
                                  hm_error *error) {
    hm_document *map = hm_reader_add_document(reader, path, NULL);
    hm_document_open(map, HM_NODE_OBJECT, NULL, 0);
    hm_document_add_number(map, "tilewidth", 1);
    hm_document_add_number(map, "tileheight", 1);
    hm_document_add_null(map, "tilesets");
    hm_document_open(map, HM_NODE_ARRAY, "layers", 0);
    hm_document_open(map, HM_NODE_OBJECT, NULL, 0);
    hm_document_add_string(map, "type", "tilelayer");
    hm_document_add_number(map, "width", 2);
    hm_document_add_number(map, "height", 1);
    hm_document_add_numbers(map, "data", cells, 2);
    for (int i = 0; i < 3; i++) {
        assert_true(hm_document_close(map));
    }
    return hm_reader_map(reader, path, error);
}

TEST(cells_may_be_added_one_by_one) {
    hm_reader *reader = hm_reader_new(NULL, NULL);
    hm_error error;
    const hm_layer *layer =
        hm_map_layer(map_of_cells(reader, "a", (double[]){0, 2147483665.0}, NULL), 0);
    assert_int_equal(hm_layer_get(layer, 1, 0), 17 | HM_TILE_FLIP_X);
    assert_int_equal(layer->tile_count, 1);
    assert_null(map_of_cells(reader, "b", (double[]){1, NAN}, &error));
    assert_error(error, HM_ERROR_FORMAT, "b: cell 2 is not a whole number");
    hm_reader_free(reader);
}

TEST(a_document_that_is_misused_or_endless_fails_its_call) {
    hm_reader *reader = hm_reader_new(NULL, NULL);
    hm_error error;
    hm_document *cyclic = hm_document_new(NULL);
    assert_null(hm_reader_shape(reader, cyclic, NULL, &error));
    assert_error(error, HM_ERROR_FORMAT, "empty");
    while (hm_document_open(cyclic, HM_NODE_ARRAY, NULL, 0)) {
    }
    assert_tree(hm_reader_query(reader, cyclic, NULL),
                "{\"error\":\"nesting is over the limit of 100: values are nested too deeply\"}");
    hm_document_free(cyclic);
    assert_false(hm_document_close(hm_reader_add_document(reader, "a", NULL)));
    assert_null(hm_reader_map(reader, "a", &error));
    assert_error(error, HM_ERROR_ARGUMENT, "a: no node is open");
    hm_reader_free(reader);
}

TEST(a_map_is_described_with_plain_values) {
    const char *paths[] = {FIXTURES "levels/properties.tmx", FIXTURES "levels/properties.tmj"};
    host self = new_host();
    hm_error error;
    for (size_t i = 0; i < COUNT(paths); i++) {
        assert_tree(
            hm_node_get(described(&self, hm_reader_describe_map, paths[i], &error), "properties"),
            "{\"boss\":{\"health\":40,\"speed\":1.5},\"loot\":[\"key\",[true]],\"story\":"
            "\"two\\nlines\"}");
    }
    const hm_node *map =
        described(&self, hm_reader_describe_map, FIXTURES "levels/platformer.tmx", &error);
    assert_tree(item(map, "tiles", 0),
                "{\"tile\":2,\"class\":\"Slope\",\"properties\":{\"surface\":\"ice\"}}");
    assert_tree(item(item(map, "layers", 1), "objects", 3),
                "{\"name\":\"patrol\",\"class\":\"Path\",\"properties\":{},\"index\":3,\"id\":4,"
                "\"kind\":\"polyline\",\"visible\":true,\"position\":[70,0],\"width\":0,\"height\":"
                "0,\"angle\":0,\"tile\":0,\"points\":[[0,0],[8,0],[8,4]]}");
    assert_tree(hm_node_get(item(map, "layers", 1), "path"), "\"/things\"");
    host_free(&self);
}

TEST(an_atlas_is_described_with_its_spoiled_animations) {
    host self = new_host();
    hm_error error;
    const hm_node *atlas =
        described(&self, hm_reader_describe_atlas, FIXTURES "faults/renamed.xml", &error);
    assert_tree(hm_node_get(item(atlas, "frames", 1), "pivot"), "[1,2]");
    assert_tree(
        item(atlas, "animations", 0),
        "{\"name\":\"a\",\"frames\":[0,1],\"passes\":0,\"ping_pong\":false,\"error\":null}");
    atlas = described(&self, hm_reader_describe_atlas, FIXTURES "faults/untidy.json", &error);
    assert_non_null(
        strstr(hm_node_get(item(atlas, "animations", 0), "error")->text, "unknown frame"));
    host_free(&self);
}

/* Makes each call that allocates, and sums up what they give. */
static bool use_level(host *self, double *sum, hm_error *error) {
    *sum = 0;
    if (!tally(shape_from(self,
                          "{\"group\":[{\"map\":\"maps/infinite.tmj\",\"layer\":0},"
                          "{\"atlas\":\"faults/untidy.json\",\"frame\":0}]}",
                          error),
               sum) ||
        !described(self, hm_reader_describe_map, FIXTURES "levels/platformer.tmx", error) ||
        !described(self, hm_reader_describe_atlas, FIXTURES "faults/untidy.json", error) ||
        !hm_reader_warn(self->reader, "a.png", 0, "odd", error)) {
        return false;
    }
    hm_document *query = document_of(
        "{\"id\":[1],\"a\":{\"map\":\"levels/platformer.tmx\",\"layer\":0,\"class\":\"Spike\"},"
        "\"b\":{\"polygon\":[[0,0],[20,0],[20,9]]},\"ask\":[\"area\",\"members\"]}",
        error);
    const hm_node *answer = query ? ask(self, query, error) : NULL;
    hm_document_free(query);
    const hm_node *failure = hm_node_get(answer, "error");
    if (failure) {
        assert_non_null(strstr(failure->text, "out of memory"));
        error->code = HM_ERROR_MEMORY;
    }
    if (!answer || failure) {
        return false;
    }
    *sum += hm_node_get(answer, "area")->number + item(answer, "members", 0)->first->number +
            hm_reader_warning_count(self->reader);
    return true;
}

TEST(every_allocation_may_fail_and_the_reader_carries_on) {
    double want = 0;
    long calls = 0;
    for (long refused = 0; refused <= calls; refused++) {
        heap_watch watch = {.refuse_call = refused};
        watch_heap(&watch);
        hm_error error = {0};
        host self = {.reader = hm_reader_new(NULL, &error)};
        self.reader = self.reader ? self.reader : hm_reader_new(NULL, NULL);
        self.reader->base_path = FIXTURES;
        double got = 0;
        /* A document that runs out of memory fails the host's walk, and then the reader's call. */
        for (int failures = 0; !use_level(&self, &got, &error); failures++) {
            assert_int_equal(error.code, HM_ERROR_MEMORY);
            assert_true(refused > 0 && failures < 2);
        }
        host_free(&self);
        watch_heap(NULL);
        assert_int_equal(watch.live_blocks, 0);
        want = refused ? want : got;
        calls = refused ? calls : watch.calls;
        assert_near(got, want, 0);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_host_gets_the_answers_and_warnings_that_the_cache_gets),
        cmocka_unit_test(a_frames_mask_reads_just_that_frame),
        cmocka_unit_test(needs_come_many_at_a_time),
        cmocka_unit_test(a_refusal_holds_until_the_file_is_added),
        cmocka_unit_test(a_file_that_was_asked_for_as_the_wrong_kind_still_loads),
        cmocka_unit_test(cells_may_be_added_one_by_one),
        cmocka_unit_test(a_document_that_is_misused_or_endless_fails_its_call),
        cmocka_unit_test(a_map_is_described_with_plain_values),
        cmocka_unit_test(an_atlas_is_described_with_its_spoiled_animations),
        cmocka_unit_test(every_allocation_may_fail_and_the_reader_carries_on),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
