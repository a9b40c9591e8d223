/* Two placed shapes, and the answers to questions about them. */
#include "query.h"

#include <math.h>
#include <string.h>

/* The library call that answers a question. */
typedef enum {
    BY_RELATION,
    BY_SHARED,
    BY_DISTANCE,
    BY_PUSH,
    BY_SWEEP,
    BY_MEMBERS
} measure;

#define QUESTIONS(X)                                                                               \
    X(intersects, BY_RELATION)                                                                     \
    X(overlaps, BY_RELATION)                                                                       \
    X(contains, BY_RELATION)                                                                       \
    X(within, BY_RELATION)                                                                         \
    X(encloses, BY_RELATION)                                                                       \
    X(enclosed, BY_RELATION)                                                                       \
    X(area, BY_SHARED)                                                                             \
    X(bounds, BY_SHARED)                                                                           \
    X(distance, BY_DISTANCE)                                                                       \
    X(nearest, BY_DISTANCE)                                                                        \
    X(push, BY_PUSH)                                                                               \
    X(depth, BY_PUSH)                                                                              \
    X(contact, BY_PUSH)                                                                            \
    X(time, BY_SWEEP)                                                                              \
    X(point, BY_SWEEP)                                                                             \
    X(normal, BY_SWEEP)                                                                            \
    X(starts_overlapping, BY_SWEEP)                                                                \
    X(members, BY_MEMBERS)

#define AS_CONSTANT(name, by) ASK_##name,
#define AS_ROW(name, by) {#name, by},
#define AS_WORD(name, by) #name " "

typedef enum {
    QUESTIONS(AS_CONSTANT) QUESTION_COUNT
} question_id;

static const struct {
    const char *name;
    measure by;
} questions[] = {QUESTIONS(AS_ROW)};

static bool read_side(hm_reader *reader, const hm_node *query, const char *side, hm_figure *into,
                      hm_failure *why) {
    return hm_need_field(query, side, why) &&
           (hm_figure_read(reader, hm_node_get(query, side), into, why) ||
            hm_reject_in(why, "%s", side));
}

bool hm_query_pair_read(hm_reader *reader, const hm_node *query, hm_query_pair *two,
                        hm_failure *why) {
    *two = (hm_query_pair){.moves = hm_node_get(query, "move") != NULL};
    if (!hm_field_vec(query, "move", &two->move, why)) {
        return false;
    }
    if (!(fabs(two->move.x) <= HM_MAX_MOVE && fabs(two->move.y) <= HM_MAX_MOVE)) {
        return hm_reject(why, "\"move\" is out of range; the limit is %g", HM_MAX_MOVE);
    }
    return read_side(reader, query, "a", &two->a, why) &&
           read_side(reader, query, "b", &two->b, why);
}

void hm_query_pair_free(hm_query_pair *two) {
    hm_shape_release(two->a.shape);
    hm_shape_release(two->b.shape);
}

static bool take_measure(hm_query_pair *two, measure by, hm_error *error) {
    const hm_figure *a = &two->a;
    const hm_figure *b = &two->b;
    switch (by) {
    case BY_SHARED:
        return hm_shared(a->shape, &a->pose, b->shape, &b->pose, &two->shared, error);
    case BY_DISTANCE:
        return hm_distance(a->shape, &a->pose, b->shape, &b->pose, HM_NO_LIMIT, &two->gap, error);
    case BY_PUSH:
        return hm_push(a->shape, &a->pose, b->shape, &b->pose, &two->push, error);
    case BY_SWEEP:
        return hm_sweep(a->shape, &a->pose, two->move, b->shape, &b->pose, (hm_vec){0, 0},
                        &two->hit, error);
    default:
        return true;
    }
}

static void add_members(hm_document *out, const hm_figure *a, const hm_figure *b, hm_error *error) {
    size_t count =
        hm_shape_member_count(a->shape) > 0
            ? hm_overlapping_members(a->shape, &a->pose, b->shape, &b->pose, NULL, 0, error)
            : 0;
    int32_t *members = count ? hm_alloc(count * sizeof *members, error) : NULL;
    count = members ? hm_overlapping_members(a->shape, &a->pose, b->shape, &b->pose, members, count,
                                             error)
                    : 0;
    hm_document_open(out, HM_NODE_ARRAY, NULL, 0);
    for (size_t i = 0; i < count; i++) {
        hm_document_add_integer(out, NULL, members[i]);
    }
    hm_document_close(out);
    hm_free(members);
}

static bool relation_holds(const hm_figure *a, const hm_figure *b, question_id asked) {
    switch (asked) {
    case ASK_intersects:
        return hm_intersects(a->shape, &a->pose, b->shape, &b->pose);
    case ASK_overlaps:
        return hm_overlaps(a->shape, &a->pose, b->shape, &b->pose);
    case ASK_contains:
        return hm_contains(a->shape, &a->pose, b->shape, &b->pose);
    case ASK_within:
        return hm_contains(b->shape, &b->pose, a->shape, &a->pose);
    case ASK_encloses:
        return hm_encloses(a->shape, &a->pose, b->shape, &b->pose);
    default:
        return hm_encloses(b->shape, &b->pose, a->shape, &a->pose);
    }
}

/* The answer to a question whose measure found something. */
static bool add_answer(hm_document *out, const hm_query_pair *two, question_id asked,
                       hm_error *error) {
    const char *name = questions[asked].name;
    switch (asked) {
    case ASK_area:
        return hm_document_add_number(out, name, two->shared.area);
    case ASK_bounds:
        return hm_document_add_box(out, name, two->shared.bounds);
    case ASK_distance:
        return hm_document_add_number(out, name, two->gap.distance);
    case ASK_nearest:
        hm_document_open(out, HM_NODE_ARRAY, name, 0);
        hm_document_add_vec(out, NULL, two->gap.on_a);
        hm_document_add_vec(out, NULL, two->gap.on_b);
        return hm_document_close(out);
    case ASK_push:
        return hm_document_add_vec(out, name, two->push.push);
    case ASK_depth:
        return hm_document_add_number(out, name, two->push.depth);
    case ASK_contact:
        return hm_document_add_vec(out, name, two->push.contacts[0]);
    case ASK_time:
        return hm_document_add_number(out, name, two->hit.time);
    case ASK_point:
        return hm_document_add_vec(out, name, two->hit.point);
    case ASK_normal:
        return two->hit.starts_overlapping ? hm_document_add_null(out, name)
                                           : hm_document_add_vec(out, name, two->hit.normal);
    case ASK_starts_overlapping:
        return hm_document_add_bool(out, name, two->hit.starts_overlapping);
    case ASK_members:
        hm_document_open(out, HM_NODE_ARRAY, name, 0);
        add_members(out, &two->a, &two->b, error);
        if (error->code == HM_OK) {
            add_members(out, &two->b, &two->a, error);
        }
        return hm_document_close(out);
    default:
        return hm_document_add_bool(out, name, relation_holds(&two->a, &two->b, asked));
    }
}

static bool add_none(hm_document *out, question_id asked) {
    const char *name = questions[asked].name;
    if (asked == ASK_area || asked == ASK_depth) {
        return hm_document_add_number(out, name, 0);
    }
    return asked == ASK_starts_overlapping ? hm_document_add_bool(out, name, false)
                                           : hm_document_add_null(out, name);
}

static bool answer(hm_query_pair *two, question_id asked, hm_document *out, hm_failure *why) {
    measure by = questions[asked].by;
    if (by == BY_SWEEP && !two->moves) {
        return hm_reject(why, "\"%s\" needs \"move\":[dx, dy]", questions[asked].name);
    }
    unsigned bit = 1U << by;
    if (!(two->measured & bit)) {
        two->measured |= bit;
        two->found |= take_measure(two, by, &why->library) ? bit : 0;
    }
    if (hm_library_failed(why)) {
        return false;
    }
    bool added =
        two->found & bit ? add_answer(out, two, asked, &why->library) : add_none(out, asked);
    return added ? !hm_library_failed(why) : hm_reject_memory(why);
}

static question_id question_named(const char *name) {
    question_id asked = 0;
    while (asked < QUESTION_COUNT && strcmp(name, questions[asked].name) != 0) {
        asked++;
    }
    return asked;
}

bool hm_answer_questions(hm_query_pair *two, const hm_node *ask, hm_document *out,
                         hm_failure *why) {
    static const char form[] = "\"ask\" must be a list of names, such as [\"overlaps\", \"area\"]";
    bool ok = !ask || is_array(ask) || hm_reject(why, form);
    for (question_id asked = 0; ok && !ask && asked <= ASK_encloses; asked++) {
        ok = answer(two, asked, out, why);
    }
    bool answered[QUESTION_COUNT] = {false};
    for (const hm_node *item = ask ? ask->first : NULL; ok && item; item = item->next) {
        if (!text_of(item)) {
            return hm_reject(why, form);
        }
        question_id asked = question_named(item->text);
        if (asked == QUESTION_COUNT) {
            return hm_reject_unknown(why, "question", item->text, QUESTIONS(AS_WORD));
        }
        ok = answered[asked] || answer(two, asked, out, why);
        answered[asked] = true;
    }
    return ok;
}

bool hm_answer_everything(hm_query_pair *two, hm_document *out, hm_failure *why) {
    bool has_members = hm_shape_member_count(two->a.shape) || hm_shape_member_count(two->b.shape);
    bool ok = true;
    for (question_id asked = 0; ok && asked < QUESTION_COUNT; asked++) {
        measure by = questions[asked].by;
        if ((by != BY_SWEEP || two->moves) && (by != BY_MEMBERS || has_members)) {
            ok = answer(two, asked, out, why);
        }
    }
    return ok;
}
