/* Where bodies have been, and the sweeping of fast ones from there. */
#include "base/alloc.h"
#include "world/world.h"

/* How early, in units of travel, the contact of a turning body may be found. */
#define TURNING_TRAIL_TOLERANCE 1e-3

bool hm_reserve_trails(hm_world *world, size_t count, hm_error *error) {
    return hm_reserve(&world->trails, &world->trail_capacity, world->trail_count + count,
                      sizeof *world->trails, error);
}

hm_trail *hm_need_trail(hm_world *world, uint32_t slot) {
    if (!(world->tags[slot].flags & TAG_HAS_TRAIL)) {
        world->tags[slot].flags |= TAG_HAS_TRAIL;
        world->trails[world->trail_count] = (hm_trail){
            .slot = slot, .teleports = world->links[slot], .swept_from = world->cores[slot].pose};
        world->links[slot] = (uint32_t)world->trail_count++;
    }
    return &world->trails[world->links[slot]];
}

void hm_drop_trail(hm_world *world, uint32_t slot) {
    hm_trail *trail = trail_in_slot(world, slot);
    if (trail) {
        *trail = world->trails[--world->trail_count];
        world->links[trail->slot] = world->links[slot];
        world->tags[slot].flags &= (uint16_t)~TAG_HAS_TRAIL;
    }
}

/* How a body came to its pose during this frame. */
typedef struct {
    hm_pose start;
    hm_motion motion;
} frame_path;

static bool same_turn_and_scale(const hm_pose *a, const hm_pose *b) {
    return a->a == b->a && a->b == b->b && a->c == b->c && a->d == b->d;
}

/* Loose enough for poses that were worked out in floats. */
static bool differ_by_a_turn(const hm_pose *from, const hm_pose *to) {
    hm_pose undo;
    if (!hm_pose_invert(from, &undo)) {
        return false;
    }
    hm_pose change = pose_compose(to, &undo);
    double stretch = pose_determinant(&change) - 1;
    return fabs(change.a - change.d) + fabs(change.b + change.c) + fabs(stretch) < 1e-5;
}

/* The middle of the shape travels in a straight line while the shape turns about it. A body that
 * was also scaled or flipped has its new form all the way. */
static frame_path path_of_body(const hm_world *world, uint32_t slot) {
    const hm_body_core *core = &world->cores[slot];
    frame_path path = {.start = core->pose};
    if ((world->tags[slot].flags & (HM_BODY_FAST | TAG_NOWHERE)) != HM_BODY_FAST) {
        return path;
    }
    const hm_pose *from = &world->trails[world->links[slot]].swept_from;
    hm_vec middle = aabb_centre(core->shape->box);
    if (same_turn_and_scale(from, &core->pose)) {
        path.start = *from;
        path.motion.move = vec_sub(pose_origin(&core->pose), pose_origin(from));
    } else if (differ_by_a_turn(from, &core->pose)) {
        path.start = *from;
        path.motion = hm_motion_between(from, &core->pose, middle);
    } else {
        path.motion.move = vec_sub(pose_point(&core->pose, middle), pose_point(from, middle));
        path.start = pose_moved(&core->pose, vec_negate(path.motion.move));
    }
    return path;
}

static bool path_moves(const frame_path *path) {
    return path->motion.move.x != 0 || path->motion.move.y != 0 || path->motion.turn != 0;
}

static hm_aabb box_over_path(const hm_shape *shape, const frame_path *path) {
    hm_aabb box = pose_box(&path->start, shape->box);
    /* No point strays further than its arc is long, nor out of the circle round the box. */
    double radius = vec_length(aabb_size(box)) / 2;
    box = aabb_grown(box, radius * min_of(fabs(path->motion.turn), 1));
    hm_vec move = path->motion.move;
    return aabb_union(box, (hm_aabb){vec_add(box.min, move), vec_add(box.max, move)});
}

void hm_stretch_fast_boxes(hm_world *world) {
    for (size_t i = 0; i < world->trail_count; i++) {
        uint32_t slot = world->trails[i].slot;
        if (!(world->tags[slot].flags & HM_BODY_FAST)) {
            continue;
        }
        hm_place_body(world, slot, &world->cores[slot].pose);
        frame_path path = path_of_body(world, slot);
        if (path_moves(&path)) {
            hm_fbox stretched = fbox_around(box_over_path(world->cores[slot].shape, &path));
            world->boxes[slot] = fbox_union(world->boxes[slot], stretched);
            world->tags[slot].flags &= (uint16_t)~TAG_SOLID;
            mark_changed(world, slot);
        }
    }
}

void hm_restart_trails(hm_world *world) {
    for (size_t i = 0; i < world->trail_count; i++) {
        world->trails[i].swept_from = world->cores[world->trails[i].slot].pose;
    }
}

bool hm_met_on_the_way(const hm_world *world, uint32_t a, uint32_t b, hm_hit *hit) {
    frame_path path_a = path_of_body(world, a);
    frame_path path_b = path_of_body(world, b);
    const hm_shape *shape_a = world->cores[a].shape;
    const hm_shape *shape_b = world->cores[b].shape;
    if (path_a.motion.turn != 0 || path_b.motion.turn != 0) {
        return hm_sweep_turning(shape_a, &path_a.start, &path_a.motion, shape_b, &path_b.start,
                                &path_b.motion, TURNING_TRAIL_TOLERANCE, hit, NULL);
    }
    return (path_moves(&path_a) || path_moves(&path_b)) &&
           hm_sweep(shape_a, &path_a.start, path_a.motion.move, shape_b, &path_b.start,
                    path_b.motion.move, hit, NULL);
}
