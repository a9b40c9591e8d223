/* The outlines of the bodies in a view, in the order of their slots. */
#include "narrowphase/members.h"
#include "narrowphase/outline.h"
#include "world/query.h"

/* One search of the broad phase marks the bodies in view among this many slots. */
#define VIEW_WINDOW_SLOTS 65536U

typedef struct {
    uint32_t first_slot;
    uint64_t in_view[VIEW_WINDOW_SLOTS / 64];
} view_window;

typedef struct {
    hm_outliner outliner;
    hm_filtered_body body;
    hm_body_edge *edges;
    size_t capacity, count;
} body_edge_list;

static bool mark_slot_in_view(void *context, uint32_t slot) {
    view_window *window = context;
    uint32_t index = slot - window->first_slot;
    if (index < VIEW_WINDOW_SLOTS) {
        window->in_view[index / 64] |= (uint64_t)1 << index % 64;
    }
    return true;
}

static void list_body_edge(void *context, hm_edge edge) {
    body_edge_list *list = context;
    if (list->count < list->capacity) {
        list->edges[list->count] = (hm_body_edge){list->body.id, edge};
    }
    list->count++;
}

static void outline_member_if_taken(void *context, int32_t index, hm_placed member) {
    body_edge_list *list = context;
    member.skip_one_way = list->body.placed.skip_one_way;
    if (filter_takes_member(list->body.filter, list->body.id, index)) {
        hm_outline(&list->outliner, member);
    }
}

static void outline_body(body_edge_list *list, const hm_obb *view) {
    if (list->body.by_member) {
        hm_visit_members(list->body.placed, view, outline_member_if_taken, list);
    } else {
        hm_outline(&list->outliner, list->body.placed);
    }
}

size_t hm_world_edges(const hm_world *world, const hm_box *view, double tolerance,
                      const hm_filter *filter, hm_body_edge *edges, size_t capacity,
                      hm_error *error) {
    body_edge_list list = {.outliner = {.take = list_body_edge, .context = &list},
                           .edges = edges,
                           .capacity = capacity};
    hm_filter chosen;
    if (!hm_outliner_set_view(&list.outliner, view, tolerance, error) ||
        (capacity && !hm_check_given(edges, "edges", error)) ||
        !hm_prepare_queries(world, &chosen, filter, error)) {
        return 0;
    }
    /* As in every query that does not move. */
    chosen.one_way = chosen.one_way == HM_ONE_WAY_FROM_ABOVE ? HM_ONE_WAY_ABSENT : chosen.one_way;
    hm_box_query query = {.kind = QUERY_OVERLAP, .box = list.outliner.view};
    hm_vec half = vec_scale(aabb_size(query.box), 0.5);
    hm_obb near = {aabb_centre(query.box), {{half.x, 0}, {0, half.y}}, {{1, 0}, {0, 1}}, 0};
    for (uint32_t first = 0; first < world->state.slot_count; first += VIEW_WINDOW_SLOTS) {
        view_window window = {.first_slot = first};
        hm_world_search(world, &query, chosen.layers, mark_slot_in_view, &window);
        for (uint32_t word = 0; word < VIEW_WINDOW_SLOTS / 64; word++) {
            for (uint64_t bits = window.in_view[word]; bits; bits &= bits - 1) {
                uint32_t slot = first + 64 * word + (uint32_t)lowest_bit(bits);
                if (hm_filter_takes_body(&chosen, &world->state, slot)) {
                    list.body = filtered_body(&chosen, &world->state, slot);
                    outline_body(&list, view ? &near : NULL);
                }
            }
        }
    }
    return list.count;
}
