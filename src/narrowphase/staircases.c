#include "narrowphase/staircases.h"

#include "narrowphase/children.h"

/* Squares in one quadrant. Row 1 is the nearest to the eye, and bit 1 is the range's left. */
typedef struct {
    uint64_t level[HM_STAIRCASE_SIDE + 2];   /* squares whose near level side is exposed */
    uint64_t upright[HM_STAIRCASE_SIDE + 2]; /* and whose near upright side is */
    hm_pose to_corner;                       /* from a bit and a row to that square's near corner */
    bool goes_right;                         /* the eye is to the left */
    bool slopes_fall;                        /* along a staircase */
} quadrant_sides;

/* A staircase goes away from the eye along level sides, and toward it along upright ones. */
static void add_staircase(hm_envelope *envelope, const quadrant_sides *sides, int32_t bit,
                          int32_t row) {
    hm_vec points[HM_CHAIN_POINTS];
    int32_t step = sides->slopes_fall ? -1 : 1;
    int32_t first = sides->slopes_fall ? HM_CHAIN_POINTS - 1 : 0;
    int32_t at = first;
    points[at] = pose_point(&sides->to_corner, vec(bit, row));
    for (;;) {
        uint64_t level = sides->level[row];
        if (level >> bit & 1) {
            bit = sides->goes_right ? bit + lowest_bit(~level >> bit)
                                    : bit - 63 + highest_bit(~level << (63 - bit));
            points[at += step] = pose_point(&sides->to_corner, vec(bit, row));
        }
        if (!(sides->upright[row - 1] >> bit & 1)) {
            break;
        }
        do {
            row--;
        } while (sides->upright[row - 1] >> bit & 1);
        points[at += step] = pose_point(&sides->to_corner, vec(bit, row));
    }
    hm_envelope_add_chain(envelope, &points[min_int(at, first)], (at - first) * step + 1);
}

/* `away` is 1 or -1 on each axis: the way from the eye to the range. */
static void add_quadrant_staircases(hm_envelope *envelope, const hm_bitmap *bitmap,
                                    hm_grid_range range, const hm_pose *pose, hm_pixel away) {
    uint64_t rows[HM_STAIRCASE_SIDE + 2];
    hm_grid_view_read(
        &(hm_grid_view){.bitmap = bitmap},
        (hm_grid_range){range.left - 1, range.top - 1, range.right + 1, range.bottom + 1}, rows);
    int32_t height = range.bottom - range.top;
    uint64_t inside = UINT64_MAX >> (64 - (range.right - range.left)) << 1;
    quadrant_sides sides;
    sides.goes_right = away.x > 0;
    hm_pose to_squares = {
        1, 0, 0, away.y, range.left - (away.x > 0), away.y > 0 ? range.top - 1 : range.bottom + 1};
    sides.to_corner = pose_compose(pose, &to_squares);
    sides.slopes_fall = pose_determinant(&sides.to_corner) * away.x < 0;
    sides.upright[0] = sides.upright[height + 1] = sides.level[height + 1] = 0;
    const uint64_t *nearer = away.y > 0 ? rows : rows + height + 1;
    for (int32_t row = 1; row <= height; row++, nearer += away.y) {
        uint64_t solid = nearer[away.y];
        sides.level[row] = solid & ~*nearer & inside;
        sides.upright[row] = solid & ~(away.x > 0 ? solid << 1 : solid >> 1) & inside;
    }
    for (int32_t row = 1; row <= height + 1; row++) {
        uint64_t level = sides.level[row];
        uint64_t arriving = (away.x > 0 ? level << 1 : level >> 1) | sides.upright[row];
        for (uint64_t starts = (level | sides.upright[row - 1]) & ~arriving; starts;
             starts &= starts - 1) {
            add_staircase(envelope, &sides, lowest_bit(starts), row);
        }
    }
}

/* The eye's own row and column give a few sides that face away, which hide nothing more. */
void hm_add_staircases(hm_envelope *envelope, const hm_bitmap *bitmap, hm_grid_range range,
                       const hm_pose *pose) {
    hm_pose inverse = pose_inverse(pose);
    int32_t column = (int32_t)clamp_to(inverse.x, range.left, range.right);
    int32_t row = (int32_t)clamp_to(inverse.y, range.top, range.bottom);
    for (int quadrant = 0; quadrant < 4; quadrant++) {
        hm_pixel away = {quadrant & 1 ? 1 : -1, quadrant & 2 ? 1 : -1};
        hm_grid_range part = range;
        *(away.x > 0 ? &part.left : &part.right) = column;
        *(away.y > 0 ? &part.top : &part.bottom) = row;
        if (!range_is_empty(part)) {
            add_quadrant_staircases(envelope, bitmap, part, pose, away);
        }
    }
}
