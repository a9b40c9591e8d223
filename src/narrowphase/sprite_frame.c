#include "narrowphase/sprite_frame.h"

#include "mask/impact.h"

#include <float.h>

/* Leaves out the stretch of a sweep before the sprite's box, `whole`, nears the level's. Moves that
 * box to where the rest begins. */
static void frame_set_move(sprite_frame *frame, const sprite_query *query, hm_aabb *whole) {
    const hm_pose *pose = query->level.pose;
    hm_vec path = vec_scale(vec(vec_cross(query->move, vec(pose->c, pose->d)),
                                vec_cross(vec(pose->a, pose->b), query->move)),
                            1 / pose_determinant(pose));
    hm_vec size = aabb_size(*whole);
    hm_aabb level = aabb_grown(query->level.shape->box, size.x + size.y);
    double ahead_x = path.x > 0 ? level.min.x - whole->max.x : whole->min.x - level.max.x;
    double ahead_y = path.y > 0 ? level.min.y - whole->max.y : whole->min.y - level.max.y;
    double time = clamp_to(max_of(ahead_x / max_of(fabs(path.x), IMPACT_LEAST_RISE),
                                  ahead_y / max_of(fabs(path.y), IMPACT_LEAST_RISE)),
                           0, 1);
    *whole = (hm_aabb){vec_along(whole->min, path, time), vec_along(whole->max, path, time)};
    frame->origin = vec_along(frame->origin, path, time);
    frame->skipped = time * query->length;
    frame->path = vec_scale(path, 1 - time);
    frame->scale.x *= path.x < 0 ? -1 : 1;
    frame->scale.y *= path.y < 0 ? -1 : 1;
    frame->shortest = 1;
    hm_vec rise =
        vec_scale(vec(path.x * frame->scale.x, path.y * frame->scale.y), 1 / query->length);
    double per_unit = 1 / vec_length(rise);
    const double least_rise = 1e-12; /* keeps the floats finite */
    frame->move = (float_move){(float)(rise.x * per_unit), (float)(rise.y * per_unit),
                               (float)(1 / max_of(rise.x, least_rise)),
                               (float)(1 / max_of(rise.y, least_rise)), (float)per_unit};
}

hm_aabb hm_sprite_frame_init(sprite_frame *frame, const sprite_query *query) {
    const hm_pose *level = query->level.pose;
    hm_vec across = {level->a, level->b};
    hm_vec down = {level->c, level->d};
    hm_pose to_level = pose_relative(query->sprite.pose, level);
    hm_aabb solid = mask_solid_box(&query->sprite.shape->as.mask);
    hm_aabb whole = pose_box(&to_level, solid);
    frame->scale = frame->sizes = vec(vec_length(across), vec_length(down));
    frame->origin = pose_point(&to_level, vec_add(solid.min, vec(0.5, 0.5)));
    frame->skipped = 0;
    frame->move = (float_move){0};
    if (query->length > 0) {
        frame_set_move(frame, query, &whole);
    } else {
        /* A skewed level's lengths are shorter in the world than in the frame. */
        double cosine = fabs(vec_dot(across, down)) / (frame->sizes.x * frame->sizes.y);
        frame->shortest = sqrt(1 - cosine);
    }
    hm_pose map = pose_compose(&(hm_pose){frame->scale.x, 0, 0, frame->scale.y, 0, 0}, &to_level);
    frame->a = (float)map.a;
    frame->b = (float)map.b;
    frame->c = (float)map.c;
    frame->d = (float)map.d;
    double per_area = 1 / pose_determinant(&map);
    frame->to_pixels[0] = (float)(map.d * per_area);
    frame->to_pixels[1] = (float)(-map.b * per_area);
    frame->to_pixels[2] = (float)(-map.c * per_area);
    frame->to_pixels[3] = (float)(map.a * per_area);
    frame->stretch = (float)sqrt(pose_stretch_squared(&map));
    hm_vec size = aabb_size(solid);
    frame->slack = FRAME_ROUNDING * frame->stretch * (float)(size.x + size.y) +
                   (float)(8 * HM_TOUCH + DBL_EPSILON * 4 * frame->skipped);
    return whole;
}

hm_aabb hm_sprite_frame_window(const sprite_frame *frame, const sprite_query *query, hm_aabb box) {
    double margin = 2 * (double)frame->slack;
    if (query->length > 0) {
        box = aabb_union(box,
                         (hm_aabb){vec_add(box.min, frame->path), vec_add(box.max, frame->path)});
    } else {
        margin += query->search.limit / frame->shortest;
    }
    hm_vec grown = {margin / frame->sizes.x, margin / frame->sizes.y};
    return (hm_aabb){vec_sub(box.min, grown), vec_add(box.max, grown)};
}
