#include "placement.h"

#include "fields.h"

#include <math.h>

placement placement_default(void) {
    return (placement){.scale = {1, 1}, .matrix = hm_pose_at(0, 0)};
}

static bool check_range(const json_t *object, const char *key, failure *why) {
    const json_t *list = json_object_get(object, key);
    for (size_t i = 0; i < json_array_size(list); i++) {
        double number = json_number_value(json_array_get(list, i));
        if (fabs(number) > HM_MAX_COORDINATE) {
            return fail(why, "\"%s\": %g is out of range; the limit is %g", key, number,
                        HM_MAX_COORDINATE);
        }
    }
    return true;
}

static bool read_vec(const json_t *object, const char *key, hm_vec *vec, failure *why) {
    return field_vec(object, key, vec, why) && check_range(object, key, why);
}

static bool read_matrix(const json_t *object, placement *place, failure *why) {
    double m[6] = {0};
    if (!field_numbers(object, "matrix", "[a, b, c, d, x, y]", m, 6, why)) {
        return false;
    }
    place->is_matrix = true;
    place->matrix = (hm_pose){m[0], m[1], m[2], m[3], m[4], m[5]};
    return check_range(object, "matrix", why);
}

bool placement_read(const json_t *object, placement *place, failure *why) {
    bool friendly = has_field(object, "at") || has_field(object, "angle") ||
                    has_field(object, "scale") || has_field(object, "pivot");
    bool matrix = has_field(object, "matrix");
    if (friendly && (matrix || place->is_matrix)) {
        return fail(why, "give either \"matrix\" or \"at\", \"angle\", \"scale\" and \"pivot\", "
                         "not both");
    }
    if (matrix) {
        return read_matrix(object, place, why);
    }
    return read_vec(object, "at", &place->at, why) &&
           field_number(object, "angle", &place->degrees, why) &&
           read_vec(object, "scale", &place->scale, why) &&
           read_vec(object, "pivot", &place->pivot, why);
}

hm_pose placement_pose(const placement *place) {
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

placement placement_between(const placement *start, const placement *end, double time) {
    const hm_pose *from = &start->matrix;
    const hm_pose *to = &end->matrix;
    return (placement){
        .at = mix_vec(start->at, end->at, time),
        .scale = mix_vec(start->scale, end->scale, time),
        .pivot = mix_vec(start->pivot, end->pivot, time),
        .degrees = mix(start->degrees, end->degrees, time),
        .is_matrix = start->is_matrix,
        .matrix = {mix(from->a, to->a, time), mix(from->b, to->b, time), mix(from->c, to->c, time),
                   mix(from->d, to->d, time), mix(from->x, to->x, time), mix(from->y, to->y, time)},
    };
}
