#include "edit/shape_archive.h"

#include "base/alloc.h"
#include "base/error.h"
#include "edit/versions.h"

#define CORNER_BYTES 16
#define MEMBER_BYTES 52
#define TILE_BYTES 41
#define LEAST_SHAPE_BYTES 5

/* A constructor's refusal of what was read is a fault of the bytes, unless memory ran out. */
static hm_shape *made_from_bytes(hm_archive *archive, hm_shape *shape, const hm_error *cause) {
    if (shape) {
        return shape;
    }
    if (cause->code == HM_ERROR_MEMORY) {
        hm_archive_succeeded(archive, hm_fail(archive->error, cause->code, "%s", cause->message));
    }
    hm_archive_require(archive, false, cause->message);
    return NULL;
}

static bool is_ready_to_make(const hm_archive *archive) {
    return archive_reads(archive) && !archive->failed;
}

/* Memory for a list that is being read. Otherwise, and after a failure, NULL. */
static void *list_to_read(hm_archive *archive, size_t count, size_t item_size) {
    void *list =
        is_ready_to_make(archive) ? hm_alloc_zeroed(count, item_size, archive->error) : NULL;
    hm_archive_succeeded(archive, list || !archive_reads(archive));
    return list;
}

static hm_shape *archive_simple_shape(hm_archive *archive, int32_t kind, const hm_shape *shape) {
    double n[HM_MAX_GEOMETRY] = {0};
    hm_shape_geometry(shape, n, HM_MAX_GEOMETRY);
    for (size_t i = 0; i < argument_count_of_kind(kind); i++) {
        n[i] = hm_archive_double(archive, n[i]);
    }
    if (!is_ready_to_make(archive)) {
        return NULL;
    }
    hm_error cause;
    hm_shape *made = kind == HM_KIND_POINT     ? hm_point(n[0], n[1], &cause)
                     : kind == HM_KIND_SEGMENT ? hm_segment(n[0], n[1], n[2], n[3], &cause)
                     : kind == HM_KIND_CIRCLE  ? hm_circle(n[0], n[1], n[2], &cause)
                     : kind == HM_KIND_ELLIPSE ? hm_ellipse(n[0], n[1], n[2], n[3], &cause)
                     : kind == HM_KIND_CAPSULE ? hm_capsule(n[0], n[1], n[2], n[3], n[4], &cause)
                                               : hm_rect(n[0], n[1], n[2], n[3], &cause);
    return made_from_bytes(archive, made, &cause);
}

static void write_polygon(hm_archive *archive, const hm_shape *polygon) {
    const size_t *sizes;
    size_t ring_count;
    const hm_vec *corners = hm_polygon_corners(polygon, &sizes, &ring_count);
    size_t total = 0;
    archive_u32(archive, (uint32_t)ring_count);
    for (size_t ring = 0; ring < ring_count; ring++) {
        total += archive_u32(archive, (uint32_t)sizes[ring]);
    }
    for (size_t i = 0; i < total; i++) {
        hm_archive_vec(archive, corners[i]);
    }
}

static hm_shape *read_polygon(hm_archive *archive) {
    size_t ring_count = hm_archive_count(archive, 0, 4);
    size_t *sizes = list_to_read(archive, ring_count, sizeof *sizes);
    uint64_t total = 0;
    for (size_t ring = 0; sizes && ring < ring_count; ring++) {
        total += sizes[ring] = archive_u32(archive, 0);
    }
    hm_archive_require(archive, total <= (archive->size - archive->at) / CORNER_BYTES,
                       "a polygon has more corners than the bytes that are left");
    hm_vec *corners = list_to_read(archive, (size_t)total, sizeof *corners);
    for (size_t i = 0; corners && i < total; i++) {
        corners[i] = hm_archive_vec(archive, vec(0, 0));
    }
    hm_error cause;
    hm_shape *made =
        is_ready_to_make(archive)
            ? made_from_bytes(archive, hm_polygon_with_holes(corners, sizes, ring_count, &cause),
                              &cause)
            : NULL;
    hm_free(corners);
    hm_free(sizes);
    return made;
}

static int32_t archive_side(hm_archive *archive, int32_t side) {
    uint32_t stored = archive_u32(archive, (uint32_t)side);
    return hm_archive_require(archive, stored <= HM_MAX_SIDE,
                              "a mask or tile grid is past the limit of 32768 a side")
               ? (int32_t)stored
               : 0;
}

/* Pixels are stored as HM_PIXELS_BITS_LSB. */
static hm_shape *archive_mask(hm_archive *archive, const hm_shape *mask) {
    bool editable = hm_archive_bool(archive, hm_shape_is_editable(mask));
    int32_t width = archive_side(archive, hm_mask_width(mask));
    int32_t height = archive_side(archive, hm_mask_height(mask));
    int32_t stride = (width + 7) / 8;
    if (archive->mode == ARCHIVE_HASH) {
        archive_u64(archive, hm_contents_hash(mask));
        return NULL;
    }
    uint8_t *byte = hm_archive_block(archive, (uint64_t)stride * (uint64_t)height);
    hm_bitmap bitmap = mask ? mask->as.mask.bitmap : (hm_bitmap){0};
    if (!byte || (!mask && !hm_archive_succeeded(
                               archive, hm_bitmap_init(&bitmap, width, height, archive->error)))) {
        return NULL;
    }
    for (int32_t y = 0; y < height; y++) {
        for (int32_t x = 0; x < width; x += 8, byte++) {
            uint64_t *word = bitmap_strip(&bitmap, x >> 6) + y;
            if (mask) {
                *byte = (uint8_t)(*word >> (x & 63));
            } else {
                *word |= (uint64_t)(*byte & 0xFF >> max_int(x + 8 - width, 0)) << (x & 63);
            }
        }
    }
    hm_shape *made = mask ? NULL : hm_shape_from_bitmap(&bitmap, editable, archive->error);
    hm_archive_succeeded(archive, mask || made);
    return made;
}

static hm_shape *archive_group(hm_archive *archive, const hm_shape_table *table,
                               const hm_shape *group) {
    uint32_t count = hm_archive_count(archive, (size_t)hm_shape_member_count(group), MEMBER_BYTES);
    const hm_shape **members = list_to_read(archive, count, sizeof(const hm_shape *));
    hm_pose *poses = list_to_read(archive, count, sizeof *poses);
    for (uint32_t i = 0; i < count && !archive->failed; i++) {
        hm_member member = group ? group->as.group.members[i] : (hm_member){0};
        const hm_shape *shape = hm_archive_shape(archive, table, member.shape);
        hm_pose pose = hm_archive_pose(archive, &member.pose);
        if (members && poses) {
            members[i] = shape;
            poses[i] = pose;
        }
    }
    hm_error cause;
    hm_shape *made = is_ready_to_make(archive)
                         ? made_from_bytes(archive, hm_group(members, poses, count, &cause), &cause)
                         : NULL;
    hm_free((void *)members);
    hm_free(poses);
    return made;
}

static hm_tile archive_tile(hm_archive *archive, const hm_shape_table *table, hm_tile tile) {
    tile.id = archive_u32(archive, tile.id);
    tile.one_way = hm_archive_bool(archive, tile.one_way);
    tile.shape = hm_archive_shape(archive, table, tile.shape);
    tile.width = hm_archive_double(archive, tile.width);
    tile.height = hm_archive_double(archive, tile.height);
    tile.offset = hm_archive_vec(archive, tile.offset);
    return tile;
}

/* Returns the cells that it read. */
static uint32_t *archive_cells(hm_archive *archive, const hm_shape *grid, size_t count) {
    if (archive->mode == ARCHIVE_HASH) {
        archive_u64(archive, hm_contents_hash(grid));
        return NULL;
    }
    hm_archive_require(archive, count <= (archive->size - archive->at) / 4,
                       "a tile grid has more cells than the bytes that are left");
    uint32_t *cells = list_to_read(archive, count, sizeof *cells);
    for (size_t i = 0; i < count && !archive->failed; i++) {
        uint32_t cell = archive_u32(archive, grid ? grid->as.tiles.cells[i] : 0);
        if (cells) {
            cells[i] = cell;
        }
    }
    return cells;
}

static hm_shape *archive_tile_grid(hm_archive *archive, const hm_shape_table *table,
                                   const hm_shape *grid) {
    hm_tiles_options options = {.size = sizeof options};
    hm_tiles_geometry(grid, &options, NULL);
    options.editable = hm_archive_bool(archive, options.editable);
    options.unlisted_empty = hm_archive_bool(archive, options.unlisted_empty);
    options.columns = archive_side(archive, options.columns);
    options.rows = archive_side(archive, options.rows);
    options.cell_width = hm_archive_double(archive, options.cell_width);
    options.cell_height = hm_archive_double(archive, options.cell_height);
    options.origin = hm_archive_vec(archive, options.origin);
    options.tile_count = hm_archive_count(archive, options.tile_count, TILE_BYTES);
    hm_tile *tiles = list_to_read(archive, options.tile_count, sizeof *tiles);
    for (size_t i = 0; i < options.tile_count && !archive->failed; i++) {
        hm_tile tile = archive_tile(archive, table, grid ? options.tiles[i] : (hm_tile){0});
        if (tiles) {
            tiles[i] = tile;
        }
    }
    uint32_t *cells = archive_cells(archive, grid, (size_t)options.columns * (size_t)options.rows);
    options.tiles = tiles;
    options.cells = cells;
    hm_error cause;
    hm_shape *made = is_ready_to_make(archive)
                         ? made_from_bytes(archive, hm_tiles(&options, &cause), &cause)
                         : NULL;
    hm_free(tiles);
    hm_free(cells);
    return made;
}

/* When reading, `shape` is NULL and the result is the new shape. */
static hm_shape *archive_definition(hm_archive *archive, const hm_shape_table *table,
                                    const hm_shape *shape) {
    int32_t kind = (int32_t)archive_number(archive, (uint64_t)hm_shape_kind(shape), 1);
    if (!hm_archive_require(archive, kind >= HM_KIND_POINT && kind <= HM_KIND_TILES,
                            "a shape is of no known kind")) {
        return NULL;
    }
    switch (kind) {
    case HM_KIND_POLYGON:
        if (!shape) {
            return read_polygon(archive);
        }
        write_polygon(archive, shape);
        return NULL;
    case HM_KIND_MASK:
        return archive_mask(archive, shape);
    case HM_KIND_GROUP:
        return archive_group(archive, table, shape);
    case HM_KIND_TILES:
        return archive_tile_grid(archive, table, shape);
    default:
        return archive_simple_shape(archive, kind, shape);
    }
}

static uint64_t hash_of_definition(const hm_shape_table *table, const hm_shape *shape) {
    hm_archive archive = {.mode = ARCHIVE_HASH};
    archive_definition(&archive, table, shape);
    return archive.hash;
}

/* A fixed shape keeps its hash. Threads that race to store it store the same value. */
static uint64_t hash_of_shape(const hm_shape_table *table, const hm_shape *shape) {
    if (HM_UNLIKELY(shape->may_change)) {
        return table->hashes[hm_shape_set_index(&table->set, shape)];
    }
    hm_counter *kept = (hm_counter *)&shape->hash;
    if (counter_load(kept) == 0) {
        counter_store(kept, (long)(hash_of_definition(table, shape) >> 33) | 1);
    }
    return (uint64_t)counter_load(kept);
}

const hm_shape *hm_archive_shape(hm_archive *archive, const hm_shape_table *table,
                                 const hm_shape *shape) {
    if (shape) {
        archive_number(archive,
                       archive->mode == ARCHIVE_HASH ? hash_of_shape(table, shape)
                                                     : hm_shape_set_index(&table->set, shape),
                       4);
        return shape;
    }
    uint32_t index = archive_u32(archive, 0);
    return hm_archive_require(archive, index < table->made_count,
                              "a shape is used before it is stored")
               ? table->made[index]
               : NULL;
}

void hm_archive_shape_table(hm_archive *archive, hm_shape_table *table) {
    if (archive->mode == ARCHIVE_HASH) {
        for (size_t i = 0; i < table->set.count; i++) {
            table->hashes[i] = hash_of_definition(table, table->set.shapes[i]);
        }
        return;
    }
    uint32_t count = hm_archive_count(archive, table->set.count, LEAST_SHAPE_BYTES);
    for (size_t i = 0; i < table->set.count; i++) {
        archive_definition(archive, table, table->set.shapes[i]);
    }
    table->made = list_to_read(archive, count, sizeof(hm_shape *));
    while (table->made && table->made_count < count && !archive->failed) {
        hm_shape *made = archive_definition(archive, table, NULL);
        table->made[table->made_count] = made;
        table->made_count += made != NULL;
    }
}

void hm_shape_table_free(hm_shape_table *table) {
    while (table->made_count > 0) {
        hm_shape_release(table->made[--table->made_count]);
    }
    hm_free((void *)table->made);
    hm_free(table->hashes);
    hm_shape_set_free(&table->set);
}

static void write_shape_file(hm_archive *archive, const void *table) {
    hm_archive_shape_table(archive, (hm_shape_table *)table);
}

size_t hm_shape_to_bytes(const hm_shape *shape, void *bytes, size_t capacity, hm_error *error) {
    hm_shape_table table = {0};
    size_t size = 0;
    if (hm_check_given(shape, "shape", error) &&
        (!capacity || hm_check_given(bytes, "bytes", error)) &&
        hm_shape_set_add(&table.set, shape, false, error)) {
        size = hm_archive_write_file(HOLDS_SHAPE, write_shape_file, &table, bytes, capacity, error);
    }
    hm_shape_table_free(&table);
    return size;
}

hm_shape *hm_shape_from_bytes(const void *bytes, size_t size, hm_error *error) {
    hm_archive archive;
    hm_shape_table table = {0};
    hm_shape *shape = NULL;
    if (!hm_archive_open_file(&archive, HOLDS_SHAPE, bytes, size, error)) {
        return NULL;
    }
    hm_archive_shape_table(&archive, &table);
    hm_archive_require(&archive, table.made_count > 0, "there is no shape");
    if (hm_archive_close_file(&archive) && table.made) {
        shape = table.made[--table.made_count];
    }
    hm_shape_table_free(&table);
    return shape;
}
