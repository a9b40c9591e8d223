#include "narrowphase/rect_push.h"

#include "convex/frontier.h"
#include "convex/pair.h"
#include "narrowphase/gather.h"
#include "narrowphase/rect_gaps.h"

#define RECT_PUSH_RECTS 128
/* How far from square a pose may be, as a share of its area, and still keep lengths in ratio. */
#define SIMILARITY_ROUNDING 1e-14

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
    hm_aabb rects[RECT_PUSH_RECTS];
    hm_gathered_tile no_tiles[1];
    hm_gathered got = {.rects = rects, .rect_capacity = RECT_PUSH_RECTS, .tiles = no_tiles};
    hm_aabb window = aabb_grown(projected.box, hm_push_margin(b->shape, 0));
    if (!hm_push_gather(b->shape, b->skip_one_way, window, &got)) {
        return FAST_DECLINED;
    }
    /* A point or segment is clear only with room to spare, since it may be in a seam. */
    double scale = sqrt(square);
    double padding = a->shape->has_thin ? HM_THIN_PADDING / scale : 0;
    double limit = padding - HM_FRONTIER_DEPTH / scale;
    double gaps[RECT_PUSH_RECTS];
    hm_rect_gaps(&projected, vec(0, 0), rects, got.rect_count, gaps);
    int32_t deepest = lowest_gap_under(gaps, got.rect_count, limit);
    if (deepest < 0) {
        return FAST_NO;
    }
    hm_manifold contact;
    if (!contact_with_rect(&projected.piece, hm_heightened_rect(rects, got.rect_count, deepest),
                           &contact) ||
        contact.depth * scale <= HM_TOUCH) {
        return FAST_DECLINED;
    }
    hm_vec shift = vec_scale(contact.normal, contact.depth + padding);
    hm_rect_gaps(&projected, shift, rects, got.rect_count, gaps);
    if (lowest_gap_under(gaps, got.rect_count, limit) >= 0 ||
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
                               hm_grid_member_at(b->shape, b->skip_one_way, inside)};
    return FAST_YES;
}
