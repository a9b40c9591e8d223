/* Shapes of Tiled's drawn objects, and groups of shapes. */
#include "map_build.h"

#include <math.h>

void hm_members_add(hm_builder *builder, hm_members_list *members, hm_shape *shape, hm_pose pose) {
    hm_arena *arena = &builder->scratch;
    hm_pose *placed =
        shape ? hm_list_add(&members->poses, arena, sizeof pose, &builder->error) : NULL;
    hm_shape **held =
        placed ? hm_list_add(&members->shapes, arena, sizeof shape, &builder->error) : NULL;
    if (held) {
        *placed = pose;
        *held = shape;
    } else {
        hm_shape_release(shape);
    }
}

hm_shape *hm_members_group(hm_builder *builder, hm_members_list *members) {
    hm_shape **shapes = members->shapes.items;
    hm_shape *group = build_ok(builder) ? hm_group(members->shapes.items, members->poses.items,
                                                   (size_t)members->shapes.count, &builder->error)
                                        : NULL;
    for (int32_t i = 0; i < members->shapes.count; i++) {
        hm_shape_release(shapes[i]);
    }
    return group;
}

static bool is_unmoved(const hm_pose *pose) {
    return pose->a == 1 && pose->b == 0 && pose->c == 0 && pose->d == 1 && pose->x == 0 &&
           pose->y == 0;
}

hm_shape *hm_members_union(hm_builder *builder, hm_members_list *members) {
    if (build_ok(builder) && members->shapes.count == 1 && is_unmoved(members->poses.items)) {
        return *(hm_shape **)members->shapes.items;
    }
    return hm_members_group(builder, members);
}

hm_shape *hm_placed_shape(hm_builder *builder, hm_shape *shape, hm_pose pose) {
    hm_members_list lone = {0};
    hm_members_add(builder, &lone, shape, pose);
    return hm_members_union(builder, &lone);
}

static hm_shape *rounded_shape(const hm_object *object, hm_error *error) {
    hm_vec centre = {object->position.x + object->width / 2,
                     object->position.y + object->height / 2};
    hm_vec half = {fabs(object->width) / 2, fabs(object->height) / 2};
    if (half.x == half.y) {
        return hm_circle(centre.x, centre.y, half.x, error);
    }
    if (object->kind == HM_OBJECT_ELLIPSE) {
        return hm_ellipse(centre.x, centre.y, half.x, half.y, error);
    }
    double radius = half.x < half.y ? half.x : half.y;
    hm_vec reach = {half.x - radius, half.y - radius};
    return hm_capsule(centre.x - reach.x, centre.y - reach.y, centre.x + reach.x,
                      centre.y + reach.y, radius, error);
}

static hm_shape *polyline_shape(hm_builder *builder, const hm_vec *points, int32_t count) {
    if (count == 1) {
        return hm_point(points->x, points->y, &builder->error);
    }
    hm_members_list segments = {0};
    for (int32_t i = 1; i < count && build_ok(builder); i++) {
        hm_shape *segment =
            hm_segment(points[i - 1].x, points[i - 1].y, points[i].x, points[i].y, &builder->error);
        hm_members_add(builder, &segments, segment, hm_pose_at(0, 0));
    }
    return hm_members_union(builder, &segments);
}

static hm_shape *drawn_shape(hm_builder *builder, const hm_map_object *object) {
    size_t count = (size_t)object->about.point_count;
    hm_vec *points = hm_arena_array(&builder->scratch, count, sizeof *points, &builder->error);
    if (!points) {
        return NULL;
    }
    for (size_t i = 0; i < count; i++) {
        points[i].x = object->about.position.x + object->about.points[i].x;
        points[i].y = object->about.position.y + object->about.points[i].y;
    }
    if (object->about.kind != HM_OBJECT_POLYGON || count < 3) {
        return polyline_shape(builder, points, object->about.point_count);
    }
    hm_shape *polygon = hm_polygon(points, count, &builder->error);
    if (polygon || builder->error.code != HM_ERROR_ARGUMENT) {
        return polygon;
    }
    hm_error crossing = builder->error;
    builder->error = (hm_error){0};
    warn_building(builder, object->place, "object %d: %s, and is filled by the even-odd rule",
                  (int)object->about.id, crossing.message);
    return build_ok(builder) ? hm_even_odd_shape(builder, points, count) : NULL;
}

static hm_shape *unturned_shape(hm_builder *builder, const hm_map_object *object) {
    const hm_object *about = &object->about;
    hm_vec at = about->position;
    switch (object->is_lost ? HM_OBJECT_TEXT : about->kind) {
    case HM_OBJECT_RECT:
        return hm_rect(at.x, at.y, about->width, about->height, &builder->error);
    case HM_OBJECT_ELLIPSE:
    case HM_OBJECT_CAPSULE:
        return rounded_shape(about, &builder->error);
    case HM_OBJECT_POINT:
        return hm_point(at.x, at.y, &builder->error);
    case HM_OBJECT_POLYGON:
    case HM_OBJECT_POLYLINE:
        return drawn_shape(builder, object);
    default:
        return hm_group(NULL, NULL, 0, &builder->error);
    }
}

hm_shape *hm_outline_shape(hm_builder *builder, const hm_map_object *object, hm_pose *pose) {
    hm_vec at = object->about.position;
    *pose = hm_pose_make(at.x, at.y, object->about.angle, 1, 1, at.x, at.y);
    if (object->projection.b != 0 && object->about.point_count == 0) {
        hm_pose slant = object->projection;
        hm_vec moved = hm_pose_apply(&slant, at);
        slant.x = at.x - moved.x;
        slant.y = at.y - moved.y;
        *pose = hm_pose_compose(pose, &slant);
    }
    hm_shape *shape = unturned_shape(builder, object);
    if (!shape) {
        hm_error cause = builder->error;
        bool keeps_code = cause.code == HM_ERROR_MEMORY || cause.code == HM_ERROR_LIMIT;
        hm_report_at(&builder->error, keeps_code ? cause.code : HM_ERROR_FORMAT, object->place,
                     "object %d: %s", (int)object->about.id, cause.message);
    }
    return shape;
}
