#include "scene_play.h"

#include "output.h"

#include <stdlib.h>

bool player_start(player *into, const scene *script, hm_failure *why) {
    hm_world_options options = {.size = sizeof options,
                                .max_pairs = MAX_SCENE_PAIRS,
                                .count_touching = script->count_touching};
    *into = (player){script, -1, hm_world_new(&options, &why->library),
                     calloc(script->body_count + 1, sizeof(hm_id))};
    return into->world && (into->ids || hm_reject_memory(why));
}

void player_free(player *playing) {
    hm_world_free(playing->world);
    free(playing->ids);
}

static bool same_pose(const hm_pose *p, const hm_pose *q) {
    return p->a == q->a && p->b == q->b && p->c == q->c && p->d == q->d && p->x == q->x &&
           p->y == q->y;
}

static bool place_body(player *playing, size_t index, hm_error *error) {
    hm_figure now = scene_figure(playing->script, index, playing->frame);
    hm_id *id = &playing->ids[index];
    if (playing->frame == 0) {
        *id = hm_world_add(playing->world, now.shape, &now.pose,
                           &playing->script->bodies[index].options, error);
        return *id != 0;
    }
    hm_body before;
    return hm_world_body(playing->world, *id, &before, error) &&
           (before.shape == now.shape ||
            hm_world_set_shape(playing->world, *id, now.shape, error)) &&
           (same_pose(&before.pose, &now.pose) ||
            hm_world_move(playing->world, id, &now.pose, 1, error));
}

static bool print_event(const player *playing, int32_t kind, const hm_event *event, FILE *out,
                        hm_failure *why) {
    const char *const names[] = {[HM_EVENT_BEGAN] = "began",
                                 [HM_EVENT_ENDED] = "ended",
                                 [HM_EVENT_ENTERED] = "entered",
                                 [HM_EVENT_EXITED] = "exited"};
    /* Where the order has no meaning, it is the file's. */
    bool swap = (kind == HM_EVENT_BEGAN || kind == HM_EVENT_ENDED) && event->user_a > event->user_b;
    const scene_body *bodies = playing->script->bodies;
    json_t *line = json_pack("{sissssss}", "frame", playing->frame, "event", names[kind], "a",
                             bodies[swap ? event->user_b : event->user_a].name, "b",
                             bodies[swap ? event->user_a : event->user_b].name);
    bool ok = (line || hm_reject_memory(why)) &&
              (!event->swept || (put(line, "time", json_real(event->time), why) &&
                                 put(line, "point", vec_json(event->point), why)));
    if (ok) {
        print_json(out, line);
    }
    json_decref(line);
    return ok;
}

static bool print_events(const player *playing, FILE *out, hm_failure *why) {
    const int32_t kinds[] = {HM_EVENT_BEGAN, HM_EVENT_ENTERED, HM_EVENT_EXITED, HM_EVENT_ENDED};
    bool ok = true;
    for (size_t k = 0; k < sizeof kinds / sizeof *kinds; k++) {
        size_t count = 0;
        const hm_event *events = hm_world_events(playing->world, kinds[k], &count);
        for (size_t i = 0; ok && i < count; i++) {
            ok = print_event(playing, kinds[k], &events[i], out, why);
        }
    }
    return ok;
}

bool player_step(player *playing, FILE *out, hm_failure *why) {
    playing->frame++;
    bool ok = true;
    for (size_t i = 0; ok && i < playing->script->body_count; i++) {
        ok = place_body(playing, i, &why->library) ||
             hm_reject_in(why, "body \"%.80s\"", playing->script->bodies[i].name);
    }
    return (ok && hm_world_update(playing->world, &why->library) &&
            print_events(playing, out, why)) ||
           hm_reject_in(why, "frame %d", playing->frame);
}
