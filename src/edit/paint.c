/* Painting and erasing with any placed shape. */
#include "base/error.h"
#include "edit/raster.h"
#include "narrowphase/node.h"
#include "shape/mask_checks.h"

static bool obb_is_on_canvas(const hm_canvas *canvas, const hm_obb *obb) {
    hm_vec reach = {obb_half_width(obb, vec(1, 0)), obb_half_width(obb, vec(0, 1))};
    hm_aabb box = {vec_sub(obb->centre, reach), vec_add(obb->centre, reach)};
    return hm_pixels_under(canvas->edit.bitmap, box).width > 0;
}

static void draw_brush_node(hm_canvas *canvas, const hm_node *node) {
    const hm_shape *shape = node->instance->shape;
    if (!obb_is_on_canvas(canvas, &node->obb)) {
        return;
    }
    if (shape->form == FORM_MASK) {
        hm_draw_bitmap(canvas, &shape->as.mask.bitmap, &node->instance->pose);
    } else if (node->is_piece) {
        hm_convex piece;
        hm_node_piece(node, &piece);
        hm_draw_convex(canvas, &piece);
    } else {
        hm_node children[2];
        hm_instance instance;
        int count = hm_node_split(node, children, &instance);
        for (int i = 0; i < count; i++) {
            draw_brush_node(canvas, &children[i]);
        }
    }
}

static void draw_brush(hm_canvas *canvas, const hm_shape *brush, const hm_pose *pose) {
    hm_node root;
    hm_instance instance;
    if (hm_node_root(&root, &instance, placed(brush, pose))) {
        draw_brush_node(canvas, &root);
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
    if (brush->may_change && !aabb_is_none(brush->box)) {
        /* The brush may be the mask, or hold it, so all of it is read before any is written. */
        hm_region region = hm_pixels_under(canvas.edit.bitmap, pose_box(pose, brush->box));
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
