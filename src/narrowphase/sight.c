#include "narrowphase/sight.h"

#include "base/error.h"
#include "base/trig.h"
#include "narrowphase/arcs.h"

/* A corner this near the line between its neighbours is left out. */
#define FAN_STRAIGHTNESS 1e-8

/* Its points are offsets from the eye. The latest is held back until the next shows it to be a
 * corner. */
typedef struct {
    hm_vec eye;
    double radius, flatness;
    hm_vec *corners;
    size_t capacity, count;
    hm_vec written, held;
    bool on_rim;
    hm_vec rim_from; /* of length 1 */
} fan_writer;

static void write_held_corner(fan_writer *fan) {
    if (fan->count < fan->capacity) {
        fan->corners[fan->count] = vec_add(fan->eye, fan->held);
    }
    fan->count++;
    fan->written = fan->held;
}

static inline void add_fan_point(fan_writer *fan, hm_vec point) {
    hm_vec step = vec_sub(point, fan->held);
    if (vec_dot(step, step) <= HM_TOUCH * HM_TOUCH) {
        return;
    }
    hm_vec before = vec_sub(fan->held, fan->written);
    hm_vec whole = vec_add(before, step);
    double bend = vec_cross(before, step);
    if (bend * bend > FAN_STRAIGHTNESS * FAN_STRAIGHTNESS * vec_dot(whole, whole) ||
        vec_dot(before, step) <= 0 || vec_equal(fan->held, vec(0, 0))) {
        write_held_corner(fan);
    }
    fan->held = point;
}

static void add_rim_chords(fan_writer *fan, hm_vec from, hm_vec to) {
    if (vec_dot(from, to) >= fan->flatness) {
        add_fan_point(fan, vec_scale(to, fan->radius));
        return;
    }
    hm_vec middle = arc_middle(from, to);
    add_rim_chords(fan, from, middle);
    add_rim_chords(fan, middle, to);
}

static void join_rim(fan_writer *fan, hm_vec toward) {
    if (!fan->on_rim) {
        fan->on_rim = true;
        fan->rim_from = vec_unit(toward);
        add_fan_point(fan, vec_scale(fan->rim_from, fan->radius));
    }
}

static inline void leave_rim(fan_writer *fan, hm_vec toward) {
    if (fan->on_rim) {
        fan->on_rim = false;
        add_rim_chords(fan, fan->rim_from, vec_unit(toward));
    }
}

/* Follows the rim wherever the edge is beyond it. */
static void add_edge_near_rim(fan_writer *fan, hm_vec from, hm_vec to) {
    hm_vec along = vec_unit(vec_sub(to, from));
    double aside = vec_cross(from, along);
    double half_chord = sqrt(max_of((fan->radius - aside) * (fan->radius + aside), 0));
    double start = vec_dot(from, along);
    double end = vec_dot(to, along);
    hm_vec foot = vec_scale(vec_turn_right(along), aside);
    bool misses = max_of(start, -half_chord) >= min_of(end, half_chord);
    if (misses || start < -half_chord) {
        join_rim(fan, from);
    }
    if (misses) {
        return;
    }
    hm_vec first = start < -half_chord ? vec_along(foot, along, -half_chord) : from;
    leave_rim(fan, first);
    add_fan_point(fan, first);
    if (end > half_chord) {
        join_rim(fan, vec_along(foot, along, half_chord));
    } else {
        add_fan_point(fan, to);
    }
}

static inline hm_vec point_in_direction(hm_vec direction, double inverse_depth) {
    return vec_scale(direction, inverse_depth > HM_INVERSE_DEPTH_AT_EYE ? 0 : 1 / inverse_depth);
}

/* Returns the sector's last direction. */
static hm_vec add_sector_to_fan(fan_writer *fan, const hm_sector *sector) {
    const hm_envelope_span *spans = sector->envelope.spans;
    hm_vec direction = pose_vector(&sector->turn, vec(spans[0].slope, 1));
    for (int32_t i = 0; i < sector->envelope.count; i++) {
        hm_vec next = pose_vector(&sector->turn, vec(spans[i + 1].slope, 1));
        hm_vec from = point_in_direction(direction, spans[i].inverse_from);
        hm_vec to = point_in_direction(next, spans[i].inverse_to);
        if (max_of(vec_dot(from, from), vec_dot(to, to)) > fan->radius * fan->radius) {
            add_edge_near_rim(fan, from, to);
        } else {
            leave_rim(fan, direction);
            add_fan_point(fan, from);
            add_fan_point(fan, to);
        }
        direction = next;
    }
    return direction;
}

/* Covers the slopes from -limit to limit about an axis, in as many passes as the envelope needs. */
static void add_view_to_fan(fan_writer *fan, hm_sector *sector, hm_vec axis, double limit,
                            hm_sector_filler fill, const void *context) {
    sector->turn = (hm_pose){-axis.y, axis.x, axis.x, axis.y, 0, 0};
    hm_vec last_direction = axis;
    double width = 2 * limit;
    for (double from = -limit; from < limit;) {
        double to = min_of(from + width, limit);
        hm_envelope_init(&sector->envelope, from, to, fan->radius);
        fill(context, sector);
        last_direction = add_sector_to_fan(fan, sector);
        /* The next pass is about as wide as should fit, so that little of its work is given up. */
        double reached = envelope_last_slope(&sector->envelope);
        bool has_room = sector->envelope.count < HM_ENVELOPE_SPANS / 3;
        width = max_of((reached - from) * (has_room ? 2 : 1), HM_TOUCH);
        from = reached;
    }
    leave_rim(fan, last_direction);
}

size_t hm_cast_sight(hm_vec eye, double radius, const hm_sight_options *options,
                     hm_sector_filler fill, const void *context, hm_vec *fan, size_t capacity,
                     hm_error *error) {
    hm_sight_options chosen;
    if (!hm_check_point(eye, "eye", error) || !hm_check_length(radius, "radius", error) ||
        !hm_read_options(&chosen, sizeof chosen, HM_FIRST_SIGHT_OPTIONS_SIZE, options, "options",
                         error) ||
        !hm_check_coordinate(chosen.direction, "direction", error) ||
        !hm_check_length(chosen.spread, "spread", error) ||
        !hm_check_length(chosen.tolerance, "tolerance", error) ||
        (capacity && !hm_check_given(fan, "fan", error))) {
        return 0;
    }
    clear_error(error);
    if (radius <= HM_TOUCH) {
        return 0;
    }
    fan_writer writer = {eye, radius,   arc_flatness(radius, chosen.tolerance),
                         fan, capacity, .count = 0};
    hm_sector sector;
    sector.eye = eye;
    sector.tolerance = chosen.tolerance;
    bool is_cone = chosen.spread > 0 && chosen.spread < 2 * HM_PI;
    int32_t views = is_cone ? (int32_t)ceil(chosen.spread / (HM_PI / 2)) : 4;
    double step = is_cone ? chosen.spread / views : HM_PI / 2;
    hm_vec half_step = is_cone ? hm_direction(step / 2) : vec(1, 1);
    hm_vec ahead = is_cone ? hm_direction(chosen.direction) : vec(1, 0);
    for (int32_t i = 0; i < views; i++) {
        hm_vec turn = hm_direction(step * (is_cone ? i - (views - 1) / 2.0 : i));
        hm_vec axis = vec_along(vec_scale(ahead, turn.x), vec_turn_left(ahead), turn.y);
        add_view_to_fan(&writer, &sector, axis, half_step.y / half_step.x, fill, context);
    }
    write_held_corner(&writer);
    return writer.count < 3 ? 0 : writer.count;
}

static void fill_sector_with_shape(const void *occluder, hm_sector *sector) {
    hm_sector_add(sector, occluder);
}

size_t hm_sight(hm_vec eye, double radius, const hm_shape *shape, const hm_pose *pose,
                const hm_sight_options *options, hm_vec *fan, size_t capacity, hm_error *error) {
    if (!hm_check_given(shape, "shape", error) || !hm_check_pose(pose, "pose", error)) {
        return 0;
    }
    hm_occluder occluder = {.placed = placed(shape, pose)};
    return hm_cast_sight(eye, radius, options, fill_sector_with_shape, &occluder, fan, capacity,
                         error);
}
