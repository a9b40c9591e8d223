#include "narrowphase/occluders.h"

#include "narrowphase/arcs.h"
#include "narrowphase/gather.h"
#include "narrowphase/node.h"
#include "narrowphase/outline.h"

/* A mask is split until a node is this many 8-pixel blocks wide, and then read as edges. */
#define OCCLUDER_LEAF_BLOCKS 2
#define OCCLUDER_LEAF_EDGES 96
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

static void add_occluding_arc(hm_envelope *envelope, const hm_pose *map, double flatness,
                              hm_vec from, hm_vec to) {
    if (vec_dot(from, to) >= flatness) {
        hm_envelope_add_edge(envelope, pose_point(map, from), pose_point(map, to));
        return;
    }
    if (hm_envelope_may_see(envelope, arc_bounds(map, from, to))) {
        hm_vec middle = arc_middle(from, to);
        add_occluding_arc(envelope, map, flatness, from, middle);
        add_occluding_arc(envelope, map, flatness, middle, to);
    }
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
    for (int side = -1; side <= 1; side += 2) {
        hm_vec tangent = vec_along(ahead, vec_turn_left(facing), side * aside);
        add_occluding_arc(&sector->envelope, map, flatness, facing, tangent);
    }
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

/* Whether the node is a few pixels or whole cells. If so, `box` meets just those squares. */
static bool node_is_few_squares(const hm_occluder *occluder, const hm_node *node, hm_aabb *box) {
    const hm_shape *shape = node->instance->shape;
    hm_region span = node->span;
    hm_vec first = {8 * node->column + span.x, 8 * node->row + span.y};
    hm_aabb cells = {first, vec_add(first, vec(span.width, span.height))};
    if (shape->form == FORM_MASK) {
        double size = node->level ? 8 : 1;
        *box = aabb_grown((hm_aabb){vec_scale(cells.min, size), vec_scale(cells.max, size)}, -0.5);
        return node->level == 0 ||
               (node->level == 1 && max_int(span.width, span.height) <= OCCLUDER_LEAF_BLOCKS);
    }
    bool goes_by_member = occluder->one_way || node->instance->one_way ||
                          (occluder->keeps_member && node->instance->origin.member == HM_NO_MEMBER);
    if (shape->form != FORM_TILES || node->level > 0 || goes_by_member) {
        return false;
    }
    const hm_tile_grid *grid = &shape->as.tiles;
    hm_pose to_grid = {grid->cell_size.x, 0, 0, grid->cell_size.y, grid->origin.x, grid->origin.y};
    double square = grid->has_art ? grid->pixel_size : min_of(grid->cell_size.x, grid->cell_size.y);
    *box = aabb_grown(pose_box(&to_grid, cells), -square / 4);
    const hm_bitmap *whole = tile_whole_cells(grid, node->instance->skip_one_way || occluder->up);
    return !(node->cells.any & ~hm_bitmap_block(whole, 0, node->column, node->row).any);
}

/* False if there are too many. */
HM_NOINLINE static bool add_occluding_edges(hm_envelope *envelope, const hm_instance *instance,
                                            one_way_rule rule, hm_aabb box) {
    hm_exposed_edge edges[OCCLUDER_LEAF_EDGES];
    hm_gathered got = {.edges = edges, .edge_capacity = OCCLUDER_LEAF_EDGES};
    if (!hm_gather(instance->shape, box, rule, &got)) {
        return false;
    }
    double winding = pose_determinant(&instance->pose);
    for (int32_t i = 0; i < got.edge_count; i++) {
        hm_vec from = pose_point(&instance->pose, edges[i].from);
        hm_vec to = pose_point(&instance->pose, edges[i].to);
        if (vec_cross(from, to) * winding < 0) {
            hm_envelope_add_edge(envelope, from, to);
        }
    }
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
    } else if (!finder->is_thin && vec_dot(edge.from, edge.to) <= HM_TOUCH * HM_TOUCH) {
        hm_envelope_block(finder->envelope, &normal, 1);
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
    hm_aabb box;
    if (!is_at_eye && node_is_few_squares(occluder, node, &box) &&
        add_occluding_edges(&sector->envelope, own,
                            own->skip_one_way || occluder->up ? ONE_WAY_SKIPPED : ONE_WAY_SOLID,
                            box)) {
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
