/* Flips diagonals toward the Delaunay triangulation, which has the fewest slivers, then takes away
 * each one that leaves a convex part, longest first (Hertel and Mehlhorn). */
#include "base/alloc.h"
#include "base/orient.h"
#include "base/sort.h"
#include "shape/decompose.h"

#define MESH_NO_SIDE (-1)

/* Sides 3n, 3n + 1 and 3n + 2 go round triangle n. */
typedef struct {
    int32_t twin; /* the same diagonal, in the part across it */
    int32_t next, previous;
    bool queued, used;
} mesh_side;

typedef struct {
    int32_t merged_into, corner_count;
} mesh_part;

typedef struct {
    double key;
    int32_t side;
} keyed_side;

typedef struct {
    const hm_vec *points;
    int32_t *starts; /* the point that each side leaves */
    mesh_side *sides;
    int32_t side_count;
    mesh_part *parts;
    keyed_side *list; /* room for every side */
} triangle_mesh;

static hm_vec side_start(const triangle_mesh *mesh, int32_t side) {
    return mesh->points[mesh->starts[side]];
}

static bool side_key_is_larger(const void *first, const void *second, const void *context) {
    const keyed_side *a = first;
    const keyed_side *b = second;
    (void)context;
    return a->key > b->key || (a->key == b->key && a->side < b->side);
}

static void pair_sides(triangle_mesh *mesh, int32_t side, int32_t twin) {
    mesh->sides[side].twin = twin;
    if (twin != MESH_NO_SIDE) {
        mesh->sides[twin].twin = side;
    }
}

static void link_mesh_sides(triangle_mesh *mesh) {
    for (int32_t side = 0; side < mesh->side_count; side++) {
        int32_t first = side - side % 3;
        int32_t next = first + (side + 1) % 3;
        int32_t low = min_int(mesh->starts[side], mesh->starts[next]);
        int32_t high = max_int(mesh->starts[side], mesh->starts[next]);
        mesh->sides[side] = (mesh_side){MESH_NO_SIDE, next, first + (side + 2) % 3, false, false};
        mesh->list[side] = (keyed_side){(double)low * HM_POLYGON_POINT_LIMIT + high, side};
    }
    hm_sort(mesh->list, (size_t)mesh->side_count, sizeof *mesh->list, side_key_is_larger, NULL);
    for (int32_t i = 1; i < mesh->side_count; i++) {
        if (mesh->list[i].key == mesh->list[i - 1].key) {
            pair_sides(mesh, mesh->list[i].side, mesh->list[i - 1].side);
        }
    }
}

/* For the diagonal from a to b, with c on its left and d on its right: whether the angles at c and
 * d add up to clearly more than a half turn. */
static bool diagonal_should_flip(hm_vec a, hm_vec b, hm_vec c, hm_vec d) {
    hm_vec ca = vec_sub(a, c);
    hm_vec cb = vec_sub(b, c);
    hm_vec da = vec_sub(a, d);
    hm_vec db = vec_sub(b, d);
    double at_c = vec_cross(ca, cb) * vec_dot(db, da);
    double at_d = vec_dot(ca, cb) * vec_cross(db, da);
    return at_c + at_d < -1e-6 * (fabs(at_c) + fabs(at_d)) && orientation(c, a, d) > 0 &&
           orientation(d, b, c) > 0;
}

static bool flip_if_better(triangle_mesh *mesh, int32_t side) {
    const mesh_side *sides = mesh->sides;
    int32_t twin = sides[side].twin;
    if (twin == MESH_NO_SIDE) {
        return false;
    }
    int32_t left = sides[side].previous;
    int32_t right = sides[twin].previous;
    if (!diagonal_should_flip(side_start(mesh, side), side_start(mesh, twin),
                              side_start(mesh, left), side_start(mesh, right))) {
        return false;
    }
    mesh->starts[side] = mesh->starts[right];
    mesh->starts[twin] = mesh->starts[left];
    pair_sides(mesh, side, sides[right].twin);
    pair_sides(mesh, twin, sides[left].twin);
    pair_sides(mesh, left, right);
    return true;
}

/* Flipping to the end can take quadratic time, and stopping early costs only some fatness. */
static void fatten_triangles(triangle_mesh *mesh) {
    int64_t flips_left = 16 * (int64_t)mesh->side_count + 100000;
    int32_t waiting = 0;
    for (int32_t side = 0; side < mesh->side_count; side++) {
        mesh->sides[side].queued = true;
        mesh->list[waiting++].side = side;
    }
    while (waiting && flips_left) {
        int32_t side = mesh->list[--waiting].side;
        int32_t twin = mesh->sides[side].twin;
        mesh->sides[side].queued = false;
        if (!flip_if_better(mesh, side)) {
            continue;
        }
        flips_left--;
        const int32_t around[4] = {side, mesh->sides[side].next, twin, mesh->sides[twin].next};
        for (int i = 0; i < 4; i++) {
            if (!mesh->sides[around[i]].queued) {
                mesh->sides[around[i]].queued = true;
                mesh->list[waiting++].side = around[i];
            }
        }
    }
}

static mesh_part *part_of_side(triangle_mesh *mesh, int32_t side) {
    mesh_part *parts = mesh->parts;
    int32_t part = side / 3;
    while (parts[part].merged_into != part) {
        parts[part].merged_into = parts[parts[part].merged_into].merged_into;
        part = parts[part].merged_into;
    }
    return &parts[part];
}

/* The turn from one side into another that starts where it ends. */
static int turn_between_sides(const triangle_mesh *mesh, int32_t into, int32_t out) {
    return orientation(side_start(mesh, into), side_start(mesh, out),
                       side_start(mesh, mesh->sides[out].next));
}

static void merge_across(triangle_mesh *mesh, int32_t side, int32_t max_corners) {
    mesh_side *sides = mesh->sides;
    mesh_side *here = &sides[side];
    mesh_side *there = &sides[here->twin];
    mesh_part *part = part_of_side(mesh, side);
    mesh_part *other = part_of_side(mesh, here->twin);
    int at_start = turn_between_sides(mesh, here->previous, there->next);
    int at_end = turn_between_sides(mesh, there->previous, here->next);
    int32_t corner_count = part->corner_count + other->corner_count - 4 + at_start + at_end;
    if (at_start < 0 || at_end < 0 || corner_count > max_corners) {
        return;
    }
    sides[here->previous].next = there->next;
    sides[there->next].previous = here->previous;
    sides[there->previous].next = here->next;
    sides[here->next].previous = there->previous;
    here->used = there->used = true;
    other->merged_into = part->merged_into;
    part->corner_count = corner_count;
}

static void merge_mesh_parts(triangle_mesh *mesh, int32_t max_corners) {
    size_t count = 0;
    for (int32_t side = 0; side < mesh->side_count; side++) {
        int32_t twin = mesh->sides[side].twin;
        mesh->parts[side / 3] = (mesh_part){side / 3, 3};
        if (twin > side) {
            hm_vec diagonal = vec_sub(side_start(mesh, twin), side_start(mesh, side));
            mesh->list[count++] = (keyed_side){vec_dot(diagonal, diagonal), side};
        }
    }
    hm_sort(mesh->list, count, sizeof *mesh->list, side_key_is_larger, NULL);
    for (size_t i = 0; i < count; i++) {
        merge_across(mesh, mesh->list[i].side, max_corners);
    }
}

static bool list_mesh_parts(triangle_mesh *mesh, hm_rings *parts, hm_error *error) {
    mesh_side *sides = mesh->sides;
    for (int32_t first = 0; first < mesh->side_count; first++) {
        if (sides[first].used) {
            continue;
        }
        for (int32_t side = first; !sides[side].used; side = sides[side].next) {
            sides[side].used = true;
            if (turn_between_sides(mesh, sides[side].previous, side) > 0 &&
                !hm_rings_add(parts, side_start(mesh, side), error)) {
                return false;
            }
        }
        if (!hm_rings_close(parts, error)) {
            return false;
        }
    }
    return true;
}

bool hm_merge_triangles(const hm_vec *points, hm_triangles *triangles, int32_t max_corners,
                        hm_rings *parts, hm_error *error) {
    size_t side_count = 3 * triangles->count;
    triangle_mesh mesh = {
        .points = points, .starts = triangles->corners, .side_count = (int32_t)side_count};
    mesh.sides = hm_alloc_array(side_count, sizeof *mesh.sides, error);
    mesh.list = mesh.sides ? hm_alloc_array(side_count, sizeof *mesh.list, error) : NULL;
    mesh.parts = mesh.list ? hm_alloc_array(triangles->count, sizeof *mesh.parts, error) : NULL;
    bool good = mesh.parts != NULL;
    if (good) {
        link_mesh_sides(&mesh);
        fatten_triangles(&mesh);
        merge_mesh_parts(&mesh, max_corners);
        good = list_mesh_parts(&mesh, parts, error);
    }
    hm_free(mesh.parts);
    hm_free(mesh.list);
    hm_free(mesh.sides);
    return good;
}
