/* The ground: one editable mask the size of the screen. The world sees each edit by itself. */
#include "game.h"

static int32_t least(int32_t a, int32_t b) {
    return a < b ? a : b;
}

static int32_t most(int32_t a, int32_t b) {
    return a > b ? a : b;
}

static hm_region joined(hm_region a, hm_region b) {
    if (a.width == 0 || b.width == 0) {
        return a.width ? a : b;
    }
    int32_t x = least(a.x, b.x);
    int32_t y = least(a.y, b.y);
    return (hm_region){x, y, most(a.x + a.width, b.x + b.width) - x,
                       most(a.y + a.height, b.y + b.height) - y};
}

bool raise_ground(game *self) {
    enum {
        STEP = 8,
        SKYLINE = WIDTH / STEP + 1
    };
    hm_vec corners[SKYLINE + 2] = {[SKYLINE] = {WIDTH, HEIGHT}, {0, HEIGHT}};
    for (int i = 0; i < SKYLINE; i++) {
        double x = i * STEP;
        corners[i] = (hm_vec){x, 480 + heading(x / 110, 34).y + heading(x / 37, 14).x};
    }
    hm_shape *hills = hm_polygon(corners, SKYLINE + 2, &self->error);
    bool ok = hills && hm_mask_paint(self->ground, hills, NULL, NULL, &self->error);
    hm_shape_release(hills);
    self->ground_changed = (hm_region){0, 0, WIDTH, HEIGHT};
    return ok;
}

bool dig(game *self, hm_vec at, double radius) {
    hm_region changed = {0};
    hm_shape *crater = hm_circle(at.x, at.y, radius, &self->error);
    bool ok = crater && hm_mask_erase(self->ground, crater, NULL, &changed, &self->error);
    hm_shape_release(crater);
    self->ground_changed = joined(self->ground_changed, changed);
    burst(self, at, 0xC98A5B, (int)radius);
    return ok;
}
