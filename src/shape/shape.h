/* The public shapes: many kinds over five forms, each a union of convex pieces. */
#ifndef HM_SHAPE_SHAPE_H
#define HM_SHAPE_SHAPE_H

#include "base/compiler.h"
#include "convex/convex.h"
#include "mask/mask.h"
#include "shape/bvh.h"
#include "shape/tile_grid.h"

typedef enum {
    FORM_CONVEX,
    FORM_PARTS,
    FORM_MASK,
    FORM_GROUP,
    FORM_TILES
} shape_form;

#define FORM_COUNT (FORM_TILES + 1)

/* A polygon too large or too concave for one hm_convex. */
typedef struct {
    hm_convex *parts; /* none is round, and no two share area */
    size_t part_count;
    hm_bvh_node *tree;
    hm_vec *corners; /* its rings without repeated corners, the outline first with positive area */
    size_t *ring_sizes;
    size_t ring_count;
} hm_parts;

typedef struct {
    hm_shape *shape;
    hm_pose pose;
} hm_member;

typedef struct {
    hm_member *members;
    int32_t count;
    hm_bvh_node *tree;
} hm_members;

/* A shape on the heap ends where its form's member of `as` does, so it is never assigned whole. */
struct hm_shape {
    hm_counter references;
    hm_counter hash; /* of a fixed shape, for checksums; 0 until one needs it */
    uint8_t form;
    uint8_t kind;
    uint8_t nesting; /* 0 unless it has members */
    bool editable;
    bool may_change;    /* it, or a member at any depth, is editable */
    bool is_convex;     /* masks, groups and tile grids never count */
    bool has_thin;      /* it may have a piece that is a point or segment */
    bool has_one_way;   /* it may have a one-way tile */
    bool self_overlaps; /* two of its pieces may share area */
    bool is_subset;     /* it is the start of an hm_subset: see narrowphase/node.h */
    hm_aabb box;        /* holds the shape for all its life; aabb_none if it is always empty */
    union {
        struct {
            hm_convex convex;
            double arguments[HM_MAX_GEOMETRY]; /* of the call that made a simple shape */
        };
        hm_parts parts;
        hm_mask mask;
        hm_members group;
        hm_tile_grid tiles;
    } as;
};

static inline size_t argument_count_of_kind(int32_t kind) {
    static const uint8_t counts[HM_KIND_TILES + 1] = {
        [HM_KIND_POINT] = 2,   [HM_KIND_SEGMENT] = 4, [HM_KIND_CIRCLE] = 3,
        [HM_KIND_ELLIPSE] = 4, [HM_KIND_CAPSULE] = 5, [HM_KIND_RECT] = 4};
    return counts[kind];
}

/* All 0 but for its form, its kind, one reference and no box. It can be released at any stage. */
hm_shape *hm_shape_new(shape_form form, int32_t kind, hm_error *error);
hm_shape *hm_shape_from_convex(const hm_convex *convex, int32_t kind, hm_error *error);
/* Takes over a bitmap whose words are written, and frees it on failure. */
hm_shape *hm_shape_from_bitmap(hm_bitmap *bitmap, bool editable, hm_error *error);
/* A shape in the caller's memory, for the length of one query. It must not be released. */
void hm_shape_init_convex(hm_shape *shape, const hm_convex *convex, int32_t kind);
/* Copies all but the counters, which another thread may be changing. The copy owns nothing. */
void hm_shape_copy_shallow(hm_shape *copy, const hm_shape *shape);
/* Gives a group or tile grid what follows from holding `member`. Fails past the nesting limit. */
bool hm_shape_inherit(hm_shape *holder, const hm_shape *member, hm_error *error);

#endif
