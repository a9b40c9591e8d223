/* Each pixel or rectangle that is to blame is grown first, since a larger piece rules out more. */
#include "narrowphase/push_sites.h"

#include "mask/affine.h"
#include "mask/solid_rect.h"

/* More than a tame pose stretches one way over another. */
#define TAME_ASPECT 10
/* How tall a rectangle round a pixel may be: more, the further the search has come. */
#define SITE_LEAST_ROWS 6
#define SITE_ROWS_A_PIXEL 4
#define SITE_MOST_ROWS 56

static hm_vec side_normal(hm_vec side) {
    double square = vec_dot(side, side);
    return vec_turn_right(square == 1 ? side : vec_scale(side, 1 / sqrt(square)));
}

void hm_place_grid_rect(hm_aabb rect, const hm_pose *pose, hm_convex *placed) {
    bool flips = pose_determinant(pose) < 0;
    hm_vec across = vec(pose->a, pose->b);
    hm_vec down = vec(pose->c, pose->d);
    placed->count = 4;
    placed->stretched = false;
    placed->radius = 0;
    placed->corners[0] = pose_point(pose, rect.min);
    placed->corners[flips ? 3 : 1] = pose_point(pose, vec(rect.max.x, rect.min.y));
    placed->corners[2] = pose_point(pose, rect.max);
    placed->corners[flips ? 1 : 3] = pose_point(pose, vec(rect.min.x, rect.max.y));
    placed->normals[0] = side_normal(flips ? down : across);
    placed->normals[1] = side_normal(flips ? across : down);
    placed->normals[2] = vec_negate(placed->normals[0]);
    placed->normals[3] = vec_negate(placed->normals[1]);
}

static hm_aabb rect_grown_from(const hm_mask *mask, const hm_pose *pose, hm_pixel pixel,
                               hm_vec move) {
    double pixels_moved = sqrt(vec_dot(move, move) / fabs(pose_determinant(pose)));
    double rows = min_of(SITE_LEAST_ROWS + SITE_ROWS_A_PIXEL * pixels_moved, SITE_MOST_ROWS);
    return hm_solid_rect_round(&mask->bitmap, pixel, (int32_t)rows);
}

static bool offer_site_pieces(const hm_push_site *site, const hm_convex *a, const hm_convex *b,
                              hm_frontier *frontier) {
    return hm_frontier_offer(
        frontier, &(hm_piece_pair){a, b, site->moved, {site->members[0], site->members[1]}});
}

static fast_answer offer_mask_witness(hm_push_site *site, hm_frontier *frontier) {
    hm_mask_site *pair = &site->as.masks;
    hm_vec step = vec_sub(frontier->move, site->moved);
    hm_pose moved = pose_moved(&pair->poses[0], step);
    mask_witness witness;
    fast_answer answer =
        hm_affine_masks_meet((posed_mask){pair->masks[0], &moved},
                             (posed_mask){pair->masks[1], &pair->poses[1]}, -HM_TOUCH, &witness);
    if (answer != FAST_YES) {
        return answer;
    }
    if (!pair->has_octagon) {
        hm_octagon_init(&pair->octagon, &pair->poses[0], &pair->poses[1]);
        pair->has_octagon = true;
    }
    pixel_pair pixels =
        hm_octagon_pair_up(&pair->octagon, pair->masks[0], pair->masks[1], witness, step);
    hm_convex rects[2];
    for (int i = 0; i < 2; i++) {
        hm_pixel pixel = i ? pixels.b : pixels.a;
        if (!bitmap_get(&pair->masks[i]->bitmap, pixel.x, pixel.y)) {
            return FAST_DECLINED;
        }
        hm_place_grid_rect(rect_grown_from(pair->masks[i], &pair->poses[i], pixel, frontier->move),
                           &pair->poses[i], &rects[i]);
    }
    return offer_site_pieces(site, &rects[0], &rects[1], frontier) ? FAST_YES : FAST_DECLINED;
}

/* A point adds no size of its own to a difference, so it needs the larger rectangle. */
static hm_aabb rect_to_offer(const hm_rect_site *nearby, int32_t index, hm_vec shift, hm_vec move) {
    if (!piece_is_point_in_mask(&nearby->piece, nearby->grid)) {
        return hm_heightened_rect(nearby->rects, nearby->rect_count, index);
    }
    hm_aabb rect = nearby->rects[index];
    hm_vec point = vec_add(nearby->projected.piece.corners[0], shift);
    hm_pixel pixel = {(int32_t)clamp_to(point.x, rect.min.x, rect.max.x - 1),
                      (int32_t)clamp_to(point.y, rect.min.y, rect.max.y - 1)};
    return rect_grown_from(&nearby->grid->as.mask, &nearby->pose, pixel, move);
}

/* Offers the deepest rectangle, and the next if that is refused. */
static fast_answer offer_deepest_rect(const hm_push_site *site, hm_frontier *frontier) {
    const hm_rect_site *nearby = &site->as.rects;
    hm_vec step = vec_sub(frontier->move, site->moved);
    hm_vec shift = pose_vector(&nearby->inverse, nearby->piece_is_a ? step : vec_negate(step));
    double gaps[HM_PUSH_RECTS];
    hm_rect_gaps(&nearby->projected, shift, nearby->rects, nearby->rect_count, gaps);
    double limit =
        (convex_is_thin(&nearby->piece) ? TAME_ASPECT * HM_THIN_PADDING : -HM_FRONTIER_DEPTH) /
        sqrt(pose_stretch_squared(&nearby->pose));
    for (;;) {
        int32_t deepest = lowest_gap_under(gaps, nearby->rect_count, limit);
        if (deepest < 0) {
            return window_holds_piece(nearby->window, &nearby->projected, shift) ? FAST_NO
                                                                                 : FAST_DECLINED;
        }
        hm_convex rect;
        hm_place_grid_rect(rect_to_offer(nearby, deepest, shift, frontier->move), &nearby->pose,
                           &rect);
        if (offer_site_pieces(site, nearby->piece_is_a ? &nearby->piece : &rect,
                              nearby->piece_is_a ? &rect : &nearby->piece, frontier)) {
            return FAST_YES;
        }
        gaps[deepest] = HM_FAR;
    }
}

fast_answer hm_push_site_offer(hm_push_site *site, hm_frontier *frontier) {
    return site->is_two_masks ? offer_mask_witness(site, frontier)
                              : offer_deepest_rect(site, frontier);
}
