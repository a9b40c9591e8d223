/* A tile layer as blocks of cells. Chunks that lie close together share a block, and the space
 * between blocks costs nothing. */
#include "map.h"

#include <string.h>

static int64_t area_of(hm_region region) {
    return (int64_t)region.width * region.height;
}

static bool reserve_cells(hm_map_reader *reader, hm_place place, hm_region region) {
    size_t max_cells = reader->loader->reader->options.max_cells;
    if (region.width > HM_MAX_SIDE || region.height > HM_MAX_SIDE ||
        area_of(region) > (int64_t)(max_cells - reader->cell_count)) {
        return over_limit(reader->loader, place,
                          "%d x %d cells takes the map over the limit of %d a side and %zu in all",
                          (int)region.width, (int)region.height, HM_MAX_SIDE, max_cells);
    }
    reader->cell_count += (size_t)area_of(region);
    return true;
}

/* Reads the block whose size is on `sized`, and adds it to the list unless it has no cells. */
static void read_block(hm_map_reader *reader, const hm_node *sized, const hm_node *data,
                       hm_cell_coding coding, hm_region region, hm_arena *arena, hm_list *blocks) {
    hm_loader *loader = reader->loader;
    region.width = hm_node_need_int(loader, sized, "width", 0);
    region.height = hm_node_need_int(loader, sized, "height", 0);
    if (!load_ok(loader) || !reserve_cells(reader, sized->place, region) || area_of(region) == 0) {
        return;
    }
    size_t count = (size_t)area_of(region);
    uint32_t *cells = hm_arena_array(arena, count, sizeof *cells, &loader->error);
    if (!cells || !hm_decode_cells(reader, data, coding, cells, region)) {
        return;
    }
    uint32_t kept_bits = HM_TILE_ID_BITS | TILE_FLIPS;
    kept_bits |= reader->map->layout.orientation == HM_MAP_HEXAGONAL ? HM_TILE_TURN_120 : 0;
    for (size_t i = 0; i < count; i++) {
        cells[i] = cells[i] & HM_TILE_ID_BITS ? cells[i] & kept_bits : 0;
    }
    hm_block *block = hm_list_add(blocks, arena, sizeof *block, &loader->error);
    if (block) {
        *block = (hm_block){region, cells};
    }
}

static void widen(int32_t *start, int32_t *length, int32_t other_start, int32_t other_length) {
    int32_t end = *start + *length;
    int32_t other_end = other_start + other_length;
    *start = other_start < *start ? other_start : *start;
    *length = (other_end > end ? other_end : end) - *start;
}

static hm_region region_round(const hm_block *blocks, int32_t count) {
    hm_region all = count ? blocks[0].region : (hm_region){0};
    for (int32_t i = 1; i < count; i++) {
        widen(&all.x, &all.width, blocks[i].region.x, blocks[i].region.width);
        widen(&all.y, &all.height, blocks[i].region.y, blocks[i].region.height);
    }
    return all;
}

static void join_chunks(hm_loader *loader, const hm_block *chunks, int32_t count, hm_list *blocks) {
    hm_region all = region_round(chunks, count);
    uint32_t *cells = hm_keep_array(loader, (size_t)area_of(all), sizeof *cells);
    hm_block *block = hm_keep_item(loader, blocks, sizeof *block);
    if (!block) {
        return;
    }
    *block = (hm_block){all, cells};
    for (const hm_block *chunk = chunks; chunk < chunks + count; chunk++) {
        hm_region at = chunk->region;
        for (int32_t row = 0; row < at.height; row++) {
            size_t start =
                (size_t)(at.y - all.y + row) * (size_t)all.width + (size_t)(at.x - all.x);
            memcpy(cells + start, chunk->cells + (size_t)row * (size_t)at.width,
                   (size_t)at.width * sizeof *cells);
        }
    }
}

/* Moves the chunks that start in the first half of `all` to the front, and counts them. */
static int32_t split_chunks(hm_block *chunks, int32_t count, hm_region all) {
    int32_t front = 0;
    for (int32_t i = 0; i < count; i++) {
        hm_block chunk = chunks[i];
        if (all.width > all.height ? chunk.region.x - all.x < all.width / 2
                                   : chunk.region.y - all.y < all.height / 2) {
            chunks[i] = chunks[front];
            chunks[front++] = chunk;
        }
    }
    return front;
}

/* `slack` is the empty cells that are worth having one block for, beyond three in four. */
static void cluster_chunks(hm_map_reader *reader, hm_block *chunks, int32_t count, int64_t slack,
                           hm_list *blocks) {
    hm_region all = region_round(chunks, count);
    int64_t filled = 0;
    for (int32_t i = 0; i < count; i++) {
        filled += area_of(chunks[i].region);
    }
    int64_t gaps = area_of(all) > filled ? area_of(all) - filled : 0;
    int64_t allowance = (int64_t)(reader->loader->reader->options.max_cells - reader->cell_count);
    if (gaps <= 3 * filled + slack && gaps <= allowance && all.width <= HM_MAX_SIDE &&
        all.height <= HM_MAX_SIDE) {
        reader->cell_count += (size_t)gaps;
        join_chunks(reader->loader, chunks, count, blocks);
        return;
    }
    int32_t front = split_chunks(chunks, count, all);
    front = front > 0 && front < count ? front : count / 2;
    cluster_chunks(reader, chunks, front, 0, blocks);
    cluster_chunks(reader, chunks + front, count - front, 0, blocks);
}

static void read_chunks(hm_map_reader *reader, const hm_node *chunk, hm_cell_coding coding,
                        hm_list *blocks) {
    const int64_t small_map_cells = 65536;
    hm_loader *loader = reader->loader;
    hm_list chunks = {0};
    for (; chunk && load_ok(loader); chunk = hm_node_next(chunk)) {
        hm_region region = {0};
        region.x = hm_node_need_int(loader, chunk, "x", INT32_MIN);
        region.y = hm_node_need_int(loader, chunk, "y", INT32_MIN);
        const hm_node *data =
            chunk->type == HM_NODE_ELEMENT ? chunk : hm_node_need(loader, chunk, "data");
        read_block(reader, chunk, data, coding, region, &loader->scratch, &chunks);
    }
    if (load_ok(loader) && chunks.count > 0) {
        int64_t slack = loader->reader->options.join_chunks ? HM_MAX_MAP_CELLS : small_map_cells;
        cluster_chunks(reader, chunks.items, chunks.count, slack, blocks);
    }
}

static int32_t count_tiles(const hm_block *blocks, int32_t count) {
    int32_t tiles = 0;
    for (int32_t i = 0; i < count; i++) {
        for (int64_t cell = 0; cell < area_of(blocks[i].region); cell++) {
            tiles += blocks[i].cells[cell] != 0;
        }
    }
    return tiles;
}

void hm_read_tile_layer(hm_map_reader *reader, const hm_node *node, hm_layer_data *layer) {
    hm_loader *loader = reader->loader;
    const hm_node *data = hm_node_get(node, "data");
    const hm_node *about = node->type == HM_NODE_ELEMENT ? data : node;
    hm_cell_coding coding;
    coding.encoding = hm_node_text(loader, about, "encoding");
    coding.compression = hm_node_text(loader, about, "compression");
    const hm_node *chunk = hm_node_first(loader, about, "chunks", "chunk");
    /* An infinite map's empty layer has neither chunks nor cells. */
    bool is_blank = !data || (data->type == HM_NODE_ELEMENT && !*hm_skip_blanks(data->text));
    if (chunk || hm_node_get(about, "chunks") || (reader->is_infinite && is_blank)) {
        read_chunks(reader, chunk, coding, &layer->blocks);
    } else if (hm_node_need(loader, node, "data")) {
        /* Old files may move a layer by whole cells. */
        hm_region region = {0};
        region.x = (int32_t)hm_node_optional_number(loader, node, "x", 0);
        region.y = (int32_t)hm_node_optional_number(loader, node, "y", 0);
        read_block(reader, node, data, coding, region, &loader->kept, &layer->blocks);
    }
    layer->about.cells = region_round(layer->blocks.items, layer->blocks.count);
    layer->about.tile_count = count_tiles(layer->blocks.items, layer->blocks.count);
}
