#include "pair_picture.h"

#include "stage.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

#define COLOUR_PUSH 0x6CF08CFFU
#define COLOUR_GAP 0xFFFFFFFFU
#define COLOUR_SWEEP 0xFFE45CFFU

#define MARKS "shared bounds gap push sweep none"

/* What is drawn over the two shapes. */
typedef struct {
    bool shared, bounds, gap, push, sweep, hit;
    hm_vec travel; /* of a, as far as it gets */
} marks;

/* Turns "shared,push" into "shared push", checking each word. */
static bool read_marks(const char *list, char *words, size_t capacity, hm_failure *why) {
    words[0] = 0;
    while (*list) {
        char word[32];
        size_t length = strcspn(list, ",");
        snprintf(word, sizeof word, "%.*s", (int)length, list);
        if (!hm_is_one_of(word, MARKS)) {
            return hm_reject_unknown(why, "mark", word, MARKS);
        }
        size_t used = strlen(words);
        snprintf(words + used, capacity - used, "%s ", word);
        list += length + (list[length] == ',');
    }
    return true;
}

static bool choose_marks(const hm_query_pair *two, const json_t *answers, const char *list,
                         marks *chosen, hm_failure *why) {
    const char *usual = two->moves ? "shared,push,sweep" : "shared,push,gap";
    char words[128];
    if (!read_marks(list ? list : usual, words, sizeof words, why)) {
        return false;
    }
    chosen->shared = hm_is_one_of("shared", words) && two->shared.area > 0;
    chosen->bounds = hm_is_one_of("bounds", words) && two->shared.area > 0;
    chosen->gap = hm_is_one_of("gap", words) && two->gap.distance > 0;
    chosen->push = hm_is_one_of("push", words) && two->push.depth > 0;
    chosen->sweep = hm_is_one_of("sweep", words) && two->moves && !two->hit.starts_overlapping;
    chosen->hit = chosen->sweep && json_is_number(json_object_get(answers, "time"));
    double time = chosen->hit ? two->hit.time : 1;
    chosen->travel = (hm_vec){two->move.x * time, two->move.y * time};
    return true;
}

static hm_box bounds_of(const hm_figure *placed) {
    hm_box bounds = {0};
    hm_shape_bounds(placed->shape, &placed->pose, &bounds, NULL);
    return bounds;
}

static double size_of(const hm_figure *placed) {
    hm_box bounds = bounds_of(placed);
    return fmax(bounds.width, bounds.height);
}

/* Of a shape that dwarfs the other, as a level does a sprite, shows only the part nearby. */
static void include_both(stage *set, const hm_query_pair *two) {
    bool a_is_smaller = size_of(&two->a) < size_of(&two->b);
    const hm_figure *small = a_is_smaller ? &two->a : &two->b;
    const hm_figure *large = a_is_smaller ? &two->b : &two->a;
    double size = size_of(small);
    stage_include_figure(set, small);
    if (size == 0 || size_of(large) < 16 * size) {
        stage_include_figure(set, large);
        return;
    }
    hm_box near = bounds_of(small);
    double reach = 2 * size + two->gap.distance;
    stage_include(set, (hm_box){near.x - reach, near.y - reach, near.width + 2 * reach,
                                near.height + 2 * reach});
}

static void include_moved(stage *set, const hm_figure *placed, hm_vec move) {
    hm_figure moved = figure_moved(placed, move);
    stage_include_figure(set, &moved);
}

static void plan(stage *set, const hm_query_pair *two, const marks *chosen, const char *verdict) {
    include_both(set, two);
    stage_label(set, 0, verdict);
    stage_label(set, colour_of(0), "a");
    stage_label(set, colour_of(1), "b");
    if (chosen->shared) {
        stage_measure(set, COLOUR_SHARED, "area", two->shared.area);
    }
    if (chosen->bounds) {
        stage_label(set, COLOUR_GAP, "bounds");
    }
    if (chosen->gap) {
        stage_measure(set, COLOUR_GAP, "distance", two->gap.distance);
    }
    if (chosen->push) {
        include_moved(set, &two->a, two->push.push);
        stage_measure(set, COLOUR_PUSH, "push", two->push.depth);
    }
    if (chosen->sweep) {
        include_moved(set, &two->a, chosen->travel);
    }
    if (chosen->hit) {
        stage_measure(set, COLOUR_SWEEP, "time", two->hit.time);
        stage_label(set, COLOUR_GAP, "normal");
    } else if (chosen->sweep) {
        stage_label(set, COLOUR_SWEEP, "the move is free");
    }
}

/* An arrow from the middle of a figure, as long as its move. */
static void mark_move(painter *on, const hm_figure *placed, hm_vec move, colour ink) {
    hm_box bounds = bounds_of(placed);
    hm_vec from = {bounds.x + bounds.width / 2, bounds.y + bounds.height / 2};
    canvas_arrow(&on->picture, painter_point(on, from),
                 painter_point(on, (hm_vec){from.x + move.x, from.y + move.y}), ink);
}

static void mark_bounds(painter *on, hm_box box) {
    hm_vec low = painter_point(on, (hm_vec){box.x, box.y});
    hm_vec high = painter_point(on, (hm_vec){box.x + box.width, box.y + box.height});
    hm_vec corners[] = {low, {high.x, low.y}, high, {low.x, high.y}, low};
    for (size_t i = 0; i < 4; i++) {
        canvas_line(&on->picture, corners[i], corners[i + 1], 2, COLOUR_GAP);
    }
}

static void mark_gap(painter *on, const hm_distance_result *gap) {
    hm_vec from = painter_point(on, gap->on_a);
    hm_vec to = painter_point(on, gap->on_b);
    canvas_line(&on->picture, from, to, 2, COLOUR_GAP);
    canvas_dot(&on->picture, from, COLOUR_GAP);
    canvas_dot(&on->picture, to, COLOUR_GAP);
}

static void mark_hit(painter *on, const hm_hit *hit) {
    const double length = 44;
    hm_vec point = painter_point(on, hit->point);
    hm_vec tip = {point.x + hit->normal.x * length, point.y + hit->normal.y * length};
    canvas_arrow(&on->picture, point, tip, COLOUR_GAP);
    canvas_dot(&on->picture, point, COLOUR_SWEEP);
}

static void mark_measures(painter *on, const hm_query_pair *two, const marks *chosen) {
    if (chosen->bounds) {
        mark_bounds(on, two->shared.bounds);
    }
    if (chosen->gap) {
        mark_gap(on, &two->gap);
    }
    if (chosen->push) {
        mark_move(on, &two->a, two->push.push, COLOUR_PUSH);
        canvas_dot(&on->picture, painter_point(on, two->push.contacts[0]), COLOUR_PUSH);
    }
    if (chosen->sweep) {
        mark_move(on, &two->a, chosen->travel, COLOUR_SWEEP);
    }
    if (chosen->hit) {
        mark_hit(on, &two->hit);
    }
}

static bool paint_pair(painter *on, const hm_query_pair *two, const marks *chosen,
                       hm_failure *why) {
    /* The smaller goes on top, or one sprite inside another would be hidden. */
    bool a_on_top = size_of(&two->a) <= size_of(&two->b);
    return paint_figure(on, a_on_top ? &two->b : &two->a, colour_of(a_on_top), why) &&
           (!chosen->push || paint_ghost(on, &two->a, two->push.push, COLOUR_PUSH, why)) &&
           (!chosen->sweep || paint_ghost(on, &two->a, chosen->travel, COLOUR_SWEEP, why)) &&
           paint_figure(on, a_on_top ? &two->a : &two->b, colour_of(!a_on_top), why) &&
           (!chosen->shared || paint_shared(on, &two->a, &two->b, why));
}

bool draw_pair(const hm_query_pair *two, const json_t *answers, const char *verdict,
               const arguments *given, hm_assets *files, hm_failure *why) {
    marks chosen;
    if (!choose_marks(two, answers, option_text(given, "mark"), &chosen, why)) {
        return false;
    }
    stage set = {0};
    plan(&set, two, &chosen, verdict);
    bool drawn =
        stage_open(&set, given->options, files, why) && paint_pair(&set.brush, two, &chosen, why);
    if (drawn) {
        mark_measures(&set.brush, two, &chosen);
    }
    return stage_close(&set, drawn, option_text(given, "picture"), why);
}
