/* The answer lies on the edge of the union of all obstacles, but only the few near the origin
 * matter. So keep the edges of the obstacles met so far, try the nearest point on any of them, and
 * when that still overlaps, add the obstacle that it overlaps and cut it out of the edge. */
#include "narrowphase/push_search.h"

#include "base/alloc.h"

#include <string.h>

#define PUSH_DEPTH (0.5 * HM_TOUCH) /* what is left of the overlap, at most */
#define PUSH_FLATNESS 1e-3          /* how closely arcs are followed */
#define PUSH_EXACT_REACH 4.0        /* in units or pixels: the search never gives up before this */
#define PUSH_USUAL_OBSTACLES 40     /* past that reach, it gives up at this many */
#define PUSH_USUAL_EDGES 384

typedef struct {
    hm_vec from, to;
    double distance; /* from the origin, at least */
    double bulge;    /* above 0: this is the chord of an arc, which bulges so far */
    int32_t owner;
    bool exact;
} push_edge;

typedef struct {
    hm_obstacle *obstacles;
    size_t obstacle_count, obstacle_capacity;
    push_edge *edges; /* a heap, nearest first */
    size_t edge_count, edge_capacity;
    bool out_of_memory;
    hm_obstacle usual_obstacles[PUSH_USUAL_OBSTACLES];
    push_edge usual_edges[PUSH_USUAL_EDGES];
} push_frontier;

bool hm_obstacle_at(hm_placed a, hm_placed b, hm_vec move, hm_obstacle *obstacle, double *grain) {
    hm_pose pose;
    hm_witness witness;
    if (!hm_find_overlap(placed_moved(a, move, &pose), b, PUSH_DEPTH, &witness)) {
        return false;
    }
    hm_convex_move(&witness.a.convex, vec_negate(move));
    hm_obstacle_between(obstacle, &witness.a.convex, &witness.b.convex);
    /* The seams between obstacles are no way out for a point or segment. */
    if (convex_is_thin(&witness.a.convex) || convex_is_thin(&witness.b.convex)) {
        obstacle->radius += 2 * HM_TOUCH;
    }
    *grain = min_of(*grain, min_of(witness.a.origin.grain, witness.b.origin.grain));
    return true;
}

/* Doubles an array that began on the stack. NULL if it cannot. */
static void *outgrow(void *items, const void *usual, size_t *capacity, size_t item_size) {
    void *larger = hm_alloc_array(2 * *capacity, item_size, NULL);
    if (larger) {
        memcpy(larger, items, *capacity * item_size);
        *capacity *= 2;
        hm_free(items == usual ? NULL : items);
    }
    return larger;
}

static hm_vec nearest_on_edge(const push_edge *edge) {
    hm_vec along = vec_sub(edge->to, edge->from);
    return vec_along(edge->from, along, nearest_fraction(vec_negate(edge->from), along));
}

/* On the way in, `distance` is a bound that is already known. */
static void add_push_edge(push_frontier *frontier, push_edge edge) {
    if (frontier->edge_count == frontier->edge_capacity) {
        push_edge *larger =
            outgrow(frontier->edges, frontier->usual_edges, &frontier->edge_capacity, sizeof edge);
        if (!larger) {
            frontier->out_of_memory = true;
            return;
        }
        frontier->edges = larger;
    }
    edge.distance = max_of(edge.distance, vec_length(nearest_on_edge(&edge)) - 2 * edge.bulge);
    size_t slot = frontier->edge_count++;
    for (; slot > 0 && frontier->edges[(slot - 1) / 2].distance > edge.distance;
         slot = (slot - 1) / 2) {
        frontier->edges[slot] = frontier->edges[(slot - 1) / 2];
    }
    frontier->edges[slot] = edge;
}

static push_edge take_nearest_edge(push_frontier *frontier) {
    push_edge *edges = frontier->edges;
    push_edge nearest = edges[0];
    size_t count = --frontier->edge_count;
    size_t slot = 0;
    for (size_t child; (child = 2 * slot + 1) < count; slot = child) {
        child += child + 1 < count && edges[child + 1].distance < edges[child].distance;
        if (edges[child].distance >= edges[count].distance) {
            break;
        }
        edges[slot] = edges[child];
    }
    edges[slot] = edges[count];
    return nearest;
}

/* An arc that is flat enough becomes the tangent over its chord. */
static void add_push_arc(push_frontier *frontier, int32_t owner, hm_vec from, hm_vec to,
                         double distance) {
    hm_vec chord = vec_sub(to, from);
    if (vec_length(chord) < 1e-9) {
        return;
    }
    hm_vec normal = vec_unit(vec_turn_right(chord));
    hm_vec apex = hm_obstacle_support(&frontier->obstacles[owner], normal);
    double bulge = vec_dot(vec_sub(apex, from), normal);
    if (bulge <= PUSH_FLATNESS + 1e-14 * vec_length(from)) {
        from = vec_along(from, normal, bulge);
        to = vec_along(to, normal, bulge);
        bulge = 0;
    }
    add_push_edge(frontier, (push_edge){from, to, distance, bulge, owner, false});
}

static void add_obstacle_edges(push_frontier *frontier, int32_t owner) {
    const hm_obstacle *obstacle = &frontier->obstacles[owner];
    if (!obstacle_is_round(obstacle)) {
        for (int32_t i = 0; i < obstacle->count; i++) {
            hm_vec to = obstacle->corners[ring_next(i, obstacle->count)];
            add_push_edge(frontier, (push_edge){obstacle->corners[i], to, 0, 0, owner, true});
        }
        return;
    }
    /* The nearest point of a round edge is known exactly, and is often the answer. */
    hm_vec axis;
    double gap = hm_obstacle_gap(obstacle, vec(0, 0), &axis);
    hm_vec nearest = vec_scale(axis, -gap);
    add_push_edge(frontier, (push_edge){nearest, nearest, 0, 0, owner, false});
    for (int i = 0; i < 4; i++, axis = vec_turn_left(axis)) {
        add_push_arc(frontier, owner, hm_obstacle_support(obstacle, axis),
                     hm_obstacle_support(obstacle, vec_turn_left(axis)), fabs(gap) + 1e-9);
    }
}

static bool obstacle_holds(const hm_obstacle *obstacle, hm_vec point, double depth) {
    hm_vec normal;
    if (obstacle->ellipse_count) {
        /* One direction rules out most points, and spares the search over all. */
        normal = vec_unit(vec_sub(point, obstacle->corners[0]));
        if (vec_dot(vec_sub(hm_obstacle_support(obstacle, normal), point), normal) <= depth) {
            return false;
        }
    }
    for (int32_t i = 0; obstacle->count > 1 && i < obstacle->count; i++) {
        double rounding = obstacle->radius;
        for (int32_t j = 0; j < obstacle->ellipse_count; j++) {
            rounding += vec_dot(ellipse_support(obstacle->ellipses[j], obstacle->normals[i]),
                                obstacle->normals[i]);
        }
        if (vec_dot(vec_sub(point, obstacle->corners[i]), obstacle->normals[i]) >=
            rounding - depth) {
            return false;
        }
    }
    return hm_obstacle_gap(obstacle, point, &normal) < -depth;
}

static void refine_push_arc(push_frontier *frontier, const push_edge *arc) {
    for (size_t i = 0; i < frontier->obstacle_count; i++) {
        const hm_obstacle *obstacle = &frontier->obstacles[i];
        if ((int32_t)i != arc->owner && obstacle_holds(obstacle, arc->from, 2 * arc->bulge) &&
            obstacle_holds(obstacle, arc->to, 2 * arc->bulge)) {
            return;
        }
    }
    hm_vec apex = hm_obstacle_support(&frontier->obstacles[arc->owner],
                                      vec_unit(vec_turn_right(vec_sub(arc->to, arc->from))));
    add_push_arc(frontier, arc->owner, arc->from, apex, arc->distance);
    add_push_arc(frontier, arc->owner, apex, arc->to, arc->distance);
}

/* Keeps what sticks out of an obstacle on either side of `inside`. */
static void cut_push_edge(push_frontier *frontier, const push_edge *edge, hm_vec inside,
                          const hm_obstacle *obstacle) {
    const hm_vec ends[2] = {edge->from, edge->to};
    for (int i = 0; i < 2; i++) {
        if (!vec_equal(ends[i], inside) && !obstacle_holds(obstacle, ends[i], PUSH_DEPTH / 2)) {
            hm_vec normal;
            double entry = hm_obstacle_entry(obstacle, ends[i], vec_sub(inside, ends[i]), &normal);
            push_edge rest = *edge;
            rest.from = ends[i];
            rest.to = vec_between(ends[i], inside, clamp_to(entry, 0, 1));
            add_push_edge(frontier, rest);
        }
    }
}

static const hm_obstacle *known_obstacle_at(const push_frontier *frontier, hm_vec point,
                                            int32_t owner) {
    for (size_t i = frontier->obstacle_count; i-- > 0;) {
        if ((int32_t)i != owner && obstacle_holds(&frontier->obstacles[i], point, PUSH_DEPTH / 2)) {
            return &frontier->obstacles[i];
        }
    }
    return NULL;
}

static const hm_obstacle *keep_obstacle(push_frontier *frontier, const hm_obstacle *obstacle) {
    if (frontier->obstacle_count == frontier->obstacle_capacity) {
        hm_obstacle *larger = outgrow(frontier->obstacles, frontier->usual_obstacles,
                                      &frontier->obstacle_capacity, sizeof *obstacle);
        if (!larger) {
            frontier->out_of_memory = true;
            return NULL;
        }
        frontier->obstacles = larger;
    }
    size_t index = frontier->obstacle_count++;
    frontier->obstacles[index] = *obstacle;
    add_obstacle_edges(frontier, (int32_t)index);
    return &frontier->obstacles[index];
}

static bool advance_frontier(push_frontier *frontier, hm_placed a, hm_placed b, hm_escape *escape) {
    /* The time grows with the square of the obstacles, so these bound it. */
    const int most_steps = 200000;
    const size_t most_obstacles = 2048;
    double grain = 1;
    add_push_edge(frontier, (push_edge){.owner = -1, .exact = true});
    for (int step = 0; step < most_steps && frontier->edge_count && !frontier->out_of_memory;
         step++) {
        push_edge edge = take_nearest_edge(frontier);
        if (edge.bulge > 0) {
            refine_push_arc(frontier, &edge);
            continue;
        }
        hm_vec point = nearest_on_edge(&edge);
        const hm_obstacle *blocker = known_obstacle_at(frontier, point, edge.owner);
        if (!blocker) {
            hm_obstacle met;
            *escape = (hm_escape){point, edge.exact, PUSH_EXACT_REACH * grain, false};
            if (!hm_obstacle_at(a, b, point, &met, &grain)) {
                return true;
            }
            bool far = edge.distance > PUSH_EXACT_REACH * grain + 2 * PUSH_FLATNESS;
            if (frontier->obstacle_count >= (far ? PUSH_USUAL_OBSTACLES : most_obstacles) ||
                (blocker = keep_obstacle(frontier, &met)) == NULL) {
                return false;
            }
        }
        cut_push_edge(frontier, &edge, point, blocker);
    }
    return false;
}

bool hm_search_push(hm_placed a, hm_placed b, hm_escape *escape) {
    push_frontier frontier;
    frontier.obstacles = frontier.usual_obstacles;
    frontier.edges = frontier.usual_edges;
    frontier.obstacle_capacity = PUSH_USUAL_OBSTACLES;
    frontier.edge_capacity = PUSH_USUAL_EDGES;
    frontier.obstacle_count = frontier.edge_count = 0;
    frontier.out_of_memory = false;
    *escape = (hm_escape){.exact = true};
    bool found = advance_frontier(&frontier, a, b, escape);
    escape->out_of_memory = frontier.out_of_memory;
    hm_free(frontier.obstacles == frontier.usual_obstacles ? NULL : frontier.obstacles);
    hm_free(frontier.edges == frontier.usual_edges ? NULL : frontier.edges);
    return found;
}
