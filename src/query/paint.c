/* Painting and erasing with any placed shape. */
#include "base/error.h"
#include "query/raster.h"
#include "shape/mask_edit.h"

static void draw_brush(hm_canvas *canvas, const hm_shape *brush, const hm_pose *pose);

static hm_region canvas_under(const hm_canvas *canvas, const hm_pose *pose, hm_aabb box) {
    return hm_pixels_under(canvas->edit.bitmap, aabb_is_none(box) ? box : pose_box(pose, box));
}

static void draw_brush_piece(hm_canvas *canvas, const hm_convex *piece, const hm_pose *pose) {
    hm_convex placed_piece;
    hm_convex_place(piece, pose, &placed_piece);
    hm_draw_convex(canvas, &placed_piece);
}

/* For a polygon's parts or a group's members. */
static void draw_brush_tree(hm_canvas *canvas, const hm_shape *brush, const hm_pose *pose,
                            const hm_box_node *tree, int32_t index) {
    const hm_box_node *node = &tree[index];
    if (canvas_under(canvas, pose, node->box).width == 0) {
        return;
    }
    if (node->second_child) {
        draw_brush_tree(canvas, brush, pose, tree, index + 1);
        draw_brush_tree(canvas, brush, pose, tree, node->second_child);
    } else if (brush->form == FORM_PARTS) {
        draw_brush_piece(canvas, &brush->as.parts.parts[node->item], pose);
    } else {
        const hm_member *member = &brush->as.group.members[node->item];
        hm_pose inner = pose_compose(pose, &member->pose);
        draw_brush(canvas, member->shape, &inner);
    }
}

static int32_t cell_index_at(double position, double cell_size, int32_t count) {
    return (int32_t)clamp_to(position / cell_size, 0, count - 1);
}

static void draw_brush_tiles(hm_canvas *canvas, const hm_tile_grid *grid, const hm_pose *pose) {
    const hm_bitmap *target = canvas->edit.bitmap;
    hm_pose back;
    if (!hm_pose_invert(pose, &back)) {
        return;
    }
    hm_aabb seen = pose_box(&back, (hm_aabb){{0, 0}, {target->width, target->height}});
    hm_vec low = vec_sub(vec_sub(seen.min, grid->reach.max), grid->origin);
    hm_vec high = vec_sub(vec_sub(seen.max, grid->reach.min), grid->origin);
    int32_t left = cell_index_at(low.x, grid->cell_size.x, grid->occupied.width);
    int32_t right = cell_index_at(high.x, grid->cell_size.x, grid->occupied.width);
    int32_t top = cell_index_at(low.y, grid->cell_size.y, grid->occupied.height);
    int32_t bottom = cell_index_at(high.y, grid->cell_size.y, grid->occupied.height);
    for (int32_t row = top; row <= bottom; row++) {
        for (int32_t column = left; column <= right; column++) {
            if (bitmap_get(&grid->occupied, column, row)) {
                hm_pose inner;
                bool one_way;
                const hm_shape *tile = hm_tile_at(grid, column, row, &inner, &one_way);
                inner = pose_compose(pose, &inner);
                draw_brush(canvas, tile, &inner);
            }
        }
    }
}

static void draw_brush(hm_canvas *canvas, const hm_shape *brush, const hm_pose *pose) {
    if (!pose_has_area(pose) || canvas_under(canvas, pose, brush->box).width == 0) {
        return;
    }
    if (brush->form == FORM_CONVEX) {
        draw_brush_piece(canvas, &brush->as.convex, pose);
    } else if (brush->form == FORM_MASK) {
        hm_draw_bitmap(canvas, &brush->as.mask.bitmap, pose);
    } else if (brush->form == FORM_TILES) {
        draw_brush_tiles(canvas, &brush->as.tiles, pose);
    } else {
        draw_brush_tree(canvas, brush, pose,
                        brush->form == FORM_PARTS ? brush->as.parts.tree : brush->as.group.tree, 0);
    }
}

/* Makes a bitmap of the pixels of `region` that the brush covers. */
static bool draw_stencil(hm_bitmap *stencil, hm_region region, const hm_shape *brush,
                         const hm_pose *pose, hm_error *error) {
    if (!hm_bitmap_init(stencil, region.width, region.height, error)) {
        return false;
    }
    hm_canvas canvas = {edit_begin(stencil), true};
    hm_pose within = pose_moved(pose, vec(-region.x, -region.y));
    draw_brush(&canvas, brush, &within);
    return true;
}

static bool apply_brush(hm_shape *mask, const hm_shape *brush, const hm_pose *pose, bool solid,
                        hm_region *changed, hm_error *error) {
    if (!hm_check_editable_mask(mask, error) || !hm_check_given(brush, "brush", error) ||
        !hm_check_pose(pose, "pose", error)) {
        return false;
    }
    pose = pose_or_identity(pose);
    hm_canvas canvas = {edit_begin(&mask->as.mask.bitmap), solid};
    if (brush->may_change) {
        /* The brush may be the mask, or hold it, so all of it is read before any is written. */
        hm_region region = canvas_under(&canvas, pose, brush->box);
        hm_bitmap stencil;
        if (!draw_stencil(&stencil, region, brush, pose, error)) {
            return false;
        }
        hm_pose place = hm_pose_at(region.x, region.y);
        hm_draw_bitmap(&canvas, &stencil, &place);
        hm_bitmap_free(&stencil);
    } else {
        draw_brush(&canvas, brush, pose);
    }
    hm_edit_finish(&canvas.edit, changed);
    return true;
}

bool hm_mask_paint(hm_shape *mask, const hm_shape *brush, const hm_pose *pose, hm_region *changed,
                   hm_error *error) {
    return apply_brush(mask, brush, pose, true, changed, error);
}

bool hm_mask_erase(hm_shape *mask, const hm_shape *brush, const hm_pose *pose, hm_region *changed,
                   hm_error *error) {
    return apply_brush(mask, brush, pose, false, changed, error);
}

/* Where b lies among a's pixels. It has no area if a's pose has none. */
static hm_pose pose_among_pixels(const hm_pose *at_a, const hm_pose *at_b) {
    hm_pose turn = {at_a->a, at_a->b, at_a->c, at_a->d, 0, 0};
    hm_pose back = {0, 0, 0, 0, 0, 0};
    hm_pose_invert(&turn, &back);
    hm_pose from_a = pose_moved(at_b, vec_negate(pose_origin(at_a)));
    return pose_compose(&back, &from_a);
}

hm_shape *hm_mask_shared(const hm_shape *a, const hm_pose *at_a, const hm_shape *b,
                         const hm_pose *at_b, hm_error *error) {
    if (!hm_check_mask(a, "a", error) || !hm_check_pose(at_a, "at_a", error) ||
        !hm_check_given(b, "b", error) || !hm_check_pose(at_b, "at_b", error)) {
        return NULL;
    }
    const hm_bitmap *pixels = &a->as.mask.bitmap;
    hm_pose pose = pose_among_pixels(pose_or_identity(at_a), pose_or_identity(at_b));
    hm_bitmap shared;
    if (!draw_stencil(&shared, (hm_region){0, 0, pixels->width, pixels->height}, b, &pose, error)) {
        return NULL;
    }
    for (int32_t strip = 0; strip < pixels->strip_count; strip++) {
        for (int32_t y = 0; y < pixels->height; y++) {
            bitmap_strip(&shared, strip)[y] &= bitmap_strip(pixels, strip)[y];
        }
    }
    return hm_shape_from_bitmap(&shared, false, error);
}
