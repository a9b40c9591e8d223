#include "narrowphase/children.h"

#include "narrowphase/grid_view.h"

typedef struct {
    const hm_placed *shape;
    hm_aabb box;
    hm_child_visitor visit;
    void *context;
} child_walk;

static bool visit_member(const child_walk *walk, const hm_shape *member, const hm_pose *within) {
    hm_pose pose = pose_compose(walk->shape->pose, within);
    hm_placed child = {member, &pose, walk->shape->skip_one_way};
    return !pose_has_area(&pose) || walk->visit(walk->context, &child, convex_of_shape(member));
}

static bool visit_bvh_children(const child_walk *walk, const hm_bvh_node *tree, int32_t index) {
    for (; aabb_meets(tree[index].box, walk->box); index = tree[index].second_child) {
        if (!tree[index].second_child) {
            const hm_shape *shape = walk->shape->shape;
            int32_t item = tree[index].item;
            return shape->form == FORM_PARTS
                       ? walk->visit(walk->context, walk->shape, &shape->as.parts.parts[item])
                       : visit_member(walk, shape->as.group.members[item].shape,
                                      &shape->as.group.members[item].pose);
        }
        if (!visit_bvh_children(walk, tree, index + 1)) {
            return false;
        }
    }
    return true;
}

static bool visit_tile_child(const child_walk *walk, const hm_tile_grid *grid, int32_t column,
                             int32_t row) {
    const hm_tile_variant *tile = tile_variant_at(grid, column, row);
    hm_vec corner = tile_cell_corner(grid, column, row);
    hm_aabb box = {vec_add(corner, tile->box.min), vec_add(corner, tile->box.max)};
    hm_pose within = pose_moved(&tile->pose, corner);
    return tile->kind != TILE_OTHER || (tile->one_way && walk->shape->skip_one_way) ||
           !aabb_meets(box, walk->box) || visit_member(walk, tile->shape, &within);
}

static bool visit_tile_children(const child_walk *walk, const hm_tile_grid *grid) {
    hm_grid_range cells = cells_near_box(grid, walk->box);
    for (int32_t strip = cells.left >> 6; 64 * strip < cells.right; strip++) {
        const uint64_t *occupied = bitmap_strip(&grid->occupied, strip);
        const uint64_t *whole = bitmap_strip(&grid->whole, strip);
        uint64_t columns = range_strip_bits(cells, strip);
        for (int32_t row = cells.top; row < cells.bottom; row++) {
            for (uint64_t bits = (occupied[row] ^ whole[row]) & columns; bits; bits &= bits - 1) {
                if (!visit_tile_child(walk, grid, 64 * strip + lowest_bit(bits), row)) {
                    return false;
                }
            }
        }
    }
    return true;
}

bool hm_visit_children(const hm_placed *shape, hm_aabb box, hm_child_visitor visit, void *context) {
    const hm_shape *own = shape->shape;
    child_walk walk = {shape, box, visit, context};
    if (own->form == FORM_PARTS || own->form == FORM_GROUP) {
        return visit_bvh_children(
            &walk, own->form == FORM_PARTS ? own->as.parts.tree : own->as.group.tree, 0);
    }
    return own->form != FORM_TILES || !own->as.tiles.has_other ||
           visit_tile_children(&walk, &own->as.tiles);
}
