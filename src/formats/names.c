#include "names.h"

#include "report.h"

#include <string.h>

typedef struct hm_name_slot {
    const char *name;
    void *value;
} name_slot;

/* FNV-1a. */
uint64_t hm_hash_text(const char *text) {
    uint64_t hash = 14695981039346656037U;
    for (; *text; text++) {
        hash = (hash ^ (unsigned char)*text) * 1099511628211U;
    }
    return hash;
}

/* The slot that has the name, or the free one where it belongs. */
static name_slot *slot_for(const hm_names *names, const char *name) {
    size_t at = (size_t)hm_hash_text(name) & (names->capacity - 1);
    while (names->slots[at].name && strcmp(names->slots[at].name, name) != 0) {
        at = (at + 1) & (names->capacity - 1);
    }
    return &names->slots[at];
}

void *hm_names_get(const hm_names *names, const char *name) {
    return names->capacity ? slot_for(names, name)->value : NULL;
}

static bool grow_names(hm_names *names, hm_arena *arena, hm_error *error) {
    hm_names grown = {NULL, names->count, names->capacity ? names->capacity * 2 : 16};
    grown.slots = hm_arena_array(arena, grown.capacity, sizeof *grown.slots, error);
    if (!grown.slots) {
        return false;
    }
    for (size_t i = 0; i < names->capacity; i++) {
        if (names->slots[i].name) {
            *slot_for(&grown, names->slots[i].name) = names->slots[i];
        }
    }
    *names = grown;
    return true;
}

bool hm_names_put(hm_names *names, hm_arena *arena, const char *name, void *value,
                  hm_error *error) {
    if (names->count * 2 >= names->capacity && !grow_names(names, arena, error)) {
        return false;
    }
    name_slot *slot = slot_for(names, name);
    if (!slot->name) {
        *slot = (name_slot){name, value};
        names->count++;
    }
    return true;
}

static int fold_case(char letter) {
    return letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : letter;
}

static int smaller(int a, int b) {
    return a < b ? a : b;
}

/* The edit distance between the starts of two names. What `known` has after the end of `asked` is
 * cheap, so that "ship" suggests "ship.png" before "shop". */
static int name_distance(const char *asked, const char *known) {
    enum {
        COMPARED = 96,
        EDIT = 8
    };
    int length = (int)(strlen(asked) < COMPARED ? strlen(asked) : COMPARED);
    int row[COMPARED + 1];
    for (int i = 0; i <= length; i++) {
        row[i] = i * EDIT;
    }
    for (int j = 0; j < COMPARED && known[j]; j++) {
        int diagonal = row[0];
        row[0] += EDIT;
        for (int i = 1; i <= length; i++) {
            int replaced = diagonal + (fold_case(asked[i - 1]) == fold_case(known[j]) ? 0 : EDIT);
            int inserted = row[i] + (i == length ? 1 : EDIT);
            diagonal = row[i];
            row[i] = smaller(replaced, smaller(inserted, row[i - 1] + EDIT));
        }
    }
    return row[length];
}

static const char *const *item_at(const hm_named_items *items, int32_t index) {
    return (const void *)((const char *)items->items + (size_t)index * items->item_size);
}

static const char *nearest_name(const hm_named_items *items, const char *name) {
    const char *nearest = NULL;
    int least = 0;
    for (int32_t i = 0; i < items->count; i++) {
        const char *known = *item_at(items, i);
        int distance = name_distance(name, known);
        if (*known && (!nearest || distance < least)) {
            nearest = known;
            least = distance;
        }
    }
    return nearest;
}

const void *hm_find_named(hm_named_items items, const char *name, hm_error *error) {
    if (!is_given(name, "name", error)) {
        return NULL;
    }
    for (int32_t i = 0; i < items.count; i++) {
        if (strcmp(*item_at(&items, i), name) == 0) {
            return item_at(&items, i);
        }
    }
    const char *nearest = error ? nearest_name(&items, name) : NULL;
    if (nearest) {
        hm_report_at(error, HM_ERROR_NOT_FOUND, whole_file(items.path),
                     "no %s is named \"%s\"; did you mean \"%s\"?", items.noun, name, nearest);
    } else {
        hm_report_at(error, HM_ERROR_NOT_FOUND, whole_file(items.path),
                     "no %s is named \"%s\"; there is none with a name", items.noun, name);
    }
    return NULL;
}
