/* One long scripted run of every query and the world, which prints a hash of all their results.
 * It needs no test library, so that it runs wherever the core does. Usage: hash_run [SIMD] */
#include <hitmask/hitmask.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define SHAPES 24
#define BODIES 600
#define COUNT(array) (sizeof(array) / sizeof *(array))

static uint64_t hash = 14695981039346656037U;
static uint64_t seed = 1;
static hm_shape *shapes[SHAPES];
static hm_error error;

static void mix(uint64_t value) {
    hash = (hash ^ value) * 1099511628211U;
    hash ^= hash >> 32;
}

static void mix_number(double value) {
    uint64_t bits;
    memcpy(&bits, &value, sizeof bits);
    mix(bits);
}

static void mix_vec(hm_vec v) {
    mix_number(v.x);
    mix_number(v.y);
}

static void mix_box(hm_box box) {
    mix_vec((hm_vec){box.x, box.y});
    mix_vec((hm_vec){box.width, box.height});
}

static void mix_hit(const hm_hit *hit) {
    mix_number(hit->time);
    mix_vec(hit->point);
    mix_vec(hit->normal);
    mix((uint64_t)hit->member_a * 3 + (uint64_t)hit->member_b + hit->starts_overlapping);
}

static void require(bool succeeded) {
    if (!succeeded) {
        printf("a call failed: %s\n", error.message);
        exit(1);
    }
}

/* Whole numbers over a power of two, so that the script itself never rounds. */
static double draw(int reach) {
    seed = seed * 6364136223846793005U + 1442695040888963407U;
    return (double)((int64_t)(seed >> 33) % (2048 * (int64_t)reach) - 1024 * (int64_t)reach) / 1024;
}

static int draw_index(int count) {
    return (int)(draw(count * 8) + count * 8) % count;
}

static hm_vec draw_vec(int reach) {
    double x = draw(reach);
    return (hm_vec){x, draw(reach)};
}

static hm_pose draw_pose(int reach) {
    hm_vec at = draw_vec(reach);
    hm_vec scale = draw_vec(2);
    double angle = draw(7);
    switch (draw_index(6)) {
    case 0:
    case 1:
        return hm_pose_at((int)at.x, (int)at.y);
    case 2:
        return hm_pose_at(at.x, at.y);
    case 3:
        return hm_pose_make(at.x, at.y, angle, scale.x, scale.y, 3, 4);
    default:
        return hm_pose_make(at.x, at.y, angle, 1, 1, 8, 8);
    }
}

static hm_shape *draw_mask(int32_t side) {
    uint8_t *rgba = calloc((size_t)side * (size_t)side, 4);
    require(rgba);
    for (int blob = 0; blob < 9; blob++) {
        int x = draw_index(side);
        int y = draw_index(side);
        for (int i = 0; i < side * side; i++) {
            int dx = i % side - x;
            int dy = i / side - y;
            if (dx * dx + dy * dy < side * side / (blob < 6 ? 12 : 90)) {
                rgba[4 * i + 3] = blob < 6 ? 200 : 0;
            }
        }
    }
    hm_shape *mask = hm_mask_from_rgba(rgba, side, side, (size_t)side * 4, 0, &error);
    free(rgba);
    return mask;
}

static void make_shapes(void) {
    const hm_vec notched[] = {{0, 0},  {24, 1}, {25, 20}, {16, 21}, {13, 7},
                              {8, 22}, {0, 20}, {2, 2},   {6, 2},   {3, 9}};
    const hm_vec octagon[] = {{4, 0}, {9, 0}, {13, 4}, {13, 9}, {9, 13}, {4, 13}, {0, 9}, {0, 4}};
    const uint32_t cells[] = {1, 0, 2, 2 | HM_TILE_FLIP_X, 1, 1, 0, 2 | HM_TILE_FLIP_DIAGONAL, 1};
    shapes[0] = hm_point(1, 2, &error);
    shapes[1] = hm_segment(-9, 2, 14, 7, &error);
    shapes[2] = hm_circle(1, 1, 9, &error);
    shapes[3] = hm_ellipse(0, 2, 12, 5, &error);
    shapes[4] = hm_capsule(0, 0, 11, 5, 4, &error);
    shapes[5] = hm_rect(0, 0, 16, 10, &error);
    shapes[6] = hm_polygon(octagon, COUNT(octagon), &error);
    shapes[7] = hm_polygon_with_holes(notched, (size_t[]){7, 3}, 2, &error);
    for (int i = 8; i < 21; i++) {
        shapes[i] = draw_mask(i < 18 ? 4 * i - 24 : 10 * i - 100);
    }
    hm_pose poses[7];
    for (size_t i = 0; i < COUNT(poses); i++) {
        poses[i] = draw_pose(12);
    }
    shapes[21] = hm_group((const hm_shape *const *)shapes + 2, poses, COUNT(poses), &error);
    hm_tiles_options grid = {.columns = 3,
                             .rows = 3,
                             .cell_width = 13,
                             .cell_height = 13,
                             .cells = cells,
                             .tiles = &(hm_tile){.id = 2, .shape = shapes[6]},
                             .tile_count = 1};
    shapes[22] = hm_tiles(&grid, &error);
    shapes[23] = hm_shape_copy(shapes[18], true, &error);
    for (int i = 0; i < SHAPES; i++) {
        require(shapes[i]);
    }
}

static void measure_pair(const hm_shape *a, const hm_pose *at_a, const hm_shape *b,
                         const hm_pose *at_b) {
    hm_shared_result shared;
    hm_distance_result near;
    hm_push_result push;
    hm_hit hit;
    hm_vec normal;
    hm_box bounds;
    hm_vec move = draw_vec(60);
    mix(hm_relate(a, at_a, b, at_b, &error));
    mix(hm_shape_bounds(a, at_a, &bounds, &error));
    mix_box(bounds);
    mix(hm_shared(a, at_a, b, at_b, &shared, &error));
    mix_number(shared.area);
    mix_box(shared.bounds);
    mix(hm_distance(a, at_a, b, at_b, HM_NO_LIMIT, &near, &error));
    mix_number(near.distance);
    mix_vec(near.on_a);
    mix_vec(near.on_b);
    mix(hm_smooth_normal(b, at_b, near.on_b, 4, &normal, &error));
    mix_vec(normal);
    mix(hm_push(a, at_a, b, at_b, &push, &error));
    mix_vec(push.push);
    mix_vec(push.contacts[0]);
    mix(hm_sweep(a, at_a, move, b, at_b, (hm_vec){1, 2}, &hit, &error));
    mix_hit(&hit);
    mix(hm_ray(draw_vec(40), move, b, at_b, &hit, &error));
    mix_hit(&hit);
    mix(hm_sweep_turning(a, at_a, &(hm_motion){move, 2, {3, 3}}, b, at_b, NULL, 0.01, &hit,
                         &error));
    mix_hit(&hit);
}

static void run_queries(void) {
    enum {
        BATCH = 40
    };
    const hm_shape *sides[2][BATCH];
    hm_pose poses[2][BATCH];
    bool results[BATCH];
    for (int round = 0; round < 800; round++) {
        for (int i = 0; i < 2 * BATCH; i++) {
            sides[i % 2][i / 2] = shapes[draw_index(SHAPES)];
            poses[i % 2][i / 2] = draw_pose(24);
        }
        mix(hm_overlaps_batch(sides[0], poses[0], sides[1], poses[1], BATCH, results));
        for (int i = 0; i < BATCH; i++) {
            mix(results[i]);
            mix(hm_intersects(sides[0][i], &poses[0][i], sides[1][i], &poses[1][i]));
        }
        measure_pair(sides[0][0], &poses[0][0], sides[1][0], &poses[1][0]);
        hm_vec point = {0, 0};
        hm_shared_point(sides[0][1], &poses[0][1], sides[1][1], &poses[1][1], &point, &error);
        mix_vec(point);
    }
}

static void mix_polygons(hm_polygons *polygons) {
    require(polygons);
    for (size_t i = 0; i < hm_polygons_count(polygons); i++) {
        const size_t *ring_sizes;
        size_t ring_count;
        const hm_vec *corner = hm_polygons_get(polygons, i, &ring_sizes, &ring_count);
        for (size_t ring = 0; ring < ring_count; ring++) {
            for (size_t left = ring_sizes[ring]; left > 0; left--) {
                mix_vec(*corner++);
            }
        }
    }
    hm_polygons_free(polygons);
}

/* Takes over the shape. */
static void mix_shape_bytes(hm_shape *shape) {
    static uint8_t bytes[1 << 16];
    size_t size = hm_shape_to_bytes(shape, bytes, sizeof bytes, &error);
    require(size > 0 && size <= sizeof bytes);
    for (size_t i = 0; i < size; i++) {
        mix(bytes[i]);
    }
    hm_shape *copy = hm_shape_from_bytes(bytes, size, &error);
    require(copy != NULL);
    hm_shape_release(copy);
    hm_shape_release(shape);
}

static void run_edits(void) {
    hm_shape *ground = shapes[23];
    hm_region changed;
    hm_vec centroid = {0, 0};
    for (int round = 0; round < 40; round++) {
        hm_pose pose = draw_pose(70);
        require((round % 2 ? hm_mask_paint : hm_mask_erase)(ground, shapes[round % 23], &pose,
                                                            &changed, &error));
        mix_box((hm_box){changed.x, changed.y, changed.width, changed.height});
        require(round % 10 ||
                (round % 20 ? hm_mask_grow : hm_mask_shrink)(ground, 2.5, NULL, &error));
        mix((uint64_t)hm_mask_count(ground));
        mix(hm_mask_centroid(ground, &centroid, &error));
        mix_vec(centroid);
        mix_polygons(hm_mask_outlines(ground, round % 3, &error));
        mix_polygons(hm_mask_outlines_in(ground, &changed, 1, &error));
        mix_shape_bytes(hm_mask_pieces_in(ground, &changed, round % 2, &error));
        mix_shape_bytes(hm_shape_retain(shapes[round % 24]));
        require(hm_mask_write(ground, round, 9,
                              &(hm_pixels){"a block!", 16, 4, 0, HM_PIXELS_BITS_MSB}, 0, NULL,
                              &error));
        mix_polygons(hm_mask_hull(ground, &error));
    }
    mix_polygons(hm_polygon_split(shapes[7], 5, &error));
}

static void mix_world_results(const hm_world *world) {
    size_t count;
    const hm_pair *pairs = hm_world_pairs(world, &count);
    for (size_t i = 0; i < count; i++) {
        mix(pairs[i].a);
        mix(pairs[i].b);
    }
    for (int32_t kind = HM_EVENT_BEGAN; kind <= HM_EVENT_EXITED; kind++) {
        const hm_event *events = hm_world_events(world, kind, &count);
        for (size_t i = 0; i < count; i++) {
            mix(events[i].user_a * BODIES + events[i].user_b);
            mix_number(events[i].time);
            mix_vec(events[i].point);
            hm_contact contact = {0};
            mix(i < 20 && hm_world_contact(world, events[i].a, events[i].b, &contact, &error));
            mix_vec(contact.point);
            mix_number(contact.depth);
        }
        const hm_member_event *member_events = hm_world_member_events(world, kind, &count);
        for (size_t i = 0; i < count; i++) {
            mix((uint64_t)member_events[i].member_a * BODIES + (uint64_t)member_events[i].member_b);
            mix_vec(member_events[i].normal);
        }
    }
}

static bool accept_most(void *user, hm_id id, int32_t member) {
    (void)user;
    return (id / 1000 + (hm_id)(member + 1)) % 4 != 0;
}

static void ask_with_filters(hm_world *world, const hm_id *ids, int32_t one_way) {
    enum {
        CASTS = 70
    };
    hm_vec starts[CASTS];
    hm_vec moves[CASTS];
    hm_pose poses[CASTS];
    const hm_shape *cast[CASTS];
    for (int i = 0; i < CASTS; i++) {
        poses[i] = draw_pose(200);
        starts[i] = draw_vec(200);
        moves[i] = draw_vec(60);
        cast[i] = shapes[i % 6];
    }
    hm_filter filter = {.size = sizeof filter,
                        .skip_ids = ids,
                        .skip_count = 9,
                        .accept = accept_most,
                        .up = {1, -3},
                        .one_way = one_way};
    hm_body_hit found[2][CASTS];
    hm_hit hits[2][CASTS];
    hm_body_distance nearest[5];
    require(hm_world_sync(world, &error));
    mix(hm_world_bodies(world, NULL, 0, &error));
    mix(hm_world_ray_any(world, starts[0], moves[0], &filter, &error));
    size_t count =
        hm_world_nearest_k(world, cast[0], poses, 99, &filter, nearest, COUNT(nearest), &error);
    for (size_t i = 0; i < count; i++) {
        mix(nearest[i].id);
        mix_vec(nearest[i].result.on_b);
    }
    mix(hm_world_ray_batch(world, starts, moves, ids, CASTS, &filter, found[0], &error));
    mix(hm_world_sweep_batch(world, cast, poses, moves, NULL, CASTS, &filter, found[1], &error));
    mix(hm_ray_batch(starts, moves, CASTS, shapes[20], NULL, hits[0], &error));
    mix(hm_sweep_batch(cast, poses, moves, CASTS, shapes[20], NULL, hits[1], &error));
    for (int i = 0; i < 2 * CASTS; i++) {
        mix(found[i % 2][i / 2].id);
        mix_hit(&found[i % 2][i / 2].hit);
        mix_hit(&hits[i % 2][i / 2]);
    }
}

static void run_crowd(hm_world *world, const hm_id *ids, hm_pose *poses) {
    enum {
        CROWD = BODIES / 2
    };
    hm_vec moves[CROWD];
    double weights[CROWD];
    for (int i = 0; i < CROWD; i++) {
        moves[i] = draw_vec(9);
        weights[i] = 1 + i % 5;
    }
    require(hm_world_separate(world, ids, moves, weights, CROWD, NULL, poses, &error));
    for (int i = 0; i < CROWD; i++) {
        mix_vec((hm_vec){poses[i].x, poses[i].y});
    }
}

static void ask_world(hm_world *world, hm_id walker) {
    hm_id found[8] = {0};
    hm_hit hit = {0};
    hm_slide_result slid;
    hm_pose pose = draw_pose(500);
    hm_vec from = {pose.x, pose.y};
    mix(hm_world_at_point(world, from, NULL, found, COUNT(found), &error));
    mix(hm_world_overlapping(world, shapes[2], &pose, NULL, found, COUNT(found), &error));
    mix(hm_world_within(world, shapes[20], &pose, NULL, found, COUNT(found), &error));
    mix(found[0]);
    mix(hm_world_nearest(world, shapes[0], &pose, HM_NO_LIMIT, NULL, NULL, &error));
    mix(hm_world_ray(world, from, draw_vec(300), NULL, &hit, &error));
    mix_hit(&hit);
    mix(hm_world_sweep_all(world, shapes[4], &pose, draw_vec(90), NULL, NULL, 0, &error));
    require(hm_world_unstick(world, walker, NULL, NULL, &error));
    require(hm_world_slide(world, walker, draw_vec(40), &(hm_slide_options){.step_height = 3},
                           &slid, &error));
    mix_vec(slid.moved);
    hm_slide_options agile = {
        .size = sizeof agile, .step_height = 3, .nudge_distance = 2, .ladders = true};
    hm_vec move = draw_vec(40);
    hm_push_out_result freed;
    require(hm_world_try_slide(world, walker, shapes[2], &pose, move, &agile, &slid, &error));
    mix_vec(slid.moved);
    require(hm_world_slide_batch(world, &walker, &move, 1, &agile, &slid, &error));
    mix_vec(slid.floor_normal);
    require(hm_world_push_out(world, walker, &agile, &freed, &error));
    mix_vec(freed.moved);
}

static void look_at_world(const hm_world *world) {
    static hm_vec fan[4000];
    static hm_body_edge edges[4000];
    static hm_edge own[4000];
    hm_vec eye = draw_vec(500);
    hm_sight_options options = {.direction = draw(4)};
    options.spread = draw(4) + 4;
    size_t count = hm_world_sight(world, eye, 300, &options, NULL, fan, COUNT(fan), &error);
    for (size_t i = 0; i < count && i < COUNT(fan); i++) {
        mix_vec(fan[i]);
    }
    count = hm_world_edges(world, &(hm_box){eye.x, eye.y, 90, 60}, 0.1, NULL, edges, COUNT(edges),
                           &error);
    for (size_t i = 0; i < count && i < COUNT(edges); i++) {
        mix(edges[i].id);
        mix_vec(edges[i].edge.from);
    }
    const hm_shape *shape = shapes[draw_index(SHAPES)];
    hm_pose pose = draw_pose(40);
    count = hm_sight((hm_vec){0, 0}, 90, shape, &pose, NULL, fan, COUNT(fan), &error);
    for (size_t i = 0; i < count && i < COUNT(fan); i++) {
        mix_vec(fan[i]);
    }
    count = hm_shape_edges(shape, &pose, NULL, 0, own, COUNT(own), &error);
    for (size_t i = 0; i < count && i < COUNT(own); i++) {
        mix_vec(own[i].to);
    }
}

static void mix_bytes(const hm_world *world) {
    size_t size = hm_world_to_bytes(world, NULL, 0, &error);
    uint8_t *bytes = malloc(size);
    require(bytes && hm_world_to_bytes(world, bytes, size, &error) == size);
    for (size_t i = 0; i < size; i++) {
        mix(bytes[i]);
    }
    hm_world *copy = hm_world_from_bytes(bytes, size, NULL, &error);
    require(copy && hm_world_update(copy, &error));
    mix(hm_world_checksum(copy, &error));
    hm_world_free(copy);
    free(bytes);
}

static void run_rollback(hm_world *world) {
    hm_snapshot *snapshot = hm_snapshot_new(&error);
    hm_pose pose = draw_pose(70);
    require(snapshot && hm_world_add(world, shapes[23], NULL, NULL, &error) &&
            hm_world_save(world, snapshot, &error));
    require(hm_mask_paint(shapes[23], shapes[2], &pose, NULL, &error) &&
            hm_world_update(world, &error));
    mix(hm_world_checksum(world, &error));
    require(hm_world_restore(world, snapshot, &error));
    size_t count;
    const hm_shape_region *regions = hm_world_restored_regions(world, &count);
    for (size_t i = 0; i < count; i++) {
        hm_region region = regions[i].region;
        mix_box((hm_box){region.x, region.y, region.width, region.height});
    }
    mix_bytes(world);
    hm_snapshot_free(snapshot);
}

static void run_world(void) {
    static hm_id ids[BODIES];
    static hm_pose poses[BODIES];
    const uint32_t flags[16] = {HM_BODY_STILL, HM_BODY_FAST, HM_BODY_REPORT_INSIDE, HM_BODY_STILL,
                                HM_BODY_REPORT_MEMBERS};
    hm_world *world = hm_world_new(&(hm_world_options){.threads = 2}, &error);
    require(world);
    for (int i = 0; i < BODIES; i++) {
        hm_body_options options = {.flags = flags[i % 16],
                                   .layers = 1U << i % 3,
                                   .ignores = i % 7 ? 0 : 2,
                                   .user = (uint64_t)i};
        poses[i] = draw_pose(500);
        ids[i] = hm_world_add(world, shapes[i % 23], &poses[i], &options, &error);
        require(ids[i] &&
                (i % 5 != 4 || hm_world_ignore_pair(world, ids[i], ids[i - 3], true, &error)));
    }
    for (int frame = 0; frame < 30; frame++) {
        for (int i = 0; i < BODIES; i++) {
            hm_vec step = draw_vec(5);
            poses[i].x += step.x;
            poses[i].y += step.y;
        }
        require(hm_world_move(world, ids, poses, BODIES, &error) && hm_world_update(world, &error));
        mix_world_results(world);
        look_at_world(world);
        ask_world(world, ids[5 + 23 * (frame % 20)]);
    }
    for (int32_t one_way = HM_ONE_WAY_SOLID; one_way <= HM_ONE_WAY_FROM_ABOVE; one_way++) {
        ask_with_filters(world, ids, one_way);
        require(hm_world_set_flags(world, ids[20 + one_way], HM_BODY_ONE_WAY, true, &error));
        run_crowd(world, ids, poses);
    }
    run_rollback(world);
    hm_world_free(world);
}

int main(int argc, char **argv) {
    require(hm_set_simd(argc > 1 ? argv[1] : "auto", &error));
    make_shapes();
    run_queries();
    run_edits();
    run_world();
    for (int i = 0; i < SHAPES; i++) {
        hm_shape_release(shapes[i]);
    }
    printf("%08lx%08lx\n", (unsigned long)(hash >> 32), (unsigned long)(hash & 0xFFFFFFFFU));
    return 0;
}
