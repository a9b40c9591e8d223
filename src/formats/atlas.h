/* Atlases, and what the readers of their formats share. */
#ifndef HM_FORMATS_ATLAS_H
#define HM_FORMATS_ATLAS_H

#include "loader.h"

struct hm_atlas {
    const char *path;
    hm_list frames, animations, slices;
    hm_names frames_by_name;
    hm_names animation_problems; /* the error of each that lacks a frame, by name */
};

/* An atlas that is being read. */
typedef struct {
    hm_loader *loader;
    hm_atlas *atlas;
    const hm_entry *page; /* the one that frames are now added to; not yet there while lacking */
    hm_list numbered;     /* the frames that are part of a series */
    size_t steps;         /* in all animations so far */
} hm_atlas_reader;

/* A frame whose name ends in a number, in the series of those that share the rest of it. */
typedef struct {
    const char *stem;
    double number;
    int32_t frame;
} hm_numbered_frame;

bool hm_is_atlas(const hm_node *root);
const hm_atlas *hm_read_atlas(hm_loader *loader, const hm_node *root);

/* One for each family of formats. */
void hm_read_json_atlas(hm_atlas_reader *reader, const hm_node *root);
void hm_read_starling_atlas(hm_atlas_reader *reader, const hm_node *root);
void hm_read_gdx_atlas(hm_atlas_reader *reader, const hm_node *root);
bool hm_is_gdx_atlas(const char *text);

/* A number that must be there, rounded: exports at a smaller scale may have fractions. */
int32_t hm_atlas_pixels(hm_loader *loader, const hm_node *node, const char *name);
/* Turns to the page at `link`; for "", to the PNG that is named as the atlas is. */
bool hm_atlas_open_page(hm_atlas_reader *reader, hm_place place, const char *link,
                        bool is_only_page);
/* Warns if the open page is not of the size that its file declares, where that is above 0. */
void hm_atlas_check_page_size(hm_atlas_reader *reader, hm_place place, hm_vec declared);
/* The same, for the size in two fields of a node. The node and the fields are optional. */
void hm_atlas_check_page_fields(hm_atlas_reader *reader, const hm_node *node, const char *width,
                                const char *height);
/* Checks a frame and adds it to the open page, copying its name. A canvas of size 0 is the size of
 * its upright region, and a duration of 0 is the usual one. */
bool hm_atlas_add_frame(hm_atlas_reader *reader, hm_place place, hm_frame frame);
/* Ends the adding of frames, after which they no longer move and can be found by name. */
bool hm_atlas_index_frames(hm_atlas_reader *reader);

/* An animation whose `frame_count` frames the caller fills in at `*frames`. */
hm_animation *hm_atlas_add_animation(hm_atlas_reader *reader, hm_place place, const char *name,
                                     int32_t frame_count, const hm_frame ***frames);
/* Exporters list animations whose frames they left out. That fails only those who ask for one. */
void hm_atlas_spoil_animation(hm_atlas_reader *reader, hm_animation *animation,
                              const hm_error *problem);
/* Why an animation has no frames; NULL if it lacks none. */
const char *hm_animation_problem(const hm_atlas *atlas, const hm_animation *animation);
/* Makes the frame added last step `number` of the series named by its first `stem_length` bytes. */
void hm_atlas_number_frame(hm_atlas_reader *reader, size_t stem_length, double number);
/* The same, if its name ends in a number, as "walk_01.png" does. */
void hm_atlas_number_frame_by_name(hm_atlas_reader *reader);
/* Makes an animation of each series. */
void hm_atlas_animate_series(hm_atlas_reader *reader);

/* Makes an animation of each of Aseprite's tags. */
void hm_read_tags(hm_atlas_reader *reader, const hm_node *meta);

/* As hm_frame_mask, but it reads the page through the reader. */
hm_shape *hm_fetch_frame_mask(hm_reader *reader, const hm_frame *frame, hm_mask_options cut,
                              hm_error *error);

/* Gives the frame the triangles of its JSON node, if that has any. */
void hm_read_mesh(hm_loader *loader, const hm_node *node, hm_frame *frame);
/* Takes over a frame's mask, and gives what its triangles cover of that. */
hm_shape *hm_mask_within_mesh(hm_shape *mask, const hm_frame *frame, hm_error *error);

/* The length of a name without the digits at its end. */
size_t hm_length_before_digits(const char *name, size_t length);

static inline bool is_stored_sideways(int32_t stored) {
    return stored == HM_STORED_CLOCKWISE || stored == HM_STORED_COUNTERCLOCKWISE;
}

/* Takes a region's size from upright to as it is stored, or back. */
static inline hm_region turned_size(hm_region region, int32_t stored) {
    return is_stored_sideways(stored) ? (hm_region){region.x, region.y, region.height, region.width}
                                      : region;
}

#endif
