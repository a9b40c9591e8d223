/* Reading the members of a group or tile grid. */
#include "base/error.h"
#include "shape/shape.h"

int32_t hm_shape_member_count(const hm_shape *shape) {
    if (shape && shape->form == FORM_TILES) {
        return shape->as.tiles.occupied.width * shape->as.tiles.occupied.height;
    }
    return shape && shape->form == FORM_GROUP ? shape->as.group.count : 0;
}

const hm_shape *hm_shape_member(const hm_shape *shape, int32_t index, hm_pose *pose,
                                hm_error *error) {
    if (!hm_check_given(shape, "shape", error)) {
        return NULL;
    }
    int32_t count = hm_shape_member_count(shape);
    if (index < 0 || index >= count) {
        hm_report(error, HM_ERROR_RANGE, "index %d is out of range: the shape has %d members",
                  index, count);
        return NULL;
    }
    clear_error(error);
    hm_pose unwanted;
    pose = pose ? pose : &unwanted;
    if (shape->form == FORM_TILES) {
        bool one_way;
        int32_t columns = shape->as.tiles.occupied.width;
        return hm_tile_at(&shape->as.tiles, index % columns, index / columns, pose, &one_way);
    }
    *pose = shape->as.group.members[index].pose;
    return shape->as.group.members[index].shape;
}
