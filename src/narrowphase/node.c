#include "narrowphase/node.h"

#define EVERY_ROW 0x0101010101010101U

static void set_node_box(hm_node *node, hm_aabb box) {
    const hm_instance *instance = node->instance;
    const hm_pose *pose = &instance->pose;
    hm_vec half = vec_scale(aabb_size(box), 0.5);
    node->obb =
        (hm_obb){pose_point(pose, aabb_centre(box)),
                 {{pose->a * half.x, pose->b * half.x}, {pose->c * half.y, pose->d * half.y}},
                 {instance->normals[0], instance->normals[1]},
                 0};
}

static hm_region span_of_cells(uint64_t cells) {
    uint64_t columns = cells | cells >> 32;
    columns |= columns >> 16;
    columns = (columns | columns >> 8) & 0xFF;
    int32_t left = lowest_bit(columns);
    int32_t top = lowest_bit(cells) >> 3;
    return (hm_region){left, top, highest_bit(columns) + 1 - left,
                       (highest_bit(cells) >> 3) + 1 - top};
}

static uint64_t cells_in_span(hm_region span) {
    uint64_t row = (uint64_t)0xFF >> (8 - span.width) << span.x;
    return (row * EVERY_ROW) >> (64 - 8 * span.height) << (8 * span.y);
}

/* In pixels, or a grid's cells. */
static hm_aabb box_of_cells(const hm_node *node) {
    double size = (double)(1 << 3 * node->level);
    hm_vec corner = {8 * node->column + node->span.x, 8 * node->row + node->span.y};
    return (hm_aabb){vec_scale(corner, size),
                     vec_scale(vec_add(corner, vec(node->span.width, node->span.height)), size)};
}

static hm_aabb box_of_tiles(const hm_tile_grid *grid, hm_aabb cells) {
    hm_vec size = grid->cell_size;
    hm_vec first = vec_add(grid->origin, vec(cells.min.x * size.x, cells.min.y * size.y));
    hm_vec last =
        vec_add(grid->origin, vec((cells.max.x - 1) * size.x, (cells.max.y - 1) * size.y));
    return (hm_aabb){vec_add(first, grid->tile_bounds.min), vec_add(last, grid->tile_bounds.max)};
}

static const hm_bitmap *bitmap_of_shape(const hm_shape *shape) {
    return shape->form == FORM_MASK ? &shape->as.mask.bitmap : &shape->as.tiles.occupied;
}

/* Completes a node whose block and cells are set, going down while it holds only one cell. */
static void complete_cells_node(hm_node *node) {
    const hm_shape *shape = node->instance->shape;
    bool is_mask = shape->form == FORM_MASK;
    for (;;) {
        hm_region span = node->span = span_of_cells(node->cells.any);
        node->is_piece = is_mask && (node->cells.any & node->cells.full) == cells_in_span(span);
        if (node->is_piece || node->level == 0 || span.width > 1 || span.height > 1) {
            break;
        }
        node->level--;
        node->column = 8 * node->column + span.x;
        node->row = 8 * node->row + span.y;
        node->cells = hm_bitmap_block(bitmap_of_shape(shape), node->level, node->column, node->row);
    }
    hm_aabb box = box_of_cells(node);
    set_node_box(node, is_mask ? box : box_of_tiles(&shape->as.tiles, box));
}

static const hm_bvh_node *tree_of_shape(const hm_shape *shape) {
    return shape->form == FORM_PARTS ? shape->as.parts.tree : shape->as.group.tree;
}

static void set_tree_node(hm_node *node, const hm_instance *instance, int32_t index) {
    const hm_bvh_node *branch = tree_of_shape(instance->shape) + index;
    *node = (hm_node){.instance = instance, .index = index};
    node->is_piece = instance->shape->form == FORM_PARTS && !branch->second_child;
    set_node_box(node, branch->box);
}

/* The instance has all but its normals. */
static bool enter_instance(hm_node *node, hm_instance *instance) {
    const hm_shape *shape = instance->shape;
    const hm_pose *pose = &instance->pose;
    if (aabb_is_none(shape->box) || !pose_has_area(pose)) {
        return false;
    }
    double side = pose_determinant(pose) < 0 ? -1 : 1;
    double across = vec_length(vec(pose->a, pose->b));
    double down = vec_length(vec(pose->c, pose->d));
    instance->normals[0] = vec(side * pose->d / down, -side * pose->c / down);
    instance->normals[1] = vec(-side * pose->b / across, side * pose->a / across);
    instance->origin.pixel_size = shape->form == FORM_MASK ? max_of(across, down) : HM_FAR;
    if (shape->form == FORM_PARTS || shape->form == FORM_GROUP) {
        set_tree_node(node, instance, 0);
        return true;
    }
    *node = (hm_node){.instance = instance, .is_piece = true};
    if (shape->form == FORM_CONVEX) {
        set_node_box(node, shape->box);
        return true;
    }
    const hm_bitmap *bitmap = bitmap_of_shape(shape);
    node->level = bitmap->top_level;
    node->cells = hm_bitmap_block(bitmap, node->level, 0, 0);
    if (node->cells.any) {
        complete_cells_node(node);
    }
    return node->cells.any != 0;
}

bool hm_node_root(hm_node *node, hm_instance *instance, hm_placed shape) {
    *instance = (hm_instance){.shape = shape.shape,
                              .subset_root = shape.shape->is_subset ? instance : NULL,
                              .pose = *shape.pose,
                              .origin = {HM_NO_MEMBER, HM_FAR},
                              .skip_one_way = shape.skip_one_way};
    return enter_instance(node, instance);
}

static int enter_member(hm_node *node, hm_instance *instance, const hm_instance *outer,
                        int32_t index, const hm_shape *member, const hm_pose *pose, bool one_way) {
    *instance = *outer;
    instance->shape = member;
    instance->pose = pose_compose(&outer->pose, pose);
    instance->origin.member = outer->origin.member == HM_NO_MEMBER ? index : outer->origin.member;
    instance->one_way |= one_way;
    const hm_instance *root = outer->subset_root;
    return enter_instance(node, instance) &&
           (!root || ((const hm_subset *)root->shape)->keeps(outer, instance));
}

static int enter_tile(const hm_node *node, hm_node *child, hm_instance *instance) {
    const hm_tile_grid *grid = &node->instance->shape->as.tiles;
    int32_t column = 8 * node->column + node->span.x;
    int32_t row = 8 * node->row + node->span.y;
    hm_pose pose;
    bool one_way;
    const hm_shape *tile = hm_tile_at(grid, column, row, &pose, &one_way);
    if (!tile || (one_way && node->instance->skip_one_way)) {
        return 0;
    }
    return enter_member(child, instance, node->instance, row * grid->occupied.width + column, tile,
                        &pose, one_way);
}

static int split_cells(const hm_node *node, hm_node children[2]) {
    hm_region first = node->span;
    if (first.width > first.height) {
        first.width /= 2;
    } else {
        first.height /= 2;
    }
    uint64_t half = cells_in_span(first);
    for (int i = 0; i < 2; i++, half = ~half) {
        hm_node *child = &children[i];
        child->instance = node->instance;
        child->level = node->level;
        child->column = node->column;
        child->row = node->row;
        child->cells = (hm_block){node->cells.any & half, node->cells.full};
        complete_cells_node(child);
    }
    return 2;
}

int hm_node_split(const hm_node *node, hm_node children[2], hm_instance *instance) {
    const hm_shape *shape = node->instance->shape;
    if (shape->form == FORM_MASK || shape->form == FORM_TILES) {
        bool one_cell = node->span.width == 1 && node->span.height == 1;
        return one_cell ? enter_tile(node, children, instance) : split_cells(node, children);
    }
    const hm_bvh_node *branch = tree_of_shape(shape) + node->index;
    if (!branch->second_child) {
        const hm_member *member = &shape->as.group.members[branch->item];
        return enter_member(children, instance, node->instance, branch->item, member->shape,
                            &member->pose, false);
    }
    set_tree_node(&children[0], node->instance, node->index + 1);
    set_tree_node(&children[1], node->instance, branch->second_child);
    return 2;
}

static void place_solid_cells(const hm_node *node, hm_convex *convex) {
    const hm_instance *instance = node->instance;
    hm_aabb box = box_of_cells(node);
    bool flips = pose_determinant(&instance->pose) < 0;
    hm_vec first_side = instance->normals[flips ? 0 : 1];
    hm_vec second_side = instance->normals[flips ? 1 : 0];
    convex->count = 4;
    convex->radius = 0;
    convex->stretched = false;
    convex->corners[0] = pose_point(&instance->pose, box.min);
    convex->corners[flips ? 3 : 1] = pose_point(&instance->pose, vec(box.max.x, box.min.y));
    convex->corners[2] = pose_point(&instance->pose, box.max);
    convex->corners[flips ? 1 : 3] = pose_point(&instance->pose, vec(box.min.x, box.max.y));
    convex->normals[0] = vec_negate(first_side);
    convex->normals[1] = second_side;
    convex->normals[2] = first_side;
    convex->normals[3] = vec_negate(second_side);
}

void hm_node_piece(const hm_node *node, hm_convex *convex) {
    const hm_shape *shape = node->instance->shape;
    if (shape->form == FORM_MASK) {
        place_solid_cells(node, convex);
    } else if (shape->form == FORM_PARTS) {
        const hm_parts *parts = &shape->as.parts;
        hm_convex_place(&parts->parts[parts->tree[node->index].item], &node->instance->pose,
                        convex);
    } else {
        hm_convex_place(&shape->as.convex, &node->instance->pose, convex);
    }
}

/* The normal of the longest edge or axis, along which a box fits the piece well. */
static hm_vec thinnest_axis(const hm_convex *convex) {
    hm_vec axis = {1, 0};
    double longest = 0;
    for (int32_t i = 0; i < convex->count; i++) {
        hm_vec edge = vec_sub(convex->corners[ring_next(i, convex->count)], convex->corners[i]);
        if (vec_dot(edge, edge) > longest) {
            longest = vec_dot(edge, edge);
            axis = convex->normals[i];
        }
    }
    for (int i = 0; convex->stretched && i < 2; i++) {
        if (vec_dot(convex->axes[i], convex->axes[i]) > longest) {
            longest = vec_dot(convex->axes[i], convex->axes[i]);
            axis = vec_unit(vec_turn_left(convex->axes[i]));
        }
    }
    return axis;
}

hm_obb hm_obb_of_convex(const hm_convex *convex) {
    hm_vec axis = thinnest_axis(convex);
    hm_obb obb = {.centre = convex->corners[0], .radius = convex->radius};
    for (int side = 0; side < 2; side++, axis = vec_turn_left(axis)) {
        double low = 0;
        double high = 0;
        for (int32_t i = 1; i < convex->count; i++) {
            double along = vec_dot(vec_sub(convex->corners[i], convex->corners[0]), axis);
            low = min_of(low, along);
            high = max_of(high, along);
        }
        double rounding =
            convex->stretched ? vec_dot(ellipse_support(convex->axes, axis), axis) : 0;
        obb.centre = vec_along(obb.centre, axis, (low + high) / 2);
        obb.halves[side] = vec_scale(axis, (high - low) / 2 + rounding);
        obb.normals[side] = axis;
    }
    return obb;
}
