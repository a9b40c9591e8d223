// Rays and swept bullets in the tile level, through each library's world. Box2D gets the level in
// metres, a cell to the metre, with one box for each row's run of tiles. It has no world sweep, so
// a bullet asks for the fixtures in its path's bounds and casts against each.
#include "support/scenery.h"

#include <box2d/b2_distance.h>
#include <box2d/box2d.h>

#include <algorithm>
#include <cmath>
#include <vector>

namespace {

constexpr size_t cast_count = 10000;
constexpr double bullet_radius = 2;
constexpr double missed = 1; // as a time

b2Vec2 in_metres(hm_vec pixels) {
    const double metre = SCENERY_CELL;
    return {float(pixels.x / metre), float(pixels.y / metre)};
}

struct NearestRayHit : b2RayCastCallback {
    float time = missed;

    float ReportFixture(b2Fixture *, const b2Vec2 &, const b2Vec2 &, float fraction) override {
        return time = fraction;
    }
};

struct NearestBulletHit : b2QueryCallback {
    b2ShapeCastInput input;
    float time = missed;

    bool ReportFixture(b2Fixture *fixture) override {
        b2ShapeCastOutput output;
        input.proxyA.Set(fixture->GetShape(), 0);
        if (b2ShapeCast(&output, &input)) {
            time = std::min(time, output.lambda);
        }
        return true;
    }
};

struct Level {
    hm_shape *tiles = scenery_new(SCENERY_TILES, 1);
    hm_shape *bullet = hm_circle(0, 0, bullet_radius, nullptr);
    hm_world *world = hm_world_new(nullptr, nullptr);
    b2World box2d_world{{0, 0}};
    b2CircleShape box2d_bullet;
    std::vector<hm_vec> starts, moves;

    Level() {
        hm_body_options still = {};
        still.flags = HM_BODY_STILL;
        hm_world_add(world, tiles, nullptr, &still, nullptr);
        hm_world_update(world, nullptr);
        box2d_bullet.m_radius = in_metres({bullet_radius, 0}).x;
        b2BodyDef fixed;
        b2Body *ground = box2d_world.CreateBody(&fixed);
        for (int row = 0; row < SCENERY_CELLS; row++) {
            add_runs_of_row(ground, row);
        }
        bench_random random = {1};
        while (starts.size() < cast_count) {
            starts.push_back(scenery_open_place(&random, tiles, bullet));
        }
    }

    Level(const Level &) = delete;
    Level &operator=(const Level &) = delete;

    ~Level() {
        hm_world_free(world);
        hm_shape_release(bullet);
        hm_shape_release(tiles);
    }

    static void add_runs_of_row(b2Body *ground, int row) {
        for (int first = 0, end = 0; first < SCENERY_CELLS; first = ++end) {
            while (end < SCENERY_CELLS && scenery_has_tile(end, row)) {
                end++;
            }
            if (end > first) {
                b2PolygonShape run;
                float half = float(end - first) / 2;
                run.SetAsBox(half, 0.5F, {float(first) + half, float(row) + 0.5F}, 0);
                ground->CreateFixture(&run, 0);
            }
        }
    }

    void aim(double length) {
        moves.clear();
        for (size_t i = 0; i < cast_count; i++) {
            moves.push_back({length * cos(double(i)), length * sin(double(i))});
        }
    }

    // Each gives the time of the first hit.
    double our_ray(size_t i) {
        hm_hit hit;
        return hm_world_ray(world, starts[i], moves[i], nullptr, &hit, nullptr) ? hit.time : missed;
    }

    double box2d_ray(size_t i) {
        NearestRayHit hit;
        box2d_world.RayCast(&hit, in_metres(starts[i]), in_metres(starts[i]) + in_metres(moves[i]));
        return hit.time;
    }

    double our_bullet(size_t i) {
        hm_hit hit;
        hm_pose pose = hm_pose_at(starts[i].x, starts[i].y);
        return hm_world_sweep(world, bullet, &pose, moves[i], nullptr, &hit, nullptr) ? hit.time
                                                                                      : missed;
    }

    double box2d_bullet_time(size_t i) {
        NearestBulletHit hit;
        b2Vec2 from = in_metres(starts[i]);
        b2Vec2 move = in_metres(moves[i]);
        b2Vec2 radius = {box2d_bullet.m_radius, box2d_bullet.m_radius};
        hit.input.proxyB.Set(&box2d_bullet, 0);
        hit.input.transformA.SetIdentity();
        hit.input.transformB.p = from;
        hit.input.transformB.q.SetIdentity();
        hit.input.translationB = move;
        box2d_world.QueryAABB(
            &hit, {b2Min(from, from + move) - radius, b2Max(from, from + move) + radius});
        return hit.time;
    }
};

using Cast = double (Level::*)(size_t);

template <Cast Ask> size_t count_hits(void *context) {
    size_t hits = 0;
    for (size_t i = 0; i < cast_count; i++) {
        hits += (static_cast<Level *>(context)->*Ask)(i) < missed;
    }
    return hits;
}

template <Cast Ours, Cast Peer> void race(Level &level, const char *what, double length) {
    bench_name name = bench_name_of("%s of %g in tiles", what, length);
    if (!bench_wanted(name.text)) {
        return;
    }
    level.aim(length);
    // Box2D's floats and its skin move a few grazing hits.
    size_t differing = 0;
    for (size_t i = 0; i < cast_count; i++) {
        differing += fabs((level.*Ours)(i) - (level.*Peer)(i)) * length > 1;
    }
    if (differing > cast_count / 100) {
        bench_fail("%s: %zu answers differ", name.text, differing);
    }
    const bench_job jobs[] = {{count_hits<Ours>, &level, cast_count},
                              {count_hits<Peer>, &level, cast_count}};
    double times[2];
    bench_race(jobs, 2, times);
    bench_report_speedup(name.text, times[0], times[1], "ns", 1);
}

} // namespace

int main(int argc, char **argv) {
    bench_start(argc, argv, "A ray or a swept bullet in a level, beside Box2D");
    Level level;
    for (double length : {40, 400, 2000}) {
        race<&Level::our_ray, &Level::box2d_ray>(level, "a ray", length);
    }
    for (double length : {6, 30, 150}) {
        race<&Level::our_bullet, &Level::box2d_bullet_time>(level, "a bullet's move", length);
    }
    return 0;
}
