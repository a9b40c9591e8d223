#include "support/specimen.h"

#include "shape/shape.h"

#define TAU 6.283185307179586

static double roll_size(dice *d, bool lattice, int low, int high) {
    return lattice ? roll_int(d, low, high) : roll(d, low, high);
}

static hm_vec roll_place(dice *d, bool lattice, int reach) {
    double x = roll_size(d, lattice, -reach, reach);
    return (hm_vec){x, roll_size(d, lattice, -reach, reach)};
}

static void describe_box(specimen *out, double x, double y, double width, double height) {
    out->pieces[out->piece_count++] =
        (plain_piece){4, {{x, y}, {x + width, y}, {x + width, y + height}, {x, y + height}}, 0};
}

static void roll_rounded(dice *d, bool lattice, specimen *out) {
    hm_vec from = roll_place(d, lattice, 3);
    hm_vec to = roll_chance(d, 0.5) ? from : roll_place(d, lattice, 4);
    double radius = roll_chance(d, 0.4) ? 0 : roll_size(d, lattice, 1, 4);
    out->shape = hm_capsule(from.x, from.y, to.x, to.y, radius, NULL);
    out->pieces[out->piece_count++] = (plain_piece){2, {from, to}, radius};
    out->thin = radius == 0;
}

static void roll_rect(dice *d, bool lattice, specimen *out) {
    hm_vec at = roll_place(d, lattice, 3);
    double width = roll_size(d, lattice, 1, 8);
    double height = roll_size(d, lattice, 1, 8);
    out->shape = hm_rect(at.x, at.y, width, height, NULL);
    describe_box(out, at.x, at.y, width, height);
}

static void roll_star(dice *d, specimen *out) {
    hm_vec corners[20];
    int count = roll_int(d, 3, 20);
    out->convex = roll_chance(d, 0.3);
    for (int i = 0; i < count; i++) {
        double angle = TAU * (i + roll(d, 0, 0.4)) / count;
        double reach = out->convex ? 5 : roll(d, 1, 7);
        corners[i] = (hm_vec){reach * cos(angle), reach * sin(angle)};
    }
    for (int i = 0; i < count; i++) {
        out->pieces[out->piece_count++] =
            (plain_piece){3, {{0, 0}, corners[i], corners[(i + 1) % count]}, 0};
    }
    out->shape = hm_polygon(corners, (size_t)count, NULL);
}

static void roll_pixels(dice *d, specimen *out) {
    uint8_t alpha[9 * 9];
    int width = roll_int(d, 1, 9);
    int height = roll_int(d, 1, 9);
    double density = roll(d, 0.3, 1.1);
    for (int y = 0; y < height; y++) {
        for (int x = 0; x < width; x++) {
            alpha[y * width + x] = (x == 0 && y == 0) || roll_chance(d, density);
            if (alpha[y * width + x]) {
                describe_box(out, x, y, 1, 1);
            }
        }
    }
    out->shape =
        hm_mask_from_pixels(&(hm_pixels){alpha, width, height, 0, HM_PIXELS_ALPHA}, NULL, NULL);
    out->convex = false;
}

static double scale_of(const hm_pose *pose) {
    return sqrt(fabs(pose->a * pose->d - pose->b * pose->c));
}

static plain_piece placed_piece(const specimen *owner, int index, hm_vec origin) {
    plain_piece piece = owner->pieces[index];
    const hm_pose *pose = &owner->pose;
    for (int i = 0; i < piece.count; i++) {
        hm_vec p = piece.corners[i];
        piece.corners[i] = (hm_vec){pose->a * p.x + pose->c * p.y + (pose->x - origin.x),
                                    pose->b * p.x + pose->d * p.y + (pose->y - origin.y)};
    }
    piece.radius *= scale_of(pose);
    return piece;
}

static void roll_pose_for(dice *d, bool lattice, specimen *out) {
    hm_vec at = roll_place(d, lattice, 4);
    double angle = lattice ? roll_int(d, 0, 3) * TAU / 4 : roll(d, 0, TAU);
    double scale = roll_chance(d, 0.6) ? 1 : roll_size(d, lattice, 1, 4) / 2;
    double flip = roll_chance(d, 0.3) ? -1 : 1;
    out->pose = hm_pose_make(at.x, at.y, angle, scale * flip, scale, 0, 0);
    if (roll_chance(d, 0.15)) {
        out->pose = hm_pose_compose(&out->pose, &(hm_pose){1, 0, lattice ? 1 : 0.4, 1.5, 0, 0});
        for (int i = 0; i < out->piece_count; i++) {
            out->described &= out->pieces[i].radius == 0;
        }
    }
}

static void roll_nested(dice *d, bool lattice, specimen *out, int depth);

static void roll_group(dice *d, bool lattice, specimen *out, int depth) {
    const hm_shape *members[4];
    hm_pose poses[4];
    size_t count = 0;
    for (int tries = roll_int(d, 1, 4); tries > 0; tries--) {
        specimen member;
        roll_nested(d, lattice, &member, depth + 1);
        if (out->piece_count + member.piece_count > (int)COUNT(out->pieces)) {
            hm_shape_release(member.shape);
            break;
        }
        for (int i = 0; i < member.piece_count; i++) {
            out->pieces[out->piece_count++] = placed_piece(&member, i, (hm_vec){0, 0});
        }
        out->described &= member.described;
        out->thin |= member.thin;
        members[count] = member.shape;
        poses[count++] = member.pose;
    }
    out->shape = hm_group(members, poses, count, NULL);
    out->convex = false;
    while (count--) {
        hm_shape_release((hm_shape *)members[count]);
    }
}

static void roll_nested(dice *d, bool lattice, specimen *out, int depth) {
    int kind = roll_int(d, 0, depth < 2 ? 9 : 7);
    out->described = out->convex = true;
    out->thin = false;
    out->piece_count = 0;
    if (kind < 3) {
        roll_rounded(d, lattice, out);
    } else if (kind == 3) {
        roll_rect(d, lattice, out);
    } else if (kind == 4) {
        roll_star(d, out);
    } else if (kind == 5) {
        hm_vec radii = roll_place(d, lattice, 4);
        out->shape = hm_ellipse(1, 0, 1 + fabs(radii.x), 1 + fabs(radii.y), NULL);
        out->described = false;
    } else if (kind < 8) {
        roll_pixels(d, out);
    } else {
        roll_group(d, lattice, out, depth);
    }
    assert_non_null(out->shape);
    roll_pose_for(d, lattice, out);
}

void roll_specimen(dice *d, bool lattice, specimen *out) {
    roll_nested(d, lattice, out, 0);
}

/* A gap or an overlap on either side of the touching band, or at its edge. */
static double roll_hair(dice *d) {
    const double hairs[] = {0, 5e-8, -5e-8, 2e-5, -2e-5, 1e-6, -1e-6, 1e-3, -1e-3};
    return hairs[roll_int(d, 0, COUNT(hairs) - 1)];
}

static bool is_in_band(double hair) {
    return fabs(hair) > 1e-7 && fabs(hair) < 1e-5;
}

static void move_far_sometimes(dice *d, specimen *a, specimen *b) {
    double far = roll_chance(d, 0.15) ? 99999000 : 0;
    a->pose.x += far;
    b->pose.x += far;
}

bool roll_specimen_pair(dice *d, specimen *a, specimen *b) {
    bool lattice = roll_chance(d, 0.4);
    roll_specimen(d, lattice, a);
    roll_specimen(d, lattice, b);
    hm_distance_result apart;
    double hair = 0;
    if (roll_chance(d, 0.3)) {
        a->pose.x += 12;
        assert_true(hm_distance(a->shape, &a->pose, b->shape, &b->pose, HM_NO_LIMIT, &apart, NULL));
        hair = roll_hair(d);
        double share = apart.distance > 0 ? 1 - hair / apart.distance : 0;
        a->pose.x += (apart.on_b.x - apart.on_a.x) * share;
        a->pose.y += (apart.on_b.y - apart.on_a.y) * share;
    }
    move_far_sometimes(d, a, b);
    return is_in_band(hair);
}

static bool bring_to_rest(dice *d, bool lattice, specimen *body, const specimen *ground) {
    double angle = lattice ? roll_int(d, 0, 7) * TAU / 8 : roll(d, 0, TAU);
    hm_vec move = {round(30 * cos(angle)), round(30 * sin(angle))};
    hm_hit hit;
    hm_push_result push;
    bool padded = false;
    if (hm_push(body->shape, &body->pose, ground->shape, &ground->pose, &push, NULL)) {
        /* A push leaves a point or segment a little clear of any seam. */
        padded = body->thin || ground->thin;
        move = push.push;
        hit = (hm_hit){.time = 1, .normal = push.normal};
    } else if (!hm_sweep(body->shape, &body->pose, move, ground->shape, &ground->pose,
                         (hm_vec){0, 0}, &hit, NULL)) {
        return false;
    }
    double hair = roll_chance(d, 0.5) ? 0 : roll_hair(d);
    /* Deep enough to stop a sweep, yet no overlap. */
    hair = roll_chance(d, 0.1) ? roll(d, -1e-6, -0.85e-6) : hair;
    body->pose.x += move.x * hit.time + hit.normal.x * hair;
    body->pose.y += move.y * hit.time + hit.normal.y * hair;
    return padded || is_in_band(hair);
}

bool roll_resting_pair(dice *d, specimen *body, hm_shape *level, specimen *ground) {
    bool lattice = roll_chance(d, 0.5);
    roll_specimen(d, lattice, body);
    ground->shape = level;
    ground->pose = hm_pose_at(0, 0);
    ground->described = ground->convex = false;
    ground->thin = level->has_thin;
    ground->piece_count = 0;
    if (roll_chance(d, 0.4)) {
        roll_pose_for(d, lattice, ground);
    }
    const hm_pose *pose = &ground->pose;
    hm_vec place = roll_place(d, lattice, 30);
    body->pose.x += pose->a * (30 + place.x) + pose->c * (30 + place.y);
    body->pose.y += pose->b * (30 + place.x) + pose->d * (30 + place.y);
    bool in_band = roll_chance(d, 0.8) && bring_to_rest(d, lattice, body, ground);
    move_far_sometimes(d, body, ground);
    return in_band;
}

static double side_of(hm_vec from, hm_vec to, hm_vec point) {
    return (to.x - from.x) * (point.y - from.y) - (to.y - from.y) * (point.x - from.x);
}

static double corner_to_edges(const plain_piece *corners, const plain_piece *edges) {
    double least = INFINITY;
    for (int i = 0; i < corners->count * edges->count; i++) {
        hm_vec p = corners->corners[i / edges->count];
        hm_vec from = edges->corners[i % edges->count];
        hm_vec to = edges->corners[(i + 1) % edges->count];
        hm_vec e = {to.x - from.x, to.y - from.y};
        double t = ((p.x - from.x) * e.x + (p.y - from.y) * e.y) / (e.x * e.x + e.y * e.y + 1e-300);
        t = t < 0 ? 0 : t > 1 ? 1 : t;
        hm_vec away = {p.x - from.x - t * e.x, p.y - from.y - t * e.y};
        double square = away.x * away.x + away.y * away.y;
        least = square < least ? square : least;
    }
    return sqrt(least);
}

/* The least overlap of the two shadows across any edge of `owner`. */
static double least_shadow_overlap(const plain_piece *owner, const plain_piece *other) {
    double least = INFINITY;
    for (int i = 0; i < owner->count; i++) {
        hm_vec from = owner->corners[i];
        hm_vec to = owner->corners[(i + 1) % owner->count];
        double length = sqrt((to.x - from.x) * (to.x - from.x) + (to.y - from.y) * (to.y - from.y));
        double forward = -INFINITY;
        double backward = -INFINITY;
        for (int j = 0; length > 0 && j < owner->count * other->count; j++) {
            double apart = side_of(from, to, owner->corners[j / other->count]) -
                           side_of(from, to, other->corners[j % other->count]);
            forward = apart > forward ? apart : forward;
            backward = -apart > backward ? -apart : backward;
        }
        least = length > 0 ? fmin(least, fmin(forward, backward) / length) : least;
    }
    return least;
}

static double plain_gap(const plain_piece *a, const plain_piece *b) {
    double depth = fmin(least_shadow_overlap(a, b), least_shadow_overlap(b, a));
    double core = depth > 1e-12 && isfinite(depth)
                      ? -depth
                      : fmin(corner_to_edges(a, b), corner_to_edges(b, a));
    return core - a->radius - b->radius;
}

static double gap_to_piece(const specimen *a, const plain_piece *piece, hm_vec origin,
                           double least) {
    for (int i = 0; i < a->piece_count; i++) {
        plain_piece own = placed_piece(a, i, origin);
        least = fmin(least, plain_gap(&own, piece));
    }
    return least;
}

double slow_gap(const specimen *a, const specimen *b) {
    hm_vec origin = {b->pose.x, b->pose.y};
    double least = INFINITY;
    for (int i = 0; i < b->piece_count; i++) {
        plain_piece piece = placed_piece(b, i, origin);
        least = gap_to_piece(a, &piece, origin, least);
    }
    return least;
}

double slow_point_gap(const specimen *a, hm_vec point) {
    return gap_to_piece(a, &(plain_piece){.count = 1}, point, INFINITY);
}

hm_vec roll_point_of(dice *d, const specimen *a) {
    plain_piece piece = placed_piece(a, roll_int(d, 0, a->piece_count - 1), (hm_vec){0, 0});
    hm_vec from = piece.corners[roll_int(d, 0, piece.count - 1)];
    hm_vec to = piece.corners[roll_int(d, 0, piece.count - 1)];
    double share = roll(d, 0, 1);
    double angle = roll(d, 0, TAU);
    return (hm_vec){from.x + (to.x - from.x) * share + piece.radius * cos(angle),
                    from.y + (to.y - from.y) * share + piece.radius * sin(angle)};
}

long rounds_to_run(long usual) {
    const char *factor = getenv("HITMASK_SOAK");
    return factor ? usual * strtol(factor, NULL, 10) : usual;
}
