#include "mask/runs.h"

#include "base/alloc.h"
#include "base/compiler.h"

int32_t hm_bitmap_find(const hm_bitmap *bitmap, int32_t x, int32_t y, bool solid) {
    for (; x < bitmap->width; x = (x | 63) + 1) {
        uint64_t word = bitmap_strip(bitmap, x >> 6)[y];
        uint64_t found = (solid ? word : ~word) >> (x & 63);
        if (found) {
            return x + lowest_bit(found);
        }
    }
    return bitmap->width;
}

static size_t count_bitmap_runs(const hm_bitmap *bitmap) {
    size_t count = 0;
    for (int32_t strip = 0; strip < bitmap->strip_count; strip++) {
        const uint64_t *words = bitmap_strip(bitmap, strip);
        for (int32_t y = 0; y < bitmap->height; y++) {
            uint64_t carry = strip ? bitmap_strip(bitmap, strip - 1)[y] >> 63 : 0;
            count += (size_t)bit_count(words[y] & ~(words[y] << 1 | carry));
        }
    }
    return count;
}

static int32_t first_run_of_piece(hm_run *runs, int32_t run) {
    while (runs[run].piece != run) {
        runs[run].piece = runs[runs[run].piece].piece;
        run = runs[run].piece;
    }
    return run;
}

/* Joins the runs of row y, which are the last so far, to those above that they meet. */
static void join_row_above(hm_runs *list, int32_t y, bool diagonal) {
    hm_run *runs = list->runs;
    int32_t above = list->row_starts[y - 1];
    int32_t below = list->row_starts[y];
    while (above < list->row_starts[y] && below < list->count) {
        if (runs[above].start < runs[below].end + diagonal &&
            runs[below].start < runs[above].end + diagonal) {
            int32_t a = first_run_of_piece(runs, above);
            int32_t b = first_run_of_piece(runs, below);
            runs[max_int(a, b)].piece = min_int(a, b);
        }
        if (runs[above].end < runs[below].end) {
            above++;
        } else {
            below++;
        }
    }
}

static void chain_piece_runs(hm_runs *list) {
    hm_run *runs = list->runs;
    for (int32_t run = list->count - 1; run >= 0; run--) {
        int32_t first = runs[run].piece = first_run_of_piece(runs, run);
        if (first == run) {
            list->piece_count++;
        } else {
            runs[run].next = runs[first].next;
            runs[first].next = run;
        }
    }
}

bool hm_runs_from_bitmap(hm_runs *runs, const hm_bitmap *bitmap, bool diagonal, hm_error *error) {
    *runs = (hm_runs){.runs = hm_alloc_array(count_bitmap_runs(bitmap), sizeof(hm_run), error)};
    runs->row_starts =
        runs->runs ? hm_alloc_zeroed((size_t)bitmap->height + 1, sizeof(int32_t), error) : NULL;
    if (!runs->row_starts) {
        return false;
    }
    for (int32_t y = 0; y < bitmap->height; y++) {
        for (int32_t x = hm_bitmap_find(bitmap, 0, y, true); x < bitmap->width; runs->count++) {
            int32_t end = hm_bitmap_find(bitmap, x, y, false);
            runs->runs[runs->count] =
                (hm_run){(uint16_t)x, (uint16_t)end, (uint16_t)y, runs->count, HM_NO_RUN};
            x = hm_bitmap_find(bitmap, end, y, true);
        }
        runs->row_starts[y + 1] = runs->count;
        if (y > 0) {
            join_row_above(runs, y, diagonal);
        }
    }
    chain_piece_runs(runs);
    return true;
}

void hm_runs_free(hm_runs *runs) {
    hm_free(runs->runs);
    hm_free(runs->row_starts);
}

int32_t hm_piece_at(const hm_runs *runs, int32_t x, int32_t y) {
    int32_t low = runs->row_starts[y];
    int32_t high = runs->row_starts[y + 1] - 1;
    while (low < high) {
        int32_t middle = low + (high - low) / 2;
        if (runs->runs[middle].end <= x) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return runs->runs[low].piece;
}
