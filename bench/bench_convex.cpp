// Overlap and contact of convex shapes at random poses, about half of them overlapping.
// The peer is the fastest of the ways in which Box2D and Chipmunk give the same answer. A contact
// is a normal, a depth and points in world coordinates.
#include "support/harness.h"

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
        double reach = 1.25 * (typical_radius(CornersA) + typical_radius(CornersB));
        for (size_t i = 0; i < bench_pair_count(); i++) {
            hm_pose at_a = random_pose(&random, {500, 500}, 500);
            hm_pose at_b = random_pose(&random, {at_a.x, at_a.y}, reach);
            poses.push_back({at_a, at_b});
            transforms.push_back({box2d_transform(at_a), box2d_transform(at_b)});
        }
    }

    static double typical_radius(int corners) {
        return corners == circle ? radius : radius * corners * sin(BENCH_PI / corners) / BENCH_PI;
    }

    static hm_pose random_pose(bench_random *random, hm_vec centre, double reach) {
        double x = centre.x + bench_uniform(random, -reach, reach);
        double y = centre.y + bench_uniform(random, -reach, reach);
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

} // namespace

int main(int argc, char **argv) {
    bench_start(argc, argv, "Convex pairs, beside the faster of Box2D 2.4 and Chipmunk 7");
    run_rows<circle, circle>("circles");
    run_rows<4, circle>("box and circle");
    run_rows<4, 4>("boxes");
    run_rows<8, 8>("8 corners");
    return 0;
}
