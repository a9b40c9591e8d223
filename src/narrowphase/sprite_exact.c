#include "narrowphase/sprite_exact.h"

void hm_sprite_exact_solve(sprite_exact *exact, sprite_query *query, hm_pixel pixel,
                           const hm_aabb *box, int32_t member) {
    const pixel_octagon *octagon = &exact->octagon.fitted;
    if (!exact->has_octagon) {
        exact->has_octagon = true;
        hm_box_octagon_init(&exact->octagon, query->sprite.pose, query->level.pose);
        if (query->length > 0) {
            hm_impact_init(&exact->impact, octagon, query->move);
        }
    }
    box_octagon_fit(&exact->octagon, box);
    hm_vec offset = octagon_offset(octagon, (pixel_pair){pixel, {0, 0}});
    double gap = octagon_gap(octagon, offset);
    if (gap < query->gap) {
        hm_vec point = query->skips_point
                           ? offset
                           : hm_octagon_point_in_both(octagon, (hm_pixel){0, 0}, offset);
        sprite_query_meets(query, point, member);
        return;
    }
    sprite_contact *contact = &query->contact;
    if (query->length > 0) {
        if (!hm_impact_offer(&exact->impact, octagon, offset)) {
            return;
        }
        query->search.limit = min_of(query->search.limit, exact->impact.rank);
    } else {
        if (query->only_meets || gap > query->search.limit) {
            return;
        }
        pixel_gap apart = hm_octagon_distance(octagon, offset);
        if (apart.gap > query->search.limit) {
            return;
        }
        query->search.limit = contact->score = apart.gap;
        contact->normal = apart.normal;
        exact->offset = offset;
    }
    exact->found = true;
    exact->box = *box;
    contact->member = member;
}

void hm_sprite_exact_finish(sprite_exact *exact, sprite_query *query) {
    sprite_contact *contact = &query->contact;
    const first_impact_search *impact = &exact->impact;
    if (query->length > 0) {
        contact->score = impact->travel;
        contact->time = impact->travel / impact->length;
        contact->normal = impact->normal;
        contact->at_corner = impact->at_corner;
        exact->offset = impact->offset;
    }
    box_octagon_fit(&exact->octagon, &exact->box);
    contact->point = hm_octagon_contact(&exact->octagon.fitted, (hm_pixel){0, 0}, exact->offset,
                                        contact->normal);
}
