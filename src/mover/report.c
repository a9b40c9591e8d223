#include "mover/report.h"

#include "narrowphase/grid_view.h"

#include <string.h>

/* Contacts with one body whose normals agree this well are reported once. */
#define SAME_CONTACT_COSINE 0.9999
/* A tile is looked up this fraction of the way from a contact to the middle of its piece. */
#define INSIDE_FRACTION 1e-6
/* The ground under a descent is found at this many even steps. */
#define DESCENT_STEPS 6

static int32_t member_of_piece(const hm_character *character, int32_t index, hm_vec point) {
    const hm_part_piece *piece = piece_at(character, index);
    const hm_part *part = part_at(character, piece->part);
    hm_pose undo = {1, 0, 0, 1, -part->pose.x, -part->pose.y};
    if (part->member != HM_NO_MEMBER || part->shape->form != FORM_TILES ||
        !(pose_only_moves(&part->pose) || hm_pose_invert(&part->pose, &undo))) {
        return part->member;
    }
    hm_vec inside = vec_between(point, aabb_centre(piece->core), INSIDE_FRACTION);
    return hm_grid_member_at(part->shape, index >= character->own_pieces,
                             pose_point(&undo, inside));
}

void hm_report_contact(const hm_character *character, hm_slide_result *result,
                       const hm_touch *touch, double time) {
    hm_id id =
        id_in_slot(&character->world->state, ground_part_of(character, touch->obstacle)->slot);
    for (int32_t i = 0; i < result->contact_count; i++) {
        if (result->contacts[i].id == id &&
            vec_dot(result->contacts[i].hit.normal, touch->slope) > SAME_CONTACT_COSINE) {
            return;
        }
    }
    const hm_obstacle *obstacle = obstacle_at(character, touch->obstacle);
    hm_vec point = touch_point(touch);
    result->contact_count = min_int(result->contact_count + 1, HM_SLIDE_CONTACTS);
    hm_body_hit *contact = &result->contacts[result->contact_count - 1];
    memset(contact, 0, sizeof *contact);
    contact->id = id;
    contact->hit.time = time;
    contact->hit.point = vec_add(point, pose_origin(&character->start));
    contact->hit.normal = vec_add(touch->slope, vec(0, 0)); /* which turns -0 into 0 */
    contact->hit.member_a = member_of_piece(character, obstacle->own, vec_sub(point, touch->at));
    contact->hit.member_b = member_of_piece(character, obstacle->ground, point);
}

void hm_report_corner(hm_slid_path *path, hm_vec at) {
    if (!path || vec_equal(at, path->count ? path->corners[path->count - 1] : vec(0, 0))) {
        return;
    }
    if (path->count == HM_MOST_WAYPOINTS - 2) {
        /* Drop the corner that cuts off the least area. */
        int32_t flattest = 0;
        double least = HM_FAR;
        for (int32_t i = 0; i < path->count; i++) {
            hm_vec before = i > 0 ? path->corners[i - 1] : vec(0, 0);
            hm_vec after = i + 1 < path->count ? path->corners[i + 1] : at;
            double area =
                fabs(vec_cross(vec_sub(path->corners[i], before), vec_sub(after, before)));
            flattest = area < least ? i : flattest;
            least = min_of(least, area);
        }
        path->count--;
        for (int32_t i = flattest; i < path->count; i++) {
            path->corners[i] = path->corners[i + 1];
        }
    }
    path->corners[path->count++] = at;
}

/* The path goes down in stairs, since a chord would cut a crest and begin a contact with it. */
void hm_report_descent(hm_character *character, hm_slid_path *path, hm_vec above, hm_vec landed) {
    if (!path || character_rise(character, vec_sub(above, landed)) <= character->small_overlap) {
        return;
    }
    path->count -= path->count > 0 && vec_equal(path->corners[path->count - 1], above);
    hm_vec start = path->count > 0 ? path->corners[path->count - 1] : vec(0, 0);
    double lowered = 0;
    for (int step = 1; step <= DESCENT_STEPS; step++) {
        hm_vec at = vec_add(vec_between(start, above, (double)step / DESCENT_STEPS),
                            character_upward(character, -lowered));
        hm_vec rest = character_level(character, vec_sub(landed, at));
        double drop = character_rise(character, vec_sub(at, landed));
        hm_touch touch;
        if (hm_cast(character, at, vec_negate(character->options.up), drop, CAST_FLOORS, &touch)) {
            drop = touch.hit.distance;
        }
        hm_vec ground = vec_add(at, character_upward(character, -drop));
        if (step == DESCENT_STEPS ||
            !hm_cast(character, ground, vec_unit(rest), vec_length(rest), CAST_FLOORS, &touch)) {
            hm_report_corner(path, at);
            hm_report_corner(path, ground);
            lowered += drop;
        }
    }
}
