#include "narrowphase/push_pairs.h"

#include "narrowphase/convex_rect.h"
#include "narrowphase/find_overlap.h"
#include "narrowphase/grid_walk.h"

/* The traversal leaves less of an overlap than this. */
#define PUSH_LEFT_OVER (0.5 * HM_TOUCH)
/* Past this many tiles that are no rectangles, the cells are read one by one. */
#define PUSH_MOST_TILES 16
/* Past this many cells, the traversal's pyramid is quicker. */
#define PUSH_MOST_CELLS 1024

/* A shape, or a piece of one, on the way down from a root. */
typedef struct {
    const hm_shape *shape; /* NULL for a piece */
    const hm_pose *pose;
    const hm_convex *piece; /* placed */
    int32_t member;
    bool of_a, skip_one_way;
} push_node;

static void descend_nodes(hm_push_pairs *pairs, const push_node *one, const push_node *other);

static hm_vec move_being_tried(const hm_push_pairs *pairs) {
    return pairs->frontier->move;
}

static void note_pixel_size(hm_push_pairs *pairs, const hm_pose *pose, double size) {
    double square =
        max_of(pose->a * pose->a + pose->b * pose->b, pose->c * pose->c + pose->d * pose->d);
    pairs->pixel_size = min_of(pairs->pixel_size, size * sqrt(square));
}

/* ---- Pairs of leaves ---- */

static hm_placed placed_of_node(const push_node *node, hm_shape *storage) {
    if (node->shape) {
        return (hm_placed){node->shape, node->pose, node->skip_one_way};
    }
    hm_shape_init_convex(storage, node->piece, HM_KIND_POLYGON);
    return placed(storage, NULL);
}

static int32_t outermost_member(const push_node *node, int32_t inner) {
    return node->member == HM_NO_MEMBER ? inner : node->member;
}

static HM_NOINLINE void traverse_push_nodes(hm_push_pairs *pairs, const push_node *one,
                                            const push_node *other) {
    const push_node *a = one->of_a ? one : other;
    const push_node *b = one->of_a ? other : one;
    hm_shape storage[2];
    pairs->traversed = true;
    hm_witness found;
    if (hm_find_overlap(placed_of_node(a, &storage[0]), placed_of_node(b, &storage[1]),
                        PUSH_LEFT_OVER, &found)) {
        hm_piece_pair pair = {&found.a.convex,
                              &found.b.convex,
                              move_being_tried(pairs),
                              {outermost_member(a, found.a.origin.member),
                               outermost_member(b, found.b.origin.member)}};
        pairs->pixel_size =
            min_of(pairs->pixel_size, min_of(found.a.origin.pixel_size, found.b.origin.pixel_size));
        pairs->wanted -= hm_frontier_offer(pairs->frontier, &pair);
    }
}

static void meet_push_pieces(hm_push_pairs *pairs, const push_node *one, const push_node *other) {
    const push_node *a = one->of_a ? one : other;
    const push_node *b = one->of_a ? other : one;
    hm_piece_pair pair = {a->piece, b->piece, move_being_tried(pairs), {a->member, b->member}};
    pairs->wanted -= hm_frontier_offer(pairs->frontier, &pair);
}

/* There is room for it, since no more pairs are wanted than there are sites. */
static hm_push_site *next_site(hm_push_pairs *pairs, const push_node *one, const push_node *other) {
    hm_push_site *site = &pairs->sites[pairs->site_count];
    site->members[!one->of_a] = one->member;
    site->members[one->of_a] = other->member;
    site->moved = move_being_tried(pairs);
    site->is_two_masks = one->shape != NULL;
    return site;
}

static bool meet_push_masks(hm_push_pairs *pairs, const push_node *one, const push_node *other) {
    hm_push_site *site = next_site(pairs, one, other);
    hm_mask_site *pair = &site->as.masks;
    pair->masks[!one->of_a] = &one->shape->as.mask;
    pair->masks[one->of_a] = &other->shape->as.mask;
    pair->poses[!one->of_a] = *one->pose;
    pair->poses[one->of_a] = *other->pose;
    pair->has_octagon = false;
    fast_answer answer = hm_push_site_offer(site, pairs->frontier);
    if (answer == FAST_YES) {
        note_pixel_size(pairs, one->pose, 1);
        note_pixel_size(pairs, other->pose, 1);
        pairs->site_count++;
        pairs->wanted--;
    }
    return answer != FAST_DECLINED;
}

static void descend_to_member(hm_push_pairs *pairs, const push_node *outer, const hm_shape *shape,
                              const hm_pose *pose, int32_t index, const push_node *other) {
    if (!aabb_is_none(shape->box) && pose_has_area(pose)) {
        hm_convex piece;
        push_node node = *outer;
        node.shape = shape;
        node.pose = pose;
        node.member = outermost_member(outer, index);
        if (shape->form == FORM_CONVEX) {
            hm_convex_place(&shape->as.convex, pose, &piece);
            node.shape = NULL;
            node.piece = &piece;
        }
        descend_nodes(pairs, &node, other);
    }
}

/* In the grid's own space. The further the search has come, the longer its next step may be. */
static double gather_margin(const hm_push_pairs *pairs, const hm_rect_site *nearby,
                            const hm_shape *grid) {
    hm_vec moved = pose_vector(&nearby->inverse, move_being_tried(pairs));
    double wanted =
        piece_is_point_in_mask(&nearby->projected.piece, grid) ? 0 : fabs(moved.x) + fabs(moved.y);
    return hm_push_margin(grid, wanted);
}

HM_ALWAYS_INLINE bool piece_may_enter(void *piece, hm_aabb rect) {
    return convex_meets_rect(piece, rect_grown(piece, rect, -SURELY_TOUCHING));
}

HM_ALWAYS_INLINE bool piece_misses_rect(void *piece, hm_aabb rect, int32_t member) {
    (void)member;
    return !piece_may_enter(piece, rect);
}

static bool stop_at_tile(void *piece, const hm_gathered_tile *tile) {
    (void)piece;
    (void)tile;
    return false;
}

/* Most pieces of a composite are clear, and this finds that without making a site. */
static bool piece_is_clear_of_grid(const hm_convex *piece, const push_node *grid) {
    convex_in_grid mapped;
    return !convex_is_thin(piece) && map_into_grid(&mapped, &identity_pose, grid->pose) &&
           hm_convex_into_grid(&mapped, piece, grid->shape) &&
           walk_grid(&(hm_placed){grid->shape, grid->pose, grid->skip_one_way}, mapped.box,
                     (grid_visitor){piece_may_enter, piece_misses_rect, stop_at_tile},
                     &mapped) == WALK_FINISHED;
}

/* False if there is too much of the grid near the piece. */
static bool meet_piece_with_grid(hm_push_pairs *pairs, const push_node *piece,
                                 const push_node *grid) {
    if (!pairs->one_site && piece_is_clear_of_grid(piece->piece, grid)) {
        return true;
    }
    hm_push_site *site = next_site(pairs, piece, grid);
    hm_rect_site *nearby = &site->as.rects;
    nearby->inverse = pose_relative(&identity_pose, grid->pose);
    hm_convex_place(piece->piece, &nearby->inverse, &nearby->projected.piece);
    hm_project_piece(&nearby->projected);
    if (!aabb_meets(nearby->projected.box, aabb_grown(grid->shape->box, HM_PUSH_BOX_MARGIN))) {
        return true;
    }
    hm_gathered_tile tiles[PUSH_MOST_TILES];
    hm_gathered got = {.rects = pairs->rects + pairs->rect_count,
                       .rect_capacity = HM_PUSH_RECTS - pairs->rect_count,
                       .tiles = tiles,
                       .tile_capacity = PUSH_MOST_TILES};
    nearby->window = aabb_grown(nearby->projected.box, gather_margin(pairs, nearby, grid->shape));
    if (!hm_push_gather(grid->shape, grid->skip_one_way, nearby->window, &got)) {
        return false;
    }
    pairs->one_site &= !got.tile_count;
    if (got.rect_count) {
        nearby->piece = *piece->piece;
        nearby->piece_is_a = piece->of_a;
        nearby->grid = grid->shape;
        nearby->pose = *grid->pose;
        nearby->rects = got.rects;
        nearby->rect_count = got.rect_count;
        if (hm_push_site_offer(site, pairs->frontier) == FAST_YES) {
            if (grid_has_pixels(grid->shape)) {
                note_pixel_size(pairs, grid->pose, grid_pixel_size(grid->shape));
            }
            pairs->rect_count += got.rect_count;
            pairs->site_count++;
            pairs->wanted--;
        }
    }
    for (int32_t i = 0; i < got.tile_count && pairs->wanted; i++) {
        hm_pose pose = pose_compose(grid->pose, &tiles[i].pose);
        descend_to_member(pairs, grid, tiles[i].shape, &pose, tiles[i].member, piece);
    }
    return true;
}

/* ---- The way down ---- */

/* A box that holds `node`, in the own space of `outer`. */
static hm_aabb box_seen_from(const push_node *outer, const push_node *node) {
    if (node->shape) {
        hm_pose relative = pose_relative(node->pose, outer->pose);
        return aabb_grown(pose_box(&relative, node->shape->box), HM_PUSH_BOX_MARGIN);
    }
    hm_pose inverse = pose_relative(&identity_pose, outer->pose);
    hm_convex piece;
    hm_convex_place(node->piece, &inverse, &piece);
    return aabb_grown(hm_convex_bounds(&piece), HM_PUSH_BOX_MARGIN);
}

static void descend_to_group_member(hm_push_pairs *pairs, const push_node *group, int32_t index,
                                    const push_node *other) {
    const hm_member *member = &group->shape->as.group.members[index];
    hm_pose pose = pose_compose(group->pose, &member->pose);
    descend_to_member(pairs, group, member->shape, &pose, index, other);
}

static void descend_tree(hm_push_pairs *pairs, const push_node *node, const hm_bvh_node *tree,
                         int32_t index, const hm_aabb *box, const push_node *other) {
    for (; pairs->wanted && aabb_meets(tree[index].box, *box); index = tree[index].second_child) {
        if (tree[index].second_child) {
            descend_tree(pairs, node, tree, index + 1, box, other);
            continue;
        }
        int32_t item = tree[index].item;
        if (node->shape->form == FORM_GROUP) {
            descend_to_group_member(pairs, node, item, other);
        } else {
            hm_convex piece;
            hm_convex_place(&node->shape->as.parts.parts[item], node->pose, &piece);
            descend_nodes(pairs, &(push_node){NULL, NULL, &piece, node->member, node->of_a, false},
                          other);
        }
        return;
    }
}

/* Whole cells side by side go as one piece. Its member is looked up from the contact. */
static bool descend_cells(hm_push_pairs *pairs, const push_node *node, const push_node *other) {
    const hm_tile_grid *grid = &node->shape->as.tiles;
    hm_grid_range cells = cells_near_box(grid, box_seen_from(node, other));
    if ((cells.right - cells.left) * (cells.bottom - cells.top) > PUSH_MOST_CELLS) {
        return false;
    }
    const hm_bitmap *whole = tile_whole_cells(grid, node->skip_one_way);
    hm_convex piece;
    push_node run = {NULL, NULL, &piece, node->member, node->of_a, false};
    for (int32_t row = cells.top; row < cells.bottom; row++) {
        for (int32_t column = cells.left; column < cells.right && pairs->wanted; column++) {
            if (!bitmap_get(&grid->occupied, column, row)) {
                continue;
            }
            hm_vec corner = tile_cell_corner(grid, column, row);
            if (bitmap_get(whole, column, row)) {
                while (column + 1 < cells.right && bitmap_get(whole, column + 1, row)) {
                    column++;
                }
                hm_place_grid_rect((hm_aabb){corner, tile_cell_corner(grid, column + 1, row + 1)},
                                   node->pose, &piece);
                descend_nodes(pairs, &run, other);
                continue;
            }
            const hm_tile_variant *tile = tile_variant_at(grid, column, row);
            if (!(tile->one_way && node->skip_one_way)) {
                hm_pose in_grid = pose_moved(&tile->pose, corner);
                hm_pose pose = pose_compose(node->pose, &in_grid);
                descend_to_member(pairs, node, tile->shape, &pose, row * whole->width + column,
                                  other);
            }
        }
    }
    return true;
}

/* The lower is split first. Pieces and masks are not split at all. */
static int split_order(const push_node *node) {
    static const int orders[FORM_COUNT] = {
        [FORM_GROUP] = 0, [FORM_PARTS] = 1, [FORM_TILES] = 2, [FORM_MASK] = 3};
    return node->shape ? orders[node->shape->form] : 4;
}

/* False if it is left to the general traversal. */
static bool descend_grid(hm_push_pairs *pairs, const push_node *grid, const push_node *other) {
    if (other->piece && meet_piece_with_grid(pairs, other, grid)) {
        return true;
    }
    if (grid->shape->form == FORM_TILES) {
        pairs->one_site = false;
        return descend_cells(pairs, grid, other);
    }
    return other->shape && meet_push_masks(pairs, grid, other);
}

static void descend_composite(hm_push_pairs *pairs, const push_node *node, const push_node *other) {
    const hm_shape *shape = node->shape;
    bool is_group = shape->form == FORM_GROUP;
    if (is_group && shape->as.group.count == 1) {
        descend_to_group_member(pairs, node, 0, other);
        return;
    }
    hm_aabb box = box_seen_from(node, other);
    pairs->one_site = false;
    descend_tree(pairs, node, is_group ? shape->as.group.tree : shape->as.parts.tree, 0, &box,
                 other);
}

static void descend_nodes(hm_push_pairs *pairs, const push_node *one, const push_node *other) {
    if (split_order(other) < split_order(one)) {
        const push_node *first = other;
        other = one;
        one = first;
    }
    const hm_shape *shape = one->shape;
    if (!shape) {
        meet_push_pieces(pairs, one, other);
    } else if (pose_is_tame(one->pose) &&
               (shape->form == FORM_GROUP || shape->form == FORM_PARTS)) {
        descend_composite(pairs, one, other);
    } else if (!pose_is_tame(one->pose) || !descend_grid(pairs, one, other)) {
        traverse_push_nodes(pairs, one, other);
    }
}

void hm_push_pairs_init(hm_push_pairs *pairs, hm_placed a, hm_placed b, hm_frontier *frontier) {
    pairs->a = a;
    pairs->b = b;
    pairs->frontier = frontier;
    pairs->pixel_size = 1;
    pairs->marching = pairs->one_site = false;
    pairs->site_count = 0;
}

/* Declines if the sites are clear, but are not all that could overlap. */
static fast_answer revisit_sites(hm_push_pairs *pairs) {
    fast_answer answer = FAST_DECLINED;
    for (hm_push_site *site = pairs->sites; site < pairs->sites + pairs->site_count; site++) {
        answer = hm_push_site_offer(site, pairs->frontier);
        if (answer == FAST_YES) {
            return FAST_YES;
        }
    }
    return pairs->one_site ? answer : FAST_DECLINED;
}

static push_node root_push_node(const hm_placed *root, const hm_pose *pose, bool of_a) {
    return (push_node){root->shape, pose, NULL, HM_NO_MEMBER, of_a, root->skip_one_way};
}

bool hm_push_pairs_find(hm_push_pairs *pairs) {
    /* The next step of a march is too far from the last for its rectangles. */
    bool revisits = !pairs->marching || (pairs->site_count && pairs->sites[0].is_two_masks);
    fast_answer known_sites = revisits ? revisit_sites(pairs) : FAST_DECLINED;
    if (known_sites != FAST_DECLINED) {
        return known_sites == FAST_YES;
    }
    pairs->one_site = true;
    pairs->traversed = false;
    hm_pose moved = pose_moved(pairs->a.pose, move_being_tried(pairs));
    push_node a = root_push_node(&pairs->a, &moved, true);
    push_node b = root_push_node(&pairs->b, pairs->b.pose, false);
    size_t known = pairs->frontier->count;
    pairs->site_count = pairs->rect_count = 0;
    pairs->wanted = pairs->marching ? 1 : HM_PUSH_SITES;
    descend_to_member(pairs, &a, a.shape, &moved, HM_NO_MEMBER, &b);
    /* A point or segment may lie in a seam between members that were traversed one by one. */
    return pairs->frontier->count > known ||
           (pairs->traversed && (a.shape->has_thin || b.shape->has_thin) &&
            hm_push_pairs_traverse(pairs));
}

bool hm_push_pairs_traverse(hm_push_pairs *pairs) {
    hm_pose moved = pose_moved(pairs->a.pose, move_being_tried(pairs));
    push_node a = root_push_node(&pairs->a, &moved, true);
    push_node b = root_push_node(&pairs->b, pairs->b.pose, false);
    pairs->wanted = 1;
    traverse_push_nodes(pairs, &a, &b);
    return pairs->wanted == 0;
}
