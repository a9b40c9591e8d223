/* A ring of the last steps. A snapshot holds the world, with the sand's pixels, the coins that have
 * since been removed and the lift that the hero rode. The game's own state lies beside it. */
#include "game.h"

bool save_step(game *self) {
    saved_step *slot = &self->history[self->now.step % HISTORY_STEPS];
    if (!slot->world) {
        slot->world = hm_snapshot_new(&self->error);
    }
    if (!slot->world || !hm_world_save(self->world, slot->world, &self->error)) {
        return false;
    }
    slot->state = self->now;
    self->history_count += self->history_count < HISTORY_STEPS;
    return true;
}

bool rewind_step(game *self) {
    if (self->history_count == 0) {
        return true;
    }
    const saved_step *slot = &self->history[(self->now.step - 1) % HISTORY_STEPS];
    if (!hm_world_restore(self->world, slot->world, &self->error)) {
        return false;
    }
    self->now = slot->state;
    self->history_count--;
    self->changed = hm_world_restored_regions(self->world, &self->changed_count);
    return true;
}
