#include "mover/surroundings.h"

#include "base/sort.h"
#include "mover/ladder.h"
#include "narrowphase/gather.h"
#include "world/proxies.h"

#define FIRST_LIST_BYTES 8192
#define RECTS_AT_ONCE 256
#define TILES_AT_ONCE 64
/* Whole cells count as pixels if this many fit along the character. */
#define CELLS_THAT_ARE_PIXELS 12

typedef struct {
    hm_character *character;
    hm_aabb box;  /* pieces that meet this are kept, */
    hm_aabb wide; /* and masks that meet this, since a slope is read across their seams */
    int32_t most;
    bool own; /* the character's own shape is being taken apart */
} gathering;

static bool gather_shape(const gathering *job, const hm_part *part);

bool hm_surroundings_reserve(hm_character *character, int list, size_t count, size_t item_size) {
    hm_scratch *buffer = &character->world->mover_lists[list];
    if (count <= buffer->size / item_size) {
        return true;
    }
    size_t capacity = 2 * count + FIRST_LIST_BYTES / item_size;
    if (!hm_resize(&buffer->bytes, buffer->size / item_size, capacity, item_size,
                   character->error)) {
        character->out_of_memory = true;
        return false;
    }
    buffer->size = capacity * item_size;
    return true;
}

/* NULL if the list may not or cannot grow. */
static inline void *append_to_list(const gathering *job, int list, size_t item_size) {
    hm_character *character = job->character;
    size_t count = (size_t)character->counts[list];
    if (HM_UNLIKELY(character->counts[list] >= job->most ||
                    ((count + 1) * item_size > character->world->mover_lists[list].size &&
                     !hm_surroundings_reserve(character, list, count + 1, item_size)))) {
        return NULL;
    }
    character->counts[list]++;
    return (char *)character_list(character, list) + count * item_size;
}

static bool keeps_axes(const hm_pose *pose) {
    return (pose->b == 0 && pose->c == 0) || (pose->a == 0 && pose->d == 0);
}

/* The pose must keep the axes. Unlike pose_box, this gives flush boxes exactly equal sides. */
static inline hm_aabb box_under_pose(const hm_pose *pose, hm_aabb box) {
    hm_vec corner = pose_point(pose, box.min);
    return aabb_with((hm_aabb){corner, corner}, pose_point(pose, box.max));
}

static hm_aabb box_in_own_space(const hm_pose *pose, hm_aabb box) {
    hm_aabb moved = {vec_sub(box.min, pose_origin(pose)), vec_sub(box.max, pose_origin(pose))};
    if (pose_only_moves(pose)) {
        return moved;
    }
    double scale = 1 / pose_determinant(pose);
    return pose_box(
        &(hm_pose){pose->d * scale, -pose->b * scale, -pose->c * scale, pose->a * scale, 0, 0},
        moved);
}

/* The piece belongs to the last part. */
static inline bool add_piece(const gathering *job, hm_aabb core, double radius, int32_t convex) {
    hm_part_piece *piece = append_to_list(job, LIST_PIECES, sizeof *piece);
    if (piece) {
        *piece = (hm_part_piece){core, radius, convex, job->character->counts[LIST_PARTS] - 1, 0};
    }
    return piece != NULL;
}

static bool convex_is_rounded_box(const hm_convex *convex) {
    bool fits = !convex->stretched && (convex->count <= 2 || convex->count == 4);
    for (int32_t i = 0; fits && convex->count > 1 && i < convex->count; i++) {
        fits = convex->normals[i].x == 0 || convex->normals[i].y == 0;
    }
    return fits;
}

static bool add_convex_piece(const gathering *job, const hm_convex *convex, const hm_pose *pose) {
    hm_convex placed;
    hm_vec offset = pose_origin(pose);
    if (!pose_only_moves(pose)) {
        hm_convex_place(convex, pose, &placed);
        convex = &placed;
        offset = vec(0, 0);
    }
    double radius = job->own && convex_is_thin(convex)
                        ? SEAM_CLOSING_TOUCHES * job->character->touch
                        : convex->radius;
    hm_aabb core = convex->stretched ? hm_convex_bounds(convex) : aabb_none();
    for (int32_t i = 0; i < convex->count; i++) {
        core = aabb_with(core, convex->corners[i]);
    }
    core = (hm_aabb){vec_add(core.min, offset), vec_add(core.max, offset)};
    if (!aabb_meets(aabb_grown(core, radius), job->box)) {
        return true;
    }
    if (convex_is_rounded_box(convex)) {
        return add_piece(job, core, radius, NO_ITEM);
    }
    hm_convex *kept = append_to_list(job, LIST_CONVEXES, sizeof *kept);
    if (!kept) {
        return false;
    }
    *kept = *convex;
    kept->radius = radius;
    hm_convex_move(kept, offset);
    return add_piece(job, core, radius, job->character->counts[LIST_CONVEXES] - 1);
}

static inline bool add_rect_piece(const gathering *job, hm_aabb rect, const hm_pose *pose) {
    if (pose_only_moves(pose)) {
        hm_vec by = pose_origin(pose);
        return add_piece(job, (hm_aabb){vec_add(rect.min, by), vec_add(rect.max, by)}, 0, NO_ITEM);
    }
    if (keeps_axes(pose)) {
        return add_piece(job, box_under_pose(pose, rect), 0, NO_ITEM);
    }
    hm_convex convex;
    hm_convex_from_box(&convex, rect);
    return add_convex_piece(job, &convex, pose);
}

static double pixel_size_of(const hm_character *character, const hm_part *part) {
    const hm_shape *shape = part->shape;
    bool in_cells = shape->form == FORM_TILES && !shape->as.tiles.has_art;
    if (character->options.step_height == 0 ||
        (shape->form != FORM_MASK && shape->form != FORM_TILES)) {
        return 0;
    }
    const hm_pose *pose = &part->pose;
    double size =
        sqrt(max_of(pose->a * pose->a + pose->b * pose->b, pose->c * pose->c + pose->d * pose->d));
    if (shape->form == FORM_TILES) {
        const hm_tile_grid *grid = &shape->as.tiles;
        size *= in_cells ? max_of(grid->cell_size.x, grid->cell_size.y) : grid->pixel_size;
    }
    return size <= character->options.step_height + character->slop &&
                   (!in_cells || size * CELLS_THAT_ARE_PIXELS <= character->size)
               ? size
               : 0;
}

static bool add_gathered_part(const gathering *job, const hm_part *part) {
    hm_part *kept = append_to_list(job, LIST_PARTS, sizeof *kept);
    if (kept) {
        *kept = *part;
        kept->pixel_size = job->own ? 0 : pixel_size_of(job->character, part);
    }
    return kept != NULL;
}

static bool gather_member(const gathering *job, const hm_part *holder, const hm_shape *shape,
                          const hm_pose *pose, int32_t member, bool one_way) {
    hm_part part = *holder;
    part.shape = shape;
    part.pose = pose_compose(&holder->pose, pose);
    part.member = holder->member == HM_NO_MEMBER ? member : holder->member;
    part.one_way = !job->own && (holder->one_way || one_way);
    return gather_shape(job, &part);
}

/* Whether the next cell up holds a one-way tile too, which makes this one a rung of a ladder. */
static bool is_under_one_way_tile(const gathering *job, const hm_part *grid_part, int32_t member) {
    const hm_tile_grid *grid = &grid_part->shape->as.tiles;
    hm_vec above = vec_add(pose_origin(&grid_part->pose), job->character->options.up);
    hm_vec up = box_in_own_space(&grid_part->pose, (hm_aabb){above, above}).min;
    bool sideways = fabs(up.x) > fabs(up.y);
    int32_t step = (sideways ? up.x : up.y) > 0 ? 1 : -1;
    int32_t column = member % grid->occupied.width + (sideways ? step : 0);
    int32_t row = member / grid->occupied.width + (sideways ? 0 : step);
    return bitmap_get(&grid->occupied, column, row) &&
           (grid_part->one_way || tile_variant_at(grid, column, row)->one_way);
}

static bool gather_one_tile(const gathering *job, const hm_part *part,
                            const hm_gathered_tile *tile) {
    return (!job->own && job->character->options.ladders && (part->one_way || tile->one_way) &&
            is_under_one_way_tile(job, part, tile->member)) ||
           gather_member(job, part, tile->shape, &tile->pose, tile->member, tile->one_way);
}

/* In a one-way body, every tile is a platform of its own. */
static bool gather_each_tile(const gathering *job, const hm_part *part, hm_aabb box) {
    const hm_tile_grid *grid = &part->shape->as.tiles;
    hm_grid_range cells = cells_near_box(grid, box);
    for (int32_t row = cells.top; row < cells.bottom; row++) {
        for (int32_t strip = cells.left >> 6; 64 * strip < cells.right; strip++) {
            uint64_t bits = bitmap_strip(&grid->occupied, strip)[row];
            for (bits &= range_strip_bits(cells, strip); bits; bits &= bits - 1) {
                int32_t column = 64 * strip + lowest_bit(bits);
                hm_gathered_tile tile = {.member = row * grid->occupied.width + column};
                tile.shape = hm_tile_at(grid, column, row, &tile.pose, &tile.one_way);
                if (tile.shape && !gather_one_tile(job, part, &tile)) {
                    return false;
                }
            }
        }
    }
    return true;
}

/* Adds the rectangles in a box of the shape's own space, in halves if they are many. */
static bool gather_rects_in(const gathering *job, const hm_part *part, hm_aabb box) {
    hm_aabb rects[RECTS_AT_ONCE];
    hm_gathered got = {.rects = rects, .rect_capacity = RECTS_AT_ONCE};
    if (hm_gather(part->shape, box, job->own ? ONE_WAY_SOLID : ONE_WAY_SKIPPED, &got)) {
        const hm_pose pose = part->pose; /* a copy, so that its kind is tested only once */
        for (int32_t i = 0; i < got.rect_count; i++) {
            if (!add_rect_piece(job, rects[i], &pose)) {
                return false;
            }
        }
        return true;
    }
    hm_aabb all = part->shape->box;
    box = (hm_aabb){{max_of(box.min.x, all.min.x), max_of(box.min.y, all.min.y)},
                    {min_of(box.max.x, all.max.x), min_of(box.max.y, all.max.y)}};
    hm_aabb halves[2] = {box, box};
    hm_vec middle = aabb_centre(box);
    hm_vec sides = aabb_size(box);
    if (part->shape->form == FORM_TILES && !part->shape->as.tiles.has_art) {
        hm_vec scale = part->shape->as.tiles.cells_per_unit;
        sides = vec(sides.x * scale.x, sides.y * scale.y);
    }
    if (sides.x > sides.y) {
        halves[0].max.x = halves[1].min.x = middle.x;
    } else {
        halves[0].max.y = halves[1].min.y = middle.y;
    }
    return gather_rects_in(job, part, halves[0]) && gather_rects_in(job, part, halves[1]);
}

/* The tiles that are not among a grid's rectangles. */
static bool gather_other_tiles(const gathering *job, const hm_part *part, hm_aabb box) {
    hm_gathered_tile tiles[TILES_AT_ONCE];
    hm_gathered got = {.tiles = tiles, .tile_capacity = TILES_AT_ONCE};
    if (!hm_gather(part->shape, box, job->own ? ONE_WAY_SOLID : ONE_WAY_AS_TILES, &got)) {
        return gather_each_tile(job, part, box);
    }
    for (int32_t i = 0; i < got.tile_count; i++) {
        if (!gather_one_tile(job, part, &tiles[i])) {
            return false;
        }
    }
    return true;
}

static bool gather_grid(const gathering *job, const hm_part *part) {
    const hm_shape *shape = part->shape;
    hm_aabb box = job->own ? shape->box : box_in_own_space(&part->pose, job->box);
    if (shape->form == FORM_TILES && part->one_way) {
        return gather_each_tile(job, part, box);
    }
    return add_gathered_part(job, part) && gather_rects_in(job, part, box) &&
           (shape->form == FORM_MASK || !(shape->as.tiles.has_other || shape->has_one_way) ||
            gather_other_tiles(job, part, box));
}

static bool gather_tree(const gathering *job, const hm_part *part, hm_aabb box, int32_t index) {
    const hm_shape *shape = part->shape;
    const hm_bvh_node *node =
        (shape->form == FORM_PARTS ? shape->as.parts.tree : shape->as.group.tree) + index;
    if (!aabb_meets(node->box, box)) {
        return true;
    }
    if (node->second_child) {
        return gather_tree(job, part, box, index + 1) &&
               gather_tree(job, part, box, node->second_child);
    }
    if (shape->form == FORM_PARTS) {
        return add_convex_piece(job, &shape->as.parts.parts[node->item], &part->pose);
    }
    const hm_member *member = &shape->as.group.members[node->item];
    return gather_member(job, part, member->shape, &member->pose, node->item, false);
}

static bool gather_shape(const gathering *job, const hm_part *part) {
    const hm_shape *shape = part->shape;
    const hm_slide_options *options = &job->character->options;
    if (aabb_is_none(shape->box) || !pose_has_area(&part->pose) ||
        (part->one_way && (options->drop_through || options->top_down))) {
        return true;
    }
    switch (shape->form) {
    case FORM_CONVEX:
        return add_gathered_part(job, part) &&
               (shape->kind == HM_KIND_RECT && !shape->has_thin
                    ? add_rect_piece(job, shape->box, &part->pose)
                    : add_convex_piece(job, &shape->as.convex, &part->pose));
    case FORM_PARTS:
        return add_gathered_part(job, part) &&
               gather_tree(job, part, box_in_own_space(&part->pose, job->box), 0);
    case FORM_GROUP:
        return gather_tree(job, part, box_in_own_space(&part->pose, job->wide), 0);
    default:
        return gather_grid(job, part);
    }
}

static hm_pose pose_from_start(const hm_character *character, const hm_pose *pose) {
    return pose_moved(pose, vec_negate(pose_origin(&character->start)));
}

typedef struct {
    const gathering *job;
    bool fits;
} body_listing;

/* The broad phase may offer more bodies than meet the box, and no answer may depend on those. */
static bool list_blocking_body(void *context, uint32_t slot) {
    body_listing *listing = context;
    const hm_character *character = listing->job->character;
    if (!hm_character_is_blocked_by(character, slot)) {
        return true;
    }
    const hm_body_core *body = &character->world->state.cores[slot];
    hm_pose pose = pose_from_start(character, &body->pose);
    if (!aabb_meets(pose_box(&pose, body->shape->box), listing->job->wide)) {
        return true;
    }
    uint32_t *kept = append_to_list(listing->job, LIST_BODIES, sizeof *kept);
    if (kept) {
        *kept = slot;
    }
    return listing->fits = kept != NULL;
}

static bool slot_is_lower(const void *a, const void *b, const void *context) {
    (void)context;
    return *(const uint32_t *)a < *(const uint32_t *)b;
}

static bool gather_bodies(const gathering *job) {
    hm_character *character = job->character;
    const hm_world_state *state = &character->world->state;
    hm_vec origin = pose_origin(&character->start);
    hm_aabb box = {vec_add(job->wide.min, origin), vec_add(job->wide.max, origin)};
    hm_box_query query = {.kind = QUERY_OVERLAP, .box = aabb_grown(box, character->slop)};
    body_listing listing = {job, true};
    hm_world_search(character->world, &query, character_layers(character), list_blocking_body,
                    &listing);
    uint32_t *slots = character_list(character, LIST_BODIES);
    int32_t count = character->counts[LIST_BODIES];
    if (count > 1) {
        hm_sort(slots, (size_t)count, sizeof *slots, slot_is_lower, NULL);
    }
    for (int32_t i = 0; listing.fits && i < count; i++) {
        const hm_body_core *body = &state->cores[slots[i]];
        hm_part part = {.shape = body->shape,
                        .pose = pose_from_start(character, &body->pose),
                        .slot = slots[i],
                        .member = HM_NO_MEMBER,
                        .one_way = state->tags[slots[i]].flags & HM_BODY_ONE_WAY};
        listing.fits = gather_shape(job, &part);
    }
    return listing.fits;
}

/* A piece's convex shape, which may be written into `storage`. */
static const hm_convex *convex_of_piece(const hm_character *character, const hm_part_piece *piece,
                                        hm_convex *storage) {
    if (piece->convex != NO_ITEM) {
        return convex_at(character, piece->convex);
    }
    hm_convex_from_box(storage, piece->core);
    storage->radius = piece->radius;
    return storage;
}

static inline bool add_obstacle(const gathering *job, hm_aabb bounds, int32_t ground, int32_t own) {
    hm_character *character = job->character;
    const hm_part_piece *a = piece_at(character, ground);
    const hm_part_piece *b = piece_at(character, own);
    hm_obstacle *obstacle = append_to_list(job, LIST_OBSTACLES, sizeof *obstacle);
    if (!obstacle) {
        return false;
    }
    *obstacle = (hm_obstacle){
        bounds, a->radius + b->radius, NO_ITEM, ground, own, part_at(character, a->part)->one_way};
    character->has_one_way |= obstacle->one_way;
    if (a->convex == NO_ITEM && b->convex == NO_ITEM) {
        return true;
    }
    obstacle->shape = character->counts[LIST_OBSTACLE_SHAPES];
    hm_obstacle_shape *shape = append_to_list(job, LIST_OBSTACLE_SHAPES, sizeof *shape);
    if (!shape) {
        return false;
    }
    hm_convex storage[2];
    const hm_convex *of_ground = convex_of_piece(character, a, &storage[0]);
    hm_obstacle_from_pair(shape, of_ground, convex_of_piece(character, b, &storage[1]));
    /* As in with_thickness, at any angle. */
    if (character->own_pieces > 1 && convex_is_thin(of_ground)) {
        shape->radius += SEAM_CLOSING_TOUCHES * character->touch;
        obstacle->bounds = aabb_grown(bounds, SEAM_CLOSING_TOUCHES * character->touch);
    }
    return true;
}

/* Whether a box lies wholly outside a face of a piece, which saves building their obstacle. */
static bool is_outside_a_face(const hm_character *character, const hm_part_piece *piece,
                              hm_aabb box) {
    const hm_convex *convex = convex_at(character, piece->convex);
    for (int32_t i = 0; !convex->stretched && convex->count > 1 && i < convex->count; i++) {
        hm_vec normal = convex->normals[i];
        hm_vec nearest = {normal.x > 0 ? box.min.x : box.max.x,
                          normal.y > 0 ? box.min.y : box.max.y};
        if (vec_dot(vec_sub(nearest, convex->corners[i]), normal) > convex->radius) {
            return true;
        }
    }
    return false;
}

/* Adds the obstacle of two pieces, unless a face keeps them apart. `solid` bounds the ground's. */
HM_ALWAYS_INLINE bool pair_up(const gathering *job, hm_aabb region, hm_aabb solid, int32_t ground,
                              int32_t own) {
    const hm_character *character = job->character;
    hm_aabb self = aabb_grown(piece_at(character, own)->core, piece_at(character, own)->radius);
    return (piece_at(character, ground)->convex != NO_ITEM &&
            is_outside_a_face(
                character, piece_at(character, ground),
                (hm_aabb){vec_add(self.min, region.min), vec_add(self.max, region.max)})) ||
           add_obstacle(job, (hm_aabb){vec_sub(solid.min, self.max), vec_sub(solid.max, self.min)},
                        ground, own);
}

/* A character of one piece can reach all that was gathered. */
static bool pair_with_only_piece(const gathering *job, hm_aabb region) {
    for (int32_t ground = 1; ground < job->character->counts[LIST_PIECES]; ground++) {
        const hm_part_piece *piece = piece_at(job->character, ground);
        if (!pair_up(job, region, aabb_grown(piece->core, piece->radius), ground, 0)) {
            return false;
        }
    }
    return true;
}

/* A point or segment would fit between two pieces of a character. It is thickened downward where it
 * can be, so that a floor keeps its height. */
static hm_aabb with_thickness(const hm_character *character, hm_aabb box) {
    hm_vec up = character->options.up;
    double thickness = SEAM_CLOSING_TOUCHES * character->touch;
    hm_vec down = {up.x > 0 ? -thickness : thickness, up.y > 0 ? -thickness : thickness};
    hm_vec extra = {box.min.x < box.max.x ? 0 : down.x, box.min.y < box.max.y ? 0 : down.y};
    return aabb_union(box, (hm_aabb){vec_add(box.min, extra), vec_add(box.max, extra)});
}

/* Pairs each piece of the ground with each piece of the character that can reach it. */
static bool pair_up_pieces(const gathering *job, hm_aabb region) {
    const hm_character *character = job->character;
    if (character->own_pieces == 1) {
        return pair_with_only_piece(job, region);
    }
    hm_part_piece *pieces = character_list(character, LIST_PIECES);
    int32_t count = character->counts[LIST_PIECES];
    /* A sprite's pieces come top to bottom, so most of them need not be tried on a floor. */
    double lowest = -HM_FAR;
    double radius = 0;
    for (int32_t own = 0; own < character->own_pieces; own++) {
        pieces[own].lowest_so_far = lowest = max_of(lowest, pieces[own].core.max.y);
        radius = max_of(radius, pieces[own].radius);
    }
    for (int32_t ground = character->own_pieces; ground < count; ground++) {
        hm_aabb solid = aabb_grown(pieces[ground].core, pieces[ground].radius);
        solid = pieces[ground].convex == NO_ITEM ? with_thickness(character, solid) : solid;
        hm_aabb reached = {vec_sub(solid.min, region.max), vec_sub(solid.max, region.min)};
        reached = aabb_grown(reached, radius);
        for (int32_t own = character->own_pieces - 1;
             own >= 0 && pieces[own].lowest_so_far >= reached.min.y; own--) {
            if (aabb_meets(pieces[own].core, reached) &&
                !pair_up(job, region, solid, ground, own)) {
                return false;
            }
        }
    }
    return true;
}

static void empty_lists(hm_character *character) {
    for (int list = 0; list < LIST_COUNT; list++) {
        character->counts[list] = 0;
    }
    character->own_pieces = 0;
    character->has_one_way = false;
    character->region = aabb_none();
    character->window.part = NO_ITEM;
}

bool hm_surroundings_gather(hm_character *character, hm_vec low, hm_vec high, int32_t most) {
    empty_lists(character);
    hm_aabb region = aabb_grown((hm_aabb){low, high}, character->skin);
    hm_aabb everything = aabb_grown(character->bounds, character->size);
    gathering own = {character, everything, everything, ANY_AMOUNT, true};
    hm_part self = {.shape = character->shape,
                    .pose = pose_from_start(character, &character->start),
                    .member = HM_NO_MEMBER};
    bool fits = !character->out_of_memory && gather_shape(&own, &self);
    character->own_pieces = character->counts[LIST_PIECES];

    hm_aabb box = {vec_add(character->bounds.min, region.min),
                   vec_add(character->bounds.max, region.max)};
    /* From the side, it also watches the bodies that may rise to meet it. */
    double margin =
        character->options.top_down && character->options.step_height == 0 ? 0 : character->size;
    gathering job = {character, box, aabb_grown(box, margin), most + character->own_pieces, false};
    if (!fits || !gather_bodies(&job) || !pair_up_pieces(&job, region)) {
        empty_lists(character);
        return false;
    }
    if (character->options.ladders) {
        hm_remove_ladder_rungs(character);
    }
    character->region = region;
    return true;
}
