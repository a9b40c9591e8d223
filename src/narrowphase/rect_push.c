#include "narrowphase/rect_push.h"

#include "convex/frontier.h"
#include "convex/pair.h"
#include "narrowphase/children.h"
#include "narrowphase/rect_gaps.h"

#define RECT_PUSH_RECTS 128
#define RECT_PUSH_TILES 24
/* How far from square a pose may be, as a share of its area, and still keep lengths in ratio. */
#define SIMILARITY_ROUNDING 1e-14

/* The grid's own rectangles, then those of each tile that is a scaled mask. */
typedef struct {
    hm_aabb rects[RECT_PUSH_RECTS];
    hm_gathered_tile tiles[RECT_PUSH_TILES];
    int32_t first_rects[RECT_PUSH_TILES];
    int32_t count, tile_count;
} nearby_rects;

/* False unless the tile is a mask whose pixels are axis-aligned in the grid. */
static bool add_rects_of_tile(nearby_rects *nearby, const hm_gathered_tile *tile, hm_aabb window) {
    hm_pose pose;
    const hm_shape *mask =
        placed_innermost(placed(tile->shape, &tile->pose), vec(0, 0), &pose).shape;
    bool aligned = (pose.b == 0 && pose.c == 0) || (pose.a == 0 && pose.d == 0);
    if (mask->form != FORM_MASK || !aligned || !pose_is_tame(&pose)) {
        return false;
    }
    hm_pose inverse = pose_relative(&identity_pose, &pose);
    hm_gathered got = {.rects = nearby->rects + nearby->count,
                       .rect_capacity = RECT_PUSH_RECTS - nearby->count};
    if (!hm_gather(mask, pose_box(&inverse, window), ONE_WAY_SOLID, &got)) {
        return false;
    }
    for (hm_aabb *rect = got.rects; rect < got.rects + got.rect_count; rect++) {
        hm_vec corner = pose_point(&pose, rect->min);
        *rect = aabb_with((hm_aabb){corner, corner}, pose_point(&pose, rect->max));
    }
    nearby->count += got.rect_count;
    return true;
}

static bool gather_nearby_rects(nearby_rects *nearby, const hm_placed *grid, hm_aabb window) {
    hm_gathered got = {.rects = nearby->rects,
                       .rect_capacity = RECT_PUSH_RECTS,
                       .tiles = nearby->tiles,
                       .tile_capacity = RECT_PUSH_TILES};
    bool gathered = hm_push_gather(grid->shape, grid->skip_one_way, window, &got);
    nearby->count = got.rect_count;
    nearby->tile_count = got.tile_count;
    for (int32_t i = 0; gathered && i < got.tile_count; i++) {
        nearby->first_rects[i] = nearby->count;
        gathered = add_rects_of_tile(nearby, &nearby->tiles[i], window);
    }
    return gathered;
}

static int32_t member_of_nearby_rect(const nearby_rects *nearby, const hm_placed *grid,
                                     hm_vec point) {
    int32_t end = nearby->count;
    for (int32_t tile = nearby->tile_count; tile-- > 0; end = nearby->first_rects[tile]) {
        for (int32_t i = nearby->first_rects[tile]; i < end; i++) {
            if (aabb_meets(nearby->rects[i],
                           aabb_grown((hm_aabb){point, point}, HM_FRONTIER_DEPTH))) {
                return nearby->tiles[tile].member;
            }
        }
    }
    return hm_grid_member_at(grid->shape, grid->skip_one_way, point);
}

/* The square of its scale, or 0 if it is not tame or changes shapes. */
static double similarity_square(const hm_pose *pose) {
    double across = pose->a * pose->a + pose->b * pose->b;
    double down = pose->c * pose->c + pose->d * pose->d;
    double unevenness = fabs(across - down) + fabs(pose->a * pose->c + pose->b * pose->d);
    return unevenness <= SIMILARITY_ROUNDING * across && pose_is_tame(pose) ? across : 0;
}

/* False unless the piece is in the rectangle by more than a touch. */
static bool contact_with_rect(const hm_convex *piece, hm_aabb rect, hm_manifold *contact) {
    hm_vec centre = piece->corners[0];
    hm_vec nearest = {clamp_to(centre.x, rect.min.x, rect.max.x),
                      clamp_to(centre.y, rect.min.y, rect.max.y)};
    double distance = vec_length(vec_sub(centre, nearest));
    if (piece->count == 1 && !piece->stretched && distance > HM_TOUCH) {
        hm_vec normal = {(centre.x - nearest.x) / distance, (centre.y - nearest.y) / distance};
        *contact = (hm_manifold){normal, piece->radius - distance, {nearest, nearest}, 1};
        return contact->depth > HM_TOUCH;
    }
    hm_convex box = {
        .count = 4,
        .corners = {rect.min, {rect.max.x, rect.min.y}, rect.max, {rect.min.x, rect.max.y}},
        .normals = {{0, -1}, {1, 0}, {0, 1}, {-1, 0}}};
    return hm_convex_contact(piece, &box, contact) < -HM_TOUCH;
}

/* All of it is in b's own space. */
fast_answer hm_deepest_rect_push(const hm_placed *a, const hm_placed *b, hm_push_result *result) {
    double square = similarity_square(b->pose);
    if (square == 0) {
        return FAST_DECLINED;
    }
    hm_pose relative = pose_relative(a->pose, b->pose);
    if (!pose_is_tame(&relative)) {
        return FAST_DECLINED;
    }
    hm_projected_piece projected;
    hm_convex_place(&a->shape->as.convex, &relative, &projected.piece);
    hm_project_piece(&projected);
    nearby_rects nearby;
    hm_aabb window = aabb_grown(projected.box, hm_push_margin(b->shape, 0));
    if (!gather_nearby_rects(&nearby, b, window)) {
        return FAST_DECLINED;
    }
    /* A point or segment is clear only with room to spare, since it may be in a seam. */
    double scale = sqrt(square);
    double padding = a->shape->has_thin ? HM_THIN_PADDING / scale : 0;
    double limit = padding - HM_FRONTIER_DEPTH / scale;
    double gaps[RECT_PUSH_RECTS];
    hm_rect_gaps(&projected, vec(0, 0), nearby.rects, nearby.count, gaps);
    int32_t deepest = lowest_gap_under(gaps, nearby.count, limit);
    if (deepest < 0) {
        return FAST_NO;
    }
    hm_manifold contact;
    if (!contact_with_rect(&projected.piece,
                           hm_heightened_rect(nearby.rects, nearby.count, deepest), &contact) ||
        contact.depth * scale <= HM_TOUCH) {
        return FAST_DECLINED;
    }
    hm_vec shift = vec_scale(contact.normal, contact.depth + padding);
    hm_rect_gaps(&projected, shift, nearby.rects, nearby.count, gaps);
    if (lowest_gap_under(gaps, nearby.count, limit) >= 0 ||
        !window_holds_piece(window, &projected, shift)) {
        return FAST_DECLINED;
    }
    /* A hair along the face and into it, where the cell is not in doubt. */
    hm_vec inside = vec_along(vec_between(contact.points[0], contact.points[1], HM_TOUCH),
                              contact.normal, -HM_FRONTIER_DEPTH);
    hm_vec normal = vec_scale(pose_vector(b->pose, contact.normal), 1 / scale);
    hm_vec point = pose_point(b->pose, contact.points[0]);
    double depth = contact.depth * scale;
    *result = (hm_push_result){vec_scale(normal, depth),
                               normal,
                               depth,
                               {point, point},
                               1,
                               HM_NO_MEMBER,
                               member_of_nearby_rect(&nearby, b, inside)};
    return FAST_YES;
}
