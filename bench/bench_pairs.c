/* Six questions on every pair of kinds, rotated and grazing, in units of pygame's kernel. */
#include "support/encounters.h"
#include "support/scenery.h"

/* In the order of pair_question. */
static const double *budgets_of(body_kind a, int b) {
    static const double two_simple[] = {2, 4, 4, 20, 4, 6};
    static const double simple_in_tiles[] = {3, 5, 20, 30, 8, 8};
    static const double one_simple[] = {8, 15, 60, 100, 30, 25};
    static const double ellipse[] = {30, 50, 200, 300, 100, 100};
    static const double none_simple[] = {25, 50, 150, 300, 100, 100};
    if (a == BODY_ELLIPSE || b == BODY_ELLIPSE) {
        return ellipse;
    }
    if (a > BODY_ELLIPSE) {
        return none_simple;
    }
    return b < BODY_ELLIPSE                  ? two_simple
           : b == BODY_KINDS + SCENERY_TILES ? simple_in_tiles
                                             : one_simple;
}

/* From BODY_KINDS on, b is a kind of scenery. */
static void run_pair(body_kind a, int b, const hm_shape *level) {
    static encounters pairs;
    bool made = false;
    for (pair_question question = 0; question < QUESTION_COUNT; question++) {
        bench_name name = bench_name_of("%s, %s and %s", question_names[question], body_names[a],
                                        level ? scenery_names[b - BODY_KINDS] : body_names[b]);
        if (!bench_wanted(name.text)) {
            continue;
        }
        if (!made && level) {
            encounters_in_level(&pairs, a, level, 1);
        } else if (!made) {
            encounters_of_bodies(&pairs, a, (body_kind)b);
        }
        made = true;
        double times[2];
        bench_race((bench_job[]){encounters_job(&pairs, question), bench_unit_job()}, 2, times);
        bench_report_cost(name.text, times[0], times[1], "ns", budgets_of(a, b)[question]);
    }
}

int main(int argc, char **argv) {
    bench_start(argc, argv, "Every pair, beside pygame's C kernel on two aligned sprites");
    for (int b = BODY_CIRCLE; b <= BODY_KINDS + SCENERY_ART_TILES; b++) {
        hm_shape *level = b < BODY_KINDS ? NULL : scenery_new((scenery_kind)(b - BODY_KINDS), 1);
        for (int a = 0; a <= b && a < BODY_KINDS; a++) {
            run_pair((body_kind)a, b, level);
        }
        hm_shape_release(level);
    }
    return 0;
}
