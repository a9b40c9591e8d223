/* Where cells lie on orthogonal, isometric, staggered and hexagonal maps, as Tiled draws them. */
#include "map.h"

#include <math.h>
#include <string.h>

typedef struct {
    int64_t u, v;
} hm_lattice_point;

const char *const hm_orientation_names[] = {"", "orthogonal", "isometric", "staggered",
                                            "hexagonal"};

static int32_t read_orientation(hm_loader *loader, const hm_node *root) {
    const char *name = hm_node_text(loader, root, "orientation");
    for (int32_t orientation = HM_MAP_ORTHOGONAL; orientation <= HM_MAP_HEXAGONAL; orientation++) {
        if (strcmp(name, hm_orientation_names[orientation]) == 0) {
            return orientation;
        }
    }
    if (*name) {
        (void)damaged(loader, root->place,
                      "the orientation must be orthogonal, isometric, staggered or hexagonal, not "
                      "\"%s\"",
                      name);
    }
    return HM_MAP_ORTHOGONAL;
}

hm_pose hm_isometric_projection(hm_vec cell_size, int32_t rows) {
    double across = cell_size.x / (2 * cell_size.y);
    return (hm_pose){across, 0.5, -across, 0.5, floor(rows * cell_size.x / 2), 0};
}

/* Tiled rounds a cell's corners down to whole pixels, and shrinks the cell to fit them. */
static void read_stagger(hm_loader *loader, const hm_node *root, hm_layout *layout) {
    layout->staggers_x = hm_node_has_text(root, "staggeraxis", "x");
    layout->staggers_even = hm_node_has_text(root, "staggerindex", "even");
    double length = layout->orientation == HM_MAP_HEXAGONAL
                        ? hm_node_int(loader, root, "hexsidelength", 0, 0)
                        : 0;
    hm_vec side = layout->staggers_x ? (hm_vec){length, 0} : (hm_vec){0, length};
    layout->corner =
        (hm_vec){trunc((layout->box.x - side.x) / 2), trunc((layout->box.y - side.y) / 2)};
    layout->step = (hm_vec){layout->corner.x + side.x, layout->corner.y + side.y};
    layout->box = (hm_vec){layout->step.x + layout->corner.x, layout->step.y + layout->corner.y};
}

hm_layout hm_read_layout(hm_loader *loader, const hm_node *root, hm_vec cell_size) {
    hm_layout layout = {.orientation = read_orientation(loader, root)};
    layout.box = layout.step = cell_size;
    if (layout.orientation == HM_MAP_ISOMETRIC) {
        int32_t rows = hm_node_int(loader, root, "height", 0, 0);
        layout.corner = layout.step = (hm_vec){cell_size.x / 2, cell_size.y / 2};
        layout.origin.x = hm_isometric_projection(cell_size, rows).x - layout.step.x;
    } else if (layout.orientation != HM_MAP_ORTHOGONAL) {
        read_stagger(loader, root, &layout);
    }
    return layout;
}

static hm_lattice_point lattice_point(const hm_layout *layout, int64_t column, int64_t row) {
    if (layout->orientation == HM_MAP_ORTHOGONAL) {
        return (hm_lattice_point){column, row};
    }
    if (layout->orientation == HM_MAP_ISOMETRIC) {
        return (hm_lattice_point){column - row, column + row};
    }
    return layout->staggers_x
               ? (hm_lattice_point){column, 2 * row + ((column & 1) ^ layout->staggers_even)}
               : (hm_lattice_point){2 * column + ((row & 1) ^ layout->staggers_even), row};
}

static hm_vec box_corner(const hm_layout *layout, hm_lattice_point at) {
    return (hm_vec){layout->origin.x + (double)at.u * layout->step.x,
                    layout->origin.y + (double)at.v * layout->step.y};
}

hm_box hm_map_cell_box(const hm_map *map, int32_t column, int32_t row) {
    if (!map) {
        return (hm_box){0};
    }
    hm_vec corner = box_corner(&map->layout, lattice_point(&map->layout, column, row));
    return (hm_box){corner.x, corner.y, map->layout.box.x, map->layout.box.y};
}

/* Rounds down, also below 0. */
static int32_t half_of(int64_t number) {
    return (int32_t)((number - (number & 1)) / 2);
}

hm_region hm_grid_region(const hm_layout *layout, hm_region block) {
    if (layout->orientation == HM_MAP_ORTHOGONAL) {
        return block;
    }
    int32_t right = block.x + block.width - 1;
    int32_t bottom = block.y + block.height - 1;
    int32_t left = half_of(lattice_point(layout, block.x, bottom).u);
    int32_t top = half_of(lattice_point(layout, block.x, block.y).v);
    return (hm_region){left, top, half_of(lattice_point(layout, right, block.y).u) - left + 1,
                       half_of(lattice_point(layout, right, bottom).v) - top + 1};
}

static hm_lattice_point point_in_grid(const hm_layout *layout, int32_t grid, int64_t x, int64_t y) {
    return layout->orientation == HM_MAP_ORTHOGONAL
               ? (hm_lattice_point){x, y}
               : (hm_lattice_point){2 * x + (grid ^ layout->staggers_even), 2 * y + grid};
}

hm_box hm_grid_first_cell(const hm_layout *layout, hm_region region, int32_t grid) {
    double steps = layout->orientation == HM_MAP_ORTHOGONAL ? 1 : 2;
    hm_vec size = {steps * layout->step.x, steps * layout->step.y};
    hm_vec corner = box_corner(layout, point_in_grid(layout, grid, region.x, region.y));
    /* Tiles sit on the bottom left of a grid's cell, so that is where it must meet the map's. */
    return (hm_box){corner.x, corner.y + (layout->box.y - size.y), size.x, size.y};
}

hm_cell hm_cell_in_grid(const hm_layout *layout, int32_t grid, int32_t x, int32_t y) {
    hm_lattice_point at = point_in_grid(layout, grid, x, y);
    if (layout->orientation == HM_MAP_ORTHOGONAL) {
        return (hm_cell){.column = x, .row = y};
    }
    if (layout->orientation == HM_MAP_ISOMETRIC) {
        return (hm_cell){.column = half_of(at.v + at.u), .row = half_of(at.v - at.u)};
    }
    return layout->staggers_x ? (hm_cell){.column = (int32_t)at.u, .row = y}
                              : (hm_cell){.column = x, .row = (int32_t)at.v};
}

hm_shape *hm_cell_outline(const hm_layout *layout, hm_error *error) {
    hm_vec box = layout->box;
    hm_vec in = layout->corner;
    hm_vec corners[] = {{0, box.y - in.y},     {0, in.y},     {in.x, 0},
                        {box.x - in.x, 0},     {box.x, in.y}, {box.x, box.y - in.y},
                        {box.x - in.x, box.y}, {in.x, box.y}};
    return hm_polygon(corners, sizeof corners / sizeof *corners, error);
}
