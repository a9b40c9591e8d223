/* A best-first search of the two boundaries' trees of circles. A turn leaves a circle as it is, and
 * over a small angle its centre goes nearly straight, so each pair of circles is one quadratic in
 * time. */
#include "narrowphase/turning_masks.h"

/* Of a float's rounding, relative to the coordinates that went into it. */
#define TURNING_FLOAT_ROUNDING 4e-6
/* In pixels. With a larger margin round each circle, too many pairs are left to test exactly. */
#define MOST_TURNING_MARGIN 2.0
#define PIXEL_LEVEL (-1)
/* With more pairs of circles waiting, the general traversal takes over. */
#define MOST_WAITING_CIRCLES 256
#define NEVER_MEETS 2.0F

/* An affine map from a mask's pixels. */
typedef struct {
    float a, b, c, d, x, y;
} pixel_map;

/* Lengths are in pixels of the first mask, and time runs from 0 to 1 through the window. */
typedef struct {
    hm_placed shape;
    pixel_map start, move; /* of a pixel's centre */
    float scale;           /* for radii */
} linear_mask;

typedef struct {
    int16_t x, y; /* the pixel at its centre, from the top left of the solid region */
    int32_t level, index;
    float radius;
} tree_circle;

typedef struct {
    float time; /* no pixels in the two meet before this */
    bool tight; /* the two are pixels, and the time is from their squares */
    tree_circle circles[2];
} circle_pair;

typedef struct {
    hm_traversal *traversal;
    const hm_turning_body *bodies;
    linear_mask masks[2];
    hm_obb squares[2]; /* a pixel of each, anywhere */
    hm_time_window window;
    float margin; /* for the curve of the paths, and for rounding */
    int32_t count;
    circle_pair heap[MOST_WAITING_CIRCLES]; /* the earliest on top */
} circle_search;

typedef struct {
    float x, y, move_x, move_y, radius;
} moving_circle;

typedef struct {
    float x[8], y[8], radius[8]; /* in the mask's own pixels */
    int32_t count;
} child_circles;

static void read_children(const hm_boundary *boundary, const tree_circle *parent,
                          child_circles *children) {
    if (parent->level == 0) {
        const hm_chain *chain = &boundary->chains[parent->index];
        HM_VECTOR_LOOP
        for (int32_t i = 0; i < 8; i++) {
            children->x[i] = (float)(parent->x + chain_offset_x(chain, i));
            children->y[i] = (float)(parent->y + chain_offset_y(chain, i));
            children->radius[i] = HM_PIXEL_RADIUS;
        }
        children->count = chain_length(chain);
        return;
    }
    const hm_circles *group = boundary_level(boundary, parent->level - 1) + parent->index;
    HM_VECTOR_LOOP
    for (int32_t i = 0; i < 8; i++) {
        children->x[i] = group->x[i];
        children->y[i] = group->y[i];
        children->radius[i] = (float)group->radius[i] * HM_BOUNDARY_RADIUS_UNIT;
    }
    children->count =
        min_int(boundary_circle_count(boundary, parent->level - 1) - 8 * parent->index, 8);
}

HM_ALWAYS_INLINE moving_circle place_circle(const linear_mask *mask, float x, float y,
                                            float radius) {
    return (moving_circle){.x = mask->start.a * x + mask->start.c * y + mask->start.x,
                           .y = mask->start.b * x + mask->start.d * y + mask->start.y,
                           .move_x = mask->move.a * x + mask->move.c * y + mask->move.x,
                           .move_y = mask->move.b * x + mask->move.d * y + mask->move.y,
                           .radius = radius * mask->scale};
}

/* When two circles come within `margin`, or NEVER_MEETS. It has no branch, so that it vectorises.
 */
HM_ALWAYS_INLINE float circles_meet_at(moving_circle a, const moving_circle *b, float margin) {
    const float least_square = 1e-30F;
    float x = b->x - a.x;
    float y = b->y - a.y;
    float move_x = a.move_x - b->move_x;
    float move_y = a.move_y - b->move_y;
    float radius = a.radius + b->radius + margin;
    float square = move_x * move_x + move_y * move_y + least_square;
    float along = x * move_x + y * move_y;
    float across = x * move_y - y * move_x;
    float discriminant = radius * radius * square - across * across;
    float time = (along - sqrtf(fabsf(discriminant))) / square;
    float misses = (float)((discriminant < 0) | (along <= 0));
    float starts_apart = (float)(x * x + y * y > radius * radius);
    return starts_apart * (misses * NEVER_MEETS + (1 - misses) * time);
}

static double time_in_sweep(const circle_search *search, float time) {
    return search->window.enter + time * (search->window.exit - search->window.enter);
}

static void push_circles(circle_search *search, const circle_pair *pair) {
    int32_t at = search->count++;
    for (; at > 0 && search->heap[(at - 1) / 2].time > pair->time; at = (at - 1) / 2) {
        search->heap[at] = search->heap[(at - 1) / 2];
    }
    search->heap[at] = *pair;
}

static circle_pair pop_circles(circle_search *search) {
    circle_pair *heap = search->heap;
    circle_pair top = heap[0];
    int32_t count = --search->count;
    int32_t at = 0;
    for (int32_t child = 1; child < count; at = child, child = 2 * child + 1) {
        child += heap[child + 1].time < heap[child].time;
        if (heap[child].time >= heap[count].time) {
            break;
        }
        heap[at] = heap[child];
    }
    heap[at] = heap[count];
    return top;
}

/* Replaces the larger circle by those of its children that meet the other. */
static void split_circles(circle_search *search, const circle_pair *pair) {
    const tree_circle *circles = pair->circles;
    int side = circles[0].level == PIXEL_LEVEL ||
               (circles[1].level != PIXEL_LEVEL && circles[1].radius * search->masks[1].scale >
                                                       circles[0].radius * search->masks[0].scale);
    const linear_mask *mask = &search->masks[side];
    moving_circle other = place_circle(&search->masks[!side], circles[!side].x, circles[!side].y,
                                       circles[!side].radius);
    child_circles children;
    read_children(&mask->shape.shape->as.mask.boundary, &circles[side], &children);
    float times[8];
    HM_VECTOR_LOOP
    for (int32_t i = 0; i < 8; i++) {
        times[i] =
            circles_meet_at(place_circle(mask, children.x[i], children.y[i], children.radius[i]),
                            &other, search->margin);
    }
    uint32_t meeting = 0;
    for (int32_t i = 0; i < 8; i++) {
        meeting |= (uint32_t)(times[i] <= 1) << i;
    }
    circle_pair child = *pair;
    for (meeting &= (1U << children.count) - 1; meeting; meeting &= meeting - 1) {
        int32_t i = lowest_bit(meeting);
        child.time = times[i];
        child.circles[side] =
            (tree_circle){(int16_t)children.x[i], (int16_t)children.y[i], circles[side].level - 1,
                          8 * circles[side].index + i, children.radius[i]};
        push_circles(search, &child);
    }
}

static hm_vec pixel_corner(hm_placed shape, const tree_circle *pixel) {
    const hm_region *solid = &shape.shape->as.mask.solid;
    return vec(solid->x + pixel->x, solid->y + pixel->y);
}

/* Puts two pixels back with the later time of their squares, so that few need the exact test. */
static void tighten_pixels(circle_search *search, circle_pair pair) {
    for (int i = 0; i < 2; i++) {
        hm_placed shape = search->masks[i].shape;
        search->squares[i].centre =
            pose_point(shape.pose, vec_add(pixel_corner(shape, &pair.circles[i]), vec(0.5, 0.5)));
    }
    hm_time_window window = hm_turning_window(search->bodies, &search->squares[0],
                                              &search->squares[1], search->traversal->limit);
    if (window.enter <= min_of(window.exit, search->window.exit)) {
        double span = search->window.exit - search->window.enter;
        double time =
            window.enter > search->window.enter ? (window.enter - search->window.enter) / span : 0;
        pair.time = (float)(time * (1 - TURNING_FLOAT_ROUNDING));
        pair.tight = true;
        push_circles(search, &pair);
    }
}

static void visit_pixels(const circle_search *search, const circle_pair *pair) {
    hm_piece pieces[2];
    for (int i = 0; i < 2; i++) {
        hm_placed shape = search->masks[i].shape;
        hm_vec corner = pixel_corner(shape, &pair->circles[i]);
        hm_convex square;
        hm_convex_from_box(&square, (hm_aabb){corner, vec_add(corner, vec(1, 1))});
        hm_convex_place(&square, shape.pose, &pieces[i].convex);
        pieces[i].origin = (hm_origin){.member = HM_NO_MEMBER};
    }
    search->traversal->visit(search->traversal, &pieces[0], &pieces[1]);
}

/* False if the heap is too small. */
static bool search_circles(circle_search *search) {
    while (search->count > 0 &&
           time_in_sweep(search, search->heap[0].time) <= search->traversal->limit) {
        circle_pair pair = pop_circles(search);
        if (pair.tight) {
            visit_pixels(search, &pair);
        } else if (pair.circles[0].level == PIXEL_LEVEL && pair.circles[1].level == PIXEL_LEVEL) {
            tighten_pixels(search, pair);
        } else if (search->count + 8 <= MOST_WAITING_CIRCLES) {
            split_circles(search, &pair);
        } else {
            return false;
        }
    }
    return true;
}

static pixel_map map_in_floats(hm_vec across, hm_vec down, hm_vec origin, double scale) {
    return (pixel_map){(float)(across.x * scale), (float)(across.y * scale),
                       (float)(down.x * scale),   (float)(down.y * scale),
                       (float)(origin.x * scale), (float)(origin.y * scale)};
}

/* Follows each pixel's tangent at the middle of the window, as seen from a point that starts at
 * `origin` and moves by `drift` in the window. */
static linear_mask linearise_mask(hm_placed shape, const hm_turning_body *body,
                                  hm_time_window window, hm_vec origin, hm_vec drift,
                                  double scale) {
    double span = window.exit - window.enter;
    double middle = window.enter + span / 2;
    double angle = body->turn * span;
    hm_pose turn = turn_at(body, middle);
    hm_pose pose = pose_compose(&turn, shape.pose);
    const hm_region *solid = &shape.shape->as.mask.solid;
    hm_vec first = pose_point(&pose, vec(solid->x + 0.5, solid->y + 0.5));
    hm_vec arm = vec_sub(first, vec_along(body->pivot, body->move, middle));
    hm_vec move = vec_along(vec_scale(body->move, span), vec_turn_left(arm), angle);
    hm_vec across = vec(pose.a, pose.b);
    hm_vec down = vec(pose.c, pose.d);
    hm_vec across_move = vec_scale(vec_turn_left(across), angle);
    hm_vec down_move = vec_scale(vec_turn_left(down), angle);
    return (linear_mask){shape,
                         map_in_floats(vec_along(across, across_move, -0.5),
                                       vec_along(down, down_move, -0.5),
                                       vec_sub(vec_along(first, move, -0.5), origin), scale),
                         map_in_floats(across_move, down_move, vec_sub(move, drift), scale),
                         (float)(sqrt(pose_stretch_squared(shape.pose)) * scale)};
}

static bool has_boundary(hm_placed shape) {
    return shape.shape->form == FORM_MASK && shape.shape->as.mask.boundary.circles;
}

bool hm_traverse_turning_masks(hm_traversal *traversal, const hm_placed shapes[2],
                               const hm_turning_body bodies[2]) {
    hm_node roots[2];
    hm_instance instances[2];
    if (!has_boundary(shapes[0]) || !has_boundary(shapes[1]) ||
        !hm_node_root(&roots[0], &instances[0], shapes[0]) ||
        !hm_node_root(&roots[1], &instances[1], shapes[1])) {
        return false;
    }
    hm_time_window window =
        hm_turning_window(bodies, &roots[0].obb, &roots[1].obb, traversal->limit);
    if (window.enter > window.exit) {
        return true;
    }
    double span = window.exit - window.enter;
    double scale = 1 / sqrt(pose_stretch_squared(shapes[0].pose));
    double extent = vec_length(vec_sub(bodies[0].move, bodies[1].move)) * span;
    double margin = 2 * HM_TOUCH;
    for (int i = 0; i < 2; i++) {
        double angle = fabs(bodies[i].turn) * span;
        double arm = hm_arm_length(&bodies[i], &roots[i].obb);
        extent += (2 + angle) * arm;
        margin += angle * angle / 8 * arm;
    }
    hm_pose turn = turn_at(&bodies[0], window.enter);
    hm_pose other_turn = turn_at(&bodies[1], window.enter);
    hm_vec origin = pose_point(&turn, roots[0].obb.centre);
    extent += vec_length(vec_sub(pose_point(&other_turn, roots[1].obb.centre), origin));
    margin += extent * TURNING_FLOAT_ROUNDING;
    if (!(margin * scale <= MOST_TURNING_MARGIN)) {
        return false;
    }
    circle_search search;
    search.traversal = traversal;
    search.bodies = bodies;
    search.window = window;
    search.margin = (float)(margin * scale);
    search.count = 1;
    search.heap[0] = (circle_pair){0};
    for (int i = 0; i < 2; i++) {
        const hm_mask *mask = &shapes[i].shape->as.mask;
        const hm_pose *pose = shapes[i].pose;
        search.masks[i] = linearise_mask(shapes[i], &bodies[i], window, origin,
                                         vec_scale(bodies[0].move, span), scale);
        search.squares[i] = roots[i].obb;
        search.squares[i].halves[0] = vec(pose->a / 2, pose->b / 2);
        search.squares[i].halves[1] = vec(pose->c / 2, pose->d / 2);
        int16_t x = (int16_t)(mask->solid.width / 2);
        int16_t y = (int16_t)(mask->solid.height / 2);
        search.heap[0].circles[i] = (tree_circle){x, y, mask->boundary.top_level + 1, 0,
                                                  (float)vec_length(vec(x + 1, y + 1))};
    }
    return search_circles(&search);
}
