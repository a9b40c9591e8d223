#include "mover/character.h"

#include "base/error.h"
#include "base/trig.h"
#include "world/ignored_pairs.h"
#include "world/records.h"

/* The tolerances, as fractions of the character's size. */
#define TOUCH_FRACTION 0x1p-32
#define SLOP_FRACTION 0x1p-14
#define SKIN_FRACTION 0x1p-8
#define SMALL_OVERLAP_FRACTION (1.0 / 6)
/* A touch stays well under what the library's questions count as an overlap, */
#define LARGEST_TOUCH 2e-8
/* and over the rounding of a position, which is this fraction of it. */
#define POSITION_ROUNDING 0x1p-51
/* Far from the origin, where a touch is large, the slop is still this many of them. */
#define LEAST_SLOP_TOUCHES 16
/* A slope of exactly the limit is a floor, whichever way its normal was rounded. */
#define SLOPE_ROUNDING 1e-4
/* Steeper floors are followed downhill only this steeply, which bounds what is gathered. */
#define STEEPEST_GRADE 64

static bool check_slide_options(const hm_slide_options *options, hm_error *error) {
    const double limit = HM_MAX_COORDINATE;
    if (HM_LIKELY(fabs(options->up.x) + fabs(options->up.y) + options->step_height +
                          options->snap_distance + options->nudge_distance <=
                      limit &&
                  options->step_height >= 0 && options->snap_distance >= 0 &&
                  options->nudge_distance >= 0 && options->max_slope >= 0 &&
                  options->max_slope < HM_PI / 2)) {
        return true;
    }
    return hm_check_point(options->up, "options.up", error) &&
           hm_check_length(options->step_height, "options.step_height", error) &&
           hm_check_length(options->snap_distance, "options.snap_distance", error) &&
           hm_check_length(options->nudge_distance, "options.nudge_distance", error) &&
           hm_check_length(options->max_slope, "options.max_slope", error) &&
           (options->max_slope < HM_PI / 2 ||
            hm_fail(error, HM_ERROR_ARGUMENT,
                    "options.max_slope is %g radians, and must be under a quarter turn",
                    options->max_slope));
}

bool hm_character_read_options(hm_character *character, const hm_slide_options *options,
                               hm_error *error) {
    hm_slide_options *chosen = &character->options;
    if (!hm_read_options(chosen, sizeof *chosen, HM_FIRST_SLIDE_OPTIONS_SIZE, options, "options",
                         error) ||
        !check_slide_options(chosen, error)) {
        return false;
    }
    chosen->up = chosen->top_down                   ? vec(0, 0)
                 : vec_equal(chosen->up, vec(0, 0)) ? vec(0, -1)
                                                    : vec_unit(chosen->up);
    chosen->snap_distance = chosen->snap_distance > 0 ? chosen->snap_distance : chosen->step_height;
    double cosine = chosen->max_slope > 0 ? hm_direction(chosen->max_slope).x : sqrt(0.5);
    cosine *= 1 - SLOPE_ROUNDING;
    character->floor_cosine = cosine;
    character->grade =
        chosen->top_down ? 0 : min_of(sqrt(1 - cosine * cosine) / cosine, STEEPEST_GRADE);
    character->error = error;
    return true;
}

void hm_character_place(hm_character *character, hm_world *world, uint32_t slot,
                        const hm_shape *shape, const hm_pose *pose) {
    character->world = world;
    character->slot = slot;
    character->shape = shape;
    character->start = *pose;
    hm_pose turn = {pose->a, pose->b, pose->c, pose->d, 0, 0};
    character->bounds =
        aabb_is_none(shape->box) ? (hm_aabb){{0, 0}, {0, 0}} : pose_box(&turn, shape->box);
    hm_vec sides = aabb_size(character->bounds);
    double size = max_of(sides.x, sides.y);
    /* A point has no size, so it is taken to be one unit of its own space. */
    size = size > 0 ? size : pose_has_area(pose) ? sqrt(fabs(pose_determinant(pose))) : 1;
    hm_vec far = vec_add(pose_origin(pose), character->bounds.min);
    character->size = size;
    character->touch = max_of(min_of(size * TOUCH_FRACTION, LARGEST_TOUCH),
                              (fabs(far.x) + fabs(far.y) + size) * POSITION_ROUNDING);
    character->slop = max_of(size * SLOP_FRACTION, LEAST_SLOP_TOUCHES * character->touch);
    character->skin = max_of(size * SKIN_FRACTION, character->slop);
    character->small_overlap = size * SMALL_OVERLAP_FRACTION;
    character->grounded = character->lifts_riders = false;
    character->only_slot = HM_NO_INDEX;
    character->carrier_count = 0;
    character->drop_point = character->drop_normal = vec(0, 0);
    character->region = aabb_none();
    character->out_of_memory = false;
}

static bool body_rides_on(const hm_world_state *state, uint32_t rider, uint32_t floor) {
    const hm_mover_state *memory = mover_state_of(state, rider);
    return memory && memory->footholds[0].id == id_in_slot(state, floor) &&
           memory->footholds[0].bears;
}

bool hm_character_is_blocked_by(const hm_character *character, uint32_t slot) {
    const hm_world_state *state = &character->world->state;
    const hm_body_core *body = &state->cores[slot];
    uint32_t layers = character->options.layers;
    return slot != character->slot && !(state->tags[slot].flags & HM_BODY_DISABLED) &&
           (layers ? (body->layers & layers) != 0
                   : layers_pair(&state->cores[character->slot], body)) &&
           !body_is_empty(body) && !bodies_ignore_each_other(state, character->slot, slot) &&
           !(character->lifts_riders && body_rides_on(state, slot, character->slot));
}
