/* A sequence of world calls, some short of memory. Pairs and queries must match a look at every
 * body, every begin must get one end, and no slide may end inside something solid. */
#include "support/shape_input.h"

enum {
    MOST_BODIES = 24, /* ever added; a body's user value is its number */
    MOST_CALLS = 96,
    ALL_FLAGS = 63
};

typedef struct {
    hm_world *world;
    hm_shape *terrain;
    bool count_touching;
    hm_id ids[MOST_BODIES];
    size_t added;
    /* By the bodies' numbers, as the events tell it. */
    bool paired[MOST_BODIES][MOST_BODIES];
    bool inside[MOST_BODIES][MOST_BODIES];
} game;

static int calls_until_refusal; /* 0: never */

static void *allocate_or_refuse(void *user, size_t bytes) {
    (void)user;
    return calls_until_refusal > 0 && --calls_until_refusal == 0 ? NULL : malloc(bytes);
}

static void release_block(void *user, void *block) {
    (void)user;
    free(block);
}

/* False for a body that was removed or is disabled. */
static bool read_active(const game *play, size_t number, hm_body *body) {
    return hm_world_body(play->world, play->ids[number], body, NULL) &&
           !(body->flags & HM_BODY_DISABLED);
}

static void follow_events(const game *play, int32_t kind, bool state[][MOST_BODIES]) {
    bool starts = kind == HM_EVENT_BEGAN || kind == HM_EVENT_ENTERED;
    size_t count;
    const hm_event *events = hm_world_events(play->world, kind, &count);
    for (size_t i = 0; i < count; i++) {
        hm_event event = events[i];
        REQUIRE(event.user_a < play->added && event.a == play->ids[event.user_a]);
        REQUIRE(event.user_b < play->added && event.b == play->ids[event.user_b]);
        REQUIRE(event.time >= (i > 0 ? events[i - 1].time : 0) && event.time <= 1);
        REQUIRE(state[event.user_a][event.user_b] != starts);
        state[event.user_a][event.user_b] = starts;
    }
}

static bool layers_let_pair(const hm_body *a, const hm_body *b) {
    return a->layers & ~b->ignores && b->layers & ~a->ignores;
}

static bool should_pair(const game *play, const hm_body *a, const hm_body *b) {
    return !(a->flags & b->flags & HM_BODY_STILL) && layers_let_pair(a, b) &&
           (play->count_touching ? hm_intersects : hm_overlaps)(a->shape, &a->pose, b->shape,
                                                                &b->pose);
}

static void check_pair(const game *play, size_t first, size_t second) {
    hm_body a;
    hm_body b;
    bool paired =
        read_active(play, first, &a) && read_active(play, second, &b) && should_pair(play, &a, &b);
    REQUIRE(paired == (play->paired[first][second] || play->paired[second][first]));
    REQUIRE(play->inside[first][second] == (paired && a.flags & HM_BODY_REPORT_INSIDE &&
                                            hm_contains(a.shape, &a.pose, b.shape, &b.pose)));
}

static void check_update(game *play, bool exact) {
    hm_error error;
    if (!hm_world_update(play->world, &error)) {
        REQUIRE(error.code == HM_ERROR_MEMORY && hm_world_update(play->world, NULL));
    }
    follow_events(play, HM_EVENT_BEGAN, play->paired);
    follow_events(play, HM_EVENT_ENDED, play->paired);
    follow_events(play, HM_EVENT_ENTERED, play->inside);
    follow_events(play, HM_EVENT_EXITED, play->inside);
    size_t count;
    const hm_user_pair *users = hm_world_pair_users(play->world, &count);
    for (size_t i = 0; i < count; i++) {
        REQUIRE(play->paired[users[i].a][users[i].b]);
    }
    for (size_t a = 0; a < play->added; a++) {
        for (size_t b = 0; b < play->added; b++) {
            count -= play->paired[a][b];
            if (exact && a != b) {
                check_pair(play, a, b);
            }
        }
    }
    REQUIRE(count == 0);
}

static void check_queries(const game *play, const hm_shape *shape, shape_input *input) {
    hm_pose pose = take_pose(input);
    hm_vec move = take_vec(input);
    hm_error error;
    size_t overlapping = hm_world_overlapping(play->world, shape, &pose, NULL, NULL, 0, &error);
    if (error.code != HM_OK) {
        require_reason(&error);
        return;
    }
    size_t hits = hm_world_sweep_all(play->world, shape, &pose, move, NULL, NULL, 0, NULL);
    hm_id first = hm_world_sweep(play->world, shape, &pose, move, NULL, NULL, NULL);
    hm_id nearest = hm_world_nearest(play->world, shape, &pose, HM_NO_LIMIT, NULL, NULL, NULL);
    size_t picked = hm_world_at_point(play->world, move, NULL, NULL, 0, NULL);
    REQUIRE(picked <= hm_world_body_count(play->world));
    REQUIRE(input->wild || ((first != 0) == (hits > 0) && (nearest != 0 || overlapping == 0)));
    for (size_t i = 0; i < play->added; i++) {
        hm_body body;
        hm_hit hit;
        if (read_active(play, i, &body)) {
            overlapping -= hm_overlaps(shape, &pose, body.shape, &body.pose);
            hits -= hm_sweep(shape, &pose, move, body.shape, &body.pose, (hm_vec){0}, &hit, NULL);
        }
    }
    REQUIRE(input->wild || (overlapping == 0 && hits == 0));
}

static void add_body(game *play, const hm_shape *shape, shape_input *input) {
    hm_pose pose = take_pose(input);
    uint32_t flags = take_byte(input) & ALL_FLAGS;
    uint32_t layers = take_byte(input);
    hm_body_options options = {
        .flags = flags, .layers = layers & 7, .ignores = layers >> 5, .user = play->added};
    if (play->added < MOST_BODIES) {
        play->ids[play->added] = hm_world_add(play->world, shape, &pose, &options, NULL);
        play->added += play->ids[play->added] != 0;
    }
}

static bool is_in_something_solid(const game *play, hm_id id, const hm_body *body) {
    for (size_t i = 0; i < play->added; i++) {
        hm_body other;
        if (play->ids[i] != id && read_active(play, i, &other) &&
            !(other.flags & HM_BODY_ONE_WAY) && layers_let_pair(body, &other) &&
            hm_overlaps(body->shape, &body->pose, other.shape, &other.pose)) {
            return true;
        }
    }
    return false;
}

static void check_slide(const game *play, hm_id id, uint8_t choices, shape_input *input) {
    hm_slide_options options = {
        .step_height = choices & 3, .drop_through = choices & 4, .top_down = choices & 8};
    calls_until_refusal = choices >= 224 ? choices & 3 : 0;
    hm_push_out_result pushed;
    bool freed = choices & 16 && hm_world_push_out(play->world, id, &options, &pushed, NULL) &&
                 !pushed.crushed;
    hm_slide_result result;
    hm_error error;
    if (!hm_world_slide(play->world, id, take_vec(input), &options, &result, &error)) {
        require_reason(&error);
        return;
    }
    hm_body body;
    REQUIRE(hm_world_body(play->world, id, &body, NULL));
    REQUIRE(body.pose.x == result.pose.x && body.pose.y == result.pose.y);
    REQUIRE(result.contact_count <= HM_SLIDE_CONTACTS && result.on_floor == (result.floor != 0));
    REQUIRE(input->wild || (result.stuck && !freed) || !is_in_something_solid(play, id, &body));
}

static void call_with_shape(game *play, int kind, hm_id id, uint8_t choices, shape_input *input) {
    hm_shape *shape = choices & 3 ? take_shape(input) : hm_shape_retain(play->terrain);
    calls_until_refusal = choices >= 224 ? choices & 15 : 0;
    if (kind == 0) {
        hm_world_set_shape(play->world, id, shape, NULL);
    } else if (kind == 1) {
        check_queries(play, shape, input);
    } else {
        add_body(play, shape, input);
    }
    hm_shape_release(shape);
}

static void take_call(game *play, shape_input *input) {
    int kind = take_byte(input) % 12;
    hm_id id = play->ids[take_byte(input) % (play->added ? play->added : 1)];
    uint8_t choices = take_byte(input);
    switch (kind) {
    case 4:
        hm_world_remove(play->world, id, NULL);
        break;
    case 5:
        hm_world_set_layers(play->world, id, choices & 7U, choices >> 5, NULL);
        break;
    case 6:
        hm_world_set_flags(play->world, id, choices & ALL_FLAGS, choices & 64, NULL);
        break;
    case 7: {
        hm_pose pose = take_pose(input);
        (choices & 1 ? hm_world_teleport : hm_world_move)(play->world, &id, &pose, 1, NULL);
        break;
    }
    case 8:
        hm_mask_set(play->terrain, choices & 7, choices >> 3 & 7, choices < 192, NULL, NULL);
        break;
    case 9:
        check_slide(play, id, choices, input);
        break;
    case 10:
    case 11:
        calls_until_refusal = choices & 15;
        check_update(play, !input->wild);
        break;
    default:
        call_with_shape(play, kind, id, choices, input);
    }
    calls_until_refusal = 0;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    REQUIRE(hm_set_allocator(
        &(hm_allocator){.allocate = allocate_or_refuse, .release = release_block}, NULL));
    shape_input input = {data, data + size, false};
    game play = {.terrain = hm_mask_new(8, 8, NULL), .count_touching = take_byte(&input) & 1};
    play.world = hm_world_new(&(hm_world_options){.count_touching = play.count_touching}, NULL);
    for (int call = 0; call < MOST_CALLS && input.next < input.end; call++) {
        take_call(&play, &input);
    }
    check_update(&play, !input.wild);
    for (size_t i = 0; i < play.added; i++) {
        hm_world_remove(play.world, play.ids[i], NULL);
    }
    check_update(&play, true);
    hm_world_free(play.world);
    hm_shape_release(play.terrain);
    return 0;
}
