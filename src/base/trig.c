#include "base/trig.h"

/* The Taylor series, which reaches full precision for |angle| ≤ π/4. */
static hm_vec small_direction(double angle) {
    static const double reciprocals[] = {
        1.0 / (15 * 16), 1.0 / (16 * 17), 1.0 / (13 * 14), 1.0 / (14 * 15),
        1.0 / (11 * 12), 1.0 / (12 * 13), 1.0 / (9 * 10),  1.0 / (10 * 11),
        1.0 / (7 * 8),   1.0 / (8 * 9),   1.0 / (5 * 6),   1.0 / (6 * 7),
        1.0 / (3 * 4),   1.0 / (4 * 5),   1.0 / (1 * 2),   1.0 / (2 * 3)};
    double square = angle * angle;
    hm_vec sum = {1, 1};
    for (size_t i = 0; i < sizeof reciprocals / sizeof *reciprocals; i += 2) {
        sum.x = 1 - square * reciprocals[i] * sum.x;
        sum.y = 1 - square * reciprocals[i + 1] * sum.y;
    }
    return vec(sum.x, sum.y * angle);
}

hm_vec hm_direction(double angle) {
    /* π/2 in two parts; the first has few bits, so that its multiples are exact. */
    const double quarter_high = 1.570796310901641845703125;
    const double quarter_low = 1.5893254773528196691639751442098585e-08;
    if (angle == 0) {
        return vec(1, 0);
    }
    if (!(fabs(angle) < 1e8)) {
        if (!isfinite(angle)) {
            return vec((double)NAN, (double)NAN);
        }
        angle = fmod(angle, 2 * HM_PI);
    }
    int32_t quarters = (int32_t)(angle * (2 / HM_PI) + (angle < 0 ? -0.5 : 0.5));
    double rest = angle - quarters * quarter_high - quarters * quarter_low;
    hm_vec near = fabs(rest) <= fabs(angle) * 4e-16 ? vec(1, 0) : small_direction(rest);
    const double cycle[5] = {near.y, near.x, 0 - near.y, 0 - near.x, near.y};
    uint32_t quadrant = (uint32_t)quarters & 3;
    return vec(cycle[quadrant + 1], cycle[quadrant]);
}

double hm_angle_of(hm_vec v) {
    double wide = max_of(fabs(v.x), fabs(v.y));
    if (wide == 0) {
        return 0;
    }
    /* Halving the angle twice makes the series short. */
    double tangent = min_of(fabs(v.x), fabs(v.y)) / wide;
    tangent /= 1 + sqrt(1 + tangent * tangent);
    tangent /= 1 + sqrt(1 + tangent * tangent);
    double series = 0;
    for (int power = 23; power > 0; power -= 2) {
        series = 1.0 / power - tangent * tangent * series;
    }
    double angle = 4 * tangent * series;
    angle = fabs(v.y) > fabs(v.x) ? HM_PI / 2 - angle : angle;
    angle = v.x < 0 ? HM_PI - angle : angle;
    return v.y < 0 ? -angle : angle;
}
