#include "narrowphase/occluders.h"

#include "narrowphase/arcs.h"
#include "narrowphase/node.h"
#include "narrowphase/outline.h"
#include "narrowphase/staircases.h"

/* An arc of more chords is halved first, since a half may be hidden. */
#define OCCLUDER_LEAF_CHORDS 32
/* The least part of a unit normal along `up` that makes an edge a top. */
#define OCCLUDER_LEAST_RISE 1e-6

/* ---- Convex pieces ---- */

static void add_convex_polygon(hm_envelope *envelope, const hm_convex *polygon) {
    double gaps[HM_CONVEX_CORNERS];
    hm_vec touching[HM_CONVEX_CORNERS];
    int32_t touching_count = 0;
    bool eye_is_outside = false;
    for (int32_t i = 0; i < polygon->count; i++) {
        gaps[i] = -vec_dot(polygon->normals[i], polygon->corners[i]);
        eye_is_outside |= gaps[i] > HM_TOUCH;
        if (gaps[i] >= -HM_TOUCH) {
            touching[touching_count++] = polygon->normals[i];
        }
    }
    if (!eye_is_outside) {
        /* A segment's two normals are opposite, so it blocks nothing from an eye in line. */
        hm_envelope_block(envelope, touching, touching_count);
        return;
    }
    for (int32_t i = 0; i < polygon->count; i++) {
        if (gaps[i] > 0) {
            hm_envelope_add_edge(envelope, polygon->corners[i],
                                 polygon->corners[ring_next(i, polygon->count)]);
        }
    }
}

HM_NOINLINE static void add_occluding_chords(hm_envelope *envelope, const hm_pose *map, hm_vec from,
                                             hm_vec turn, int32_t chords) {
    hm_vec points[OCCLUDER_LEAF_CHORDS + 1];
    for (int32_t i = 0; i <= chords; i++) {
        points[i] = pose_point(map, from);
        from = vec_along(vec_scale(from, turn.x), vec_turn_left(from), turn.y);
    }
    hm_envelope_add_chain(envelope, points, chords + 1);
}

/* `from` has the lower slope. The arc is under half a turn, and `middle` halves it. */
static void add_occluding_arc(hm_envelope *envelope, const hm_pose *map, double flatness,
                              hm_vec from, hm_vec middle, hm_vec to) {
    int32_t chords = 2;
    hm_vec turn = {vec_dot(from, middle), vec_cross(from, middle)};
    for (; turn.x < flatness && chords <= OCCLUDER_LEAF_CHORDS; chords *= 2) {
        turn = arc_middle(vec(1, 0), turn);
    }
    if (chords > OCCLUDER_LEAF_CHORDS) {
        const hm_vec ends[3] = {from, middle, to};
        for (int i = 0; i < 2; i++) {
            if (hm_envelope_may_see(envelope, arc_bounds(map, ends[i], ends[i + 1]))) {
                add_occluding_arc(envelope, map, flatness, ends[i],
                                  arc_middle(ends[i], ends[i + 1]), ends[i + 1]);
            }
        }
        return;
    }
    add_occluding_chords(envelope, map, from, turn, chords);
}

/* The chords end where the eye's tangents touch, so the shadow is exact. */
static void add_occluding_ellipse(hm_sector *sector, const hm_pose *map) {
    /* The eye and the surface's normal, by way of the space in which this is the unit circle. */
    double area = pose_determinant(map);
    hm_vec eye =
        vec((map->c * map->y - map->d * map->x) / area, (map->b * map->x - map->a * map->y) / area);
    double distance = vec_length(eye);
    hm_vec facing = vec_unit(eye);
    hm_vec normal = vec_turn_right(pose_vector(map, vec_turn_left(facing)));
    double gap = (distance - 1) * area / vec_length(normal);
    if (!(gap > HM_TOUCH)) {
        hm_envelope_block(&sector->envelope, &normal, !(gap < -HM_TOUCH));
        return;
    }
    hm_vec ahead = vec_scale(facing, 1 / distance);
    double aside = sqrt((distance - 1) * (distance + 1)) / distance;
    double flatness = arc_flatness(rounding_radius(map), sector->tolerance);
    add_occluding_arc(&sector->envelope, map, flatness,
                      vec_along(ahead, vec_turn_right(facing), aside), facing,
                      vec_along(ahead, vec_turn_left(facing), aside));
}

/* A capsule is its two ends and the parallelogram between them. */
static void add_round_occluder(hm_sector *sector, const hm_convex *convex) {
    hm_pose map = rounding_at_corner(convex, 0);
    if (convex->count == 2) {
        hm_vec out = pose_vector(&map, rounding_toward(&map, convex->normals[0]));
        const hm_vec *ends = convex->corners;
        hm_vec corners[4] = {vec_add(ends[0], out), vec_add(ends[1], out), vec_sub(ends[1], out),
                             vec_sub(ends[0], out)};
        hm_convex middle;
        hm_convex_from_corners(&middle, corners, 4);
        add_convex_polygon(&sector->envelope, &middle);
        hm_pose other = rounding_at_corner(convex, 1);
        add_occluding_ellipse(sector, &other);
    }
    add_occluding_ellipse(sector, &map);
}

HM_NOINLINE static void add_occluding_piece(hm_sector *sector, const hm_node *node) {
    hm_convex piece;
    hm_node_piece(node, &piece);
    if (convex_is_round(&piece)) {
        add_round_occluder(sector, &piece);
    } else if (piece.count > 1) {
        add_convex_polygon(&sector->envelope, &piece);
    }
}

/* ---- Pixels and whole cells ---- */

/* False, adding nothing, unless the node is a few pixels or whole cells. */
static bool add_if_few_squares(hm_envelope *envelope, const hm_occluder *occluder,
                               const hm_node *node) {
    const hm_instance *own = node->instance;
    hm_region span = node->span;
    int32_t size = 1 << 3 * node->level;
    int32_t left = (8 * node->column + span.x) * size;
    int32_t top = (8 * node->row + span.y) * size;
    hm_grid_range range = {left, top, left + span.width * size, top + span.height * size};
    if (own->shape->form == FORM_MASK &&
        max_int(span.width, span.height) * size <= HM_STAIRCASE_SIDE) {
        hm_add_staircases(envelope, &own->shape->as.mask.bitmap, range, &own->pose);
        return true;
    }
    bool goes_by_member = occluder->one_way || own->one_way ||
                          (occluder->keeps_member && own->origin.member == HM_NO_MEMBER);
    if (own->shape->form != FORM_TILES || node->level > 0 || goes_by_member) {
        return false;
    }
    const hm_tile_grid *grid = &own->shape->as.tiles;
    const hm_bitmap *whole = tile_whole_cells(grid, own->skip_one_way || occluder->up);
    if (node->cells.any & ~hm_bitmap_block(whole, 0, node->column, node->row).any) {
        return false;
    }
    hm_pose to_grid = {grid->cell_size.x, 0, 0, grid->cell_size.y, grid->origin.x, grid->origin.y};
    hm_pose pose = pose_compose(&own->pose, &to_grid);
    hm_add_staircases(envelope, whole, range, &pose);
    return true;
}

/* ---- One-way shapes ---- */

typedef struct {
    hm_envelope *envelope;
    hm_vec up;
    bool is_thin; /* either side of an edge may be its top */
} top_finder;

static void add_edge_if_top(void *context, hm_edge edge) {
    const top_finder *finder = context;
    hm_vec normal = vec_turn_right(vec_unit(vec_sub(edge.to, edge.from)));
    normal = finder->is_thin && vec_dot(normal, finder->up) < 0 ? vec_negate(normal) : normal;
    double gap = -vec_dot(normal, edge.from);
    if (vec_dot(normal, finder->up) <= OCCLUDER_LEAST_RISE || gap < -HM_TOUCH) {
        return;
    }
    if (gap > HM_TOUCH) {
        hm_envelope_add_edge(finder->envelope, edge.from, edge.to);
        return;
    }
    /* From the edge, what is under it is hidden: at an end, only on the edge's own side. */
    hm_vec along = vec_turn_left(normal);
    double before = -vec_dot(edge.from, along);
    double after = vec_dot(edge.to, along);
    if (!finder->is_thin && min_of(before, after) >= -HM_TOUCH) {
        hm_vec sides[2] = {normal, before < after ? vec_negate(along) : along};
        hm_envelope_block(finder->envelope, sides, min_of(before, after) > HM_TOUCH ? 1 : 2);
    }
}

HM_NOINLINE static void add_occluding_tops(hm_sector *sector, const hm_instance *instance,
                                           hm_vec up) {
    top_finder finder = {&sector->envelope, pose_vector(&sector->turn, up),
                         instance->shape->has_thin};
    hm_outliner outliner = {aabb_grown(hm_envelope_bounds(&sector->envelope), HM_SECTOR_MARGIN),
                            sector->tolerance, add_edge_if_top, &finder};
    hm_outline(&outliner, placed(instance->shape, &instance->pose));
}

/* ---- The walk ---- */

static void add_occluding_node(hm_sector *sector, const hm_occluder *occluder,
                               const hm_node *node) {
    const hm_obb *obb = &node->obb;
    hm_vec half = {fabs(obb->halves[0].x) + fabs(obb->halves[1].x) + HM_SECTOR_MARGIN,
                   fabs(obb->halves[0].y) + fabs(obb->halves[1].y) + HM_SECTOR_MARGIN};
    if (!hm_envelope_may_see(&sector->envelope,
                             (hm_aabb){vec_sub(obb->centre, half), vec_add(obb->centre, half)})) {
        return;
    }
    const hm_instance *own = node->instance;
    if (occluder->up && (occluder->one_way || own->one_way) && own->shape->nesting == 0) {
        add_occluding_tops(sector, own, *occluder->up);
        return;
    }
    if (node->is_piece) {
        add_occluding_piece(sector, node);
        return;
    }
    /* Edges cannot say that the eye is on or in a square, so those near it go on to be pieces. */
    bool is_at_eye = fabs(obb->centre.x) <= half.x && fabs(obb->centre.y) <= half.y;
    if (!is_at_eye && add_if_few_squares(&sector->envelope, occluder, node)) {
        return;
    }
    hm_node children[2];
    hm_instance instance;
    int count = hm_node_split(node, children, &instance);
    bool enters_member = count == 1 && own->origin.member == HM_NO_MEMBER;
    if (enters_member && occluder->keeps_member &&
        !occluder->keeps_member(occluder->context, instance.origin.member)) {
        return;
    }
    int nearer = count == 2 && vec_dot(children[1].obb.centre, children[1].obb.centre) <
                                   vec_dot(children[0].obb.centre, children[0].obb.centre);
    for (int i = 0; i < count; i++) {
        add_occluding_node(sector, occluder, &children[i ^ nearer]);
    }
}

void hm_sector_add(hm_sector *sector, const hm_occluder *occluder) {
    hm_placed shape = occluder->placed;
    hm_pose pose = pose_in_sector(sector, shape.pose);
    shape.pose = &pose;
    hm_node root;
    hm_instance instance;
    if (hm_node_root(&root, &instance, shape)) {
        add_occluding_node(sector, occluder, &root);
    }
}
