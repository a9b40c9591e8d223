/* Parts are cut lazily: only the nearest is tested against the other differences, so the far
 * parts of the outline cost no more than their places in the heap. */
#include "convex/frontier.h"

#include "base/alloc.h"
#include "base/compiler.h"

#include <string.h>

/* Bounds one advance, should rounding keep a cut from making headway. */
#define FRONTIER_MOST_CUTS 20000
/* Every move shorter than the last one tried is covered. This, of its square, allows for rounding.
 */
#define FRONTIER_COVERED_SHARE 0.999

void hm_frontier_init(hm_frontier *frontier, bool pads_thin) {
    frontier->pads_thin = pads_thin;
    frontier->differences = frontier->usual_differences;
    frontier->vectors = frontier->usual_vectors;
    frontier->heap = frontier->usual_heap;
    frontier->capacity = HM_FRONTIER_USUAL;
    frontier->vector_capacity = sizeof frontier->usual_vectors / sizeof *frontier->vectors;
    frontier->heap_capacity = sizeof frontier->usual_heap / sizeof *frontier->heap;
    frontier->out_of_memory = false;
    hm_frontier_restart(frontier, vec(0, 0));
}

static void free_if_outgrown(void *items, const void *usual) {
    if (items != usual) {
        hm_free(items);
    }
}

void hm_frontier_free(hm_frontier *frontier) {
    free_if_outgrown(frontier->differences, frontier->usual_differences);
    free_if_outgrown(frontier->vectors, frontier->usual_vectors);
    free_if_outgrown(frontier->heap, frontier->usual_heap);
}

void hm_frontier_restart(hm_frontier *frontier, hm_vec move) {
    frontier->move = move;
    frontier->owner = -1;
    frontier->count = frontier->vector_count = frontier->heap_count = frontier->outlined = 0;
}

/* Doubles an array that began on the stack. If it cannot, it returns the same array. */
static void *outgrow(hm_frontier *frontier, void *items, const void *usual, size_t *capacity,
                     size_t item_size) {
    void *larger = frontier->out_of_memory ? NULL : hm_alloc_array(2 * *capacity, item_size, NULL);
    if (!larger) {
        frontier->out_of_memory = true;
        return items;
    }
    memcpy(larger, items, *capacity * item_size);
    *capacity *= 2;
    free_if_outgrown(items, usual);
    return larger;
}

static bool reserve_difference(hm_frontier *frontier) {
    if (frontier->count == frontier->capacity) {
        frontier->differences =
            outgrow(frontier, frontier->differences, frontier->usual_differences,
                    &frontier->capacity, sizeof *frontier->differences);
    }
    if (frontier->vector_count + (size_t)HM_DIFFERENCE_VECTORS > frontier->vector_capacity) {
        hm_vec *next = frontier->vectors =
            outgrow(frontier, frontier->vectors, frontier->usual_vectors,
                    &frontier->vector_capacity, sizeof *frontier->vectors);
        for (size_t i = 0; i < frontier->count; i++) {
            difference_store_at(&frontier->differences[i], next);
            next += 3 * (size_t)frontier->differences[i].count;
        }
    }
    return !frontier->out_of_memory;
}

bool hm_frontier_offer(hm_frontier *frontier, const hm_piece_pair *pair) {
    if (!reserve_difference(frontier)) {
        return false;
    }
    hm_rounded_difference *difference = &frontier->differences[frontier->count];
    difference->corners = frontier->vectors + frontier->vector_count;
    bool padded = frontier->pads_thin && (convex_is_thin(pair->a) || convex_is_thin(pair->b));
    difference->padding = padded ? HM_THIN_PADDING : 0;
    if (!hm_difference_build(difference, pair, frontier->move, HM_FRONTIER_DEPTH)) {
        return false;
    }
    frontier->count++;
    frontier->vector_count += 3 * (size_t)difference->count;
    return true;
}

/* The point of a part that is nearest to no move; for an arc, also its normal there. */
HM_ALWAYS_INLINE hm_vec nearest_of_part(const hm_rounded_difference *owner,
                                        const hm_frontier_part *part, hm_vec *normal) {
    hm_vec face = owner->normals[part->vertex];
    hm_vec centre = owner->corners[part->vertex];
    if (!part->is_arc) {
        hm_vec along = vec_turn_left(face);
        *normal = face;
        return vec_dot(part->from, along) >= 0 ? part->from
               : vec_dot(part->to, along) <= 0 ? part->to
                                               : vec_scale(face, vec_dot(part->from, face));
    }
    hm_vec inward = vec_negate(centre);
    if (vec_cross(part->from, inward) > 0 && vec_cross(inward, part->to) > 0 &&
        vec_dot(vec_add(part->from, part->to), inward) > -HM_TOUCH) {
        *normal = vec_unit(inward);
    } else {
        bool first = vec_dot(part->from, inward) >= vec_dot(part->to, inward);
        *normal = first ? part->from : part->to;
    }
    return vec_along(centre, *normal, owner->radius);
}

HM_ALWAYS_INLINE void add_frontier_part(hm_frontier *frontier, hm_frontier_part part) {
    if (HM_UNLIKELY(frontier->heap_count == frontier->heap_capacity)) {
        frontier->heap = outgrow(frontier, frontier->heap, frontier->usual_heap,
                                 &frontier->heap_capacity, sizeof part);
        if (frontier->out_of_memory) {
            return;
        }
    }
    hm_vec normal;
    hm_vec nearest = nearest_of_part(&frontier->differences[part.owner], &part, &normal);
    part.square = vec_dot(nearest, nearest);
    hm_frontier_part *heap = frontier->heap;
    size_t slot = frontier->heap_count++;
    for (; slot > 0 && heap[(slot - 1) / 2].square > part.square; slot = (slot - 1) / 2) {
        heap[slot] = heap[(slot - 1) / 2];
    }
    heap[slot] = part;
}

static void drop_nearest_part(hm_frontier *frontier) {
    hm_frontier_part *heap = frontier->heap;
    size_t count = --frontier->heap_count;
    size_t slot = 0;
    for (size_t child; (child = 2 * slot + 1) < count; slot = child) {
        child += heap[child + 1].square < heap[child].square;
        if (heap[child].square >= heap[count].square) {
            break;
        }
        heap[slot] = heap[child];
    }
    heap[slot] = heap[count];
}

/* Leaves out what lies within the circle whose radius has this square. An edge that faces the
 * origin is left out too: the nearest way out is always on one that faces away. */
static void add_edge_outside(hm_frontier *frontier, hm_frontier_part edge, hm_vec normal,
                             double square) {
    double height = vec_dot(edge.from, normal);
    if (height <= 0) {
        return;
    }
    if (height * height < square) {
        hm_vec along = vec_turn_left(normal);
        hm_vec foot = vec_scale(normal, height);
        double half = sqrt(square - height * height);
        double from = vec_dot(edge.from, along);
        double to = vec_dot(edge.to, along);
        if (from < -half) {
            hm_frontier_part before = edge;
            before.to = to > -half ? vec_along(foot, along, -half) : edge.to;
            add_frontier_part(frontier, before);
        }
        if (!(to > half)) {
            return;
        }
        edge.from = from < half ? vec_along(foot, along, half) : edge.from;
    }
    add_frontier_part(frontier, edge);
}

static void add_outline(hm_frontier *frontier, int32_t owner) {
    double covered = FRONTIER_COVERED_SHARE * vec_dot(frontier->move, frontier->move);
    const hm_rounded_difference *difference = &frontier->differences[owner];

    double radius = difference->radius;
    for (int32_t i = 0; i < difference->count; i++) {
        hm_vec normal = difference->normals[i];
        hm_vec before = difference->normals[ring_previous(i, difference->count)];
        if (difference->count == 1) {
            before = vec_negate(normal);
            add_frontier_part(frontier, (hm_frontier_part){normal, before, 0, owner, 0, true});
        } else {
            hm_vec next = difference->corners[ring_next(i, difference->count)];
            add_edge_outside(frontier,
                             (hm_frontier_part){vec_along(difference->corners[i], normal, radius),
                                                vec_along(next, normal, radius), 0, owner,
                                                (int16_t)i, false},
                             normal, covered);
        }
        if (radius > 0) {
            add_frontier_part(frontier,
                              (hm_frontier_part){before, normal, 0, owner, (int16_t)i, true});
        }
    }
}

/* Keeps what sticks out of `cover` on either side of the move being tried. */
static void cut_part(hm_frontier *frontier, const hm_frontier_part *part, hm_vec normal,
                     const hm_rounded_difference *cover) {
    const hm_rounded_difference *owner = &frontier->differences[part->owner];
    for (int side = -1; side <= 1; side += 2) {
        hm_vec end = side < 0 ? part->from : part->to;
        hm_vec out = normal;
        bool leaves;
        if (part->is_arc) {
            leaves = !vec_equal(end, normal) &&
                     hm_difference_arc_exit(cover, owner->corners[part->vertex], owner->radius,
                                            side, &out, end);
        } else {
            hm_vec along = vec_scale(vec_turn_left(normal), side);
            double length = vec_dot(vec_sub(end, frontier->move), along);
            double distance = length > 0 ? hm_difference_exit(cover, frontier->move, along) : 0;
            out = vec_along(frontier->move, along, min_of(distance, length));
            leaves = distance > 0 && distance <= length + HM_FRONTIER_DEPTH;
        }
        if (leaves) {
            add_frontier_part(frontier,
                              (hm_frontier_part){side < 0 ? end : out, side < 0 ? out : end, 0,
                                                 part->owner, part->vertex, part->is_arc});
        }
    }
}

static const hm_rounded_difference *difference_over_move(const hm_frontier *frontier) {
    for (int32_t i = (int32_t)frontier->count; i-- > 0;) {
        const hm_rounded_difference *difference = &frontier->differences[i];
        if (i != frontier->owner &&
            hm_difference_holds(difference, frontier->move, HM_FRONTIER_DEPTH)) {
            return difference;
        }
    }
    return NULL;
}

bool hm_frontier_advance(hm_frontier *frontier) {
    /* One difference is usually enough, and needs no heap. */
    if (frontier->count == 1) {
        frontier->owner = 0;
        hm_feature feature = difference_feature(frontier->differences, vec(0, 0));
        frontier->move = vec_scale(feature.normal, frontier->differences->radius - feature.gap);
        return true;
    }
    for (; frontier->outlined < frontier->count; frontier->outlined++) {
        add_outline(frontier, (int32_t)frontier->outlined);
    }
    for (int cuts = 0; cuts < FRONTIER_MOST_CUTS && frontier->heap_count; cuts++) {
        hm_frontier_part nearest = frontier->heap[0];
        hm_vec normal;
        frontier->owner = nearest.owner;
        frontier->move = nearest_of_part(&frontier->differences[nearest.owner], &nearest, &normal);
        const hm_rounded_difference *cover = difference_over_move(frontier);
        if (!cover) {
            return !frontier->out_of_memory;
        }
        drop_nearest_part(frontier);
        cut_part(frontier, &nearest, normal, cover);
    }
    return false;
}

void hm_frontier_march(hm_frontier *frontier, hm_vec from, hm_vec direction) {
    frontier->move = from;
    frontier->owner = -1;
    for (size_t left = frontier->count; left > 0; left--) {
        const hm_rounded_difference *cover = difference_over_move(frontier);
        if (!cover) {
            break;
        }
        frontier->owner = (int32_t)(cover - frontier->differences);
        frontier->move = vec_along(frontier->move, direction,
                                   hm_difference_exit(cover, frontier->move, direction));
    }
}
