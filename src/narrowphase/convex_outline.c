/* A few of a polygon's corners make a piece inside it, whose push is no longer than the polygon's.
 * If the polygon's furthest corner along that push is one of them, the push frees the polygon too,
 * and so is its shortest. Otherwise the piece is made again round that corner. */
#include "narrowphase/convex_outline.h"

#include "convex/pair.h"
#include "convex/polygon_gap.h"
#include "convex/rigid.h"

#define OUTLINE_TRIES 5
#define OUTLINE_LEAST_DEPTH (10 * HM_TOUCH)
/* Past this, searching a polygon's tree is quicker than reading all its corners. */
#define OUTLINE_MOST_CORNERS 1024

typedef struct {
    const hm_shape *shape;
    hm_pose pose;
    int32_t count;  /* of its corners, or 0 if it is one piece */
    int32_t middle; /* of the neighbouring corners that the piece has, or -1 before it is made */
    hm_convex piece;
} outline_sample;

static bool start_outline(outline_sample *sample, const hm_placed *shape, hm_vec origin) {
    sample->shape = shape->shape;
    sample->pose = pose_moved(shape->pose, vec_negate(origin));
    sample->count = 0;
    sample->middle = -1;
    if (!shape->shape->is_convex || !pose_has_area(shape->pose)) {
        return false;
    }
    if (shape->shape->form == FORM_CONVEX) {
        hm_convex_place(&shape->shape->as.convex, &sample->pose, &sample->piece);
        return true;
    }
    size_t count = shape->shape->as.parts.ring_sizes[0];
    sample->count = (int32_t)count;
    return count > HM_CONVEX_CORNERS && count <= OUTLINE_MOST_CORNERS;
}

/* Five neighbouring corners, and three more that give the piece its bulk. */
static void sample_outline(outline_sample *sample) {
    int32_t count = sample->count;
    int32_t quarter = max_int(count / 4, 3);
    const int32_t offsets[HM_CONVEX_CORNERS] = {-quarter, -2, -1, 0, 1, 2, quarter, count / 2};
    int32_t step = pose_determinant(&sample->pose) < 0 ? -1 : 1;
    hm_vec corners[HM_CONVEX_CORNERS];
    for (int i = 0; i < HM_CONVEX_CORNERS; i++) {
        int32_t corner = sample->middle + step * offsets[i];
        corner += corner < 0 ? count : corner >= count ? -count : 0;
        corners[i] = pose_point(&sample->pose, sample->shape->as.parts.corners[corner]);
    }
    hm_convex_from_corners(&sample->piece, corners, HM_CONVEX_CORNERS);
}

/* Whether the piece has the polygon's furthest corner along a direction, and both of that corner's
 * edges. If not, it is made again so that it does. */
static bool keep_sample_toward(outline_sample *sample, hm_vec direction) {
    if (sample->count == 0) {
        return true;
    }
    const hm_pose *pose = &sample->pose;
    const hm_vec *corners = sample->shape->as.parts.corners;
    hm_vec within = pose_vector(&(hm_pose){pose->a, pose->c, pose->b, pose->d, 0, 0}, direction);
    int32_t furthest = furthest_index(corners, sample->count, within);
    int32_t middle = sample->middle;
    if (middle >= 0 && (furthest == middle || furthest == ring_next(middle, sample->count) ||
                        furthest == ring_previous(middle, sample->count))) {
        return true;
    }
    sample->middle = furthest;
    sample_outline(sample);
    return false;
}

static hm_vec outline_centre(const outline_sample *sample) {
    return pose_point(&sample->pose, aabb_centre(sample->shape->box));
}

fast_answer hm_convex_outlines_push(const hm_placed *a, const hm_placed *b,
                                    hm_push_result *result) {
    hm_vec origin = pose_origin(b->pose);
    outline_sample of_a;
    outline_sample of_b;
    if (!start_outline(&of_a, a, origin) || !start_outline(&of_b, b, origin)) {
        return FAST_DECLINED;
    }
    hm_manifold contact = {.normal = vec_sub(outline_centre(&of_a), outline_centre(&of_b))};
    keep_sample_toward(&of_a, vec_negate(contact.normal));
    keep_sample_toward(&of_b, contact.normal);
    for (int tries = 0; tries < OUTLINE_TRIES; tries++) {
        double gap = hm_convex_contact(&of_a.piece, &of_b.piece, &contact);
        bool kept_a = keep_sample_toward(&of_a, vec_negate(contact.normal));
        bool kept_b = keep_sample_toward(&of_b, contact.normal);
        if (kept_a && kept_b) {
            /* The general routine judges a slight overlap by the polygon's parts. */
            if (gap > -OUTLINE_LEAST_DEPTH) {
                return gap > -HM_TOUCH / 2 ? FAST_NO : FAST_DECLINED;
            }
            return write_push(result, contact.normal, contact.depth,
                              vec_add(contact.points[0], origin),
                              vec_add(contact.points[1], origin), contact.count);
        }
    }
    return FAST_DECLINED;
}
