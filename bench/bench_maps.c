/* The most memory that a process needs to load a large map and make its shape. Each row runs in a
 * child, and the system's count of its pages takes in the libraries' own memory too. */
#define _GNU_SOURCE
#include "support/harness.h"

#include <hitmask/assets.h>

#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    MAP_SIDE = 1000,
    TILE_SIDE = 32,
    SHEET_SIDE = 512,
    TILE_COUNT = (SHEET_SIDE / TILE_SIDE) * (SHEET_SIDE / TILE_SIDE),
    TGA_HEADER = 18
};

/* How a format writes a map: its start, each cell, what stands between cells, and its end. */
typedef struct {
    const char *name, *start, *before_cell, *after_cell, *between, *end;
} spelling;

#define XML_START                                                                                  \
    "<map tilewidth='32' tileheight='32'><tileset firstgid='1' tilewidth='32' tileheight='32'>"    \
    "<image source='sheet'/></tileset><layer name='ground' width='1000' height='1000'>"

static const spelling spellings[] = {
    {"CSV", XML_START "<data encoding='csv'>", "", "", ",", "</data></layer></map>"},
    {"XML cells", XML_START "<data>", "<tile gid='", "'/>", "\n", "</data></layer></map>"},
    {"JSON",
     "{\"tilewidth\":32,\"tileheight\":32,\"tilesets\":[{\"firstgid\":1,\"tilewidth\":32,"
     "\"tileheight\":32,\"image\":\"sheet\"}],\"layers\":[{\"type\":\"tilelayer\","
     "\"name\":\"ground\",\"width\":1000,\"height\":1000,\"data\":[",
     "", "", ", ", "]}]}"},
};

/* Every tile is different, and partly solid. */
static void add_sheet(hm_assets *assets) {
    static uint8_t tga[TGA_HEADER + SHEET_SIDE * SHEET_SIDE * 4] = {
        0, 0, 2, [13] = SHEET_SIDE / 256, [15] = SHEET_SIDE / 256, 32, 8};
    bench_random random = {1};
    for (size_t at = TGA_HEADER + 3; at < sizeof tga; at += 4) {
        tga[at] = bench_index(&random, 4) ? 255 : 0;
    }
    hm_assets_add(assets, "sheet", tga, sizeof tga, NULL);
}

/* Every cell is filled, with any tile under any flip. */
static void add_map(hm_assets *assets, const spelling *format) {
    char *text = NULL;
    size_t length = 0;
    FILE *out = open_memstream(&text, &length);
    bench_random random = {2};
    for (int i = 0; out && i < MAP_SIDE * MAP_SIDE; i++) {
        size_t cell = 1 + bench_index(&random, TILE_COUNT);
        cell |= bench_index(&random, 8) * HM_TILE_FLIP_DIAGONAL;
        (void)fprintf(out, "%s%s%zu%s", i ? format->between : format->start, format->before_cell,
                      cell, format->after_cell);
    }
    if (!out || fputs(format->end, out) < 0 || fclose(out) != 0) {
        bench_fail("out of memory");
    }
    hm_assets_add(assets, "map", text, length, NULL);
    free(text);
}

static void load_map(const spelling *format) {
    hm_assets *assets = hm_assets_new(NULL, NULL);
    add_sheet(assets);
    add_map(assets, format);
    hm_error error;
    hm_layer_options options = {.size = sizeof options, .solid = HM_SOLID_PIXELS};
    const hm_map *map = hm_assets_map(assets, "map", &error);
    hm_shape *ground = map ? hm_map_shape(map, "ground", &options, &error) : NULL;
    if (!ground) {
        bench_fail("%s", error.message);
    }
    hm_shape_release(ground);
    hm_assets_free(assets);
}

static double peak_megabytes(const spelling *format) {
    (void)fflush(stdout);
    pid_t child = fork();
    if (child == 0) {
        load_map(format);
        _exit(0);
    }
    int status = 0;
    struct rusage usage;
    if (child < 0 || wait4(child, &status, 0, &usage) != child || status != 0) {
        bench_fail("the %s map did not load", format->name);
    }
    return (double)usage.ru_maxrss / 1024;
}

int main(int argc, char **argv) {
    bench_start(argc, argv, "Tiled maps of 32-pixel art: the whole process's peak, beside 100 MB");
    for (size_t i = 0; i < sizeof spellings / sizeof *spellings; i++) {
        bench_name name = bench_name_of("memory, 1000 x 1000 map, %s", spellings[i].name);
        if (bench_wanted(name.text)) {
            bench_report_cost(name.text, peak_megabytes(&spellings[i]), 100, "MB", 1);
        }
    }
    return 0;
}
