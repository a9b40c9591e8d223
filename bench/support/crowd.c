#include "support/crowd.h"

#include "support/sprites.h"

#include <math.h>
#include <stdlib.h>

const char *const crowd_names[CROWD_KIND_COUNT] = {"boxes",
                                                   "tight clusters",
                                                   "power-law sizes",
                                                   "long thin boxes",
                                                   "one column",
                                                   "one at 1e8",
                                                   "one covering all",
                                                   "1% moving",
                                                   "erratic boxes",
                                                   "bullets on targets",
                                                   "bullets, 0.9 pairs each",
                                                   "bullets, targets spread",
                                                   "axis-aligned sprites",
                                                   "turning sprites"};

static hm_vec draw_vec(bench_random *random, double low, double high) {
    double x = bench_uniform(random, low, high);
    return (hm_vec){x, bench_uniform(random, low, high)};
}

static hm_vec draw_box_size(crowd_kind kind, bench_random *random) {
    if (kind == THIN) {
        double length = bench_uniform(random, 200, 1000);
        double across = bench_uniform(random, 2, 8);
        return bench_index(random, 2) ? (hm_vec){length, across} : (hm_vec){across, length};
    }
    hm_vec size = draw_vec(random, 8, 64);
    double factor = kind == POWER_LAW               ? 0.25 / sqrt(bench_uniform(random, 1e-5, 1))
                    : bench_index(random, 100) == 0 ? 4
                                                    : 1;
    return (hm_vec){size.x * factor, size.y * factor};
}

static void draw_sprite(crowd *self, size_t i, bench_random *random) {
    const sprite_class *medium = bench_sprites(MEDIUM_SPRITES);
    const bench_sprite *sprite = &medium->sprites[bench_index(random, medium->count)];
    self->shapes[i] = hm_shape_retain(sprite->mask);
    self->bodies[i].size = (hm_vec){sprite->pixels.width, sprite->pixels.height};
    if (self->headings) {
        double angle = bench_uniform(random, 0, 2 * BENCH_PI);
        double spin = bench_uniform(random, -0.05, 0.05);
        self->headings[i] = (hm_vec){cos(angle), sin(angle)};
        self->spins[i] = (hm_vec){cos(spin), sin(spin)};
    }
}

/* The side of the square in which these boxes make 0.9 pairs a body. */
static double side_for_sizes(const crowd *self) {
    double count = (double)self->count;
    hm_vec mean = {0, 0};
    double mean_area = 0;
    for (size_t i = 0; i < self->count; i++) {
        hm_box box = crowd_box(self, i);
        mean = (hm_vec){mean.x + box.width / count, mean.y + box.height / count};
        mean_area += box.width * box.height / count;
    }
    return sqrt(count * (mean_area + mean.x * mean.y) / 0.9);
}

static void lay_out_pens(crowd *self, bench_random *random) {
    crowd_kind kind = self->kind;
    bool resized = kind == POWER_LAW || kind == THIN || kind >= SPRITES;
    double side = resized ? side_for_sizes(self) : 56 * sqrt((double)self->count);
    self->pen_count = 1;
    self->pens[0] = self->field = (hm_box){0, 0, side, side};
    if (kind == COLUMN) {
        self->pens[0] = (hm_box){0, 0, 64, 36 * (double)self->count};
    } else if (kind == CLUSTERS || crowd_is_of_bullets(kind)) {
        double across =
            kind == BULLETS_WIDE
                ? side_for_sizes(self) * sqrt(2 * (double)self->targets / (double)self->count)
                : side / sqrt(200);
        self->pen_count = kind == CLUSTERS ? 20 : 1;
        for (size_t i = 0; i < self->pen_count; i++) {
            hm_vec corner = draw_vec(random, 0, side);
            self->pens[i] = (hm_box){corner.x, corner.y, across, across};
        }
    }
}

/* The first so many bodies have the run of the whole square. */
static size_t roaming(const crowd *self) {
    return self->kind == BULLETS_AFAR ? self->targets : 0;
}

static void place_bodies(crowd *self, bench_random *random) {
    for (size_t i = 0; i < self->count; i++) {
        hm_box pen = i < roaming(self) ? self->field : self->pens[i % self->pen_count];
        hm_vec part = draw_vec(random, 0, 1);
        self->bodies[i].at = (hm_vec){pen.x + part.x * pen.width, pen.y + part.y * pen.height};
        self->bodies[i].velocity = draw_vec(random, -4, 4);
    }
    double side = self->pens[0].width;
    if (self->kind == OUTLIER) {
        self->bodies[0].at = (hm_vec){1e8, 1e8};
    } else if (self->kind == COVERED) {
        self->bodies[0] = (crowd_body){.at = {-10, -10}, .size = {side + 300, side + 300}};
    }
}

crowd crowd_new(crowd_kind kind, size_t count) {
    crowd self = {.kind = kind,
                  .count = count,
                  .moving = kind == MOSTLY_STILL ? count / 100 : count,
                  .targets = crowd_is_of_bullets(kind) ? 50 : count,
                  .bodies = bench_alloc(count, sizeof(crowd_body)),
                  .shapes = bench_alloc(count, sizeof(hm_shape *))};
    if (kind == TURNING) {
        self.headings = bench_alloc(count, sizeof(hm_vec));
        self.spins = bench_alloc(count, sizeof(hm_vec));
    }
    bench_random random = {count};
    for (size_t i = 0; i < count; i++) {
        if (kind >= SPRITES) {
            draw_sprite(&self, i, &random);
        } else {
            self.bodies[i].size = draw_box_size(kind, &random);
        }
    }
    lay_out_pens(&self, &random);
    place_bodies(&self, &random);
    for (size_t i = 0; i < count && kind < SPRITES; i++) {
        hm_error error;
        self.shapes[i] = hm_rect(0, 0, self.bodies[i].size.x, self.bodies[i].size.y, &error);
        if (!self.shapes[i]) {
            bench_fail("%s", error.message);
        }
    }
    return self;
}

void crowd_free(crowd *self) {
    for (size_t i = 0; i < self->count; i++) {
        hm_shape_release(self->shapes[i]);
    }
    free(self->shapes);
    free(self->bodies);
    free(self->headings);
    free(self->spins);
}

static void bounce(double *at, double *velocity, double low, double length) {
    *at += *velocity;
    if (*at < low || *at > low + length) {
        *velocity = -*velocity;
    }
}

static void step_bodies(crowd_body *bodies, size_t from, size_t to, size_t stride, hm_box pen) {
    for (size_t i = from; i < to; i += stride) {
        bounce(&bodies[i].at.x, &bodies[i].velocity.x, pen.x, pen.width);
        bounce(&bodies[i].at.y, &bodies[i].velocity.y, pen.y, pen.height);
    }
}

static void pass_velocities_along(crowd *self) {
    hm_vec first = self->bodies[0].velocity;
    for (size_t i = 1; i < self->count; i++) {
        self->bodies[i - 1].velocity = self->bodies[i].velocity;
    }
    self->bodies[self->count - 1].velocity = first;
}

void crowd_step(crowd *self) {
    if (self->kind == ERRATIC) {
        pass_velocities_along(self);
    }
    step_bodies(self->bodies, 0, roaming(self), 1, self->field);
    for (size_t pen = 0; pen < self->pen_count; pen++) {
        step_bodies(self->bodies, roaming(self) + pen, self->moving, self->pen_count,
                    self->pens[pen]);
    }
    for (size_t i = 0; self->headings && i < self->moving; i++) {
        hm_vec h = self->headings[i];
        hm_vec s = self->spins[i];
        self->headings[i] = (hm_vec){h.x * s.x - h.y * s.y, h.x * s.y + h.y * s.x};
    }
}

hm_box crowd_box(const crowd *self, size_t i) {
    const crowd_body *body = &self->bodies[i];
    if (!self->headings) {
        return (hm_box){body->at.x, body->at.y, body->size.x, body->size.y};
    }
    hm_vec h = {fabs(self->headings[i].x), fabs(self->headings[i].y)};
    double width = h.x * body->size.x + h.y * body->size.y;
    double height = h.y * body->size.x + h.x * body->size.y;
    return (hm_box){body->at.x - width / 2, body->at.y - height / 2, width, height};
}
