/* Animations: making them of numbered frames, and playing them. */
#include "atlas.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

hm_animation *hm_atlas_add_animation(hm_atlas_reader *reader, hm_place place, const char *name,
                                     int32_t frame_count, const hm_frame ***frames) {
    hm_loader *loader = reader->loader;
    reader->steps += (size_t)frame_count;
    hm_check_document_size(loader, place, 0, reader->steps);
    *frames = hm_keep_array(loader, (size_t)frame_count, sizeof **frames);
    hm_animation *animation = hm_keep_item(loader, &reader->atlas->animations, sizeof *animation);
    if (animation) {
        *animation = (hm_animation){hm_keep_text(loader, name), *frames, frame_count, 0, false};
    }
    return animation;
}

void hm_atlas_spoil_animation(hm_atlas_reader *reader, hm_animation *animation,
                              const hm_error *problem) {
    hm_loader *loader = reader->loader;
    animation->frame_count = 0;
    warn(loader, whole_file(NULL), "%s", problem->message);
    hm_names_put(&reader->atlas->animation_problems, &loader->kept, animation->name,
                 (void *)hm_keep_text(loader, problem->message), load_error(loader));
}

static const hm_frame *newest_frame(const hm_atlas_reader *reader) {
    return hm_atlas_frame(reader->atlas, reader->atlas->frames.count - 1);
}

void hm_atlas_number_frame(hm_atlas_reader *reader, size_t stem_length, double number) {
    hm_loader *loader = reader->loader;
    const hm_frame *frame = newest_frame(reader);
    const char *stem =
        hm_arena_text(&loader->scratch, frame->name, stem_length, load_error(loader));
    hm_numbered_frame *added =
        hm_list_add(&reader->numbered, &loader->scratch, sizeof *added, load_error(loader));
    if (added) {
        *added = (hm_numbered_frame){stem, number, frame->index};
    }
}

size_t hm_length_before_digits(const char *name, size_t length) {
    while (length > 0 && name[length - 1] >= '0' && name[length - 1] <= '9') {
        length--;
    }
    return length;
}

void hm_atlas_number_frame_by_name(hm_atlas_reader *reader) {
    const char *name = newest_frame(reader)->name;
    size_t end = strlen(name);
    if (hm_length_before_digits(name, end) == end) {
        end = (size_t)(hm_path_extension(name) - name);
    }
    size_t stem_length = hm_length_before_digits(name, end);
    if (stem_length == end) {
        return;
    }
    double number = 0;
    for (size_t i = stem_length; i < end; i++) {
        number = number * 10 + (name[i] - '0');
    }
    while (stem_length > 0 && strchr(" _-./", name[stem_length - 1])) {
        stem_length--;
    }
    hm_atlas_number_frame(reader, stem_length, number);
}

static int compare_numbered(const void *first, const void *second) {
    const hm_numbered_frame *a = first;
    const hm_numbered_frame *b = second;
    int by_stem = strcmp(a->stem, b->stem);
    int by_number = (a->number > b->number) - (a->number < b->number);
    return by_stem ? by_stem : by_number ? by_number : a->frame - b->frame;
}

void hm_atlas_animate_series(hm_atlas_reader *reader) {
    hm_numbered_frame *numbered = reader->numbered.items;
    int32_t count = reader->numbered.count;
    if (count > 1) {
        qsort(numbered, (size_t)count, sizeof *numbered, compare_numbered);
    }
    for (int32_t start = 0, end = 0; start < count; start = end) {
        while (end < count && strcmp(numbered[end].stem, numbered[start].stem) == 0) {
            end++;
        }
        const hm_frame **frames;
        if (!hm_atlas_add_animation(reader, whole_file(reader->atlas->path), numbered[start].stem,
                                    end - start, &frames)) {
            return;
        }
        for (int32_t i = start; i < end; i++) {
            frames[i - start] = hm_atlas_frame(reader->atlas, numbered[i].frame);
        }
    }
}

/* An animation as it is played: its durations are either its frames' or plain ones. */
typedef struct {
    const hm_frame *const *frames;
    const double *durations_ms;
    int32_t count, passes;
    bool ping_pong;
} timeline;

/* A loop is one pass, or for ping-pong one there and back that shows each end frame once. */
static int32_t index_of_step(const timeline *line, int32_t step) {
    int32_t last = line->count - 1;
    return step <= last ? step : 2 * last - step;
}

static double step_ms(const timeline *line, int32_t step) {
    int32_t index = index_of_step(line, step);
    return line->frames ? line->frames[index]->duration_ms : line->durations_ms[index];
}

static double steps_ms(const timeline *line, int32_t steps) {
    double total = 0;
    for (int32_t step = 0; step < steps; step++) {
        total += step_ms(line, step);
    }
    return total;
}

/* The index that an animation has stopped on by this time; -1 while it still plays. */
static int32_t final_index(const timeline *line, double loop_ms, double time_ms) {
    int32_t last = line->count - 1;
    if (line->passes <= 0) {
        return -1;
    }
    if (!line->ping_pong) {
        return time_ms >= loop_ms * line->passes ? last : -1;
    }
    int32_t loops = line->passes / 2;
    int32_t final_step = line->passes % 2 ? last : 0;
    return time_ms >= loop_ms * loops + steps_ms(line, final_step) ? final_step : -1;
}

static int32_t index_at(const timeline *line, double time_ms) {
    int32_t steps = line->ping_pong && line->count > 1 ? 2 * line->count - 2 : line->count;
    double loop_ms = steps_ms(line, steps);
    int32_t stopped = final_index(line, loop_ms, time_ms);
    if (stopped >= 0) {
        return stopped;
    }
    double left_ms = fmod(time_ms, loop_ms);
    int32_t step = 0;
    for (; step < steps - 1 && left_ms >= step_ms(line, step); step++) {
        left_ms -= step_ms(line, step);
    }
    return index_of_step(line, step);
}

const hm_frame *hm_animation_frame_at(const hm_animation *animation, double time_ms) {
    if (!animation || animation->frame_count <= 0) {
        return NULL;
    }
    timeline line = {animation->frames, NULL, animation->frame_count, animation->passes,
                     animation->ping_pong};
    return animation->frames[index_at(&line, time_ms)];
}

int32_t hm_animation_index_at(const double *durations_ms, int32_t count, int32_t passes,
                              bool ping_pong, double time_ms) {
    timeline line = {NULL, durations_ms, count, passes, ping_pong};
    return durations_ms && count > 0 && count <= HM_MAX_FILE_ITEMS ? index_at(&line, time_ms) : -1;
}
