/* Handing out slots and ids, and taking them back. */
#include "base/error.h"
#include "world/world.h"

#include <string.h>

bool hm_check_body(const hm_world *world, hm_id id, hm_error *error) {
    return hm_check_given(world, "world", error) &&
           (id_is_live(world, id) ||
            hm_fail(error, HM_ERROR_STALE_ID, "id %llu is no body in this world, or was removed",
                    (unsigned long long)id));
}

static bool grow_slots(hm_world *world, hm_error *error) {
    size_t used = world->slot_count;
    size_t words = (with_headroom(used) + used / 32 + 63) / 64;
    words = words < HM_MOST_BODIES / 64 ? words : HM_MOST_BODIES / 64;
    size_t slots = words * 64;
    if (!hm_resize(&world->cores, used, slots, sizeof *world->cores, error) ||
        !hm_resize(&world->tags, used, slots, sizeof *world->tags, error) ||
        !hm_resize(&world->boxes, used, slots, sizeof *world->boxes, error) ||
        !hm_resize(&world->reaches, used, slots, sizeof *world->reaches, error) ||
        !hm_resize(&world->places, used, slots, sizeof *world->places, error) ||
        !hm_resize(&world->links, used, slots, sizeof *world->links, error) ||
        !hm_resize(&world->stale, world->stale_count, slots, sizeof *world->stale, error) ||
        !hm_resize(&world->bits, used / 64, words, sizeof *world->bits, error) ||
        !hm_resize(&world->plain, used / 64, words, sizeof *world->plain, error) ||
        !hm_reserve_strays(world, (uint32_t)slots, error)) {
        return false;
    }
    memset(world->bits + used / 64, 0, (words - used / 64) * sizeof *world->bits);
    memset(world->plain + used / 64, 0, (words - used / 64) * sizeof *world->plain);
    world->slot_capacity = (uint32_t)slots;
    return true;
}

bool hm_reserve_slot(hm_world *world, hm_error *error) {
    if (world->first_free != HM_NO_SLOT || world->slot_count < world->slot_capacity) {
        return true;
    }
    if (world->slot_count == HM_MOST_BODIES) {
        return hm_fail(error, HM_ERROR_LIMIT, "the world is full: the limit is %zu bodies",
                       (size_t)HM_MOST_BODIES);
    }
    return grow_slots(world, error);
}

uint32_t hm_take_slot(hm_world *world) {
    uint32_t slot = world->first_free;
    if (slot == HM_NO_SLOT) {
        slot = world->slot_count++;
        world->tags[slot] = (hm_body_tag){.herd = HERD_NONE};
        world->places[slot] = 0;
    } else {
        world->first_free = world->links[slot];
    }
    world->links[slot] = 0;
    world->tags[slot].generation++;
    world->tags[slot].flags |= TAG_LIVE;
    world->bits[slot / 64].newborn |= slot_bit(slot);
    world->has_newborn = true;
    world->body_count++;
    return slot;
}

static void push_slot(hm_world *world, uint32_t *first, uint32_t slot) {
    world->links[slot] = *first;
    *first = slot;
}

void hm_give_up_slot(hm_world *world, uint32_t slot) {
    world->tags[slot].flags &= TAG_STALE | TAG_KEPT;
    world->body_count--;
    /* A slot that has run out of generations is never used again, so that no id comes back. */
    if (world->tags[slot].generation < HM_LAST_GENERATION) {
        bool newborn = world->bits[slot / 64].newborn & slot_bit(slot);
        push_slot(world, newborn ? &world->first_free : &world->first_retiring, slot);
    }
}

void hm_recycle_slots(hm_world *world) {
    while (world->first_retiring != HM_NO_SLOT) {
        uint32_t slot = world->first_retiring;
        world->first_retiring = world->links[slot];
        push_slot(world, &world->first_free, slot);
    }
    for (uint32_t word = 0; world->has_newborn && word < words_of_slots(world); word++) {
        world->bits[word].newborn = 0;
    }
    world->has_newborn = false;
}
