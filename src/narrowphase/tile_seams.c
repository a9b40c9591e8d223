#include "narrowphase/tile_seams.h"

#include "narrowphase/grid_view.h"
#include "narrowphase/node.h"

/* An edge is hidden where a line this far outside it is in a piece. */
#define SEAM_WIDTH (2 * HM_TOUCH)
/* That leaves stubs where a slanted piece ends, so shorter parts than this are dropped. */
#define SEAM_LEAST_PART 1e-4

/* Places on the line are distances from `start`. */
typedef struct {
    hm_vec start, along;
    double from, to;             /* what is left to decide */
    double cover_from, cover_to; /* the first part of that which a piece covers */
} tile_cover_search;

static void find_cover_in_node(tile_cover_search *search, const hm_node *node) {
    hm_vec across = vec_turn_left(search->along);
    hm_vec offset = vec_sub(node->obb.centre, search->start);
    double middle = vec_dot(offset, search->along);
    double half = obb_half_width(&node->obb, search->along);
    if (fabs(vec_dot(offset, across)) > obb_half_width(&node->obb, across) ||
        middle + half <= search->from || middle - half >= search->cover_from) {
        return;
    }
    if (!node->is_piece) {
        hm_node children[2];
        hm_instance instance;
        for (int i = hm_node_split(node, children, &instance); i > 0; i--) {
            find_cover_in_node(search, &children[i - 1]);
        }
        return;
    }
    hm_convex piece;
    hm_node_piece(node, &piece);
    double enter = search->from;
    double leave = piece.count < 3 ? enter : search->to;
    for (int32_t i = 0; i < piece.count && enter < leave; i++) {
        double rate = vec_dot(piece.normals[i], search->along);
        double room = vec_dot(piece.normals[i], vec_sub(piece.corners[i], search->start));
        if (rate < 0) {
            enter = max_of(enter, room / rate);
        } else if (rate > 0 || room < 0) {
            leave = rate > 0 ? min_of(leave, room / rate) : enter;
        }
    }
    if (enter < leave && enter < search->cover_from) {
        search->cover_from = enter;
        search->cover_to = leave;
    }
}

static void find_cover_in_grid(tile_cover_search *search, const hm_seam_filter *filter) {
    const hm_tile_grid *grid = &filter->grid.shape->as.tiles;
    hm_vec from =
        pose_point(&filter->inverse, vec_along(search->start, search->along, search->from));
    hm_vec to = pose_point(&filter->inverse, vec_along(search->start, search->along, search->to));
    hm_grid_range cells = cells_near_box(grid, aabb_with((hm_aabb){from, from}, to));
    for (int32_t row = cells.top; row < cells.bottom; row++) {
        for (int32_t column = cells.left; column < cells.right; column++) {
            const hm_tile_variant *tile = tile_variant_at(grid, column, row);
            if (tile->kind == TILE_EMPTY || (tile->one_way && filter->grid.skip_one_way) ||
                row * grid->occupied.width + column == filter->member ||
                (filter->member == HM_NO_MEMBER && tile->kind != TILE_OTHER)) {
                continue;
            }
            hm_pose in_grid = pose_moved(&tile->pose, tile_cell_corner(grid, column, row));
            hm_pose pose = pose_compose(filter->grid.pose, &in_grid);
            hm_node root;
            hm_instance instance;
            if (hm_node_root(&root, &instance,
                             (hm_placed){tile->shape, &pose, filter->grid.skip_one_way})) {
                find_cover_in_node(search, &root);
            }
        }
    }
}

void hm_take_without_seams(void *context, hm_edge edge) {
    const hm_seam_filter *filter = context;
    double length = vec_length(vec_sub(edge.to, edge.from));
    if (length < SEAM_LEAST_PART) {
        filter->take(filter->context, edge);
        return;
    }
    hm_vec along = vec_unit(vec_sub(edge.to, edge.from));
    tile_cover_search search = {vec_along(edge.from, vec_turn_right(along), SEAM_WIDTH), along,
                                .to = length};
    while (search.from < length) {
        search.cover_from = search.cover_to = length;
        find_cover_in_grid(&search, filter);
        if (search.cover_from - search.from >= SEAM_LEAST_PART) {
            hm_edge part = {vec_along(edge.from, along, search.from),
                            vec_along(edge.to, along, search.cover_from - length)};
            filter->take(filter->context, part);
        }
        search.from = search.cover_to;
    }
}
