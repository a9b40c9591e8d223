#include "mover/footing.h"

#include "narrowphase/witness.h"

/* How far the steepest floor rises over one unit. */
static double steepest_grade(const hm_character *character) {
    double cosine = character->least_floor_rise;
    return sqrt(1 - cosine * cosine) / cosine;
}

static hm_vec upward_by(const hm_character *character, double height) {
    return vec_scale(character->options.up, height);
}

/* Pixel stairs have level treads however steep they are, and steep corners however gentle, so
 * judge them by their smoothed normal. */
static bool ground_is_gentle(const hm_character *character, const hm_body_hit *contact,
                             double rise) {
    const double smoothing_error = 0.04;
    const hm_body_core *body = &character->world->state.cores[slot_of_id(contact->id)];
    hm_vec normal;
    return hm_smooth_normal(body->shape, &body->pose, contact->hit.point, max_of(4, 1.5 * rise),
                            &normal, NULL) &&
           character_rise(character, normal) >= character->least_floor_rise - smoothing_error;
}

/* Raises it by a step, or as far as there is headroom. */
static double lift_by_a_step(const hm_character *character, hm_pose *pose) {
    double height = character->options.step_height;
    hm_body_hit stop;
    return height * character_advance(character, pose, upward_by(character, height), &stop);
}

/* Whether the ground ahead stays under the steepest floor. */
static bool has_room_ahead(const hm_character *character, hm_pose pose, hm_vec ahead) {
    hm_body_hit stop;
    double run = lift_by_a_step(character, &pose) / steepest_grade(character);
    return run > FLOOR_REACH &&
           !hm_character_sweep(character, &pose, vec_scale(vec_unit(ahead), run), &stop);
}

/* Whether a point is at most a step above the floor just before it or, where there is none, above
 * the foot. A round foot on a slope touches well above its lowest point. */
static bool ledge_is_low(const hm_character *character, const hm_pose *pose, hm_vec ledge,
                         hm_vec ahead) {
    double height = character->options.step_height + FLOOR_REACH;
    hm_body_hit ground;
    if (hm_character_plumb(character, ledge, ahead, &ground)) {
        return true;
    }
    bool is_steep_face =
        ground.id && !ground.hit.starts_overlapping && ground.hit.time * height < 100 * FLOOR_REACH;
    return !is_steep_face &&
           character_rise(character, vec_sub(ledge, hm_character_foot(character, pose))) <= height;
}

bool hm_character_is_borne(const hm_character *character, const hm_pose *pose,
                           const hm_body_hit *contact) {
    hm_vec normal = contact->hit.normal;
    hm_vec ahead = vec_negate(character_level(character, normal));
    return character_stands_on(character, normal) ||
           (character->options.step_height > 0 && character_rise(character, normal) > 0.02 &&
            ledge_is_low(character, pose, contact->hit.point, ahead) &&
            (has_room_ahead(character, *pose, ahead) || ground_is_gentle(character, contact, 0)));
}

/* The same after a drop, where a pointed foot may have come down on the seam between two bodies. */
static bool lands_on(const hm_character *character, const hm_pose *pose, hm_body_hit *contact) {
    if (hm_character_is_borne(character, pose, contact)) {
        return true;
    }
    contact->hit.normal =
        hm_character_exposed_normal(character, pose, upward_by(character, -1), contact->hit.normal);
    return character_stands_on(character, contact->hit.normal);
}

double hm_character_step_up(const hm_character *character, hm_pose *pose, hm_vec ahead,
                            hm_body_hit *landing) {
    hm_pose end = *pose;
    double lift = lift_by_a_step(character, &end);
    double got = character_advance(character, &end, ahead, landing);
    if (got * vec_length(ahead) < 10 * HM_TOUCH) {
        return 0;
    }
    hm_pose landed = end;
    double drop = lift + FLOOR_REACH;
    drop *= character_advance(character, &landed, upward_by(character, -drop), landing);
    if (landing->id && !(lands_on(character, &landed, landing) &&
                         ledge_is_low(character, pose, landing->hit.point, ahead) &&
                         (has_room_ahead(character, *pose, ahead) ||
                          ground_is_gentle(character, landing, lift - drop)))) {
        return 0;
    }
    *pose = landing->id ? landed : end;
    return got;
}

bool hm_character_settle(const hm_character *character, hm_pose *pose, double distance,
                         hm_body_hit *floor) {
    hm_pose landed = *pose;
    character_advance(character, &landed, upward_by(character, -distance), floor);
    if (!floor->id || !lands_on(character, &landed, floor)) {
        return false;
    }
    *pose = landed;
    return true;
}

/* How far it could fall, up to `most`, from a place a fraction of the way along `run`. */
static double depth_along(const hm_character *character, const hm_pose *start, hm_vec run,
                          double fraction, double most) {
    hm_pose pose = pose_moved(start, vec_scale(run, fraction));
    hm_body_hit ground;
    bool lands = hm_character_probe(character, &pose, upward_by(character, -most), &ground);
    return lands ? most * ground.hit.time : most;
}

/* Closes in on the sharpest drop under a level run that ends `depth` above the ground. */
static bool passes_a_cliff(const hm_character *character, const hm_pose *start, hm_vec run,
                           double depth) {
    const double short_run = 2; /* long enough to see pixel stairs as a slope */
    double highest_drop = character->options.snap_distance + short_run * steepest_grade(character);
    double fractions[2] = {0, 1};
    double depths[2] = {0, depth};
    if (depth > highest_drop) {
        depths[0] = depth_along(character, start, run, 0, depth);
    }
    while (depths[1] - depths[0] > highest_drop + FLOOR_REACH) {
        if ((fractions[1] - fractions[0]) * vec_length(run) <= short_run) {
            return true;
        }
        double middle = (fractions[0] + fractions[1]) / 2;
        double there = depth_along(character, start, run, middle, depth);
        int replaced = there - depths[0] > depths[1] - there;
        fractions[replaced] = middle;
        depths[replaced] = there;
    }
    return false;
}

bool hm_character_follow_ground(const hm_character *character, const hm_pose *from, hm_pose *pose,
                                hm_body_hit *floor) {
    hm_vec moved = vec_sub(pose_origin(pose), pose_origin(from));
    hm_vec run = character_level(character, moved);
    double reach = FLOOR_REACH + character->options.snap_distance +
                   vec_length(run) * steepest_grade(character) +
                   max_of(character_rise(character, moved), 0);
    hm_pose start = pose_moved(pose, vec_negate(run));
    hm_pose landed = *pose;
    if (!hm_character_settle(character, &landed, reach, floor) ||
        passes_a_cliff(character, &start, run, reach * floor->hit.time)) {
        return false;
    }
    *pose = landed;
    return true;
}
