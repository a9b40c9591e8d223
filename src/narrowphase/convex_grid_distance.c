/* The distance from a convex shape to a mask or tile grid. A rectangle is nearest either at a side,
 * which then faces the shape's extreme point along that axis, or at a corner. Lengths are measured
 * in the world, from b's origin. */
#include "convex/minkowski.h"
#include "narrowphase/convex_grid.h"
#include "narrowphase/convex_rect.h"
#include "narrowphase/grid_walk.h"

/* The first search goes this far round the shape, in pixels or cells. Each next one goes further.
 */
#define FIRST_MARGIN_PIXELS 10
#define FIRST_MARGIN_CELLS 0.75
#define MARGIN_GROWTH 2.5
/* Keeps a distance that equals the limit from being lost to rounding. */
#define LIMIT_SLACK 1e-9

/* The extreme points, in this order. */
enum {
    EXTREME_LEFT,
    EXTREME_RIGHT,
    EXTREME_TOP,
    EXTREME_BOTTOM
};

typedef struct {
    convex_in_grid convex;
    const hm_leaf_questions *ask;
    const hm_placed *a, *b;
    hm_pose to_world; /* b's pose without its offset */
    /* The core is the shape less its radius; for an ellipse's rounding it is the whole shape. */
    hm_convex core;
    double radius;
    hm_vec edges[HM_CONVEX_CORNERS];
    double per_square[HM_CONVEX_CORNERS]; /* 1 ÷ each edge's length squared */
    hm_vec extremes[4];                   /* of the core, in b's own space */
    hm_aabb core_box;
    hm_vec spacing; /* in the world, of lines one unit apart at constant x, and at constant y */
    hm_vec drift;   /* how far x moves for each unit of y along a perpendicular, and y for x */
    bool skewed;
    double
        skew_factor; /* times the sum of the squares of the gaps along both axes: a lower bound */
    double square;   /* of the distance from the core to the nearest yet */
    enum {
        NEAREST_NOTHING,
        NEAREST_RECT,
        NEAREST_TOUCHED_RECT,
        NEAREST_TILE
    } nearest;
    hm_aabb rect;
    int32_t member;
    hm_vec on_rect;  /* in b's own space */
    int32_t extreme; /* the one that faces `on_rect`; -1 if that is a corner */
    hm_distance_result to_tile;
} grid_nearness;

HM_ALWAYS_INLINE bool nearness_wants(void *context, hm_aabb box) {
    const grid_nearness *search = context;
    hm_aabb core = search->core_box;
    double x =
        max_of(max_of(box.min.x - core.max.x, core.min.x - box.max.x), 0) * search->spacing.x;
    double y =
        max_of(max_of(box.min.y - core.max.y, core.min.y - box.max.y), 0) * search->spacing.y;
    return (x * x + y * y) * search->skew_factor < search->square;
}

/* From the nearest point of the core's corners and edges to a point in the world. */
HM_ALWAYS_INLINE hm_vec offset_from_edge(const grid_nearness *search, int32_t edge, hm_vec point) {
    hm_vec offset = vec_sub(point, search->core.corners[edge]);
    double fraction = vec_dot(offset, search->edges[edge]) * search->per_square[edge];
    return vec_along(offset, search->edges[edge], -clamp_to(fraction, 0, 1));
}

static hm_vec offset_from_core(const grid_nearness *search, hm_vec point) {
    if (search->core.stretched) {
        hm_vec normal;
        double gap = hm_convex_point_gap(&search->core, point, &normal);
        return vec_scale(normal, gap);
    }
    hm_vec least = offset_from_edge(search, 0, point);
    for (int32_t i = 1; i < search->core.count; i++) {
        hm_vec offset = offset_from_edge(search, i, point);
        least = vec_dot(offset, offset) < vec_dot(least, least) ? offset : least;
    }
    return least;
}

/* The gap along the normal of the ellipse's contour through the point is a close lower bound. */
static double square_from_stretched(const grid_nearness *search, hm_vec point) {
    const hm_convex *core = &search->core;
    hm_vec offset = offset_from_edge(search, 0, point);
    hm_vec axis =
        vec_sub(vec_scale(vec_turn_left(core->axes[0]), vec_cross(core->axes[0], offset)),
                vec_scale(vec_turn_right(core->axes[1]), vec_cross(core->axes[1], offset)));
    double gap = min_of(vec_dot(axis, vec_sub(point, core->corners[0])),
                        vec_dot(axis, vec_sub(point, core->corners[core->count - 1]))) -
                 vec_length(vec(vec_dot(axis, core->axes[0]), vec_dot(axis, core->axes[1])));
    if (gap > 0 && gap * gap >= search->square * vec_dot(axis, axis)) {
        return HM_FAR;
    }
    offset = offset_from_core(search, point);
    return vec_dot(offset, offset);
}

HM_ALWAYS_INLINE void offer_nearer(grid_nearness *search, double square, hm_aabb rect,
                                   int32_t member, hm_vec on_rect, int32_t extreme) {
    if (square < search->square) {
        search->square = square;
        search->nearest = NEAREST_RECT;
        search->rect = rect;
        search->member = member;
        search->on_rect = on_rect;
        search->extreme = extreme;
    }
}

HM_ALWAYS_INLINE void try_rect_corner(grid_nearness *search, hm_aabb rect, int32_t member,
                                      hm_vec corner) {
    hm_vec point = pose_vector(&search->to_world, corner);
    double square = HM_FAR;
    if (search->core.stretched) {
        square = square_from_stretched(search, point);
    } else {
        for (int32_t i = 0; i < search->core.count; i++) {
            hm_vec offset = offset_from_edge(search, i, point);
            square = min_of(square, vec_dot(offset, offset));
        }
    }
    offer_nearer(search, square, rect, member, corner, -1);
}

/* Whether a side of the rectangle is nearest, in which case no corner is nearer. */
HM_ALWAYS_INLINE bool try_rect_sides(grid_nearness *search, hm_aabb rect, int32_t member) {
    hm_aabb core = search->core_box;
    bool below = rect.min.y > core.max.y;
    if (below || rect.max.y < core.min.y) {
        int32_t extreme = below ? EXTREME_BOTTOM : EXTREME_TOP;
        hm_vec foot = {0, below ? rect.min.y : rect.max.y};
        double gap = foot.y - search->extremes[extreme].y;
        foot.x = search->extremes[extreme].x + gap * search->drift.x;
        if (foot.x >= rect.min.x && foot.x <= rect.max.x) {
            gap *= search->spacing.y;
            offer_nearer(search, gap * gap, rect, member, foot, extreme);
            return true;
        }
    }
    bool to_right = rect.min.x > core.max.x;
    if (to_right || rect.max.x < core.min.x) {
        int32_t extreme = to_right ? EXTREME_RIGHT : EXTREME_LEFT;
        hm_vec foot = {to_right ? rect.min.x : rect.max.x, 0};
        double gap = foot.x - search->extremes[extreme].x;
        foot.y = search->extremes[extreme].y + gap * search->drift.y;
        if (foot.y >= rect.min.y && foot.y <= rect.max.y) {
            gap *= search->spacing.x;
            offer_nearer(search, gap * gap, rect, member, foot, extreme);
            return true;
        }
    }
    return false;
}

HM_NOINLINE static bool measure_to_rect(grid_nearness *search, const hm_aabb *bounds,
                                        int32_t member) {
    const convex_in_grid *convex = &search->convex;
    hm_aabb rect = *bounds;
    hm_aabb grown = rect_grown(convex, rect, SURELY_TOUCHING);
    if (box_separation(grown, convex->box) < 0 && convex_meets_rect(convex, grown)) {
        search->nearest = NEAREST_TOUCHED_RECT;
        search->rect = rect;
        search->member = member;
        return false;
    }
    if (try_rect_sides(search, rect, member)) {
        return true;
    }
    /* Without skew, a corner can be nearest only from beyond the two extreme points that it faces.
     */
    const hm_vec *extremes = search->extremes;
    bool any = search->skewed;
    if (any |
        ((rect.min.x >= extremes[EXTREME_BOTTOM].x) & (rect.min.y >= extremes[EXTREME_RIGHT].y))) {
        try_rect_corner(search, rect, member, rect.min);
    }
    if (any |
        ((rect.max.x <= extremes[EXTREME_BOTTOM].x) & (rect.min.y >= extremes[EXTREME_LEFT].y))) {
        try_rect_corner(search, rect, member, vec(rect.max.x, rect.min.y));
    }
    if (any |
        ((rect.min.x >= extremes[EXTREME_TOP].x) & (rect.max.y <= extremes[EXTREME_RIGHT].y))) {
        try_rect_corner(search, rect, member, vec(rect.min.x, rect.max.y));
    }
    if (any |
        ((rect.max.x <= extremes[EXTREME_TOP].x) & (rect.max.y <= extremes[EXTREME_LEFT].y))) {
        try_rect_corner(search, rect, member, rect.max);
    }
    return true;
}

HM_ALWAYS_INLINE bool nearness_visit_rect(void *context, hm_aabb rect, int32_t member) {
    return !nearness_wants(context, rect) || measure_to_rect(context, &rect, member);
}

static double nearest_gap_yet(const grid_nearness *search) {
    return sqrt(search->square) - search->radius;
}

static bool nearness_visit_tile(void *context, const hm_gathered_tile *tile) {
    grid_nearness *search = context;
    hm_pose pose;
    hm_distance_result found;
    if (!search->ask->distance(*search->a, placed_tile(search->b, tile, &pose),
                               max_of(nearest_gap_yet(search), 0), &found)) {
        return true;
    }
    search->nearest = NEAREST_TILE;
    search->square = (found.distance + search->radius) * (found.distance + search->radius);
    search->to_tile = found;
    search->to_tile.member_b = tile->member;
    return found.distance > 0;
}

static void find_core_extremes(grid_nearness *search) {
    const convex_in_grid *convex = &search->convex;
    const hm_vec *points = convex->end_count ? convex->ends : convex->corners;
    hm_vec *extremes = search->extremes;
    int32_t at[4] = {0};
    for (int32_t i = 1; i < search->core.count; i++) {
        at[EXTREME_LEFT] = points[i].x < points[at[EXTREME_LEFT]].x ? i : at[EXTREME_LEFT];
        at[EXTREME_RIGHT] = points[i].x > points[at[EXTREME_RIGHT]].x ? i : at[EXTREME_RIGHT];
        at[EXTREME_TOP] = points[i].y < points[at[EXTREME_TOP]].y ? i : at[EXTREME_TOP];
        at[EXTREME_BOTTOM] = points[i].y > points[at[EXTREME_BOTTOM]].y ? i : at[EXTREME_BOTTOM];
    }
    hm_vec right = {0, 0};
    hm_vec bottom = {0, 0};
    if (search->core.stretched) {
        const centred_ellipse *ellipse = &convex->ellipse;
        right = vec_scale(vec(1, ellipse->lean.y), ellipse->half.x);
        bottom = vec_scale(vec(ellipse->lean.x, 1), ellipse->half.y);
    }
    extremes[EXTREME_LEFT] = vec_sub(points[at[EXTREME_LEFT]], right);
    extremes[EXTREME_RIGHT] = vec_add(points[at[EXTREME_RIGHT]], right);
    extremes[EXTREME_TOP] = vec_sub(points[at[EXTREME_TOP]], bottom);
    extremes[EXTREME_BOTTOM] = vec_add(points[at[EXTREME_BOTTOM]], bottom);
    search->core_box = (hm_aabb){{extremes[EXTREME_LEFT].x, extremes[EXTREME_TOP].y},
                                 {extremes[EXTREME_RIGHT].x, extremes[EXTREME_BOTTOM].y}};
}

static void place_core(grid_nearness *search) {
    hm_pose pose = pose_moved(search->a->pose, vec_negate(pose_origin(search->b->pose)));
    hm_convex *core = &search->core;
    hm_convex_place(&search->a->shape->as.convex, &pose, core);
    search->radius = core->radius;
    for (int32_t i = 0; i < core->count; i++) {
        hm_vec edge = vec_sub(core->corners[ring_next(i, core->count)], core->corners[i]);
        search->edges[i] = edge;
        search->per_square[i] = 1 / max_of(vec_dot(edge, edge), 1e-200);
    }
    find_core_extremes(search);
}

static void measure_grid_axes(grid_nearness *search) {
    const hm_pose *pose = search->b->pose;
    hm_vec across = {pose->a, pose->b};
    hm_vec down = {pose->c, pose->d};
    double product = vec_dot(across, down);
    search->to_world = (hm_pose){pose->a, pose->b, pose->c, pose->d, 0, 0};
    search->spacing = vec(HM_TOUCH / search->convex.touch.x, HM_TOUCH / search->convex.touch.y);
    search->skewed = fabs(product) > 1e-12 * fabs(pose_determinant(pose));
    search->drift = vec(0, 0);
    search->skew_factor = 1;
    if (search->skewed) {
        search->drift = vec(-product / vec_dot(across, across), -product / vec_dot(down, down));
        search->skew_factor = 1 / (1 + sqrt(search->drift.x * search->drift.y));
    }
}

/* Searches ever further round the shape, until the nearest thing found is within the search. */
static bool search_for_nearest(grid_nearness *search) {
    const grid_visitor visitor = {nearness_wants, nearness_visit_rect, nearness_visit_tile};
    const hm_shape *ground = search->b->shape;
    hm_vec spacing = search->spacing;
    hm_vec step = ground->form == FORM_MASK
                      ? vec(FIRST_MARGIN_PIXELS, FIRST_MARGIN_PIXELS)
                      : vec_scale(ground->as.tiles.cell_size, FIRST_MARGIN_CELLS);
    double margin =
        max_of(step.x * spacing.x, step.y * spacing.y) +
        max_of(box_separation(ground->box, search->convex.box), 0) * max_of(spacing.x, spacing.y);
    for (double needed = nearest_gap_yet(search);;) {
        margin = min_of(margin, needed);
        hm_aabb box = rect_grown(&search->convex, search->convex.box, margin * (1 / HM_TOUCH) + 2);
        walk_outcome outcome = walk_grid(search->b, box, visitor, search);
        needed = nearest_gap_yet(search);
        bool holds_all = box.min.x < ground->box.min.x && box.min.y < ground->box.min.y &&
                         box.max.x > ground->box.max.x && box.max.y > ground->box.max.y;
        if (outcome != WALK_FINISHED || needed <= margin || holds_all) {
            return outcome != WALK_TOO_LARGE;
        }
        margin = search->nearest == NEAREST_NOTHING ? margin * MARGIN_GROWTH : needed;
    }
}

static fast_answer report_nearest_rect(const grid_nearness *search, double limit,
                                       hm_distance_result *result) {
    double to_core = sqrt(search->square);
    double gap = to_core - search->radius;
    if (gap < SURELY_NOT_TOUCHING * HM_TOUCH) {
        return FAST_DECLINED;
    }
    if (gap > limit) {
        return FAST_NO;
    }
    hm_vec on_b = pose_vector(&search->to_world, search->on_rect);
    hm_vec offset = search->extreme < 0
                        ? offset_from_core(search, on_b)
                        : pose_vector(&search->to_world,
                                      vec_sub(search->on_rect, search->extremes[search->extreme]));
    hm_vec on_a = vec_along(vec_sub(on_b, offset), vec(offset.x / to_core, offset.y / to_core),
                            search->radius);
    hm_vec origin = pose_origin(search->b->pose);
    *result = (hm_distance_result){
        gap, vec_add(on_a, origin), vec_add(on_b, origin), HM_NO_MEMBER,
        member_in_rect(search->b->shape, search->rect, search->member, search->on_rect)};
    return FAST_YES;
}

fast_answer hm_convex_grid_distance(const hm_leaf_questions *ask, const hm_placed *a,
                                    const hm_placed *b, double limit, hm_distance_result *result) {
    grid_nearness search;
    if (aabb_is_none(b->shape->box) || !map_into_grid(&search.convex, a->pose, b->pose) ||
        !hm_convex_into_grid(&search.convex, &a->shape->as.convex, b->shape)) {
        return FAST_DECLINED;
    }
    search.ask = ask;
    search.a = a;
    search.b = b;
    search.nearest = NEAREST_NOTHING;
    measure_grid_axes(&search);
    place_core(&search);
    double furthest = (clamp_to(limit, 2 * HM_TOUCH, 1e100) + search.radius) * (1 + LIMIT_SLACK);
    search.square = furthest * furthest;
    if (!search_for_nearest(&search)) {
        return FAST_DECLINED;
    }
    if (search.nearest == NEAREST_RECT) {
        return report_nearest_rect(&search, limit, result);
    }
    if (search.nearest == NEAREST_TOUCHED_RECT) {
        hm_vec shared = hm_point_shared_with_rect(&search.convex, search.rect);
        hm_vec point = pose_point(b->pose, shared);
        *result =
            (hm_distance_result){0, point, point, HM_NO_MEMBER,
                                 member_in_rect(b->shape, search.rect, search.member, shared)};
        return FAST_YES;
    }
    if (search.nearest == NEAREST_NOTHING || search.to_tile.distance > limit) {
        return FAST_NO;
    }
    *result = search.to_tile;
    return FAST_YES;
}
