#include "mover/ladder.h"

#include "mover/cast.h"

static bool piece_holds_points(const hm_character *character, const hm_part_piece *piece,
                               const hm_vec points[2]) {
    if (!aabb_meets(aabb_grown(piece->core, piece->radius), (hm_aabb){points[0], points[0]})) {
        return false;
    }
    hm_obstacle_shape shape;
    hm_vec normal;
    hm_shape_of_piece(character, piece, &shape);
    return hm_obstacle_separation(&shape, points[0], &normal) <= character->slop &&
           hm_obstacle_separation(&shape, points[1], &normal) <= character->slop;
}

/* Whether another one-way piece lies on the whole top of this one. */
static bool is_under_one_way_piece(const hm_character *character, const hm_part_piece *piece) {
    hm_vec up = character->options.up;
    hm_obstacle_shape shape;
    hm_vec above[2]; /* its two upper corners */
    hm_shape_of_piece(character, piece, &shape);
    for (int side = 0; side < 2; side++) {
        hm_vec diagonal = vec_unit(vec_along(up, vec_turn_left(up), side ? 1 : -1));
        above[side] = vec_along(hm_obstacle_support(&shape, diagonal), up, 2 * character->slop);
    }
    for (int32_t i = character->own_pieces; i < character->counts[LIST_PIECES]; i++) {
        const hm_part_piece *other = piece_at(character, i);
        if (other->part != piece->part && part_at(character, other->part)->one_way &&
            piece_holds_points(character, other, above)) {
            return true;
        }
    }
    return false;
}

void hm_remove_ladder_rungs(hm_character *character) {
    hm_obstacle *obstacles = character_list(character, LIST_OBSTACLES);
    int32_t kept = 0;
    for (int32_t i = 0; i < character->counts[LIST_OBSTACLES]; i++) {
        if (!obstacles[i].one_way ||
            !is_under_one_way_piece(character, piece_at(character, obstacles[i].ground))) {
            obstacles[kept++] = obstacles[i];
        }
    }
    character->counts[LIST_OBSTACLES] = kept;
}
