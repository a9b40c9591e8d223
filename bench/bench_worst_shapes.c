/* How time and memory grow on the worst shapes. The peer is the same job at a tenth of the size. */
#include "support/harness.h"

#include <math.h>
#include <stdlib.h>
#ifdef __GLIBC__
#include <malloc.h>
#endif

enum {
    CHECKERBOARD,
    NOISE,
    LINES,
    SPIRAL,
    GROUP,
    FAMILIES
};

static const char *const family_names[FAMILIES] = {"checkerboard", "noise", "one-pixel lines",
                                                   "spiral", "group"};

/* Each is `count` pixels, corners or members, filling about the square from 0 to √count. */
static hm_shape *worst_mask(int family, size_t count) {
    int32_t side = (int32_t)sqrt((double)count);
    uint8_t *alpha = bench_alloc(count, 1);
    bench_random random = {1};
    for (int32_t i = 0; i < side * side; i++) {
        alpha[i] = family == NOISE ? bench_index(&random, 2) != 0
                                   : (i / side + (family == CHECKERBOARD ? i % side : 0)) % 2 != 0;
    }
    hm_shape *mask =
        hm_mask_from_pixels(&(hm_pixels){alpha, side, side, 0, HM_PIXELS_ALPHA}, NULL, NULL);
    free(alpha);
    return mask;
}

static hm_shape *spiral(size_t count) {
    hm_vec *corners = bench_alloc(count, sizeof *corners);
    double middle = sqrt((double)count) / 2;
    for (size_t i = 0; 2 * i < count; i++) {
        double radius = sqrt((double)i / 2 + 9);
        double angle = radius * BENCH_PI;
        corners[i] = (hm_vec){middle + radius * cos(angle), middle + radius * sin(angle)};
        corners[count - 1 - i] =
            (hm_vec){middle + (radius - 1) * cos(angle), middle + (radius - 1) * sin(angle)};
    }
    hm_shape *polygon = hm_polygon(corners, count, NULL);
    free(corners);
    return polygon;
}

static hm_shape *group_of_boxes(size_t count) {
    const hm_shape **members = bench_alloc(count, sizeof *members);
    hm_pose *poses = bench_alloc(count, sizeof *poses);
    hm_shape *box = hm_rect(0, 0, 0.5, 0.5, NULL);
    bench_random random = {1};
    for (size_t i = 0; i < count; i++) {
        double x = bench_uniform(&random, 0, sqrt((double)count));
        poses[i] = hm_pose_at(x, bench_uniform(&random, 0, sqrt((double)count)));
        members[i] = box;
    }
    hm_shape *group = hm_group(members, poses, count, NULL);
    hm_shape_release(box);
    free(poses);
    free((void *)members);
    return group;
}

typedef struct {
    int family;
    size_t count;
    hm_shape *shape, *probe;
} subject;

static hm_shape *make_subject(const subject *s) {
    hm_shape *shape = s->family == SPIRAL  ? spiral(s->count)
                      : s->family == GROUP ? group_of_boxes(s->count)
                                           : worst_mask(s->family, s->count);
    if (!shape) {
        bench_fail("could not make the %s", family_names[s->family]);
    }
    return shape;
}

static size_t build_it(void *context) {
    hm_shape_release(make_subject(context));
    return 1;
}

/* Every question about a small box somewhere inside, with the shape at every scale and far out. */
static size_t ask_locally(void *context) {
    const subject *s = context;
    const double scales[] = {0.001, 1, 1000};
    bench_random random = {2};
    size_t yes = 0;
    for (int i = 0; i < 60; i++) {
        double scale = scales[i % 3];
        hm_pose pose = hm_pose_make(i % 2 ? 9e7 : 0, 0, 0.3, scale, scale, 0, 0);
        double x = sqrt((double)s->count) * bench_uniform(&random, 0.3, 0.7);
        hm_pose inner = hm_pose_make(x, sqrt((double)s->count) * 0.4, i, 1, 1, 0, 0);
        hm_pose at = hm_pose_compose(&pose, &inner);
        hm_shared_result shared;
        hm_distance_result near;
        hm_hit hit;
        yes += hm_relate(s->shape, &pose, s->probe, &at, NULL);
        yes += hm_shared(s->shape, &pose, s->probe, &at, &shared, NULL);
        yes += hm_distance(s->shape, &pose, s->probe, &at, HM_NO_LIMIT, &near, NULL);
        yes +=
            hm_ray((hm_vec){at.x, at.y}, (hm_vec){9 * scale, scale}, s->shape, &pose, &hit, NULL);
    }
    return yes;
}

static size_t push_out(void *context) {
    const subject *s = context;
    hm_pose at = hm_pose_at(sqrt((double)s->count) * 0.45, sqrt((double)s->count) * 0.4);
    hm_push_result push;
    return hm_push(s->probe, &at, s->shape, NULL, &push, NULL);
}

static size_t share_with_itself(void *context) {
    const subject *s = context;
    hm_pose turned = hm_pose_make(0.3, 0.2, 0.01, 1, 1, 0, 0);
    hm_shared_result shared;
    return hm_shared(s->shape, NULL, s->shape, &turned, &shared, NULL);
}

static size_t contain_itself(void *context) {
    const subject *s = context;
    return hm_contains(s->shape, NULL, s->shape, NULL);
}

/* The most that ten times the size may cost: with room for a logarithm and a colder cache. */
#define LOCAL_GROWTH 3
#define WHOLE_GROWTH 20

static void race_family(int family) {
    const struct {
        const char *name;
        size_t (*run)(void *context);
        double growth;
    } jobs[] = {{"build", build_it, WHOLE_GROWTH},
                {"small questions", ask_locally, LOCAL_GROWTH},
                {"push from the middle", push_out, WHOLE_GROWTH},
                {"area shared with itself", share_with_itself, WHOLE_GROWTH},
                {"contains itself", contain_itself, WHOLE_GROWTH}};
    subject subjects[2] = {{.family = family, .count = 100000}, {.family = family, .count = 10000}};
    double bytes[2];
    bench_count_memory(true);
    for (int i = 0; i < 2; i++) {
        subjects[i].probe = hm_rect(0, 0, 3, 2, NULL);
        size_t before = bench_bytes_held();
        subjects[i].shape = make_subject(&subjects[i]);
        bytes[i] = (double)(bench_bytes_held() - before);
    }
    for (size_t i = 0; i < sizeof jobs / sizeof *jobs; i++) {
        bench_name name = bench_name_of("worst: %s, %s", family_names[family], jobs[i].name);
        double times[2];
        if (bench_wanted(name.text)) {
            bench_race(
                (bench_job[]){{jobs[i].run, &subjects[0], 1}, {jobs[i].run, &subjects[1], 1}}, 2,
                times);
            bench_report_cost(name.text, times[0] / 1000, times[1] / 1000, "us", jobs[i].growth);
        }
    }
    bench_name name = bench_name_of("worst: %s, memory", family_names[family]);
    if (bench_wanted(name.text)) {
        bench_report_cost(name.text, bytes[0] / 1024, bytes[1] / 1024, "KB", 12);
    }
    for (int i = 0; i < 2; i++) {
        hm_shape_release(subjects[i].shape);
        hm_shape_release(subjects[i].probe);
    }
    bench_count_memory(false);
}

int main(int argc, char **argv) {
#ifdef __GLIBC__
    /* Or only the larger size would pay for fresh pages from the system in every round. */
    mallopt(M_MMAP_MAX, 0);
    mallopt(M_TRIM_THRESHOLD, 1 << 30);
#endif
    bench_start(argc, argv, "100,000 pixels, corners or members, beside 10,000");
    for (int family = 0; family < FAMILIES; family++) {
        race_family(family);
    }
    return 0;
}
