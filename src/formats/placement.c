#include "placement.h"

#include <math.h>

hm_placement hm_placement_default(void) {
    return (hm_placement){.scale = {1, 1}, .matrix = hm_pose_at(0, 0)};
}

static bool check_range(const hm_node *object, const char *key, hm_failure *why) {
    const hm_node *list = hm_node_get(object, key);
    for (const hm_node *item = list ? list->first : NULL; item; item = item->next) {
        if (!(fabs(item->number) <= HM_MAX_COORDINATE)) {
            return hm_reject_range(why, key, item->number, HM_MAX_COORDINATE);
        }
    }
    return true;
}

static bool read_vec(const hm_node *object, const char *key, hm_vec *vec, hm_failure *why) {
    return hm_field_vec(object, key, vec, why) && check_range(object, key, why);
}

static bool read_matrix(const hm_node *object, hm_placement *place, hm_failure *why) {
    double m[6] = {0};
    if (!hm_field_numbers(object, "matrix", "[a, b, c, d, x, y]", m, 6, why)) {
        return false;
    }
    place->is_matrix = true;
    place->matrix = (hm_pose){m[0], m[1], m[2], m[3], m[4], m[5]};
    return check_range(object, "matrix", why);
}

bool hm_placement_read(const hm_node *object, hm_placement *place, hm_failure *why) {
    bool friendly = hm_node_get(object, "at") || hm_node_get(object, "angle") ||
                    hm_node_get(object, "scale") || hm_node_get(object, "pivot");
    bool matrix = hm_node_get(object, "matrix") != NULL;
    if (friendly && (matrix || place->is_matrix)) {
        return hm_reject(why,
                         "give either \"matrix\" or \"at\", \"angle\", \"scale\" and \"pivot\", "
                         "not both");
    }
    if (matrix) {
        return read_matrix(object, place, why);
    }
    return read_vec(object, "at", &place->at, why) &&
           hm_field_number(object, "angle", &place->degrees, why) &&
           read_vec(object, "scale", &place->scale, why) &&
           read_vec(object, "pivot", &place->pivot, why);
}

hm_pose hm_placement_pose(const hm_placement *place) {
    if (place->is_matrix) {
        return place->matrix;
    }
    /* Whole turns come off exactly in degrees, but not in radians. */
    return hm_pose_make(place->at.x, place->at.y, hm_radians(fmod(place->degrees, 360)),
                        place->scale.x, place->scale.y, place->pivot.x, place->pivot.y);
}

/* Exact at both ends, and for a number that does not change. */
static double mix(double start, double end, double time) {
    return time == 1 ? end : start + (end - start) * time;
}

static hm_vec mix_vec(hm_vec start, hm_vec end, double time) {
    return (hm_vec){mix(start.x, end.x, time), mix(start.y, end.y, time)};
}

hm_placement hm_placement_between(const hm_placement *start, const hm_placement *end, double time) {
    const hm_pose *from = &start->matrix;
    const hm_pose *to = &end->matrix;
    return (hm_placement){
        .at = mix_vec(start->at, end->at, time),
        .scale = mix_vec(start->scale, end->scale, time),
        .pivot = mix_vec(start->pivot, end->pivot, time),
        .degrees = mix(start->degrees, end->degrees, time),
        .is_matrix = start->is_matrix,
        .matrix = {mix(from->a, to->a, time), mix(from->b, to->b, time), mix(from->c, to->c, time),
                   mix(from->d, to->d, time), mix(from->x, to->x, time), mix(from->y, to->y, time)},
    };
}
