#include "narrowphase/sprite_level.h"

#include "mask/impact.h"
#include "narrowphase/grid_view.h"
#include "narrowphase/local_pair.h"
#include "narrowphase/sprite_chains.h"
#include "narrowphase/sprite_parallel.h"

/* In the world. A box must be far thicker than the touching band. */
#define SPRITE_LEAST_BOX_SIDE 1e-4
/* The sprite's pixels may be this many times as wide as the level's pixels or cells. */
#define SPRITE_COARSEST 16
/* In the sprite's pixels. Past these, a sweep's bounding box holds too much that it misses. */
#define SPRITE_PARALLEL_ALONG 48
#define SPRITE_PARALLEL_ASIDE 12
/* In the sprite's pixels. From further off, floats cannot tell the near pixels from the far. */
#define SPRITE_FURTHEST 1e6
/* In the sprite's pixels. The bounds in a skewed level fall short by about the distance times the
 * cosine between its axes, and prune too little once that is more than this. */
#define SPRITE_MOST_SHORTFALL 8
/* A mask that stores no boundary is scanned for it only up to this many pixels. */
#define SPRITE_MOST_SCANNED (512 * 512)
/* A sweep that is no longer can only start overlapping. */
#define SPRITE_LEAST_MOVE 0x1p-60
/* The cosine of the angle within which two normals are the same. */
#define SPRITE_SAME_NORMAL 0.999999

typedef struct {
    sprite_query query; /* first, so that a visit can find the rest */
    hm_local_pair pair;
    const hm_leaf_questions *ask;
    sprite_contact tile; /* the best on the tiles that were asked about */
} level_query;

/* ---- Tiles that are not made of boxes ---- */

static bool level_normals_differ(const sprite_contact *a, const sprite_contact *b) {
    return fabs(a->score - b->score) <= IMPACT_TIE &&
           vec_dot(a->normal, b->normal) < SPRITE_SAME_NORMAL;
}

static void level_meet_tile(level_query *level, hm_placed tile, int32_t member) {
    sprite_query *query = &level->query;
    hm_distance_result nearest;
    if ((query->gap > 0 ? level->ask->intersects : level->ask->overlaps)(query->sprite, tile)) {
        bool has_point =
            !query->skips_point && level->ask->distance(query->sprite, tile, HM_FAR, &nearest);
        sprite_query_meets(query, has_point ? nearest.on_b : vec(0, 0), member);
    }
}

static void level_sweep_tile(level_query *level, hm_placed tile, int32_t member) {
    sprite_query *query = &level->query;
    hm_hit hit;
    if (!level->ask->sweep(query->sprite, query->move, tile, &hit)) {
        return;
    }
    if (hit.starts_overlapping) {
        sprite_query_meets(query, hit.point, member);
        return;
    }
    sprite_contact found = {.score = hit.time * query->length,
                            .time = hit.time,
                            .point = hit.point,
                            .normal = hit.normal,
                            .member = member};
    if (found.score < level->tile.score - IMPACT_TIE) {
        level->tile = found;
        query->search.limit = min_of(query->search.limit, found.score + IMPACT_TIE);
    }
    level->tile.at_corner |= level_normals_differ(&found, &level->tile);
}

static void level_visit_tile(box_search *search, const hm_shape *shape, const hm_pose *within,
                             int32_t member) {
    level_query *level = (level_query *)search;
    sprite_query *query = &level->query;
    hm_pose pose = pose_compose(query->level.pose, within);
    hm_placed tile = {shape, &pose, query->level.skip_one_way};
    hm_distance_result apart;
    if (query->only_meets) {
        level_meet_tile(level, tile, member);
    } else if (query->length > 0) {
        level_sweep_tile(level, tile, member);
    } else if (level->ask->distance(query->sprite, tile, search->limit, &apart)) {
        if (apart.distance == 0) {
            sprite_query_meets(query, apart.on_b, member);
            return;
        }
        search->limit = apart.distance;
        level->tile = (sprite_contact){.score = apart.distance,
                                       .point = apart.on_b,
                                       .normal = vec_unit(vec_sub(apart.on_a, apart.on_b)),
                                       .member = member};
    }
}

/* From the world to the level's own space. */
static hm_vec level_point_of(const sprite_query *query, hm_vec point) {
    hm_pose within = pose_relative(&(hm_pose){1, 0, 0, 1, point.x, point.y}, query->level.pose);
    return pose_origin(&within);
}

static hm_pixel level_cell_at(const sprite_query *query, hm_vec point) {
    point = level_point_of(query, point);
    hm_vec place = box_in_cells(&query->level.shape->as.tiles, (hm_aabb){point, point}).min;
    return (hm_pixel){(int32_t)clamp_to(place.x + 1, 0, HM_MAX_SIDE + 1) - 1,
                      (int32_t)clamp_to(place.y + 1, 0, HM_MAX_SIDE + 1) - 1};
}

/* A tile alone cannot tell that the face which was hit is flush with the next tile. */
static bool level_faces_another_tile(const sprite_query *query, const sprite_contact *contact) {
    const hm_bitmap *occupied = &query->level.shape->as.tiles.occupied;
    hm_vec out = vec_scale(contact->normal, IMPACT_CORNER_BAND);
    for (int side = -1; side <= 1; side += 2) {
        hm_vec point = vec_along(contact->point, vec_turn_left(out), side * 0.5);
        hm_pixel outside = level_cell_at(query, vec_add(point, out));
        hm_pixel inside = level_cell_at(query, vec_sub(point, out));
        if ((outside.x != inside.x || outside.y != inside.y) &&
            bitmap_get(occupied, outside.x, outside.y)) {
            return true;
        }
    }
    return false;
}

/* ---- The questions ---- */

/* False if the pair is outside what the solvers can take. */
static bool level_begin(level_query *level, const hm_placed *sprite, const hm_placed *other,
                        const hm_leaf_questions *ask) {
    const hm_shape *shape = other->shape;
    hm_region solid = sprite->shape->as.mask.solid;
    hm_vec cell = shape->form == FORM_TILES ? shape->as.tiles.cell_size : vec(1, 1);
    if (!pose_is_tame(sprite->pose) || !pose_is_tame(other->pose) ||
        max_int(solid.width, solid.height) > HM_FIELD_MAX_SIDE ||
        (!sprite->shape->as.mask.boundary.circles &&
         solid.width * solid.height > SPRITE_MOST_SCANNED)) {
        return false;
    }
    double pixel_side = sqrt(fabs(pose_determinant(sprite->pose)));
    double least_side = max_of(SPRITE_LEAST_BOX_SIDE, pixel_side / SPRITE_COARSEST) /
                        sqrt(fabs(pose_determinant(other->pose)));
    if (min_of(cell.x, cell.y) < least_side) {
        return false;
    }
    hm_pair_localise(&level->pair, *sprite, *other);
    level->ask = ask;
    level->tile.score = HM_FAR;
    level->tile.at_corner = false;
    sprite_query *query = &level->query;
    query->search = (box_search){.visit_tile = level_visit_tile, .least_side = least_side};
    query->sprite = level->pair.a;
    query->level = level->pair.b;
    query->to_sprite = pose_relative(other->pose, sprite->pose);
    query->move = vec(0, 0);
    query->length = 0;
    query->meets = query->only_meets = query->skips_point = false;
    query->contact.score = HM_FAR;
    query->contact.at_corner = false;
    return true;
}

/* Whole cells are merged into boxes, so the cell is found from the point. */
static int32_t level_member_of(const sprite_query *query, const sprite_contact *contact) {
    if (contact->member != HM_NO_MEMBER || query->level.shape->form != FORM_TILES) {
        return contact->member;
    }
    return hm_grid_member_at(query->level.shape, query->level.skip_one_way,
                             level_point_of(query, contact->point));
}

/* `point` may be NULL. */
HM_ALWAYS_INLINE fast_answer level_meet(const hm_leaf_questions *ask, const hm_placed *sprite,
                                        const hm_placed *level, double gap, hm_vec *point) {
    level_query all;
    sprite_query *query = &all.query;
    if (!level_begin(&all, sprite, level, ask)) {
        return FAST_DECLINED;
    }
    query->gap = gap;
    query->only_meets = true;
    query->skips_point = !point;
    if (pose_keeps_axes(&query->to_sprite)) {
        hm_sprite_solve_parallel(query);
    } else {
        hm_sprite_solve_chains(query);
    }
    if (query->meets && point) {
        *point = vec_add(query->contact.point, all.pair.origin);
    }
    return query->meets ? FAST_YES : FAST_NO;
}

fast_answer hm_sprite_level_meet(const hm_leaf_questions *ask, const hm_placed *sprite,
                                 const hm_placed *level, double gap) {
    return level_meet(ask, sprite, level, gap, NULL);
}

fast_answer hm_sprite_level_point(const hm_leaf_questions *ask, const hm_placed *sprite,
                                  const hm_placed *level, hm_vec *point) {
    return level_meet(ask, sprite, level, HM_TOUCH, point);
}

/* As much of a limit as is quick to search. */
static double level_searchable_limit(const hm_pose *sprite, const hm_pose *level, double limit) {
    hm_vec across = {level->a, level->b};
    hm_vec down = {level->c, level->d};
    double product = fabs(vec_dot(across, down));
    double most = SPRITE_MOST_SHORTFALL * sqrt(fabs(pose_determinant(sprite)) *
                                               vec_dot(across, across) * vec_dot(down, down));
    return limit * product > most ? most / product : limit;
}

fast_answer hm_sprite_level_distance(const hm_leaf_questions *ask, const hm_placed *sprite,
                                     const hm_placed *level, double limit,
                                     hm_distance_result *result) {
    level_query all;
    sprite_query *query = &all.query;
    if (!level_begin(&all, sprite, level, ask) ||
        (!aabb_is_none(level->shape->box) &&
         !aabb_meets(pose_box(&query->to_sprite, level->shape->box),
                     aabb_grown((hm_aabb){{0, 0}, {0, 0}}, SPRITE_FURTHEST)))) {
        return FAST_DECLINED;
    }
    query->gap = HM_TOUCH;
    limit = clamp_to(limit, HM_TOUCH, HM_FAR / 2);
    double searched = level_searchable_limit(sprite->pose, level->pose, limit);
    query->search.limit = searched;
    hm_sprite_solve_chains(query);
    const sprite_contact *best =
        all.tile.score < query->contact.score ? &all.tile : &query->contact;
    if (best->score == HM_FAR) {
        return searched < limit ? FAST_DECLINED : FAST_NO;
    }
    hm_vec on_sprite = vec_along(best->point, best->normal, best->score);
    *result = (hm_distance_result){best->score, vec_add(on_sprite, all.pair.origin),
                                   vec_add(best->point, all.pair.origin), HM_NO_MEMBER,
                                   level_member_of(query, best)};
    return FAST_YES;
}

static bool level_sweep_is_short(const hm_pose *pose, hm_vec move) {
    double across = fabs(vec_cross(move, vec(pose->c, pose->d)));
    double down = fabs(vec_cross(move, vec(pose->a, pose->b)));
    double area = fabs(pose_determinant(pose));
    return max_of(across, down) <= SPRITE_PARALLEL_ALONG * area &&
           min_of(across, down) <= SPRITE_PARALLEL_ASIDE * area;
}

bool hm_sprite_sweep_is_parallel(const hm_placed *sprite, hm_vec move, const hm_placed *level) {
    hm_pose to_sprite = pose_relative(level->pose, sprite->pose);
    return pose_keeps_axes(&to_sprite) && level_sweep_is_short(sprite->pose, move);
}

/* The contact to report, or NULL if its normal may be that of a seam. */
static const sprite_contact *level_first_impact(const level_query *level) {
    const sprite_query *query = &level->query;
    const sprite_contact *box = &query->contact;
    const sprite_contact *tile = &level->tile;
    if (box->score <= tile->score + IMPACT_TIE) {
        bool unsure = box->at_corner && tile->score < HM_FAR && level_normals_differ(box, tile);
        return unsure || vec_dot(box->normal, query->move) >= 0 ? NULL : box;
    }
    return tile->at_corner || level_faces_another_tile(query, tile) ? NULL : tile;
}

fast_answer hm_sprite_level_sweep(const hm_leaf_questions *ask, const hm_placed *sprite,
                                  hm_vec move, const hm_placed *level, hm_hit *hit) {
    level_query all;
    sprite_query *query = &all.query;
    if (!level_begin(&all, sprite, level, ask)) {
        return FAST_DECLINED;
    }
    query->gap = -HM_TOUCH;
    query->move = vec_length(move) > SPRITE_LEAST_MOVE ? move : vec(SPRITE_LEAST_MOVE, 0);
    query->search.limit = query->length = vec_length(query->move);
    if (pose_keeps_axes(&query->to_sprite) && level_sweep_is_short(sprite->pose, move)) {
        hm_sprite_solve_parallel(query);
    } else {
        hm_sprite_solve_chains(query);
    }
    bool found = query->contact.score < HM_FAR || all.tile.score < HM_FAR;
    if (!query->meets && (!found || query->length <= SPRITE_LEAST_MOVE)) {
        return FAST_NO;
    }
    const sprite_contact *first = query->meets ? &query->contact : level_first_impact(&all);
    if (!first) {
        return FAST_DECLINED;
    }
    *hit = (hm_hit){first->time,  vec_add(first->point, all.pair.origin), first->normal,
                    HM_NO_MEMBER, level_member_of(query, first),          query->meets};
    return FAST_YES;
}
