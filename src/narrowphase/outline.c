#include "narrowphase/outline.h"

#include "base/error.h"
#include "narrowphase/arcs.h"
#include "narrowphase/children.h"
#include "narrowphase/gather.h"
#include "narrowphase/tile_seams.h"

/* A mask or tile grid is read in blocks of at most this many squares a side, and edges. */
#define OUTLINE_BLOCK_SIDE 256
#define OUTLINE_BLOCK_EDGES 384
/* Further than any placed shape reaches. */
#define OUTLINE_EVERYWHERE 1e30

/* Moves an end that is past `bound` on one axis back onto it. False if both ends are past it. */
static inline bool cut_edge_at(double *along[2], double *across[2], double bound, double side) {
    bool is_past[2] = {(*along[0] - bound) * side > 0, (*along[1] - bound) * side > 0};
    if (is_past[0] != is_past[1]) {
        int out = is_past[1];
        double share = (bound - *along[!out]) / (*along[out] - *along[!out]);
        *across[out] = *across[!out] + (*across[out] - *across[!out]) * share;
        *along[out] = bound;
        return share > 0;
    }
    return !is_past[0];
}

static bool cut_edge_to_box(hm_edge *edge, hm_aabb box) {
    double *xs[2] = {&edge->from.x, &edge->to.x};
    double *ys[2] = {&edge->from.y, &edge->to.y};
    return cut_edge_at(xs, ys, box.min.x, -1) && cut_edge_at(xs, ys, box.max.x, 1) &&
           cut_edge_at(ys, xs, box.min.y, -1) && cut_edge_at(ys, xs, box.max.y, 1);
}

/* Under a pose that flips, the edge is reversed, so that the solid stays on the same side. */
static void outline_edge(const hm_outliner *out, const hm_pose *pose, hm_vec from, hm_vec to) {
    bool flips = pose_determinant(pose) < 0;
    hm_edge edge = {pose_point(pose, flips ? to : from), pose_point(pose, flips ? from : to)};
    if (cut_edge_to_box(&edge, out->view)) {
        out->take(out->context, edge);
    }
}

static bool box_is_in_view(const hm_outliner *out, const hm_pose *pose, hm_aabb box) {
    return !aabb_is_none(box) && aabb_meets(aabb_grown(pose_box(pose, box), HM_TOUCH), out->view);
}

/* ---- Convex shapes and polygons ---- */

static void outline_ring(const hm_outliner *out, const hm_pose *pose, const hm_vec *corners,
                         size_t count) {
    for (size_t i = 0; i < (count == 2 ? 1 : count); i++) {
        outline_edge(out, pose, corners[i], corners[i + 1 == count ? 0 : i + 1]);
    }
}

static void outline_arc(const hm_outliner *out, const hm_pose *map, double flatness, hm_vec from,
                        hm_vec to) {
    if (vec_dot(from, to) >= flatness) {
        outline_edge(out, map, from, to);
    } else if (aabb_meets(arc_bounds(map, from, to), out->view)) {
        hm_vec middle = arc_middle(from, to);
        outline_arc(out, map, flatness, from, middle);
        outline_arc(out, map, flatness, middle, to);
    }
}

/* Two half turns, with a capsule's sides between them. */
static void outline_round(const hm_outliner *out, const hm_convex *convex) {
    hm_pose maps[2] = {rounding_at_corner(convex, 0),
                       rounding_at_corner(convex, convex->count - 1)};
    double flatness = arc_flatness(rounding_radius(&maps[0]), out->tolerance);
    hm_vec side = convex->count == 2 ? rounding_toward(&maps[0], convex->normals[0]) : vec(1, 0);
    for (int end = 0; end < 2; end++, side = vec_negate(side)) {
        const hm_pose *map = &maps[!end];
        if (convex->count == 2) {
            outline_edge(out, &identity_pose, pose_point(&maps[end], side), pose_point(map, side));
        }
        outline_arc(out, map, flatness, side, vec_turn_left(side));
        outline_arc(out, map, flatness, vec_turn_left(side), vec_negate(side));
    }
}

HM_NOINLINE static void outline_convex(const hm_outliner *out, hm_placed shape) {
    hm_convex convex;
    hm_convex_place(&shape.shape->as.convex, shape.pose, &convex);
    if (convex_is_round(&convex)) {
        outline_round(out, &convex);
    } else {
        outline_ring(out, &identity_pose, convex.corners, (size_t)convex.count);
    }
}

static void outline_polygon(const hm_outliner *out, hm_placed shape) {
    const hm_parts *polygon = &shape.shape->as.parts;
    const hm_vec *corners = polygon->corners;
    for (size_t ring = 0; ring < polygon->ring_count; corners += polygon->ring_sizes[ring++]) {
        outline_ring(out, shape.pose, corners, polygon->ring_sizes[ring]);
    }
}

/* ---- Masks and tile grids ---- */

static double half_of_finest_square(const hm_shape *shape) {
    if (shape->form == FORM_MASK) {
        return 0.5;
    }
    const hm_tile_grid *grid = &shape->as.tiles;
    return (grid->has_art ? grid->pixel_size : min_of(grid->cell_size.x, grid->cell_size.y)) / 2;
}

/* The edges of the squares in `block`, whose sides are grid lines. False if there are too many. */
HM_NOINLINE static bool outline_block(const hm_outliner *out, hm_placed shape, hm_aabb block) {
    double margin = half_of_finest_square(shape.shape);
    hm_exposed_edge edges[OUTLINE_BLOCK_EDGES];
    hm_gathered got = {.edges = edges, .edge_capacity = OUTLINE_BLOCK_EDGES};
    if (!hm_gather(shape.shape, aabb_grown(block, margin),
                   shape.skip_one_way ? ONE_WAY_SKIPPED : ONE_WAY_SOLID, &got)) {
        return false;
    }
    for (int32_t i = 0; i < got.edge_count; i++) {
        /* An edge on the line between two blocks belongs to the one on its solid side. */
        hm_edge edge = {edges[i].from, edges[i].to};
        hm_vec inside = vec_along(edge.from, edges[i].normal, -margin);
        bool is_owned = edges[i].normal.x != 0 ? inside.x > block.min.x && inside.x < block.max.x
                                               : inside.y > block.min.y && inside.y < block.max.y;
        /* Cells and pixels round differently, so it is cut only along its length. */
        hm_vec slack = vec(fabs(edges[i].normal.x) * margin, fabs(edges[i].normal.y) * margin);
        hm_aabb limits = {vec_sub(block.min, slack), vec_add(block.max, slack)};
        if (is_owned && cut_edge_to_box(&edge, limits) &&
            fabs(edge.to.x - edge.from.x) + fabs(edge.to.y - edge.from.y) > margin) {
            outline_edge(out, shape.pose, edge.from, edge.to);
        }
    }
    return true;
}

/* `squares` takes whole numbers to the grid lines. */
static void outline_squares(const hm_outliner *out, hm_placed shape, const hm_pose *squares,
                            hm_grid_range range) {
    hm_aabb block = {pose_point(squares, vec(range.left, range.top)),
                     pose_point(squares, vec(range.right, range.bottom))};
    int32_t width = range.right - range.left;
    int32_t height = range.bottom - range.top;
    int32_t side = max_int(width, height);
    if (range_is_empty(range) || !box_is_in_view(out, shape.pose, block) ||
        (side <= OUTLINE_BLOCK_SIDE && outline_block(out, shape, block)) || side == 1) {
        return;
    }
    hm_grid_range first = range;
    hm_grid_range second = range;
    if (width > height) {
        first.right = second.left = range.left + width / 2;
    } else {
        first.bottom = second.top = range.top + height / 2;
    }
    outline_squares(out, shape, squares, first);
    outline_squares(out, shape, squares, second);
}

/* The tiles that are not made of the grid's squares. */
static void outline_other_tiles(const hm_outliner *out, hm_seam_filter *seams, hm_aabb box) {
    hm_placed shape = seams->grid;
    const hm_tile_grid *grid = &shape.shape->as.tiles;
    hm_grid_range cells = cells_near_box(grid, box);
    for (int32_t strip = cells.left >> 6; 64 * strip < cells.right; strip++) {
        for (int32_t row = cells.top; row < cells.bottom; row++) {
            uint64_t bits =
                bitmap_strip(&grid->occupied, strip)[row] ^ bitmap_strip(&grid->whole, strip)[row];
            for (bits &= range_strip_bits(cells, strip); bits; bits &= bits - 1) {
                int32_t column = 64 * strip + lowest_bit(bits);
                const hm_tile_variant *tile = tile_variant_at(grid, column, row);
                if (tile->kind == TILE_OTHER && !(tile->one_way && shape.skip_one_way)) {
                    hm_pose in_grid = pose_moved(&tile->pose, tile_cell_corner(grid, column, row));
                    hm_pose pose = pose_compose(shape.pose, &in_grid);
                    seams->member = row * grid->occupied.width + column;
                    hm_outline(out, (hm_placed){tile->shape, &pose, shape.skip_one_way});
                }
            }
        }
    }
}

static void outline_grid(const hm_outliner *out, hm_placed shape) {
    hm_aabb all = pose_box(shape.pose, shape.shape->box);
    hm_aabb seen = {{max_of(all.min.x, out->view.min.x), max_of(all.min.y, out->view.min.y)},
                    {min_of(all.max.x, out->view.max.x), min_of(all.max.y, out->view.max.y)}};
    hm_pose inverse = pose_inverse(shape.pose);
    hm_aabb box = pose_box(&inverse, aabb_grown(seen, HM_TOUCH));
    hm_grid_view view;
    hm_grid_view_init(&view, shape.shape, shape.skip_one_way, box);
    hm_pose squares = {view.size.x, 0, 0, view.size.y, view.origin.x, view.origin.y};
    if (shape.shape->form == FORM_MASK || !shape.shape->as.tiles.has_other) {
        outline_squares(out, shape, &squares, view.range);
        return;
    }
    hm_seam_filter seams = {out->take, out->context, shape, inverse, HM_NO_MEMBER};
    hm_outliner seamless = {out->view, out->tolerance, hm_take_without_seams, &seams};
    outline_squares(&seamless, shape, &squares, view.range);
    outline_other_tiles(&seamless, &seams, box);
}

/* ---- Any shape ---- */

static void outline_members(const hm_outliner *out, hm_placed shape, int32_t index) {
    const hm_members *group = &shape.shape->as.group;
    const hm_bvh_node *node = &group->tree[index];
    if (!box_is_in_view(out, shape.pose, node->box)) {
        return;
    }
    if (node->second_child) {
        outline_members(out, shape, index + 1);
        outline_members(out, shape, node->second_child);
        return;
    }
    const hm_member *member = &group->members[node->item];
    hm_pose pose = pose_compose(shape.pose, &member->pose);
    hm_outline(out, (hm_placed){member->shape, &pose, shape.skip_one_way});
}

void hm_outline(const hm_outliner *outliner, hm_placed shape) {
    if (!pose_has_area(shape.pose) || !box_is_in_view(outliner, shape.pose, shape.shape->box)) {
        return;
    }
    if (shape.shape->form == FORM_CONVEX) {
        outline_convex(outliner, shape);
    } else if (shape.shape->form == FORM_PARTS) {
        outline_polygon(outliner, shape);
    } else if (shape.shape->form == FORM_GROUP) {
        outline_members(outliner, shape, 0);
    } else {
        outline_grid(outliner, shape);
    }
}

bool hm_outliner_set_view(hm_outliner *outliner, const hm_box *view, double tolerance,
                          hm_error *error) {
    outliner->view = aabb_grown((hm_aabb){{0, 0}, {0, 0}}, OUTLINE_EVERYWHERE);
    outliner->tolerance = tolerance;
    if (view) {
        hm_vec corner = {view->x, view->y};
        hm_vec size = {view->width, view->height};
        if (!hm_check_point(corner, "view", error) || !hm_check_point(size, "view size", error)) {
            return false;
        }
        outliner->view = aabb_with((hm_aabb){corner, corner}, vec_add(corner, size));
    }
    return hm_check_length(tolerance, "tolerance", error);
}

typedef struct {
    hm_edge *edges;
    size_t capacity, count;
} shape_edge_list;

static void list_shape_edge(void *context, hm_edge edge) {
    shape_edge_list *list = context;
    if (list->count < list->capacity) {
        list->edges[list->count] = edge;
    }
    list->count++;
}

size_t hm_shape_edges(const hm_shape *shape, const hm_pose *pose, const hm_box *view,
                      double tolerance, hm_edge *edges, size_t capacity, hm_error *error) {
    shape_edge_list list = {edges, capacity, 0};
    hm_outliner outliner = {.take = list_shape_edge, .context = &list};
    if (!hm_check_given(shape, "shape", error) || !hm_check_pose(pose, "pose", error) ||
        !hm_outliner_set_view(&outliner, view, tolerance, error) ||
        (capacity && !hm_check_given(edges, "edges", error))) {
        return 0;
    }
    clear_error(error);
    hm_outline(&outliner, placed(shape, pose));
    return list.count;
}
