#include "support/world_model.h"

world_model *model_new(int32_t threads, bool count_touching) {
    world_model *model = calloc(1, sizeof *model);
    hm_world_options options = {sizeof options, threads, 0, count_touching};
    model->count_touching = count_touching;
    SUCCEED(model->world = hm_world_new(&options, &error));
    return model;
}

void model_free(world_model *model) {
    hm_world_free(model->world);
    free(model->contacts.items);
    free(model->insides.items);
    free(model);
}

static void digest(world_model *model, uint64_t value) {
    model->digest = (model->digest ^ value) * 0x9E3779B97F4A7C15U + (model->digest >> 29);
}

static void digest_number(world_model *model, double value) {
    uint64_t bits;
    memcpy(&bits, &value, sizeof bits);
    digest(model, bits);
}

static bool is_present(const model_body *body) {
    return !body->removed && !(body->body.flags & HM_BODY_DISABLED);
}

static int compare_ids(hm_id a, hm_id b) {
    return (a > b) - (a < b);
}

static int by_id(const void *a, const void *b) {
    return compare_ids(((const model_body *)a)->id, ((const model_body *)b)->id);
}

/* ---- Pairs and events ---- */

static int by_pair(const void *first, const void *second) {
    const hm_event *a = first;
    const hm_event *b = second;
    return a->a != b->a ? compare_ids(a->a, b->a) : compare_ids(a->b, b->b);
}

static int by_time(const void *first, const void *second) {
    const hm_event *a = first;
    const hm_event *b = second;
    if (a->swept != b->swept) {
        return a->swept ? -1 : 1;
    }
    return a->time != b->time ? (a->time < b->time ? -1 : 1) : by_pair(a, b);
}

static void append_event(model_events *list, hm_event event) {
    if ((list->count & (list->count - 1)) == 0) {
        hm_event *larger = realloc(list->items, (2 * list->count + 1) * sizeof event);
        if (!larger) {
            abort();
        }
        list->items = larger;
    }
    list->items[list->count++] = event;
}

static void sort_events(model_events *list, int (*order)(const void *, const void *)) {
    if (list->count > 0) {
        qsort(list->items, list->count, sizeof *list->items, order);
    }
}

static bool holds_pair(const model_events *list, const hm_event *pair) {
    return list->count > 0 && bsearch(pair, list->items, list->count, sizeof *pair, by_pair);
}

static void append_missing(model_events *to, const model_events *from, const model_events *other) {
    for (size_t i = 0; i < from->count; i++) {
        if (!holds_pair(other, &from->items[i])) {
            append_event(to, from->items[i]);
        }
    }
}

static hm_event as_ended(hm_event event) {
    return (hm_event){.a = event.a, .b = event.b, .time = 1};
}

static hm_vec travel(const model_body *body, hm_pose *start) {
    *start = body->body.flags & HM_BODY_FAST ? body->swept_from : body->body.pose;
    return (hm_vec){body->body.pose.x - start->x, body->body.pose.y - start->y};
}

static hm_event as_begun(const model_body *a, const model_body *b) {
    hm_event event = {.a = a->id, .b = b->id, .time = 1};
    hm_pose start_a;
    hm_pose start_b;
    hm_vec move_a = travel(a, &start_a);
    hm_vec move_b = travel(b, &start_b);
    hm_hit hit;
    if ((move_a.x != 0 || move_a.y != 0 || move_b.x != 0 || move_b.y != 0) &&
        hm_sweep(a->body.shape, &start_a, move_a, b->body.shape, &start_b, move_b, &hit, NULL)) {
        event.swept = true;
        event.time = hit.time;
        event.point = hit.point;
    }
    return event;
}

static void note_inside(model_events *insides, const model_body *a, const model_body *b) {
    if (a->body.flags & HM_BODY_REPORT_INSIDE &&
        hm_contains(a->body.shape, &a->body.pose, b->body.shape, &b->body.pose)) {
        append_event(insides, (hm_event){.a = a->id, .b = b->id, .time = 1});
    }
}

typedef struct {
    model_events contacts, insides;
    model_events events[4];
} model_frame;

static void try_pair(const world_model *model, const model_body *a, const model_body *b,
                     model_frame *frame) {
    if (!is_present(a) || !is_present(b) || a->body.flags & b->body.flags & HM_BODY_STILL ||
        !(a->body.layers & ~b->body.ignores) || !(b->body.layers & ~a->body.ignores)) {
        return;
    }
    bool in_contact = (model->count_touching ? hm_intersects : hm_overlaps)(
        a->body.shape, &a->body.pose, b->body.shape, &b->body.pose);
    hm_event event = as_begun(a, b);
    if (in_contact) {
        append_event(&frame->contacts, as_ended(event));
        note_inside(&frame->insides, a, b);
        note_inside(&frame->insides, b, a);
    }
    if ((in_contact || event.swept) && !holds_pair(&model->contacts, &event)) {
        append_event(&frame->events[HM_EVENT_BEGAN], event);
        if (!in_contact) {
            append_event(&frame->events[HM_EVENT_ENDED], as_ended(event));
        }
    }
}

static model_frame predict_frame(const world_model *model) {
    model_frame frame = {0};
    for (size_t i = 0; i < model->count; i++) {
        for (size_t j = i + 1; j < model->count; j++) {
            try_pair(model, &model->bodies[i], &model->bodies[j], &frame);
        }
    }
    sort_events(&frame.insides, by_pair);
    append_missing(&frame.events[HM_EVENT_ENDED], &model->contacts, &frame.contacts);
    append_missing(&frame.events[HM_EVENT_ENTERED], &frame.insides, &model->insides);
    append_missing(&frame.events[HM_EVENT_EXITED], &model->insides, &frame.insides);
    for (size_t kind = 0; kind < COUNT(frame.events); kind++) {
        sort_events(&frame.events[kind], by_time);
    }
    return frame;
}

static uint64_t user_of(const world_model *model, hm_id id) {
    model_body key = {.id = id};
    const model_body *found = bsearch(&key, model->bodies, model->count, sizeof key, by_id);
    assert_non_null(found);
    return found ? found->body.user : 0;
}

static void check_pairs(const world_model *model, const model_events *wanted) {
    size_t count;
    size_t user_count;
    const hm_pair *pairs = hm_world_pairs(model->world, &count);
    const hm_user_pair *users = hm_world_pair_users(model->world, &user_count);
    assert_int_equal(count, wanted->count);
    assert_int_equal(user_count, count);
    for (size_t i = 0; i < wanted->count; i++) {
        assert_true(pairs[i].a == wanted->items[i].a && pairs[i].b == wanted->items[i].b);
        assert_true(users[i].a == user_of(model, pairs[i].a));
        assert_true(users[i].b == user_of(model, pairs[i].b));
    }
}

static void check_events(world_model *model, int32_t kind, const model_events *wanted) {
    size_t count;
    const hm_event *events = hm_world_events(model->world, kind, &count);
    assert_int_equal(count, wanted->count);
    model->events_seen[kind] += count;
    for (size_t i = 0; i < wanted->count; i++) {
        const hm_event *got = &events[i];
        const hm_event *want = &wanted->items[i];
        assert_true(got->a == want->a && got->b == want->b);
        assert_true(got->user_a == user_of(model, got->a) && got->user_b == user_of(model, got->b));
        assert_true(got->swept == want->swept && got->time == want->time);
        assert_true(got->point.x == want->point.x && got->point.y == want->point.y);
        model->swept_seen += got->swept;
    }
}

static void check_frame(world_model *model) {
    model_frame frame = predict_frame(model);
    check_pairs(model, &frame.contacts);
    for (int32_t kind = 0; kind < 4; kind++) {
        check_events(model, kind, &frame.events[kind]);
        free(frame.events[kind].items);
    }
    free(model->contacts.items);
    free(model->insides.items);
    model->contacts = frame.contacts;
    model->insides = frame.insides;
}

static void digest_frame(world_model *model) {
    size_t count;
    const hm_pair *pairs = hm_world_pairs(model->world, &count);
    for (size_t i = 0; i < count; i++) {
        digest(model, pairs[i].a * 3 + pairs[i].b);
    }
    for (int32_t kind = 0; kind < 4; kind++) {
        const hm_event *events = hm_world_events(model->world, kind, &count);
        for (size_t i = 0; i < count; i++) {
            digest(model, events[i].a * 3 + events[i].b + events[i].user_a + events[i].user_b);
            digest_number(model, events[i].time);
        }
    }
}

void model_update(world_model *model) {
    SUCCEED(hm_world_update(model->world, &error));
    qsort(model->bodies, model->count, sizeof *model->bodies, by_id);
    digest_frame(model);
    if (!model->trusting) {
        check_frame(model);
    }
    size_t kept = 0;
    for (size_t i = 0; i < model->count; i++) {
        model->bodies[i].swept_from = model->bodies[i].body.pose;
        model->bodies[kept] = model->bodies[i];
        kept += !model->bodies[i].removed;
    }
    model->count = kept;
    assert_int_equal(hm_world_body_count(model->world), kept);
}

/* ---- Queries ---- */

typedef enum {
    ASK_POINT,
    ASK_OVERLAPPING,
    ASK_WITHIN,
    ASK_NEAREST,
    ASK_RAY,
    ASK_SWEEP,
    ASK_RAY_ALL,
    ASK_SWEEP_ALL,
    ASK_KINDS
} question_kind;

typedef struct {
    question_kind kind;
    const hm_shape *shape;
    const hm_pose *pose;
    hm_vec from, move;
    double limit;
    const hm_filter *filter;
    size_t capacity;
} model_question;

/* Every answer is put as a list of hits, with a distance as its time. */
static size_t ask_world(const hm_world *world, const model_question *q, hm_body_hit *hits,
                        hm_error *error) {
    static hm_id ids[MODEL_BODIES];
    hm_distance_result gap = {0};
    size_t count = 0;
    switch (q->kind) {
    case ASK_POINT:
        count = hm_world_at_point(world, q->from, q->filter, ids, q->capacity, error);
        break;
    case ASK_OVERLAPPING:
        count = hm_world_overlapping(world, q->shape, q->pose, q->filter, ids, q->capacity, error);
        break;
    case ASK_WITHIN:
        count = hm_world_within(world, q->shape, q->pose, q->filter, ids, q->capacity, error);
        break;
    case ASK_NEAREST:
        hits->id = hm_world_nearest(world, q->shape, q->pose, q->limit, q->filter, &gap, error);
        hits->hit.time = gap.distance;
        return hits->id != 0;
    case ASK_RAY:
        hits->id = hm_world_ray(world, q->from, q->move, q->filter, &hits->hit, error);
        return hits->id != 0;
    case ASK_SWEEP:
        hits->id = hm_world_sweep(world, q->shape, q->pose, q->move, q->filter, &hits->hit, error);
        return hits->id != 0;
    case ASK_RAY_ALL:
        return hm_world_ray_all(world, q->from, q->move, q->filter, hits, q->capacity, error);
    default:
        return hm_world_sweep_all(world, q->shape, q->pose, q->move, q->filter, hits, q->capacity,
                                  error);
    }
    for (size_t i = 0; i < count && i < q->capacity; i++) {
        hits[i] = (hm_body_hit){.id = ids[i]};
    }
    return count;
}

static bool ask_body(const hm_body *body, const model_question *q, hm_hit *hit) {
    const hm_vec still = {0, 0};
    hm_distance_result gap = {0};
    bool found;
    switch (q->kind) {
    case ASK_POINT:
        found = hm_ray(q->from, still, body->shape, &body->pose, hit, NULL);
        *hit = (hm_hit){0};
        return found;
    case ASK_OVERLAPPING:
        return hm_overlaps(q->shape, q->pose, body->shape, &body->pose);
    case ASK_WITHIN:
        return hm_contains(q->shape, q->pose, body->shape, &body->pose);
    case ASK_NEAREST:
        found = hm_distance(q->shape, q->pose, body->shape, &body->pose, q->limit, &gap, NULL);
        hit->time = gap.distance;
        return found;
    case ASK_RAY:
    case ASK_RAY_ALL:
        return hm_ray(q->from, q->move, body->shape, &body->pose, hit, NULL);
    default:
        return hm_sweep(q->shape, q->pose, q->move, body->shape, &body->pose, still, hit, NULL);
    }
}

static int by_hit_time(const void *first, const void *second) {
    const hm_body_hit *a = first;
    const hm_body_hit *b = second;
    if (a->hit.time != b->hit.time) {
        return a->hit.time < b->hit.time ? -1 : 1;
    }
    return compare_ids(a->id, b->id);
}

static size_t ask_every_body(const world_model *model, const model_question *q, hm_body_hit *hits) {
    size_t count = 0;
    for (const model_body *body = model->bodies; body < model->bodies + model->count; body++) {
        hits[count] = (hm_body_hit){.id = body->id};
        count += is_present(body) && body->id != q->filter->skip &&
                 (!q->filter->layers || q->filter->layers & body->body.layers) &&
                 ask_body(&body->body, q, &hits[count].hit);
    }
    qsort(hits, count, sizeof *hits, by_hit_time);
    return count;
}

static void check_question(world_model *model, const model_question *q) {
    static hm_body_hit got[MODEL_BODIES];
    static hm_body_hit wanted[MODEL_BODIES];
    bool first_only = q->kind >= ASK_NEAREST && q->kind <= ASK_SWEEP;
    size_t count;
    SUCCEED(count = ask_world(model->world, q, got, &error));
    size_t written = first_only || count < q->capacity ? count : q->capacity;
    digest(model, count);
    for (size_t i = 0; i < written; i++) {
        digest(model, got[i].id);
        digest_number(model, got[i].hit.time);
    }
    if (model->trusting) {
        return;
    }
    size_t wanted_count = ask_every_body(model, q, wanted);
    assert_int_equal(count, first_only ? wanted_count > 0 : wanted_count);
    for (size_t i = 0; i < written; i++) {
        assert_near(got[i].hit.time, wanted[i].hit.time, 1e-9);
        assert_int_equal(got[i].id, wanted[i].id);
    }
    model->answers_seen += written;
}

void model_ask(world_model *model, const hm_shape *shape, const hm_pose *pose, hm_vec move,
               const hm_filter *filter, size_t capacity) {
    double limit = move.x < 0 ? HM_NO_LIMIT : move.x / 8;
    model_question question = {ASK_POINT, shape, pose,   {pose->x, pose->y},
                               move,      limit, filter, capacity};
    for (; question.kind < ASK_KINDS; question.kind++) {
        check_question(model, &question);
    }
}
