/* What a `size` of 0 stands for in each option struct: its bytes up to the end of the last field
 * that it had in its first release. These never change, however the structs grow.
 * The core and the file readers share this header, so it lies outside their folders. */
#ifndef HM_OPTION_SIZES_H
#define HM_OPTION_SIZES_H

#include <stddef.h>

#define HM_SIZE_THROUGH(type, field) (offsetof(type, field) + sizeof((type *)NULL)->field)

#define HM_FIRST_ALLOCATOR_SIZE HM_SIZE_THROUGH(hm_allocator, user)
#define HM_FIRST_MASK_OPTIONS_SIZE HM_SIZE_THROUGH(hm_mask_options, height)
#define HM_FIRST_SHEET_SIZE HM_SIZE_THROUGH(hm_sheet, spacing)
#define HM_FIRST_TILES_OPTIONS_SIZE HM_SIZE_THROUGH(hm_tiles_options, editable)
#define HM_FIRST_WORLD_OPTIONS_SIZE HM_SIZE_THROUGH(hm_world_options, count_touching)
#define HM_FIRST_BODY_OPTIONS_SIZE HM_SIZE_THROUGH(hm_body_options, user)
#define HM_FIRST_FILTER_SIZE HM_SIZE_THROUGH(hm_filter, skip)
#define HM_FIRST_SIGHT_OPTIONS_SIZE HM_SIZE_THROUGH(hm_sight_options, tolerance)
#define HM_FIRST_SLIDE_OPTIONS_SIZE HM_SIZE_THROUGH(hm_slide_options, top_down)
#define HM_FIRST_SEPARATE_OPTIONS_SIZE HM_SIZE_THROUGH(hm_separate_options, walls)
#define HM_FIRST_ASSETS_OPTIONS_SIZE HM_SIZE_THROUGH(hm_assets_options, max_cells)
#define HM_FIRST_LAYER_OPTIONS_SIZE HM_SIZE_THROUGH(hm_layer_options, one_way_property)
#define HM_FIRST_READER_OPTIONS_SIZE HM_SIZE_THROUGH(hm_reader_options, max_cells)

#endif
