/* TexturePacker's polygon packing, where other sprites may reach into a frame's rectangle. */
#include "atlas.h"

#include <math.h>

/* Whether the node is a list of just `count` numbers, none far beyond any page. */
static bool read_tuple(const hm_node *list, double *numbers, int count) {
    const hm_node *item = list->first;
    for (int i = 0; i < count; i++, item = item->next) {
        if (!item || !hm_node_as_number(item, &numbers[i]) ||
            !(fabs(numbers[i]) <= HM_MAX_FILE_ITEMS)) {
            return false;
        }
    }
    return !item;
}

static hm_vec on_canvas(const hm_frame *frame, const double on_page[2]) {
    hm_vec at = {on_page[0] - frame->region.x, on_page[1] - frame->region.y};
    at = frame->stored == HM_STORED_CLOCKWISE ? (hm_vec){at.y, frame->region.width - at.x} : at;
    return (hm_vec){at.x + frame->offset_x, at.y + frame->offset_y};
}

static const hm_vec *read_vertices(hm_loader *loader, const hm_node *vertex,
                                   const hm_frame *frame) {
    hm_vec *vertices = hm_arena_array(&loader->scratch, (size_t)hm_node_count(vertex),
                                      sizeof *vertices, load_error(loader));
    for (hm_vec *next = vertices; next && vertex; vertex = vertex->next) {
        double on_page[2] = {0};
        if (!read_tuple(vertex, on_page, 2)) {
            (void)damaged(loader, vertex->place, "\"verticesUV\" must hold places on the page");
        }
        *next++ = on_canvas(frame, on_page);
    }
    return vertices;
}

#define TRIANGLE_RULE "each of \"triangles\" must be 3 indexes below %d"

void hm_read_mesh(hm_loader *loader, const hm_node *node, hm_frame *frame) {
    const hm_node *vertex = hm_node_first(loader, node, "verticesUV", "");
    const hm_node *triangle = hm_node_first(loader, node, "triangles", "");
    if (!vertex || !triangle) {
        return;
    }
    const hm_vec *vertices = read_vertices(loader, vertex, frame);
    int32_t vertex_count = hm_node_count(vertex);
    frame->triangle_count = hm_node_count(triangle);
    hm_vec *corners = hm_keep_array(loader, 3 * (size_t)frame->triangle_count, sizeof *corners);
    frame->triangles = corners;
    for (; vertices && corners && triangle; triangle = triangle->next) {
        double indexes[3];
        if (!read_tuple(triangle, indexes, 3)) {
            (void)damaged(loader, node->place, TRIANGLE_RULE, (int)vertex_count);
            return;
        }
        for (int i = 0; i < 3; i++) {
            if (!hm_is_uint32(indexes[i]) || indexes[i] >= vertex_count) {
                (void)damaged(loader, node->place,
                              TRIANGLE_RULE "; \"verticesUV\" has no place at index %g",
                              (int)vertex_count, indexes[i]);
                return;
            }
            *corners++ = vertices[(size_t)indexes[i]];
        }
    }
}

hm_shape *hm_mask_within_mesh(hm_shape *mask, const hm_frame *frame, hm_error *error) {
    size_t count = (size_t)frame->triangle_count;
    hm_shape **triangles = hm_alloc(count * sizeof(hm_shape *), error);
    size_t made = 0;
    for (; triangles && made < count; made++) {
        triangles[made] = hm_polygon(frame->triangles + 3 * made, 3, error);
        if (!triangles[made]) {
            break;
        }
    }
    hm_shape *mesh =
        made == count ? hm_group((const hm_shape *const *)triangles, NULL, count, error) : NULL;
    hm_shape *within = mesh ? hm_mask_shared(mask, NULL, mesh, NULL, error) : NULL;
    while (made > 0) {
        hm_shape_release(triangles[--made]);
    }
    hm_free((void *)triangles);
    hm_shape_release(mesh);
    hm_shape_release(mask);
    return within;
}
