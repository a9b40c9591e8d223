#include "narrowphase/piece_within.h"

#include "convex/pair.h"
#include "narrowphase/children.h"
#include "narrowphase/sample_point.h"
#include "narrowphase/square_scan.h"

/* A gap or overlap under this is certainly touching. */
#define CERTAIN_TOUCH (HM_TOUCH / 10)
/* Past this, the general routine's use of the BVH beats a loop over a polygon's edges. */
#define WITHIN_MOST_PARTS 512

/* A clearance is the distance from the piece to the outside of the shape, and negative where the
 * piece sticks out. */
typedef struct {
    const hm_convex *piece;
    hm_aabb bounds;            /* grown by HM_CERTAIN_GAP */
    double enough, too_little; /* clearances that settle it */
} within_query;

static double extent_beyond(const hm_convex *piece, hm_vec point, hm_vec normal) {
    return vec_dot(vec_sub(hm_convex_support(piece, normal), point), normal);
}

static fast_answer within_convex(const within_query *query, const hm_convex *own,
                                 const hm_pose *pose) {
    hm_convex outer;
    hm_convex_place(own, pose, &outer);
    hm_overhang overhang = hm_convex_overhang(&outer, query->piece, 2 * HM_CERTAIN_GAP);
    return -overhang.most >= query->enough       ? FAST_YES
           : -overhang.least < query->too_little ? FAST_NO
                                                 : FAST_DECLINED;
}

/* A test of the cells that hold a polygon, such as a slope, in place of a whole square. */
typedef struct {
    const hm_convex *piece;
    const hm_placed *grid;
    double clearance;  /* that the piece must keep from the uncovered part of such a cell */
    double least_part; /* a thinner uncovered part is a seam */
    bool if_unknown;   /* the answer for any other tile */
} partial_cell_test;

/* The signed distance to the part of a cell that is past a line, which must have area. */
static double gap_to_cell_beyond(const hm_convex *piece, const hm_convex *cell, hm_vec point,
                                 hm_vec normal) {
    hm_convex part;
    part.count = 0;
    part.radius = 0;
    part.stretched = false;
    for (int32_t i = 0; i < 4; i++) {
        hm_vec from = cell->corners[i];
        hm_vec to = cell->corners[(i + 1) % 4];
        hm_vec side_normal = vec_unit(vec_turn_right(vec_sub(to, from)));
        double heights[2] = {vec_dot(vec_sub(from, point), normal),
                             vec_dot(vec_sub(to, point), normal)};
        if (heights[0] > 0) {
            part.corners[part.count] = from;
            part.normals[part.count++] = side_normal;
        }
        if ((heights[0] > 0) != (heights[1] > 0)) {
            part.corners[part.count] =
                vec_between(from, to, heights[0] / (heights[0] - heights[1]));
            part.normals[part.count++] = heights[0] > 0 ? vec_negate(normal) : side_normal;
        }
    }
    return hm_convex_gap_near(piece, &part, 2 * HM_CERTAIN_GAP);
}

static bool cell_holds_its_part(void *context, int32_t column, int32_t row) {
    const partial_cell_test *test = context;
    const hm_tile_grid *grid = &test->grid->shape->as.tiles;
    const hm_tile_variant *tile = tile_variant_at(grid, column, row);
    if (tile->kind != TILE_OTHER || (tile->one_way && test->grid->skip_one_way)) {
        return false;
    }
    if (tile->shape->form != FORM_CONVEX || tile->shape->as.convex.count < 3) {
        return test->if_unknown;
    }
    hm_vec corner = tile_cell_corner(grid, column, row);
    hm_pose at_cell = pose_moved(test->grid->pose, pose_vector(test->grid->pose, corner));
    hm_pose at_tile = pose_compose(&at_cell, &tile->pose);
    hm_convex polygon;
    hm_convex cell;
    hm_convex_place(&tile->shape->as.convex, &at_tile, &polygon);
    place_box_corners((hm_aabb){{0, 0}, grid->cell_size}, &at_cell, &cell);
    for (int32_t i = 0; i < polygon.count; i++) {
        hm_vec on_edge = polygon.corners[i];
        hm_vec normal = polygon.normals[i];
        hm_vec furthest = furthest_corner(cell.corners, 4, normal);
        if (vec_dot(vec_sub(furthest, on_edge), normal) > test->least_part &&
            -extent_beyond(test->piece, on_edge, normal) < test->clearance &&
            gap_to_cell_beyond(test->piece, &cell, on_edge, normal) < test->clearance) {
            return false;
        }
    }
    return true;
}

/* FAST_NO says only that the squares alone do not hold it, unless `*is_whole_answer` is set. */
static fast_answer within_squares(const within_query *query, const hm_placed *shape,
                                  const hm_pose *inverse, bool *is_whole_answer) {
    hm_row_spans spans;
    hm_grid_view view;
    hm_vec unit = own_unit_of(inverse);
    hm_vec margin = vec_scale(unit, 2 * HM_CERTAIN_GAP);
    hm_row_spans_init(&spans, query->piece, inverse);
    hm_grid_view_init(
        &view, shape->shape, shape->skip_one_way,
        (hm_aabb){vec_sub(spans.bounds.min, margin), vec_add(spans.bounds.max, margin)});
    if (!view_is_scannable(&view) || 2 * margin.x > view.size.x || 2 * margin.y > view.size.y) {
        return FAST_DECLINED;
    }
    const hm_tile_grid *grid = shape->shape->form == FORM_TILES ? &shape->shape->as.tiles : NULL;
    bool by_cells = grid && grid->has_other && !view.art;
    hm_square_filter ignores = by_cells ? cell_holds_its_part : NULL;
    partial_cell_test holds = {query->piece, shape, query->enough, CERTAIN_TOUCH, false};
    partial_cell_test may_hold = {query->piece, shape, query->too_little, HM_CERTAIN_GAP, true};
    if (!hm_scan_meets_clear(&view, &spans, vec_scale(unit, query->enough), ignores, &holds)) {
        return FAST_YES;
    }
    *is_whole_answer = by_cells && !grid->spills;
    return hm_scan_meets_clear(&view, &spans, vec_scale(unit, query->too_little), ignores,
                               &may_hold)
               ? FAST_NO
               : FAST_DECLINED;
}

/* For a point of the piece. */
static fast_answer refuted_by(const hm_placed *shape, hm_vec point) {
    return hm_locate_point(shape, point) == POINT_OUTSIDE ? FAST_NO : FAST_DECLINED;
}

/* FAST_YES if the piece keeps its clearance from this edge of the shape. */
static fast_answer clears_edge(const within_query *query, const hm_placed *shape, hm_vec from,
                               hm_vec to) {
    hm_convex edge;
    hm_vec normal;
    hm_convex_from_segment(&edge, pose_point(shape->pose, from), pose_point(shape->pose, to));
    hm_vec outward = edge.normals[pose_determinant(shape->pose) < 0 && edge.count == 2];
    if (-extent_beyond(query->piece, edge.corners[0], outward) >= query->enough) {
        return FAST_YES;
    }
    double gap = hm_convex_gap(query->piece, &edge, &normal);
    if (gap >= query->enough) {
        return FAST_YES;
    }
    /* Where a ring doubles back on itself an edge has the inside on both sides, so check. */
    return refuted_by(shape, hm_convex_support(query->piece, outward));
}

static hm_vec middle_of_piece(const hm_convex *piece) {
    hm_vec sum = {0, 0};
    for (int32_t i = 1; i < piece->count; i++) {
        sum = vec_add(sum, vec_sub(piece->corners[i], piece->corners[0]));
    }
    return vec_along(piece->corners[0], sum, 1.0 / piece->count);
}

/* If no edge enters the piece, the even-odd rule for its middle decides. */
static fast_answer within_rings(const within_query *query, const hm_placed *shape,
                                const hm_pose *inverse, hm_aabb box) {
    const hm_parts *parts = &shape->shape->as.parts;
    const hm_vec *ring = parts->corners;
    hm_vec middle = pose_point(inverse, middle_of_piece(query->piece));
    bool inside = false;
    for (size_t r = 0; r < parts->ring_count; ring += parts->ring_sizes[r++]) {
        for (size_t i = 0, size = parts->ring_sizes[r]; i < size; i++) {
            hm_vec from = ring[i ? i - 1 : size - 1];
            hm_vec to = ring[i];
            if ((from.y > middle.y) != (to.y > middle.y)) {
                inside ^=
                    (vec_cross(vec_sub(to, from), vec_sub(middle, from)) > 0) == (to.y > from.y);
            }
            if (aabb_meets(aabb_with((hm_aabb){from, from}, to), box)) {
                fast_answer clears = clears_edge(query, shape, from, to);
                if (clears != FAST_YES) {
                    return clears;
                }
            }
        }
    }
    return inside ? FAST_YES : refuted_by(shape, middle_of_piece(query->piece));
}

typedef struct {
    const within_query *query;
    int32_t count;    /* of the children near the piece */
    fast_answer last; /* the latest one's answer */
} within_children;

static fast_answer within_shape(const within_query *query, const hm_placed *shape);

static bool try_child_as_holder(void *context, const hm_placed *child, const hm_convex *convex) {
    within_children *children = context;
    (void)convex;
    children->count++;
    children->last = within_shape(children->query, child);
    return children->last != FAST_YES;
}

static fast_answer within_shape(const within_query *query, const hm_placed *shape) {
    const hm_shape *own = shape->shape;
    if (own->form == FORM_CONVEX) {
        return within_convex(query, &own->as.convex, shape->pose);
    }
    if (!pose_is_well_conditioned(shape->pose)) {
        return FAST_DECLINED;
    }
    hm_pose inverse = pose_inverse(shape->pose);
    fast_answer squares = FAST_NO;
    if (own->form == FORM_MASK || own->form == FORM_TILES) {
        bool is_whole_answer = false;
        squares = within_squares(query, shape, &inverse, &is_whole_answer);
        if (squares == FAST_YES || (squares == FAST_NO && is_whole_answer) ||
            own->form == FORM_MASK) {
            return squares;
        }
    }
    hm_aabb box = pose_box(&inverse, query->bounds);
    if (own->form == FORM_PARTS) {
        return own->as.parts.part_count <= WITHIN_MOST_PARTS
                   ? within_rings(query, shape, &inverse, box)
                   : FAST_DECLINED;
    }
    within_children children = {query, 0, squares};
    hm_visit_children(shape, box, try_child_as_holder, &children);
    bool alone = children.count <= (own->form == FORM_GROUP ? 1 : 0);
    return alone || children.last == FAST_YES ? children.last : FAST_DECLINED;
}

/* Wide enough, at its corners too, not to hide in the seam between two shrunken clear squares. */
static bool piece_is_blunt(const hm_convex *piece, hm_aabb bounds) {
    const double least_width = 1000 * HM_TOUCH;
    const double sharpest = -0.96; /* the cosine between the normals at a corner of 16 degrees */
    hm_vec size = aabb_size(bounds);
    bool blunt = hm_convex_area(piece) > least_width * (size.x + size.y);
    for (int32_t i = 0; piece->count > 2 && i < piece->count; i++) {
        blunt &= vec_dot(piece->normals[i], piece->normals[ring_next(i, piece->count)]) > sharpest;
    }
    return blunt;
}

fast_answer hm_piece_within(const hm_placed *shape, const hm_convex *piece, double padding) {
    within_query query = {piece, aabb_grown(hm_convex_bounds(piece), HM_CERTAIN_GAP),
                          HM_CERTAIN_GAP, CERTAIN_TOUCH};
    if (padding == 0) {
        bool may_touch = !convex_is_thin(piece) && piece_is_blunt(piece, query.bounds);
        query.enough = may_touch ? -CERTAIN_TOUCH : CERTAIN_TOUCH;
        query.too_little = -HM_CERTAIN_GAP;
    }
    return within_shape(&query, shape);
}
