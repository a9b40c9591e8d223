#include "pair.h"

#include "fields.h"
#include "output.h"

#include <math.h>
#include <stdlib.h>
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

static bool read_side(library *files, json_t *query, const char *side, figure *into, failure *why) {
    return need_field(query, side, why) &&
           (figure_read(files, json_object_get(query, side), into, why) ||
            fail_in(why, "%s", side));
}

bool pair_read(library *files, json_t *query, pair *two, failure *why) {
    *two = (pair){.moves = has_field(query, "move")};
    if (!field_vec(query, "move", &two->move, why)) {
        return false;
    }
    if (fmax(fabs(two->move.x), fabs(two->move.y)) > HM_MAX_MOVE) {
        return fail(why, "\"move\" is out of range; the limit is %g", HM_MAX_MOVE);
    }
    return read_side(files, query, "a", &two->a, why) && read_side(files, query, "b", &two->b, why);
}

void pair_free(pair *two) {
    hm_shape_release(two->a.shape);
    hm_shape_release(two->b.shape);
}

static bool take_measure(pair *two, measure by, hm_error *error) {
    const figure *a = &two->a;
    const figure *b = &two->b;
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

static json_t *members_json(const figure *a, const figure *b, failure *why) {
    if (hm_shape_member_count(a->shape) == 0) {
        return json_array();
    }
    size_t count =
        hm_overlapping_members(a->shape, &a->pose, b->shape, &b->pose, NULL, 0, &why->library);
    int32_t *members = calloc(count + 1, sizeof *members);
    json_t *list = members ? json_array() : NULL;
    if (list) {
        hm_overlapping_members(a->shape, &a->pose, b->shape, &b->pose, members, count,
                               &why->library);
    }
    for (size_t i = 0; list && i < count; i++) {
        if (!append(list, json_integer(members[i]), why)) {
            json_decref(list);
            list = NULL;
        }
    }
    free(members);
    return list;
}

/* The answer to a question whose measure found something. */
static json_t *answer_json(const pair *two, question_id asked, failure *why) {
    const figure *a = &two->a;
    const figure *b = &two->b;
    switch (asked) {
    case ASK_intersects:
        return json_boolean(hm_intersects(a->shape, &a->pose, b->shape, &b->pose));
    case ASK_overlaps:
        return json_boolean(hm_overlaps(a->shape, &a->pose, b->shape, &b->pose));
    case ASK_contains:
        return json_boolean(hm_contains(a->shape, &a->pose, b->shape, &b->pose));
    case ASK_within:
        return json_boolean(hm_contains(b->shape, &b->pose, a->shape, &a->pose));
    case ASK_encloses:
        return json_boolean(hm_encloses(a->shape, &a->pose, b->shape, &b->pose));
    case ASK_enclosed:
        return json_boolean(hm_encloses(b->shape, &b->pose, a->shape, &a->pose));
    case ASK_area:
        return json_real(two->shared.area);
    case ASK_bounds:
        return box_json(two->shared.bounds);
    case ASK_distance:
        return json_real(two->gap.distance);
    case ASK_nearest:
        return json_pack("[oo]", vec_json(two->gap.on_a), vec_json(two->gap.on_b));
    case ASK_push:
        return vec_json(two->push.push);
    case ASK_depth:
        return json_real(two->push.depth);
    case ASK_contact:
        return vec_json(two->push.contacts[0]);
    case ASK_time:
        return json_real(two->hit.time);
    case ASK_point:
        return vec_json(two->hit.point);
    case ASK_normal:
        return two->hit.starts_overlapping ? json_null() : vec_json(two->hit.normal);
    case ASK_starts_overlapping:
        return json_boolean(two->hit.starts_overlapping);
    default:
        return json_pack("[oo]", members_json(a, b, why), members_json(b, a, why));
    }
}

static json_t *none_json(question_id asked) {
    if (asked == ASK_area || asked == ASK_depth) {
        return json_real(0);
    }
    return asked == ASK_starts_overlapping ? json_false() : json_null();
}

static bool answer(pair *two, question_id asked, json_t *answers, failure *why) {
    const char *name = questions[asked].name;
    measure by = questions[asked].by;
    if (by == BY_SWEEP && !two->moves) {
        return fail(why, "\"%s\" needs \"move\":[dx, dy]", name);
    }
    unsigned bit = 1U << by;
    if (!(two->measured & bit)) {
        two->measured |= bit;
        two->found |= take_measure(two, by, &why->library) ? bit : 0;
    }
    return !library_failed(why) &&
           put(answers, name, two->found & bit ? answer_json(two, asked, why) : none_json(asked),
               why) &&
           !library_failed(why);
}

bool pair_answer(pair *two, const char *question, json_t *answers, failure *why) {
    for (question_id asked = 0; asked < QUESTION_COUNT; asked++) {
        if (strcmp(question, questions[asked].name) == 0) {
            return answer(two, asked, answers, why);
        }
    }
    return fail_unknown(why, "question", question, QUESTIONS(AS_WORD));
}

bool pair_answer_usual(pair *two, json_t *answers, failure *why) {
    bool ok = true;
    for (question_id asked = 0; ok && asked <= ASK_encloses; asked++) {
        ok = answer(two, asked, answers, why);
    }
    return ok;
}

bool pair_answer_all(pair *two, json_t *answers, failure *why) {
    bool has_members = hm_shape_member_count(two->a.shape) || hm_shape_member_count(two->b.shape);
    bool ok = true;
    for (question_id asked = 0; ok && asked < QUESTION_COUNT; asked++) {
        measure by = questions[asked].by;
        if ((by != BY_SWEEP || two->moves) && (by != BY_MEMBERS || has_members)) {
            ok = answer(two, asked, answers, why);
        }
    }
    return ok;
}
