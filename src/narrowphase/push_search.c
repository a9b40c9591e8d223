/* The answer lies on the edge of the union of all Minkowski differences, but only the few near the
 * origin matter. So keep the edges of the Minkowski differences met so far, try the nearest point
 * on any of them, and when that still overlaps, add the Minkowski difference that it overlaps and
 * cut it out of the edge. */
#include "narrowphase/push_search.h"

#include "base/alloc.h"
#include "narrowphase/find_overlap.h"

#include <string.h>

#define PUSH_DEPTH (0.5 * HM_TOUCH) /* what is left of the overlap, at most */
#define PUSH_FLATNESS 1e-3          /* how closely arcs are followed */
#define PUSH_EXACT_DEPTH 4.0        /* in units or pixels: the search never gives up before this */
#define PUSH_USUAL_DIFFERENCES 40   /* past that reach, it gives up at this many */
#define PUSH_USUAL_EDGES 384

typedef struct {
    hm_vec from, to;
    double distance; /* from the origin, at least */
    double bulge;    /* above 0: this is the chord of an arc, which bulges so far */
    int32_t owner;
    bool exact;
} push_edge;

typedef struct {
    hm_minkowski *differences;
    size_t difference_count, difference_capacity;
    push_edge *edges; /* a heap, nearest first */
    size_t edge_count, edge_capacity;
    bool out_of_memory;
    hm_minkowski usual_differences[PUSH_USUAL_DIFFERENCES];
    push_edge usual_edges[PUSH_USUAL_EDGES];
} push_frontier;

bool hm_overlap_at(hm_placed a, hm_placed b, hm_vec move, hm_minkowski *difference,
                   double *pixel_size) {
    hm_pose pose;
    hm_witness witness;
    if (!hm_find_overlap(placed_moved(a, move, &pose), b, PUSH_DEPTH, &witness)) {
        return false;
    }
    hm_convex_move(&witness.a.convex, vec_negate(move));
    hm_minkowski_between(difference, &witness.a.convex, &witness.b.convex);
    /* The seams between Minkowski differences are no way out for a point or segment. */
    if (convex_is_thin(&witness.a.convex) || convex_is_thin(&witness.b.convex)) {
        difference->radius += 2 * HM_TOUCH;
    }
    *pixel_size =
        min_of(*pixel_size, min_of(witness.a.origin.pixel_size, witness.b.origin.pixel_size));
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
    hm_vec apex = hm_minkowski_support(&frontier->differences[owner], normal);
    double bulge = vec_dot(vec_sub(apex, from), normal);
    if (bulge <= PUSH_FLATNESS + 1e-14 * vec_length(from)) {
        from = vec_along(from, normal, bulge);
        to = vec_along(to, normal, bulge);
        bulge = 0;
    }
    add_push_edge(frontier, (push_edge){from, to, distance, bulge, owner, false});
}

static void add_difference_edges(push_frontier *frontier, int32_t owner) {
    const hm_minkowski *difference = &frontier->differences[owner];
    if (!minkowski_is_round(difference)) {
        for (int32_t i = 0; i < difference->count; i++) {
            hm_vec to = difference->corners[ring_next(i, difference->count)];
            add_push_edge(frontier, (push_edge){difference->corners[i], to, 0, 0, owner, true});
        }
        return;
    }
    /* The nearest point of a round edge is known exactly, and is often the answer. */
    hm_vec axis;
    double gap = hm_minkowski_gap(difference, vec(0, 0), &axis);
    hm_vec nearest = vec_scale(axis, -gap);
    add_push_edge(frontier, (push_edge){nearest, nearest, 0, 0, owner, false});
    for (int i = 0; i < 4; i++, axis = vec_turn_left(axis)) {
        add_push_arc(frontier, owner, hm_minkowski_support(difference, axis),
                     hm_minkowski_support(difference, vec_turn_left(axis)), fabs(gap) + 1e-9);
    }
}

static bool difference_holds(const hm_minkowski *difference, hm_vec point, double depth) {
    hm_vec normal;
    if (difference->ellipse_count) {
        /* One direction rules out most points, and spares the search over all. */
        normal = vec_unit(vec_sub(point, difference->corners[0]));
        if (vec_dot(vec_sub(hm_minkowski_support(difference, normal), point), normal) <= depth) {
            return false;
        }
    }
    for (int32_t i = 0; difference->count > 1 && i < difference->count; i++) {
        double rounding = difference->radius;
        for (int32_t j = 0; j < difference->ellipse_count; j++) {
            rounding += vec_dot(ellipse_support(difference->ellipses[j], difference->normals[i]),
                                difference->normals[i]);
        }
        if (vec_dot(vec_sub(point, difference->corners[i]), difference->normals[i]) >=
            rounding - depth) {
            return false;
        }
    }
    return hm_minkowski_gap(difference, point, &normal) < -depth;
}

static void refine_push_arc(push_frontier *frontier, const push_edge *arc) {
    for (size_t i = 0; i < frontier->difference_count; i++) {
        const hm_minkowski *difference = &frontier->differences[i];
        if ((int32_t)i != arc->owner && difference_holds(difference, arc->from, 2 * arc->bulge) &&
            difference_holds(difference, arc->to, 2 * arc->bulge)) {
            return;
        }
    }
    hm_vec apex = hm_minkowski_support(&frontier->differences[arc->owner],
                                       vec_unit(vec_turn_right(vec_sub(arc->to, arc->from))));
    add_push_arc(frontier, arc->owner, arc->from, apex, arc->distance);
    add_push_arc(frontier, arc->owner, apex, arc->to, arc->distance);
}

/* Keeps what sticks out of a Minkowski difference on either side of `inside`. */
static void cut_push_edge(push_frontier *frontier, const push_edge *edge, hm_vec inside,
                          const hm_minkowski *difference) {
    const hm_vec ends[2] = {edge->from, edge->to};
    for (int i = 0; i < 2; i++) {
        if (!vec_equal(ends[i], inside) && !difference_holds(difference, ends[i], PUSH_DEPTH / 2)) {
            hm_vec normal;
            double entry =
                hm_minkowski_entry(difference, ends[i], vec_sub(inside, ends[i]), &normal);
            push_edge rest = *edge;
            rest.from = ends[i];
            rest.to = vec_between(ends[i], inside, clamp_to(entry, 0, 1));
            add_push_edge(frontier, rest);
        }
    }
}

static const hm_minkowski *known_difference_at(const push_frontier *frontier, hm_vec point,
                                               int32_t owner) {
    for (size_t i = frontier->difference_count; i-- > 0;) {
        if ((int32_t)i != owner &&
            difference_holds(&frontier->differences[i], point, PUSH_DEPTH / 2)) {
            return &frontier->differences[i];
        }
    }
    return NULL;
}

static const hm_minkowski *keep_difference(push_frontier *frontier,
                                           const hm_minkowski *difference) {
    if (frontier->difference_count == frontier->difference_capacity) {
        hm_minkowski *larger = outgrow(frontier->differences, frontier->usual_differences,
                                       &frontier->difference_capacity, sizeof *difference);
        if (!larger) {
            frontier->out_of_memory = true;
            return NULL;
        }
        frontier->differences = larger;
    }
    size_t index = frontier->difference_count++;
    frontier->differences[index] = *difference;
    add_difference_edges(frontier, (int32_t)index);
    return &frontier->differences[index];
}

static bool advance_frontier(push_frontier *frontier, hm_placed a, hm_placed b, hm_escape *escape) {
    /* The time grows with the square of the Minkowski differences, so these bound it. */
    const int most_steps = 200000;
    const size_t most_differences = 2048;
    double pixel_size = 1;
    add_push_edge(frontier, (push_edge){.owner = -1, .exact = true});
    for (int step = 0; step < most_steps && frontier->edge_count && !frontier->out_of_memory;
         step++) {
        push_edge edge = take_nearest_edge(frontier);
        if (edge.bulge > 0) {
            refine_push_arc(frontier, &edge);
            continue;
        }
        hm_vec point = nearest_on_edge(&edge);
        const hm_minkowski *blocker = known_difference_at(frontier, point, edge.owner);
        if (!blocker) {
            hm_minkowski met;
            *escape = (hm_escape){point, edge.exact, PUSH_EXACT_DEPTH * pixel_size, false};
            if (!hm_overlap_at(a, b, point, &met, &pixel_size)) {
                return true;
            }
            bool far = edge.distance > PUSH_EXACT_DEPTH * pixel_size + 2 * PUSH_FLATNESS;
            if (frontier->difference_count >= (far ? PUSH_USUAL_DIFFERENCES : most_differences) ||
                (blocker = keep_difference(frontier, &met)) == NULL) {
                return false;
            }
        }
        cut_push_edge(frontier, &edge, point, blocker);
    }
    return false;
}

bool hm_search_push(hm_placed a, hm_placed b, hm_escape *escape) {
    push_frontier frontier;
    frontier.differences = frontier.usual_differences;
    frontier.edges = frontier.usual_edges;
    frontier.difference_capacity = PUSH_USUAL_DIFFERENCES;
    frontier.edge_capacity = PUSH_USUAL_EDGES;
    frontier.difference_count = frontier.edge_count = 0;
    frontier.out_of_memory = false;
    *escape = (hm_escape){.exact = true};
    bool found = advance_frontier(&frontier, a, b, escape);
    escape->out_of_memory = frontier.out_of_memory;
    hm_free(frontier.differences == frontier.usual_differences ? NULL : frontier.differences);
    hm_free(frontier.edges == frontier.usual_edges ? NULL : frontier.edges);
    return found;
}
