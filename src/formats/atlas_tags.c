/* Aseprite's tags. They count the frames of their own sprite, and an export may hold only some of
 * those, or several sprites. The frames' names are the only other clue. */
#include "atlas.h"

#include <string.h>

/* Frames in a row whose names share a stem: a sprite, or the part of one that a tag names. */
typedef struct {
    const char *stem;
    int32_t first, count;
    const char *tag; /* the one that the stem ends with, or NULL */
} frame_run;

typedef struct {
    hm_atlas_reader *reader;
    hm_list runs;     /* none unless some frame's name ends in a number */
    hm_names by_tag;  /* the run that is named for each tag */
    bool is_partial;  /* a tag runs past the last frame, or the names skip a number */
    bool has_sprites; /* there are several runs, and every tag lies within the length of one */
    bool is_in_order; /* and then the tags start again once for each of them */
    int32_t sprite;   /* the run that the tag in hand belongs to */
} tag_reader;

typedef struct {
    int32_t from, to;
} frame_range;

static frame_run *run_at(const tag_reader *tags, int32_t index) {
    return (frame_run *)tags->runs.items + index;
}

/* The frame of a one-frame sprite has no number, and is a run of its own. */
static void find_runs(tag_reader *tags) {
    hm_atlas_reader *reader = tags->reader;
    const hm_numbered_frame *numbered = reader->numbered.items;
    int32_t next = 0; /* in `numbered` */
    frame_run *run = NULL;
    for (int32_t i = 0; reader->numbered.count > 0 && i < reader->atlas->frames.count; i++) {
        const hm_numbered_frame *own =
            next < reader->numbered.count && numbered[next].frame == i ? &numbered[next++] : NULL;
        const hm_numbered_frame *before =
            own && next > 1 && own[-1].frame == i - 1 ? own - 1 : NULL;
        if (run && before && strcmp(before->stem, own->stem) == 0) {
            tags->is_partial |= own->number != before->number + 1;
        } else {
            run = hm_list_add(&tags->runs, &reader->loader->scratch, sizeof *run,
                              load_error(reader->loader));
            if (!run) {
                return;
            }
            *run =
                (frame_run){own ? own->stem : hm_atlas_frame(reader->atlas, i)->name, i, 0, NULL};
        }
        run->count++;
    }
}

/* Exports name frames "run 0" or "hero #run 0". */
static void match_runs_to_tags(tag_reader *tags, const hm_node *first) {
    hm_loader *loader = tags->reader->loader;
    hm_names known = {0};
    for (const hm_node *tag = first; tag; tag = tag->next) {
        const char *name = hm_node_text(loader, tag, "name");
        if (hm_names_get(&known, name)) {
            warn(loader, tag->place,
                 "tag \"%s\" is repeated: the name finds the first, and this one may have the "
                 "wrong frames",
                 name);
        }
        hm_names_put(&known, &loader->scratch, name, (void *)name, load_error(loader));
    }
    for (int32_t i = 0; i < tags->runs.count; i++) {
        frame_run *run = run_at(tags, i);
        const char *mark = strrchr(run->stem, '#');
        run->tag = *run->stem ? hm_names_get(&known, mark ? mark + 1 : run->stem) : NULL;
        if (run->tag) {
            hm_names_put(&tags->by_tag, &loader->scratch, run->tag, run, load_error(loader));
        }
    }
}

static frame_range stated_range(hm_loader *loader, const hm_node *tag) {
    frame_range range;
    range.from = hm_node_need_int(loader, tag, "from", INT32_MIN);
    range.to = hm_node_need_int(loader, tag, "to", INT32_MIN);
    return range;
}

/* Aseprite lists a sprite's tags by their first frame, and a longer one before a shorter. */
static bool starts_again(frame_range before, frame_range range) {
    return range.from < before.from || (range.from == before.from && range.to >= before.to);
}

static void survey_tags(tag_reader *tags, const hm_node *first) {
    hm_loader *loader = tags->reader->loader;
    int32_t longest_run = 0;
    for (int32_t i = 0; i < tags->runs.count; i++) {
        longest_run = run_at(tags, i)->count > longest_run ? run_at(tags, i)->count : longest_run;
    }
    int32_t last = 0;
    int32_t starts = 0;
    frame_range before = {INT32_MAX, 0};
    for (const hm_node *tag = first; tag; tag = tag->next) {
        frame_range range = stated_range(loader, tag);
        last = range.to > last ? range.to : last;
        starts += starts_again(before, range);
        before = range;
    }
    tags->is_partial |= last >= tags->reader->atlas->frames.count;
    tags->has_sprites = tags->runs.count > 1 && tags->by_tag.count == 0 && last < longest_run;
    tags->is_in_order = tags->has_sprites && starts == tags->runs.count;
}

/* The run that holds a frame. */
static const frame_run *run_holding(const tag_reader *tags, int32_t frame) {
    int32_t low = 0;
    for (int32_t high = tags->runs.count - 1; low < high;) {
        int32_t middle = low + (high - low + 1) / 2;
        if (run_at(tags, middle)->first <= frame) {
            low = middle;
        } else {
            high = middle - 1;
        }
    }
    return tags->runs.count ? run_at(tags, low) : NULL;
}

static const char *reason_for_doubt(const tag_reader *tags) {
    return tags->is_partial ? "lacks some of its sprite's" : "holds several sprites or layers";
}

/* Moves a tag's range to where its frames are in the export. False if they are not in it. */
static bool locate_tag(const tag_reader *tags, const hm_node *tag, const char *name,
                       frame_range *range, hm_error *problem) {
    hm_loader *loader = tags->reader->loader;
    int32_t frame_count = tags->reader->atlas->frames.count;
    bool is_ordered = range->from >= 0 && range->from <= range->to;
    const frame_run *own = hm_names_get(&tags->by_tag, name);
    const frame_run *sprite = tags->is_in_order ? run_at(tags, tags->sprite) : NULL;
    int32_t start = range->from;
    if (is_ordered && own && own->count == range->to - range->from + 1) {
        start = own->first;
    } else if (is_ordered && sprite && range->to < sprite->count) {
        start += sprite->first;
    } else if (!is_ordered || range->to >= frame_count) {
        return fail_at(problem, HM_ERROR_FORMAT, tag->place,
                       "tag \"%s\" runs from frame %d to %d, but there are %d frames", name,
                       (int)range->from, (int)range->to, (int)frame_count);
    } else if (tags->is_partial || tags->has_sprites) {
        const frame_run *other = run_holding(tags, start);
        if (other && other->tag && other != own) {
            return fail_at(problem, HM_ERROR_FORMAT, tag->place,
                           "tag \"%s\" was not exported: frame %d is of tag \"%s\"", name,
                           (int)start, other->tag);
        }
        warn(loader, tag->place, "tag \"%s\" may have the wrong frames, since the export %s", name,
             reason_for_doubt(tags));
    }
    if (start != range->from) {
        warn(loader, tag->place, "tag \"%s\" is taken to start at \"%s\", going by the names", name,
             hm_atlas_frame(tags->reader->atlas, start)->name);
    }
    *range = (frame_range){start, start + range->to - range->from};
    return true;
}

static void read_tag(const tag_reader *tags, const hm_node *tag, frame_range range) {
    hm_atlas_reader *reader = tags->reader;
    hm_loader *loader = reader->loader;
    const char *name = hm_node_text(loader, tag, "name");
    const char *direction = hm_node_text(loader, tag, "direction");
    bool ping_pong =
        strcmp(direction, "pingpong") == 0 || strcmp(direction, "pingpong_reverse") == 0;
    bool reverse = strcmp(direction, "reverse") == 0 || strcmp(direction, "pingpong_reverse") == 0;
    if (!ping_pong && !reverse && *direction && strcmp(direction, "forward") != 0) {
        warn(loader, tag->place, "tag \"%s\" has the unknown direction \"%s\", and plays forward",
             name, direction);
    }
    hm_error problem;
    bool is_exported = locate_tag(tags, tag, name, &range, &problem);
    const hm_frame **frames;
    hm_animation *animation = hm_atlas_add_animation(
        reader, tag->place, name, is_exported ? range.to - range.from + 1 : 0, &frames);
    if (!animation) {
        return;
    }
    if (!is_exported) {
        hm_atlas_spoil_animation(reader, animation, &problem);
    }
    animation->ping_pong = ping_pong;
    animation->passes = hm_node_int(loader, tag, "repeat", 0, 0);
    for (int32_t i = 0; i < animation->frame_count; i++) {
        frames[i] = hm_atlas_frame(reader->atlas, reverse ? range.to - i : range.from + i);
    }
}

void hm_read_tags(hm_atlas_reader *reader, const hm_node *meta) {
    hm_loader *loader = reader->loader;
    const hm_node *first = hm_node_first(loader, meta, "frameTags", "");
    if (!first) {
        return;
    }
    tag_reader tags = {.reader = reader, .sprite = -1};
    find_runs(&tags);
    match_runs_to_tags(&tags, first);
    survey_tags(&tags, first);
    frame_range before = {INT32_MAX, 0};
    for (const hm_node *tag = first; tag && load_ok(loader); tag = tag->next) {
        frame_range range = stated_range(loader, tag);
        tags.sprite += starts_again(before, range);
        read_tag(&tags, tag, range);
        before = range;
    }
    if ((tags.is_partial || tags.has_sprites) && hm_node_first(loader, meta, "slices", "")) {
        warn(loader, meta->place, "slices may be on the wrong frames, since the export %s",
             reason_for_doubt(&tags));
    }
}
