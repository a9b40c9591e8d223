/* Guessing where bodies will go, so that one search for pairs serves several frames.
 *
 * Each moving body gets a reach: its box, stretched as if its last step went on. The indexes are
 * built over the reaches and kept, and so is the list of neighbours, whose reaches meet. A body
 * that leaves its reach turns loose, and is indexed afresh each frame. So a wrong guess costs time
 * and never an answer. A forecast that fails early is tried again ever more rarely. */
#include "world/world.h"

/* A forecast that serves fewer updates than the least has cost more than it saved. */
#define LEAST_FRAMES 3U
#define FIRST_FRAMES 6U
#define MOST_FRAMES 16U
#define LONGEST_WAIT 64U
/* Past this many for each body or pair, checking neighbours costs what a longer forecast saves. */
#define NEIGHBOURS_EACH 2U

static size_t moving_bodies(const hm_world *world) {
    size_t count = 0;
    for (uint32_t number = HERD_MOVING; number < world->herd_count; number++) {
        count += world->herds[number].population;
    }
    return count;
}

bool hm_reserve_neighbours(hm_world *world, size_t pairs, hm_error *error) {
    hm_forecast *forecast = &world->forecast;
    size_t moving = moving_bodies(world);
    size_t wanted = NEIGHBOURS_EACH * (moving > pairs ? moving : pairs);
    if (wanted <= forecast->capacity) {
        return true;
    }
    size_t words = with_headroom(wanted) / 64 + 1;
    if (!hm_resize(&forecast->neighbours, (forecast->count + 7) / 8 * 8, 64 * words,
                   sizeof *forecast->neighbours, error) ||
        !hm_resize(&forecast->verdicts, 0, words, sizeof *forecast->verdicts, error)) {
        return false;
    }
    forecast->capacity = 64 * words;
    return true;
}

static bool reserve_working_room(hm_world *world, hm_error *error) {
    const hm_herd *settled = &world->herds[HERD_SETTLED];
    if (settled->population > 0 && !hm_strips_reserve(&world->herds[HERD_SETTLING].index,
                                                      most_loose(settled), world->threads, error)) {
        return false;
    }
    for (uint32_t number = HERD_MOVING; number < world->herd_count; number++) {
        hm_herd *herd = &world->herds[number];
        if (herd->population > 0 &&
            !hm_strips_reserve(&herd->loose, most_loose(herd), world->threads, error)) {
            return false;
        }
    }
    return hm_scratch_reserve(&world->scratch, NEIGHBOURS_EACH * moving_bodies(world),
                              sizeof(uint64_t), error);
}

/* Turns a body's last box into its reach. False for one that moved more than its own size. */
HM_ALWAYS_INLINE bool guess_reach(hm_fbox *reach, hm_fbox box, float frames) {
    hm_fbox step = {box.min_x - reach->min_x, box.min_y - reach->min_y, box.max_x - reach->max_x,
                    box.max_y - reach->max_y};
    float pace = greater_float(fabsf(step.min_x), fabsf(step.max_x)) +
                 greater_float(fabsf(step.min_y), fabsf(step.max_y));
    float size = (box.max_x - box.min_x) + (box.max_y - box.min_y);
    float swelling = fabsf(step.max_x - step.min_x) + fabsf(step.max_y - step.min_y);
    /* Room to steer a little, to start moving, and for a turning box to shrink and swell again. */
    float slack = pace / 8 + size / 256 + swelling * frames / 8;
    *reach = (hm_fbox){lesser_float(box.min_x, box.min_x + step.min_x * frames) - slack,
                       lesser_float(box.min_y, box.min_y + step.min_y * frames) - slack,
                       greater_float(box.max_x, box.max_x + step.max_x * frames) + slack,
                       greater_float(box.max_y, box.max_y + step.max_y * frames) + slack};
    return pace <= size;
}

static void stop_coasting(hm_world *world, uint32_t word, uint64_t bits) {
    world->bits[word].coasting &= ~bits;
    for (; bits; bits &= bits - 1) {
        world->tags[word * 64 + (uint32_t)lowest_bit(bits)].flags &= (uint16_t)~TAG_KEPT;
    }
}

/* Returns whether enough of the herd can coast. */
static bool start_coasting(hm_world *world, uint32_t number) {
    const float frames = (float)world->forecast.frames;
    uint32_t coasting = 0;
    uint32_t loose = 0;
    for (uint32_t word = 0; word < words_of_slots(world); word++) {
        uint64_t kept = 0;
        for (uint64_t bits = world->bits[word].in_herd[number]; bits; bits &= bits - 1) {
            uint32_t slot = word * 64 + (uint32_t)lowest_bit(bits);
            if (guess_reach(&world->reaches[slot], world->boxes[slot], frames)) {
                world->tags[slot].flags |= TAG_KEPT;
                note_plainness(world, slot);
                kept |= slot_bit(slot);
                coasting++;
            } else {
                loose += !(world->tags[slot].flags & TAG_NOWHERE);
            }
        }
        world->bits[word].coasting |= kept;
    }
    if (coasting > 0 && loose <= most_loose(&world->herds[number]) / 2) {
        return true;
    }
    for (uint32_t word = 0; word < words_of_slots(world); word++) {
        stop_coasting(world, word, world->bits[word].in_herd[number]);
    }
    return false;
}

bool hm_consider_forecast(hm_world *world, hm_error *error) {
    hm_forecast *forecast = &world->forecast;
    if (forecast->in_force) {
        return true;
    }
    if (!reserve_working_room(world, error)) {
        return false;
    }
    if (!forecast->knows_last_boxes) {
        return true;
    }
    forecast->knows_last_boxes = false;
    forecast->in_force = forecast->is_new = true;
    forecast->frames = forecast->frames ? forecast->frames : FIRST_FRAMES;
    forecast->age = 0;
    bool any = false;
    for (uint32_t number = HERD_MOVING; number < world->herd_count; number++) {
        hm_herd *herd = &world->herds[number];
        herd->coasting = herd->population > 0 && start_coasting(world, number);
        any |= herd->coasting;
    }
    if (!any) {
        hm_end_forecast(world);
    }
    return true;
}

/* The next forecast is as long as this one could be, and as the room for neighbours allows. */
static void learn_from_forecast(hm_forecast *forecast) {
    bool crowded = forecast->count > forecast->room - forecast->room / 16;
    bool roomy = forecast->count < forecast->room - forecast->room / 8;
    uint32_t frames =
        forecast->age < forecast->frames ? forecast->age : forecast->frames + roomy - crowded;
    forecast->frames = (uint32_t)min_int(max_int((int32_t)frames, LEAST_FRAMES), MOST_FRAMES);
    bool paid = forecast->age >= LEAST_FRAMES;
    forecast->wait = paid ? 0 : forecast->next_wait;
    forecast->next_wait =
        paid ? 0 : (uint32_t)min_int(2 * (int32_t)forecast->wait + 4, LONGEST_WAIT);
}

void hm_end_forecast(hm_world *world) {
    hm_forecast *forecast = &world->forecast;
    if (!forecast->in_force) {
        return;
    }
    for (uint32_t word = 0; word < words_of_slots(world); word++) {
        stop_coasting(world, word, world->bits[word].coasting);
    }
    for (uint32_t number = HERD_MOVING; number < world->herd_count; number++) {
        world->herds[number].coasting = false;
    }
    learn_from_forecast(forecast);
    forecast->in_force = forecast->is_new = false;
    forecast->count = 0;
}

static void remember_boxes(hm_world *world) {
    for (uint32_t word = 0; word < words_of_slots(world); word++) {
        uint64_t bits = 0;
        for (uint32_t number = HERD_MOVING; number < world->herd_count; number++) {
            bits |= world->bits[word].in_herd[number];
        }
        for (; bits; bits &= bits - 1) {
            uint32_t slot = word * 64 + (uint32_t)lowest_bit(bits);
            world->reaches[slot] = world->boxes[slot];
        }
    }
    world->forecast.knows_last_boxes = true;
}

void hm_age_forecast(hm_world *world) {
    hm_forecast *forecast = &world->forecast;
    if (forecast->in_force && ++forecast->age < forecast->frames) {
        return;
    }
    hm_end_forecast(world);
    if (forecast->wait > 0) {
        forecast->wait--;
    } else {
        remember_boxes(world);
    }
}
