// Overlap and contact of convex shapes at random poses, about half of them overlapping.
// The peer is the fastest of the ways in which Box2D and Chipmunk give the same answer. A contact
// is a normal, a depth and points in world coordinates.
// Distances and sweeps are of pairs that start apart, beside b2Distance with an empty cache and
// b2ShapeCast. About half of the sweeps hit.
#include "support/harness.h"

#include <box2d/b2_distance.h>
#include <box2d/box2d.h>
#include <chipmunk/chipmunk.h>

#include <algorithm>
#include <cmath>
#include <vector>

namespace {

constexpr int circle = 0; // as a number of corners
constexpr double radius = 20;

// One shape, in each library's form.
struct Figure {
    hm_shape *ours;
    b2CircleShape box2d_circle;
    b2PolygonShape box2d_polygon;
    cpShape *chipmunk;

    explicit Figure(int corner_count) {
        std::vector<hm_vec> corners;
        std::vector<b2Vec2> box2d_corners;
        std::vector<cpVect> chipmunk_corners;
        for (int i = 0; i < corner_count; i++) {
            double angle = (2 * i + 1) * BENCH_PI / corner_count;
            hm_vec corner = {radius * cos(angle), radius * sin(angle)};
            corners.push_back(corner);
            box2d_corners.emplace_back(float(corner.x), float(corner.y));
            chipmunk_corners.push_back(cpv(corner.x, corner.y));
        }
        if (corner_count == circle) {
            ours = hm_circle(0, 0, radius, nullptr);
            box2d_circle.m_radius = radius;
            chipmunk = cpCircleShapeNew(nullptr, radius, cpvzero);
        } else {
            hm_vec half = corners[0];
            ours = corner_count == 4 ? hm_rect(-half.x, -half.y, 2 * half.x, 2 * half.y, nullptr)
                                     : hm_polygon(corners.data(), corners.size(), nullptr);
            box2d_polygon.Set(box2d_corners.data(), corner_count);
            box2d_polygon.m_radius = 0;
            chipmunk = cpPolyShapeNewRaw(nullptr, corner_count, chipmunk_corners.data(), 0);
        }
        box2d = corner_count == circle ? static_cast<b2Shape *>(&box2d_circle) : &box2d_polygon;
    }

    Figure(const Figure &) = delete;
    Figure &operator=(const Figure &) = delete;

    ~Figure() {
        hm_shape_release(ours);
        cpShapeFree(chipmunk);
    }

    const b2Shape *box2d;
};

template <typename Pose> struct PosePair { Pose a, b; };

template <int CornersA, int CornersB> struct Pairs {
    Figure a{CornersA}, b{CornersB};
    std::vector<PosePair<hm_pose>> poses;
    std::vector<PosePair<b2Transform>> transforms;

    Pairs() {
        bench_random random = {1};
        double spread = 1.25 * (typical_radius(CornersA) + typical_radius(CornersB));
        for (size_t i = 0; i < bench_pair_count(); i++) {
            hm_pose at_a = random_pose(&random, {500, 500}, 500);
            hm_pose at_b = random_pose(&random, {at_a.x, at_a.y}, spread);
            poses.push_back({at_a, at_b});
            transforms.push_back({box2d_transform(at_a), box2d_transform(at_b)});
        }
    }

    static double typical_radius(int corners) {
        return corners == circle ? radius : radius * corners * sin(BENCH_PI / corners) / BENCH_PI;
    }

    static hm_pose random_pose(bench_random *random, hm_vec centre, double spread) {
        double x = centre.x + bench_uniform(random, -spread, spread);
        double y = centre.y + bench_uniform(random, -spread, spread);
        return hm_pose_make(x, y, bench_uniform(random, 0, 2 * BENCH_PI), 1, 1, 0, 0);
    }

    static b2Transform box2d_transform(const hm_pose &pose) {
        return {{float(pose.x), float(pose.y)}, b2Rot(float(atan2(pose.b, pose.a)))};
    }

    // Each of these gives 0 for no overlap, and else the depth, or 1 if it does not measure it.
    double our_overlap(size_t i) {
        return hm_overlaps(a.ours, &poses[i].a, b.ours, &poses[i].b);
    }

    double our_contact(size_t i) {
        hm_push_result result;
        hm_push(a.ours, &poses[i].a, b.ours, &poses[i].b, &result, nullptr);
        return result.depth;
    }

    void box2d_collide(size_t i, b2Manifold *manifold) {
        const PosePair<b2Transform> &at = transforms[i];
        if (CornersA == circle) {
            b2CollideCircles(manifold, &a.box2d_circle, at.a, &b.box2d_circle, at.b);
        } else if (CornersB == circle) {
            b2CollidePolygonAndCircle(manifold, &a.box2d_polygon, at.a, &b.box2d_circle, at.b);
        } else {
            b2CollidePolygons(manifold, &a.box2d_polygon, at.a, &b.box2d_polygon, at.b);
        }
    }

    double box2d_overlap_by_manifold(size_t i) {
        b2Manifold manifold;
        box2d_collide(i, &manifold);
        return manifold.pointCount > 0;
    }

    double box2d_overlap_by_distance(size_t i) {
        return b2TestOverlap(a.box2d, 0, b.box2d, 0, transforms[i].a, transforms[i].b);
    }

    double box2d_contact(size_t i) {
        b2Manifold manifold;
        box2d_collide(i, &manifold);
        if (manifold.pointCount == 0) {
            return 0;
        }
        b2WorldManifold world;
        world.Initialize(&manifold, transforms[i].a, a.box2d->m_radius, transforms[i].b,
                         b.box2d->m_radius);
        return -std::min(world.separations[0], world.separations[manifold.pointCount - 1]);
    }

    static void chipmunk_place(cpShape *shape, const hm_pose &pose) {
        cpShapeUpdate(shape, cpTransformNew(pose.a, pose.b, pose.c, pose.d, pose.x, pose.y));
    }

    double chipmunk_contact(size_t i) {
        chipmunk_place(a.chipmunk, poses[i].a);
        chipmunk_place(b.chipmunk, poses[i].b);
        cpContactPointSet set = cpShapesCollide(a.chipmunk, b.chipmunk);
        return set.count ? std::max(fabs(set.points[0].distance),
                                    fabs(set.points[set.count - 1].distance))
                         : 0;
    }

    template <double (Pairs::*Ask)(size_t)> static size_t count_hits(void *context) {
        auto *pairs = static_cast<Pairs *>(context);
        size_t hits = 0;
        for (size_t i = 0, count = pairs->poses.size(); i < count; i++) {
            hits += (pairs->*Ask)(i) > 0;
        }
        return hits;
    }

    template <double (Pairs::*Ask)(size_t)> bench_job job() {
        return {count_hits<Ask>, this, poses.size()};
    }

    void check_answers(const char *name) {
        const double tolerance = 0.01; // Box2D works in floats
        for (size_t i = 0; i < poses.size(); i++) {
            double depth = our_contact(i);
            if (our_overlap(i) != (depth > 0) || fabs(box2d_contact(i) - depth) > tolerance ||
                fabs(chipmunk_contact(i) - depth) > tolerance) {
                bench_fail("%s: the depths of pair %zu are %g, %g in Box2D and %g in Chipmunk",
                           name, i, depth, box2d_contact(i), chipmunk_contact(i));
            }
        }
    }
};

constexpr int capsule = 2; // as a number of corners

// A shape as Box2D's distance routines take it: corners and a radius.
struct Proxy {
    hm_shape *ours;
    std::vector<b2Vec2> corners;
    b2DistanceProxy box2d;

    explicit Proxy(int corner_count) {
        float rounding = 0;
        if (corner_count == capsule) {
            ours = hm_capsule(-radius / 2, 0, radius / 2, 0, radius / 2, nullptr);
            rounding = radius / 2;
            corners = {{-rounding, 0}, {rounding, 0}};
        } else {
            Figure figure(corner_count);
            ours = hm_shape_retain(figure.ours);
            box2d.Set(figure.box2d, 0);
            corners.assign(box2d.m_vertices, box2d.m_vertices + box2d.m_count);
            rounding = box2d.m_radius;
        }
        box2d.Set(corners.data(), int32(corners.size()), rounding);
    }

    Proxy(const Proxy &) = delete;
    Proxy &operator=(const Proxy &) = delete;

    ~Proxy() {
        hm_shape_release(ours);
    }
};

struct ApartPairs {
    using Poses = Pairs<circle, circle>;
    Proxy shape;
    std::vector<PosePair<hm_pose>> poses;
    std::vector<PosePair<b2Transform>> transforms;
    std::vector<hm_vec> moves;

    explicit ApartPairs(int corner_count) : shape(corner_count) {
        bench_random random = {1};
        while (poses.size() < bench_pair_count()) {
            hm_pose at_a = Poses::random_pose(&random, {500, 500}, 500);
            hm_pose at_b = Poses::random_pose(&random, {at_a.x, at_a.y}, 4 * radius);
            hm_pose aim = Poses::random_pose(&random, {at_b.x, at_b.y}, 2.5 * radius);
            hm_distance_result near;
            if (!hm_distance(shape.ours, &at_a, shape.ours, &at_b, 1, &near, nullptr)) {
                poses.push_back({at_a, at_b});
                transforms.push_back({Poses::box2d_transform(at_a), Poses::box2d_transform(at_b)});
                moves.push_back({aim.x - at_a.x, aim.y - at_a.y});
            }
        }
    }

    double our_distance(size_t i) {
        hm_distance_result result;
        hm_distance(shape.ours, &poses[i].a, shape.ours, &poses[i].b, HM_NO_LIMIT, &result,
                    nullptr);
        return result.distance;
    }

    double box2d_distance(size_t i) {
        b2DistanceInput input = {shape.box2d, shape.box2d, transforms[i].a, transforms[i].b, true};
        b2SimplexCache cache;
        cache.count = 0;
        b2DistanceOutput output;
        b2Distance(&output, &cache, &input);
        return output.distance;
    }

    // Both give the time of impact, or 0 for a miss.
    double our_sweep(size_t i) {
        hm_hit hit;
        hm_sweep(shape.ours, &poses[i].a, moves[i], shape.ours, &poses[i].b, {0, 0}, &hit, nullptr);
        return hit.time;
    }

    double box2d_sweep(size_t i) {
        b2ShapeCastInput input = {shape.box2d, shape.box2d, transforms[i].b, transforms[i].a,
                                  b2Vec2(float(moves[i].x), float(moves[i].y))};
        b2ShapeCastOutput output;
        return b2ShapeCast(&output, &input) ? output.lambda : 0;
    }

    template <double (ApartPairs::*Ask)(size_t)> static size_t count_found(void *context) {
        auto *pairs = static_cast<ApartPairs *>(context);
        size_t found = 0;
        for (size_t i = 0, count = pairs->poses.size(); i < count; i++) {
            found += (pairs->*Ask)(i) > 0;
        }
        return found;
    }

    template <double (ApartPairs::*Ask)(size_t)> bench_job job() {
        return {count_found<Ask>, this, poses.size()};
    }

    // Box2D's sweep stops a little short of touching, which changes a few grazing ones.
    void check_answers(const char *name) {
        const double tolerance = 0.01;
        size_t differing = 0;
        for (size_t i = 0; i < poses.size(); i++) {
            if (fabs(our_distance(i) - box2d_distance(i)) > tolerance) {
                bench_fail("%s: the distance of pair %zu is %g, and %g in Box2D", name, i,
                           our_distance(i), box2d_distance(i));
            }
            differing += fabs(our_sweep(i) - box2d_sweep(i)) > tolerance;
        }
        if (differing > poses.size() / 100 + 1) {
            bench_fail("%s: %zu sweeps differ from Box2D's", name, differing);
        }
    }
};

// The first job is ours.
void race(const char *name, const std::vector<bench_job> &jobs) {
    if (bench_wanted(name)) {
        std::vector<double> times(jobs.size());
        bench_race(jobs.data(), jobs.size(), times.data());
        bench_report_speedup(name, times[0], *std::min_element(times.begin() + 1, times.end()),
                             "ns", 1);
    }
}

template <int CornersA, int CornersB> void run_rows(const char *shapes) {
    using P = Pairs<CornersA, CornersB>;
    bench_name overlap = bench_name_of("convex overlap, %s", shapes);
    bench_name contact = bench_name_of("convex contact, %s", shapes);
    if (!bench_wanted(overlap.text) && !bench_wanted(contact.text)) {
        return;
    }
    P pairs;
    pairs.check_answers(shapes);
    bench_job chipmunk = pairs.template job<&P::chipmunk_contact>();
    race(overlap.text, {pairs.template job<&P::our_overlap>(),
                        pairs.template job<&P::box2d_overlap_by_manifold>(),
                        pairs.template job<&P::box2d_overlap_by_distance>(), chipmunk});
    race(contact.text, {pairs.template job<&P::our_contact>(),
                        pairs.template job<&P::box2d_contact>(), chipmunk});
}

void run_apart_rows(int corner_count, const char *shapes) {
    bench_name distance = bench_name_of("convex distance, %s", shapes);
    bench_name sweep = bench_name_of("convex sweep, %s", shapes);
    if (!bench_wanted(distance.text) && !bench_wanted(sweep.text)) {
        return;
    }
    ApartPairs pairs(corner_count);
    pairs.check_answers(shapes);
    race(distance.text,
         {pairs.job<&ApartPairs::our_distance>(), pairs.job<&ApartPairs::box2d_distance>()});
    race(sweep.text, {pairs.job<&ApartPairs::our_sweep>(), pairs.job<&ApartPairs::box2d_sweep>()});
}

} // namespace

int main(int argc, char **argv) {
    bench_start(argc, argv, "Convex pairs, beside the faster of Box2D 2.4 and Chipmunk 7");
    run_rows<circle, circle>("circles");
    run_rows<4, circle>("box and circle");
    run_rows<4, 4>("boxes");
    run_rows<8, 8>("8 corners");
    run_apart_rows(circle, "circles");
    run_apart_rows(capsule, "capsules");
    run_apart_rows(4, "boxes");
    run_apart_rows(8, "8 corners");
    return 0;
}
