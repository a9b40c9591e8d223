#include "mask/pixel_pair.h"

/* The side of a pixel that is furthest along a normal, or just a corner, from the pixel's centre.
 */
typedef struct {
    hm_vec middle;
    double half_length;
} pixel_feature;

/* The sine of the angle within which a side counts as facing a normal. */
#define PIXEL_FACING 1e-11

static pixel_feature pixel_feature_toward(const hm_pose *pose, hm_vec normal) {
    const hm_vec sides[2] = {{pose->a, pose->b}, {pose->c, pose->d}};
    pixel_feature feature = {{0, 0}, 0};
    for (int i = 0; i < 2; i++) {
        double rise = vec_dot(sides[i], normal);
        double run = fabs(vec_cross(sides[i], normal));
        if (fabs(rise) <= PIXEL_FACING * run) {
            feature.half_length = run / 2;
        } else {
            feature.middle = vec_along(feature.middle, sides[i], 0.5 - (rise < 0));
        }
    }
    return feature;
}

void hm_octagon_init(pixel_octagon *octagon, const hm_pose *a, const hm_pose *b) {
    const hm_vec sides[4] = {{a->a, a->b}, {a->c, a->d}, {b->a, b->b}, {b->c, b->d}};
    octagon->origin = pose_origin(b);
    octagon->a = pose_moved(a, vec_negate(octagon->origin));
    octagon->b = pose_moved(b, vec_negate(octagon->origin));
    for (int i = 0; i < 4; i++) {
        hm_vec normal = vec_turn_right(vec_unit(sides[i]));
        pixel_feature of_a = pixel_feature_toward(a, normal);
        pixel_feature of_b = pixel_feature_toward(b, normal);
        hm_vec middle = vec_add(of_a.middle, of_b.middle);
        octagon->edges[i] =
            (octagon_edge){normal, vec_dot(normal, middle), vec_cross(normal, middle),
                           of_a.half_length + of_b.half_length};
    }
}

/* What one side of a parallelogram adds to the edge with this normal. */
static inline octagon_edge octagon_share_of_side(hm_vec side, hm_vec normal) {
    double rise = vec_dot(side, normal);
    double run = vec_cross(normal, side);
    bool faces = fabs(rise) <= PIXEL_FACING * fabs(run);
    double half = faces ? 0 : copysign(0.5, rise);
    return (octagon_edge){normal, half * rise, half * run, faces ? fabs(run) / 2 : 0};
}

void hm_box_octagon_init(box_octagon *octagon, const hm_pose *a, const hm_pose *b) {
    const hm_vec sides[4] = {{a->a, a->b}, {a->c, a->d}, {b->a, b->b}, {b->c, b->d}};
    octagon->fitted.origin = pose_origin(b);
    octagon->fitted.a = pose_moved(a, vec_negate(pose_origin(b)));
    octagon->b = *b;
    for (int i = 0; i < 4; i++) {
        hm_vec normal = vec_turn_right(vec_unit(sides[i]));
        octagon_edge across = octagon_share_of_side(sides[0], normal);
        octagon_edge down = octagon_share_of_side(sides[1], normal);
        octagon->fitted.edges[i].normal = normal;
        octagon->of_pixel[i] =
            (octagon_edge){normal, across.height + down.height, across.middle + down.middle,
                           across.half_length + down.half_length};
        octagon->per_width[i] = octagon_share_of_side(sides[2], normal);
        octagon->per_height[i] = octagon_share_of_side(sides[3], normal);
    }
}

/* Across a tiny gap, rounding alone can tilt a normal off an edge's, and so pick the wrong end. */
static hm_vec octagon_normal_along(const pixel_octagon *octagon, hm_vec gap) {
    const octagon_edge *closest = octagon->edges;
    for (const octagon_edge *edge = closest + 1; edge < octagon->edges + 4; edge++) {
        closest = fabs(vec_cross(edge->normal, gap)) < fabs(vec_cross(closest->normal, gap))
                      ? edge
                      : closest;
    }
    return fabs(vec_cross(closest->normal, gap)) <= 1e-13 * closest->height
               ? octagon_edge_facing(closest, gap)
               : vec_unit(gap);
}

pixel_gap hm_octagon_distance(const pixel_octagon *octagon, hm_vec offset) {
    double least = HM_FAR;
    hm_vec nearest = {0, 0};
    for (int i = 0; i < 4; i++) {
        const octagon_edge *edge = &octagon->edges[i];
        hm_vec normal = octagon_edge_facing(edge, offset);
        double out = vec_dot(normal, offset) - edge->height;
        double along = vec_cross(normal, offset) - edge->middle;
        double past = along - clamp_to(along, -edge->half_length, edge->half_length);
        /* Rounding could make a corner close by seem as near as this edge. */
        if (past == 0 && out > 0) {
            return (pixel_gap){out, normal};
        }
        if (out * out + past * past < least) {
            least = out * out + past * past;
            nearest = vec_along(vec_scale(normal, out), vec_turn_left(normal), past);
        }
    }
    return (pixel_gap){sqrt(least), octagon_normal_along(octagon, nearest)};
}

/* From the centre of b's pixel. */
static hm_vec octagon_contact_offset(const pixel_octagon *octagon, hm_vec offset, hm_vec normal) {
    pixel_feature of_a = pixel_feature_toward(&octagon->a, normal);
    pixel_feature of_b = pixel_feature_toward(&octagon->b, normal);
    double along = vec_cross(normal, vec_sub(offset, vec_add(of_a.middle, of_b.middle)));
    return vec_along(of_b.middle, vec_turn_left(normal),
                     clamp_to(along, -of_b.half_length, of_b.half_length));
}

hm_vec hm_octagon_contact(const pixel_octagon *octagon, hm_pixel b, hm_vec offset, hm_vec normal) {
    hm_vec contact = octagon_contact_offset(octagon, offset, normal);
    return vec_add(octagon->origin, vec_add(pixel_centre(&octagon->b, b), contact));
}

/* The solid pixel that lies deepest in a pixel of another mask. */
static hm_pixel octagon_partner(const pixel_octagon *octagon, const hm_pose *from, hm_pixel pixel,
                                const hm_pose *to, const hm_bitmap *bitmap) {
    hm_pose map = pose_relative(from, to);
    hm_vec centre = pixel_centre(&map, pixel);
    hm_pixel partner = {(int32_t)centre.x, (int32_t)centre.y};
    if (centre.x >= 0 && centre.y >= 0 && bitmap_get(bitmap, partner.x, partner.y)) {
        return partner;
    }
    hm_aabb square = {{pixel.x, pixel.y}, {pixel.x + 1, pixel.y + 1}};
    hm_aabb box = aabb_grown(pose_box(&map, square), 0.01);
    double least = HM_FAR;
    for (int32_t y = (int32_t)box.min.y; y <= (int32_t)box.max.y; y++) {
        for (int32_t x = (int32_t)box.min.x; x <= (int32_t)box.max.x; x++) {
            hm_vec between = pose_vector(to, vec(x + 0.5 - centre.x, y + 0.5 - centre.y));
            double gap = bitmap_get(bitmap, x, y) ? octagon_gap(octagon, between) : HM_FAR;
            partner = gap < least ? (hm_pixel){x, y} : partner;
            least = min_of(gap, least);
        }
    }
    return partner;
}

pixel_pair hm_octagon_pair_up(const pixel_octagon *octagon, const hm_mask *a, const hm_mask *b,
                              mask_witness witness, hm_vec move) {
    hm_pose moved = pose_moved(&octagon->a, move);
    hm_pixel pixel = witness.pixel;
    return witness.of_a
               ? (pixel_pair){pixel,
                              octagon_partner(octagon, &moved, pixel, &octagon->b, &b->bitmap)}
               : (pixel_pair){octagon_partner(octagon, &octagon->b, pixel, &moved, &a->bitmap),
                              pixel};
}

/* Shrinks both pixels about their centres until they only touch. */
hm_vec hm_octagon_point_in_both(const pixel_octagon *octagon, hm_pixel b, hm_vec offset) {
    hm_vec normal = octagon->edges[0].normal;
    double size = 1e-12;
    for (int i = 0; i < 4; i++) {
        const octagon_edge *edge = &octagon->edges[i];
        double touching = fabs(vec_dot(edge->normal, offset)) / edge->height;
        if (touching > size) {
            size = touching;
            normal = octagon_edge_facing(edge, offset);
        }
    }
    hm_vec contact = octagon_contact_offset(octagon, vec_scale(offset, 1 / size), normal);
    return vec_add(octagon->origin, vec_along(pixel_centre(&octagon->b, b), contact, size));
}

hm_vec hm_octagon_shared_point(const pixel_octagon *octagon, const hm_mask *a, const hm_mask *b,
                               mask_witness witness) {
    pixel_pair pair = hm_octagon_pair_up(octagon, a, b, witness, vec(0, 0));
    return hm_octagon_point_in_both(octagon, pair.b, octagon_offset(octagon, pair));
}
