/* Filters, batches and the newer queries, held to bodies rebuilt without what is left out. */
#include "support/check.h"
#include "support/grounds.h"
#include "support/specimen.h"

#define MOST_BODIES 12
#define MOST_MEMBERS 65536
#define CASTS 300

static hm_id add_at(hm_world *world, hm_shape *shape, double x, double y, uint32_t flags) {
    hm_pose pose = hm_pose_at(x, y);
    hm_body_options options = {.size = sizeof options, .flags = flags};
    hm_id id = hm_world_add(world, shape, &pose, &options, NULL);
    assert_true(id);
    hm_shape_release(shape);
    return id;
}

/* 16-unit cells. Tile 1 is solid, and tile 2 one-way. */
static hm_shape *tile_rows(const uint32_t *cells, int32_t columns, int32_t rows) {
    hm_tile one_way = {.id = 2, .one_way = true};
    hm_tiles_options options = {.size = sizeof options,
                                .columns = columns,
                                .rows = rows,
                                .cell_width = 16,
                                .cell_height = 16,
                                .cells = cells,
                                .tiles = &one_way,
                                .tile_count = 1};
    return hm_tiles(&options, NULL);
}

/* ---- Against a world that lacks what the filter leaves out ---- */

static bool accept_by_hash(void *user, hm_id id, int32_t member) {
    dice d = {*(const uint64_t *)user + id * 7919 + (uint64_t)(member + 1)};
    return roll_chance(&d, member == HM_NO_MEMBER ? 0.9 : 0.6);
}

static bool cell_is_one_way(const hm_shape *shape, int32_t member) {
    hm_tiles_options made = {.size = sizeof made};
    if (!hm_tiles_geometry(shape, &made, NULL)) {
        return false;
    }
    for (size_t i = 0; i < made.tile_count; i++) {
        if (made.tiles[i].id == (made.cells[member] & HM_TILE_ID_BITS)) {
            return made.tiles[i].one_way;
        }
    }
    return false;
}

typedef struct {
    const hm_shape *shape;
    hm_pose pose;
    hm_vec move; /* (0, 0) for a query that does not move */
} mover;

static bool platform_is_there(const hm_filter *filter, const mover *it, const hm_shape *platform,
                              const hm_pose *pose) {
    hm_hit hit;
    return filter->one_way == HM_ONE_WAY_SOLID ||
           (filter->one_way == HM_ONE_WAY_FROM_ABOVE &&
            hm_sweep(it->shape, &it->pose, it->move, platform, pose, (hm_vec){0, 0}, &hit, NULL) &&
            hit.normal.y < -1e-6);
}

/* NULL if nothing is left. */
static hm_shape *what_is_left(const hm_filter *filter, const mover *it, hm_id id,
                              const hm_body *body) {
    static const hm_shape *members[MOST_MEMBERS];
    static hm_pose poses[MOST_MEMBERS];
    bool one_way = body->flags & HM_BODY_ONE_WAY;
    int32_t count = hm_shape_member_count(body->shape);
    if (id == filter->skip || (filter->skip_count && id == filter->skip_ids[1]) ||
        (filter->accept && !filter->accept(filter->user, id, HM_NO_MEMBER))) {
        return NULL;
    }
    if (count == 0) {
        return !one_way || platform_is_there(filter, it, body->shape, &body->pose)
                   ? hm_shape_retain(body->shape)
                   : NULL;
    }
    assert_true(count <= MOST_MEMBERS);
    size_t kept = 0;
    for (int32_t i = 0; i < count; i++) {
        members[kept] = hm_shape_member(body->shape, i, &poses[kept], NULL);
        hm_pose pose = hm_pose_compose(&body->pose, &poses[kept]);
        kept += members[kept] && (!filter->accept || filter->accept(filter->user, id, i)) &&
                (!(one_way || cell_is_one_way(body->shape, i)) ||
                 platform_is_there(filter, it, members[kept], &pose));
    }
    return kept ? hm_group(members, poses, kept, NULL) : NULL;
}

/* The same ids, with the rest disabled. */
static hm_world *world_without(const hm_world *world, const hm_filter *filter, const mover *it) {
    hm_world *plain = hm_world_new(NULL, NULL);
    hm_id ids[MOST_BODIES];
    size_t count = hm_world_bodies(world, ids, MOST_BODIES, NULL);
    for (size_t i = 0; i < count; i++) {
        hm_body body;
        assert_true(hm_world_body(world, ids[i], &body, NULL));
        hm_shape *left = what_is_left(filter, it, ids[i], &body);
        hm_body_options options = {.size = sizeof options, .flags = left ? 0 : HM_BODY_DISABLED};
        assert_int_equal(hm_world_add(plain, left ? left : body.shape, &body.pose, &options, NULL),
                         ids[i]);
        hm_shape_release(left);
    }
    return plain;
}

static hm_shape *roll_simple(dice *d) {
    double size = roll(d, 2, 14);
    int32_t kind = roll_int(d, 0, 3);
    return kind == 0   ? hm_circle(0, 0, size, NULL)
           : kind == 1 ? hm_segment(0, 0, size, 3, NULL)
                       : hm_rect(0, 0, size, 20 - size, NULL);
}

static hm_pose roll_place(dice *d) {
    double x = roll(d, 0, 150);
    double y = roll(d, 0, 150);
    return hm_pose_make(x, y, roll_chance(d, 0.3) ? roll(d, 0, 6) : 0, 1, 1, 0, 0);
}

static hm_shape *roll_group(dice *d) {
    hm_shape *members[6];
    hm_pose poses[COUNT(members)];
    for (size_t i = 0; i < COUNT(members); i++) {
        members[i] = roll_simple(d);
        double x = roll(d, -20, 20);
        poses[i] = hm_pose_at(x, roll(d, -20, 20));
    }
    hm_shape *group = hm_group((const hm_shape *const *)members, poses, COUNT(members), NULL);
    for (size_t i = 0; i < COUNT(members); i++) {
        hm_shape_release(members[i]);
    }
    return group;
}

static hm_world *roll_world(dice *d, int32_t threads, hm_id ids[MOST_BODIES]) {
    hm_world_options settings = {.size = sizeof settings, .threads = threads};
    hm_world *world = hm_world_new(&settings, NULL);
    for (int i = 0; i < MOST_BODIES; i++) {
        ground_kind kind = roll_chance(d, 0.5) ? GROUND_WHOLE_TILES : GROUND_ART_TILES;
        hm_shape *shape = i == 0 ? roll_ground(d, kind) : i < 5 ? roll_group(d) : roll_simple(d);
        hm_pose pose = i == 0 ? hm_pose_at(30, 20) : roll_place(d);
        hm_body_options options = {.size = sizeof options,
                                   .flags = roll_chance(d, 0.25) ? HM_BODY_ONE_WAY : 0};
        ids[i] = hm_world_add(world, shape, &pose, &options, NULL);
        hm_shape_release(shape);
    }
    return world;
}

static size_t compare_lists(const hm_world *world, const hm_filter *filter, const hm_world *plain,
                            const mover *it) {
    hm_id got[3][MOST_BODIES] = {{0}};
    hm_id want[3][MOST_BODIES] = {{0}};
    hm_vec point = {it->pose.x, it->pose.y};
    hm_shape *large = hm_circle(0, 0, 70, NULL);
    size_t count = hm_world_at_point(world, point, filter, got[0], MOST_BODIES, NULL);
    count += hm_world_overlapping(world, it->shape, &it->pose, filter, got[1], MOST_BODIES, NULL);
    count += hm_world_within(world, large, &it->pose, filter, got[2], MOST_BODIES, NULL);
    hm_world_at_point(plain, point, NULL, want[0], MOST_BODIES, NULL);
    hm_world_overlapping(plain, it->shape, &it->pose, NULL, want[1], MOST_BODIES, NULL);
    hm_world_within(plain, large, &it->pose, NULL, want[2], MOST_BODIES, NULL);
    assert_memory_equal(got, want, sizeof got);
    hm_shape_release(large);
    return count;
}

/* The reference takes the nearest body k times over, and disables it. */
static size_t compare_nearest(const hm_world *world, const hm_filter *filter, hm_world *plain,
                              const mover *it, size_t k, double limit) {
    hm_body_distance got[MOST_BODIES];
    size_t count = hm_world_nearest_k(world, it->shape, &it->pose, limit, filter, got, k, NULL);
    assert_true(count <= k);
    for (size_t i = 0; i < k; i++) {
        hm_distance_result want;
        hm_id id = hm_world_nearest(plain, it->shape, &it->pose, limit, NULL, &want, NULL);
        assert_int_equal(i < count ? got[i].id : 0, id);
        if (id) {
            assert_near(got[i].result.distance, want.distance, 1e-6);
            hm_world_set_flags(plain, id, HM_BODY_DISABLED, true, NULL);
        }
    }
    return count;
}

static size_t compare_hits(const hm_world *world, const hm_filter *filter, const hm_world *plain,
                           const mover *it) {
    hm_body_hit got[MOST_BODIES];
    hm_body_hit want[MOST_BODIES];
    size_t count =
        hm_world_sweep_all(world, it->shape, &it->pose, it->move, filter, got, MOST_BODIES, NULL);
    assert_int_equal(count, hm_world_sweep_all(plain, it->shape, &it->pose, it->move, NULL, want,
                                               MOST_BODIES, NULL));
    for (size_t i = 0; i < count; i++) {
        assert_int_equal(got[i].id, want[i].id);
        assert_near(got[i].hit.time, want[i].hit.time, 1e-6);
        assert_true(!filter->accept ||
                    filter->accept(filter->user, got[i].id, got[i].hit.member_b));
    }
    assert_int_equal(hm_world_sweep(world, it->shape, &it->pose, it->move, filter, NULL, NULL),
                     count ? want[0].id : 0);
    if (hm_shape_kind(it->shape) == HM_KIND_POINT) {
        hm_vec from = {it->pose.x, it->pose.y};
        assert_int_equal(hm_world_ray_any(world, from, it->move, filter, NULL), count > 0);
    }
    return count;
}

TEST(a_filter_answers_as_a_world_without_what_it_leaves_out) {
    size_t seen[3] = {0};
    for (long round = 0; round < rounds_to_run(1000); round++) {
        dice d = {(uint64_t)round};
        hm_id ids[MOST_BODIES];
        hm_world *world = roll_world(&d, 1, ids);
        uint64_t salt = roll_bits(&d);
        hm_filter filter = {.size = sizeof filter, .user = &salt};
        filter.skip = ids[roll_int(&d, 1, MOST_BODIES - 1)];
        hm_id listed[2] = {filter.skip, ids[roll_int(&d, 1, MOST_BODIES - 1)]};
        filter.skip_ids = listed;
        filter.skip_count = roll_chance(&d, 0.5) ? 2 : 0;
        filter.accept = roll_chance(&d, 0.6) ? accept_by_hash : NULL;
        filter.one_way = roll_int(&d, HM_ONE_WAY_SOLID, HM_ONE_WAY_FROM_ABOVE);
        hm_shape *shape = roll_chance(&d, 0.5) ? hm_point(0, 0, NULL) : roll_simple(&d);
        mover it = {shape, roll_place(&d), {0, 0}};

        hm_world *plain = world_without(world, &filter, &it);
        seen[0] += compare_lists(world, &filter, plain, &it);
        seen[1] += compare_nearest(world, &filter, plain, &it, (size_t)round % 7,
                                   round % 2 ? HM_NO_LIMIT : 30);
        hm_world_free(plain);

        it.move.x = roll(&d, -120, 120);
        it.move.y = roll(&d, -120, 120);
        plain = world_without(world, &filter, &it);
        seen[2] += compare_hits(world, &filter, plain, &it);
        hm_world_free(plain);
        hm_world_free(world);
        hm_shape_release(shape);
    }
    assert_true(seen[0] > 500 && seen[1] > 500 && seen[2] > 500);
}

/* Otherwise they would depend on the bodies that the index happened to give first. */
TEST(the_nearest_bodies_have_the_bits_that_each_would_have_alone) {
    static specimen probe;
    static specimen unused;
    for (long round = 0; round < rounds_to_run(1500); round++) {
        dice d = {(uint64_t)round};
        hm_id ids[MOST_BODIES];
        hm_world *world = roll_world(&d, 1, ids);
        roll_specimen_pair(&d, &probe, &unused);
        hm_pose pose = roll_place(&d);
        hm_body_distance got[3];
        size_t count = hm_world_nearest_k(world, probe.shape, &pose, 80, NULL, got,
                                          1 + (size_t)round % COUNT(got), NULL);
        for (size_t i = 0; i < count; i++) {
            hm_body body;
            hm_distance_result alone;
            assert_true(hm_world_body(world, got[i].id, &body, NULL));
            assert_true(hm_distance(probe.shape, &pose, body.shape, &body.pose, 80, &alone, NULL));
            assert_memory_equal(&got[i].result, &alone, sizeof alone);
        }
        hm_world_free(world);
        hm_shape_release(probe.shape);
        hm_shape_release(unused.shape);
    }
}

/* ---- Exact cases ---- */

static bool reject_one_member(void *user, hm_id id, int32_t member) {
    (void)id;
    return member != *(const int32_t *)user;
}

TEST(a_ray_goes_on_past_a_rejected_member_and_the_rest_keep_their_seams) {
    const uint32_t cells[] = {1, 1, 1, 1};
    hm_world *world = hm_world_new(NULL, NULL);
    hm_id level = add_at(world, tile_rows(cells, 2, 2), 100, 0, 0);
    int32_t rejected = 0;
    hm_filter filter = {.size = sizeof filter, .accept = reject_one_member, .user = &rejected};
    hm_hit hit;
    assert_int_equal(hm_world_ray(world, (hm_vec){90, 8}, (hm_vec){100, 0}, &filter, &hit, NULL),
                     level);
    assert_int_equal(hit.member_b, 1);
    assert_near(hit.point.x, 116, 1e-5);
    /* Along a seam, it passes if either side is rejected. */
    for (rejected = 0; rejected <= 2; rejected += 2) {
        assert_true(hm_world_ray(world, (hm_vec){90, 16}, (hm_vec){100, 0}, &filter, &hit, NULL));
        assert_near(hit.point.x, 116, 1e-5);
    }
    hm_world_free(world);
}

TEST(one_way_tiles_stop_only_what_comes_from_above_even_in_a_group_and_at_a_joint) {
    const uint32_t cells[] = {2, 2, 0, 0, 2, 2, 0, 0, 1, 1};
    hm_shape *grid = tile_rows(cells, 2, 5);
    hm_world *world = hm_world_new(NULL, NULL);
    add_at(world, hm_group((const hm_shape *[]){grid}, NULL, 1, NULL), 1000, 0, 0);
    add_at(world, grid, 2000, 0, 0);
    const struct {
        int32_t one_way;
        double up, from, move, stops_at;
    } cases[] = {{HM_ONE_WAY_SOLID, 0, 56, -99, 48},      {HM_ONE_WAY_ABSENT, 0, -9, 99, 64},
                 {HM_ONE_WAY_FROM_ABOVE, 0, -9, 99, 0},   {HM_ONE_WAY_FROM_ABOVE, 0, 0, 99, 0},
                 {HM_ONE_WAY_FROM_ABOVE, 0, 8, 99, 32},   {HM_ONE_WAY_FROM_ABOVE, 0, 56, -99, NAN},
                 {HM_ONE_WAY_FROM_ABOVE, 5, 56, -99, 48}, {HM_ONE_WAY_FROM_ABOVE, 5, -9, 99, 64}};
    const double places[] = {1008, 1016, 2008, 2016};
    for (size_t i = 0; i < COUNT(cases) * COUNT(places); i++) {
        size_t at = i / COUNT(places);
        hm_filter filter = {
            .size = sizeof filter, .one_way = cases[at].one_way, .up = {0, cases[at].up}};
        hm_hit hit;
        hm_id id = hm_world_ray(world, (hm_vec){places[i % COUNT(places)], cases[at].from},
                                (hm_vec){0, cases[at].move}, &filter, &hit, NULL);
        assert_int_equal(id == 0, isnan(cases[at].stops_at) != 0);
        if (id) {
            assert_near(hit.point.y, cases[at].stops_at, 1e-4);
        }
    }
    hm_world_free(world);
}

TEST(a_point_picks_a_segment_in_a_group_but_not_the_far_edge_of_a_box_beside_it) {
    hm_shape *members[] = {hm_segment(0, 0, 10, 0, NULL), hm_rect(20, 0, 10, 10, NULL)};
    hm_world *world = hm_world_new(NULL, NULL);
    add_at(world, hm_group((const hm_shape *const *)members, NULL, 2, NULL), 0, 0, 0);
    assert_int_equal(hm_world_at_point(world, (hm_vec){5, 0}, NULL, NULL, 0, NULL), 1);
    assert_int_equal(hm_world_at_point(world, (hm_vec){10, 0}, NULL, NULL, 0, NULL), 1);
    assert_int_equal(hm_world_at_point(world, (hm_vec){20, 5}, NULL, NULL, 0, NULL), 1);
    assert_int_equal(hm_world_at_point(world, (hm_vec){30, 5}, NULL, NULL, 0, NULL), 0);
    hm_shape_release(members[0]);
    hm_shape_release(members[1]);
    hm_world_free(world);
}

TEST(the_list_of_bodies_has_disabled_ones_and_no_removed_one) {
    hm_world *world = hm_world_new(NULL, NULL);
    hm_id first = add_at(world, hm_point(0, 0, NULL), 0, 0, HM_BODY_DISABLED);
    hm_id second = add_at(world, hm_point(0, 0, NULL), 0, 0, 0);
    hm_id third = add_at(world, hm_point(0, 0, NULL), 0, 0, 0);
    hm_world_remove(world, second, NULL);
    hm_id ids[2] = {0};
    assert_int_equal(hm_world_bodies(world, ids, 1, NULL), 2);
    assert_true(ids[0] == first && ids[1] == 0);
    assert_int_equal(hm_world_bodies(world, ids, 2, NULL), 2);
    assert_int_equal(ids[1], third);
    hm_world_free(world);
}

/* ---- Batches ---- */

static void assert_batch_entry(const hm_hit *got, bool found, const hm_hit *want) {
    assert_true(got->time == (found ? want->time : INFINITY));
    assert_memory_equal(&got->point, &want->point, sizeof got->point);
    assert_memory_equal(&got->normal, &want->normal, sizeof got->normal);
    assert_int_equal(got->member_b, want->member_b);
}

typedef struct {
    hm_vec starts[CASTS], moves[CASTS];
    hm_pose poses[CASTS];
    const hm_shape *shapes[CASTS];
    hm_id skips[CASTS];
} casts;

static void check_world_batches(hm_world *world, const casts *c, hm_filter filter) {
    static hm_body_hit rays[CASTS];
    static hm_body_hit sweeps[CASTS];
    size_t count =
        hm_world_ray_batch(world, c->starts, c->moves, c->skips, CASTS, &filter, rays, NULL);
    count += hm_world_sweep_batch(world, c->shapes, c->poses, c->moves, c->skips, CASTS, &filter,
                                  sweeps, NULL);
    assert_in_range(count, 1, 2 * CASTS - 1);
    for (size_t i = 0; i < CASTS; i++) {
        hm_hit hit;
        filter.skip = c->skips[i];
        assert_int_equal(rays[i].id,
                         hm_world_ray(world, c->starts[i], c->moves[i], &filter, &hit, NULL));
        assert_batch_entry(&rays[i].hit, rays[i].id, &hit);
        assert_int_equal(sweeps[i].id, hm_world_sweep(world, c->shapes[i], &c->poses[i],
                                                      c->moves[i], &filter, &hit, NULL));
        assert_batch_entry(&sweeps[i].hit, sweeps[i].id, &hit);
        count -= (size_t)(rays[i].id != 0) + (sweeps[i].id != 0);
    }
    assert_int_equal(count, 0);
}

static void check_ray_batch(const hm_body *body, const casts *c) {
    static hm_hit rays[CASTS];
    size_t count = hm_ray_batch(c->starts, c->moves, CASTS, body->shape, &body->pose, rays, NULL);
    for (size_t i = 0; i < CASTS; i++) {
        hm_hit hit;
        bool found = hm_ray(c->starts[i], c->moves[i], body->shape, &body->pose, &hit, NULL);
        assert_batch_entry(&rays[i], found, &hit);
        count -= found;
    }
    assert_int_equal(count, 0);
}

static void check_sweep_batch(const hm_body *body, const casts *c) {
    static hm_hit sweeps[CASTS];
    size_t count = hm_sweep_batch(c->shapes, c->poses, c->moves, CASTS, body->shape, &body->pose,
                                  sweeps, NULL);
    for (size_t i = 0; i < CASTS; i++) {
        hm_hit hit;
        bool found = hm_sweep(c->shapes[i], &c->poses[i], c->moves[i], body->shape, &body->pose,
                              (hm_vec){0, 0}, &hit, NULL);
        assert_batch_entry(&sweeps[i], found, &hit);
        count -= found;
    }
    assert_int_equal(count, 0);
}

TEST(batches_answer_as_single_calls_do_on_any_number_of_threads) {
    static casts c;
    for (int32_t round = 0; round < rounds_to_run(6); round++) {
        dice d = {(uint64_t)round};
        hm_id ids[MOST_BODIES];
        hm_world *world = roll_world(&d, 1 + round % 3, ids);
        hm_shape *shapes[] = {roll_simple(&d), hm_circle(0, 0, 3, NULL)};
        for (size_t i = 0; i < CASTS; i++) {
            c.poses[i] = roll_place(&d);
            c.starts[i] = (hm_vec){c.poses[i].x, c.poses[i].y};
            c.moves[i].x = roll(&d, -50, 50);
            c.moves[i].y = roll(&d, -50, 50);
            c.shapes[i] = shapes[i % 2];
            c.skips[i] = ids[i % MOST_BODIES];
        }
        uint64_t salt = roll_bits(&d);
        check_world_batches(world, &c,
                            (hm_filter){.size = sizeof(hm_filter),
                                        .accept = round % 2 ? accept_by_hash : NULL,
                                        .user = &salt});
        hm_body level;
        assert_true(hm_world_body(world, ids[0], &level, NULL));
        check_ray_batch(&level, &c);
        check_sweep_batch(&level, &c);
        hm_shape_release(shapes[0]);
        hm_shape_release(shapes[1]);
        hm_world_free(world);
    }
}

/* Half the rays start on grid lines and run along them, and some have no length or a huge one. */
TEST(rays_at_a_sprite_answer_in_a_batch_as_they_do_alone) {
    static casts c;
    for (int32_t round = 0; round < rounds_to_run(40); round++) {
        dice d = {(uint64_t)round};
        hm_shape *sprite = roll_ground(&d, GROUND_SPRITE);
        hm_body body = {.shape = sprite, .pose = hm_pose_at(round % 2 ? 1e6 + 0.3 : -7, 5)};
        hm_vec size = {hm_mask_width(sprite), hm_mask_height(sprite)};
        for (size_t i = 0; i < CASTS; i++) {
            hm_vec from, move;
            from.x = roll(&d, -20, size.x + 20);
            from.y = roll(&d, -20, size.y + 20);
            move.x = roll(&d, -size.x, size.x);
            move.y = roll(&d, -size.y, size.y);
            if (i % 2) {
                from = (hm_vec){floor(from.x), floor(from.y)};
                move = (hm_vec){floor(move.x), i % 3 ? 0 : floor(move.x)};
            }
            double scale = i % 11 == 0 ? 0 : i % 13 == 0 ? 1e9 : 1;
            c.starts[i] = hm_pose_apply(&body.pose, from);
            c.moves[i] = (hm_vec){move.x * scale, move.y * scale};
        }
        check_ray_batch(&body, &c);
        hm_shape_release(sprite);
    }
}

/* ---- Failures ---- */

TEST(a_bad_entry_or_filter_is_named_and_nothing_is_written) {
    hm_world *world = hm_world_new(NULL, NULL);
    hm_shape *disc = hm_circle(0, 0, 5, NULL);
    add_at(world, hm_shape_retain(disc), 0, 0, 0);
    const hm_vec good[] = {{0, 0}, {1, 1}};
    const hm_vec bad[] = {{0, 0}, {1, NAN}};
    const hm_pose poses[] = {hm_pose_at(0, 0), hm_pose_at(2e9, 0)};
    hm_hit hits[2] = {{.time = 7}};
    hm_body_hit body_hits[2] = {{.id = 7}};
    hm_error error;
    assert_false(hm_ray_batch(bad, good, 2, disc, NULL, hits, &error));
    assert_error(error, HM_ERROR_ARGUMENT, "starts[1].y");
    assert_false(
        hm_sweep_batch((const hm_shape *[]){disc, NULL}, NULL, good, 2, disc, NULL, hits, &error));
    assert_error(error, HM_ERROR_ARGUMENT, "shapes[1]");
    assert_false(hm_world_ray_batch(world, good, bad, NULL, 2, NULL, body_hits, &error));
    assert_error(error, HM_ERROR_ARGUMENT, "moves[1].y");
    assert_false(hm_world_sweep_batch(world, (const hm_shape *[]){disc, disc}, poses, good, NULL, 2,
                                      NULL, body_hits, &error));
    assert_error(error, HM_ERROR_RANGE, "poses[1].x");
    assert_true(hits[0].time == 7 && body_hits[0].id == 7);
    assert_false(hm_world_ray_batch(world, NULL, NULL, NULL, 0, NULL, NULL, &error));
    assert_int_equal(error.code, HM_OK);

    const hm_filter filters[] = {{.size = sizeof(hm_filter), .skip_count = 1},
                                 {.size = sizeof(hm_filter), .one_way = 3},
                                 {.size = sizeof(hm_filter), .up = {NAN, 0}}};
    const char *names[] = {"filter.skip_ids", "filter.one_way", "filter.up.x"};
    for (size_t i = 0; i < COUNT(filters); i++) {
        assert_false(hm_world_ray_any(world, good[0], good[1], &filters[i], &error));
        assert_error(error, HM_ERROR_ARGUMENT, names[i]);
    }
    assert_false(hm_world_sync(NULL, &error));
    assert_error(error, HM_ERROR_ARGUMENT, "world");
    hm_shape_release(disc);
    hm_world_free(world);
}

enum {
    SYNCING_CALLS = 5
};

/* True if the call succeeded, and any query found the body at (50, 0). */
static bool call_that_syncs(int which, hm_world *world, const hm_shape *ball, hm_body_hit *hit,
                            hm_error *error) {
    const hm_vec from = {50, -9};
    const hm_vec move = {0, 20};
    const hm_pose at = hm_pose_at(from.x, from.y);
    hm_body_distance nearest;
    switch (which) {
    case 0:
        return hm_world_sync(world, error);
    case 1:
        return hm_world_ray_any(world, from, move, NULL, error);
    case 2:
        return hm_world_nearest_k(world, ball, &at, 9, NULL, &nearest, 1, error);
    case 3:
        return hm_world_ray_batch(world, &from, &move, NULL, 1, NULL, hit, error);
    default:
        return hm_world_sweep_batch(world, &ball, &at, &move, NULL, 1, NULL, hit, error);
    }
}

/* False once the call gets by with fewer allocations. */
static bool refuse_in_sync(heap_watch *watch, int which, long call) {
    hm_world *world = hm_world_new(NULL, NULL);
    hm_shape *ball = hm_circle(0, 0, 1, NULL);
    for (int i = 0; i < 200; i++) {
        add_at(world, hm_shape_retain(ball), 5 * i, 0, 0);
    }
    hm_error error;
    hm_body_hit hit = {.id = 7};
    watch->refuse_call = watch->calls + call;
    bool refused = !call_that_syncs(which, world, ball, &hit, &error);
    watch->refuse_call = 0;
    assert_true(refused ? error.code == HM_ERROR_MEMORY && hit.id == 7 : call > 1);
    assert_true(call_that_syncs(which, world, ball, &hit, NULL));
    long calls = watch->calls;
    for (int next = 0; next < SYNCING_CALLS; next++) {
        assert_true(call_that_syncs(next, world, ball, &hit, NULL));
    }
    assert_int_equal(watch->calls, calls);
    hm_world_free(world);
    hm_shape_release(ball);
    return refused;
}

TEST(a_sync_can_be_tried_again_and_then_queries_allocate_nothing) {
    heap_watch watch = {0};
    watch_heap(&watch);
    for (int which = 0; which < SYNCING_CALLS; which++) {
        for (long call = 1; refuse_in_sync(&watch, which, call); call++) {
            assert_int_equal(watch.live_blocks, 0);
        }
    }
    watch_heap(NULL);
}

int main(int argc, char **argv) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_filter_answers_as_a_world_without_what_it_leaves_out),
        cmocka_unit_test(the_nearest_bodies_have_the_bits_that_each_would_have_alone),
        cmocka_unit_test(a_ray_goes_on_past_a_rejected_member_and_the_rest_keep_their_seams),
        cmocka_unit_test(
            one_way_tiles_stop_only_what_comes_from_above_even_in_a_group_and_at_a_joint),
        cmocka_unit_test(
            a_point_picks_a_segment_in_a_group_but_not_the_far_edge_of_a_box_beside_it),
        cmocka_unit_test(the_list_of_bodies_has_disabled_ones_and_no_removed_one),
        cmocka_unit_test(batches_answer_as_single_calls_do_on_any_number_of_threads),
        cmocka_unit_test(rays_at_a_sprite_answer_in_a_batch_as_they_do_alone),
        cmocka_unit_test(a_bad_entry_or_filter_is_named_and_nothing_is_written),
        cmocka_unit_test(a_sync_can_be_tried_again_and_then_queries_allocate_nothing),
    };
    if (argc > 1) {
        cmocka_set_test_filter(argv[1]);
    }
    return cmocka_run_group_tests(tests, NULL, NULL);
}
