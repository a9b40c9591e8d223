/* A polygon, another shape and their poses, through every query. */
#include "support/shape_input.h"

static void check_split(const hm_shape *polygon, int32_t cap, bool wild) {
    hm_polygons *parts = hm_polygon_split(polygon, cap, NULL);
    REQUIRE(parts);
    double total = 0;
    for (size_t i = 0; i < hm_polygons_count(parts); i++) {
        const size_t *size;
        const hm_vec *corners = hm_polygons_get(parts, i, &size, NULL);
        REQUIRE(*size >= 3 && *size <= (size_t)cap);
        for (size_t k = 0; k < *size; k++) {
            hm_vec next = corners[(k + 1) % *size];
            total += (corners[k].x * next.y - corners[k].y * next.x) / 2;
        }
    }
    double area;
    REQUIRE(hm_shape_area(polygon, NULL, &area, NULL));
    REQUIRE(wild || fabs(total - area) < 1e-3);
    hm_polygons_free(parts);
}

static void check_queries(const hm_shape *a, const hm_shape *b, shape_input *input) {
    hm_pose at_a = take_pose(input);
    hm_pose at_b = take_pose(input);
    hm_vec move = take_vec(input);
    uint32_t found = hm_relate(a, &at_a, b, &at_b, NULL);
    REQUIRE(!(found & HM_ENCLOSES) || found & HM_CONTAINS);
    REQUIRE(!(found & (HM_CONTAINS | HM_OVERLAPS)) || found & HM_INTERSECTS);

    hm_box bounds;
    hm_shared_result shared;
    hm_distance_result gap;
    hm_push_result push;
    hm_hit hit;
    hm_vec normal;
    hm_shape_bounds(a, &at_a, &bounds, NULL);
    hm_smooth_normal(a, &at_a, move, 2, &normal, NULL);
    if (hm_shared(a, &at_a, b, &at_b, &shared, NULL)) {
        REQUIRE(shared.area > 0 && isfinite(shared.area));
    }
    if (hm_distance(a, &at_a, b, &at_b, HM_NO_LIMIT, &gap, NULL)) {
        REQUIRE(gap.distance >= 0 && isfinite(gap.distance));
    }
    if (hm_sweep(a, &at_a, move, b, &at_b, (hm_vec){0, 0}, &hit, NULL)) {
        REQUIRE(hit.time >= 0 && hit.time <= 1);
    }
    if (hm_push(a, &at_a, b, &at_b, &push, NULL)) {
        at_a.x += push.push.x;
        at_a.y += push.push.y;
        REQUIRE(input->wild || !hm_overlaps(a, &at_a, b, &at_b));
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    shape_input input = {data, data + size, false};
    hm_shape *polygon = take_polygon(&input);
    hm_shape *other = take_shape(&input);
    if (polygon) {
        check_split(polygon, 3 + take_byte(&input) % 6, input.wild);
        check_queries(polygon, other ? other : polygon, &input);
    }
    hm_shape_release(other);
    hm_shape_release(polygon);
    return 0;
}
