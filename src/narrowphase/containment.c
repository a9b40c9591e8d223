/* Whether one shape covers another, by subtraction. Start with a clip polygon round a piece, find
 * the piece that covers its centre, cut that away, and recurse on what is left. Each cut removes a
 * fair share, so the recursion is shallow, and seams need no special case. */
#include "narrowphase/containment.h"

#include "convex/clip.h"
#include "convex/minkowski.h"
#include "narrowphase/bounds.h"
#include "narrowphase/distance.h"
#include "narrowphase/local_pair.h"
#include "narrowphase/traversal.h"

/* A piece covers points this near, which closes gaps under HM_TOUCH between flush pieces.
 * It is cut away with the wider HM_COVER_MARGIN, so that it is never found twice. */
#define COVER_GAP (0.5 * HM_TOUCH)
#define COVER_DEPTH 160
/* A padding is at least this many times what rounding can amount to. */
#define COVER_LEAST_NOISES 8

typedef struct {
    hm_placed shape;
    const hm_convex *target;
    double padding;
    double gap;    /* a piece covers points this near, */
    double margin; /* and is cut away grown by this much */
    int depth;
} cover_search;

/* What rounding can amount to within a box. */
static double rounding_noise(hm_aabb box) {
    return 1e-15 * max_of(max_of(-box.min.x, -box.min.y), max_of(box.max.x, box.max.y));
}

/* Trims a clip polygon until its centre is in the target. False if nothing of it is. */
static bool centre_on_target(const cover_search *search, hm_clip *clip, hm_vec *centre) {
    bool clip_is_exact = search->padding == 0 && !convex_is_round(search->target);
    for (int cuts = 0; clip->count && cuts < COVER_DEPTH; cuts++) {
        hm_vec normal;
        *centre = hm_clip_centre(clip);
        if (clip_is_exact) {
            return true;
        }
        double gap = hm_convex_point_gap(search->target, *centre, &normal) - search->padding;
        if (gap <= HM_TOUCH / 20 ||
            !hm_clip_cut(clip, vec_along(*centre, normal, -gap), normal, NULL)) {
            return true;
        }
    }
    return false;
}

static bool find_cover(const cover_search *search, hm_vec point, hm_convex *cover) {
    hm_convex query = {.count = 1, .corners = {point}};
    hm_witness witness;
    bool found = hm_find_near(&query, search->shape, search->gap, &witness);
    if (found) {
        *cover = witness.b.convex;
    }
    return found;
}

/* A direct test, which saves cutting along two arcs that coincide. */
static bool round_holds_target(const hm_convex *round, const cover_search *search) {
    const hm_convex *target = search->target;
    if (!convex_is_round(round) || (target->stretched && !round->stretched)) {
        return false;
    }
    /* Rounded by the same ellipse, they compare as they would without it. */
    hm_convex holder = *round;
    double excess = target->radius + search->padding;
    if (target->stretched) {
        holder.stretched = false;
        excess += vec_length(vec_sub(target->axes[0], round->axes[0])) +
                  vec_length(vec_sub(target->axes[1], round->axes[1]));
    }
    for (int32_t i = 0; i < target->count; i++) {
        hm_vec normal;
        double gap = hm_convex_point_gap(&holder, target->corners[i], &normal);
        if (gap + excess > search->margin) {
            return false;
        }
    }
    return true;
}

/* Following an arc that coincides with the target's takes more cuts the larger it is. */
static double arc_slack(const hm_convex *cover) {
    return cover->stretched ? 1e-6 * vec_length(aabb_size(hm_convex_bounds(cover)))
                            : min_of(1e-7 * cover->radius, 5e-6) + 1e-10 * cover->radius;
}

static bool clip_is_covered(void *context, const hm_clip *whole) {
    cover_search search = *(const cover_search *)context;
    hm_clip clip = *whole;
    hm_vec centre;
    hm_convex cover;
    if (++search.depth > COVER_DEPTH || !centre_on_target(&search, &clip, &centre)) {
        return true;
    }
    if (!find_cover(&search, centre, &cover)) {
        return false;
    }
    if (round_holds_target(&cover, &search)) {
        return true;
    }
    /* For one circle or capsule that test was exact, and nothing else can cover the rest. */
    if (search.shape.shape->form == FORM_CONVEX && cover.radius > 0 && !search.target->stretched) {
        return false;
    }
    hm_vec size = aabb_size(hm_clip_bounds(&clip));
    bool arcs_may_coincide = search.padding == 0 && convex_is_round(search.target);
    double margin = search.margin + 2 * rounding_noise(hm_convex_bounds(&cover)) +
                    (arcs_may_coincide ? arc_slack(&cover) : 0);
    hm_splitter splitter = {.outside = clip_is_covered,
                            .context = &search,
                            .margin = margin,
                            .flatness = (margin - search.gap) / 2,
                            .least_chord = (size.x + size.y) / 3,
                            .focus = &centre};
    return hm_clip_split(&clip, &cover, &splitter);
}

bool hm_covers_piece(hm_placed shape, const hm_convex *convex, double padding) {
    /* Were the padding lost in an enormous piece's rounding, its arcs would be followed for ever.
     */
    if (padding > 0) {
        padding = max_of(padding, COVER_LEAST_NOISES * rounding_noise(hm_convex_bounds(convex)));
    }
    cover_search search = {shape, convex, padding, COVER_GAP, HM_COVER_MARGIN, 0};
    /* Only members have gaps to close, and closing them also fills the tip of a sharp notch. */
    if (padding > 0 && !shape.shape->nesting) {
        search.gap = min_of(HM_TOUCH / 50 + rounding_noise(pose_box(shape.pose, shape.shape->box)),
                            COVER_GAP);
        search.margin = 1.3 * search.gap;
    }
    hm_clip clip;
    hm_clip_around(&clip, convex, padding);
    return clip_is_covered(&search, &clip);
}

typedef struct {
    hm_traversal traversal;
    hm_placed outer;
    double padding;
    bool tries_obbs;
    hm_piece_cover_path path;
    bool any_uncovered;
} containment_search;

static bool outer_covers(const containment_search *search, const hm_convex *convex) {
    fast_answer fast =
        search->path ? search->path(&search->outer, convex, search->padding) : FAST_DECLINED;
    return fast == FAST_DECLINED ? hm_covers_piece(search->outer, convex, search->padding)
                                 : fast == FAST_YES;
}

/* Passes over a whole node when the box round it is covered. */
static double score_unless_covered(hm_traversal *traversal, const hm_obb *unused,
                                   const hm_obb *obb) {
    containment_search *search = (containment_search *)traversal;
    (void)unused;
    double side = vec_cross(obb->normals[0], obb->normals[1]) < 0 ? -1 : 1;
    hm_vec across = vec_scale(obb->halves[0], side);
    hm_convex box = {.count = 4};
    box.corners[0] = vec_sub(vec_sub(obb->centre, across), obb->halves[1]);
    box.corners[1] = vec_along(box.corners[0], across, 2);
    box.corners[2] = vec_along(box.corners[1], obb->halves[1], 2);
    box.corners[3] = vec_along(box.corners[0], obb->halves[1], 2);
    box.normals[0] = vec_negate(obb->normals[1]);
    box.normals[1] = vec_scale(obb->normals[0], side);
    box.normals[2] = obb->normals[1];
    box.normals[3] = vec_negate(box.normals[1]);
    return search->tries_obbs && outer_covers(search, &box) ? SCORE_NEVER : 0;
}

static void stop_unless_covered(hm_traversal *traversal, const hm_piece *unused,
                                const hm_piece *piece) {
    containment_search *search = (containment_search *)traversal;
    (void)unused;
    if (!outer_covers(search, &piece->convex)) {
        search->any_uncovered = true;
        traversal_stop(traversal);
    }
}

bool hm_covers_every_piece(hm_placed a, hm_placed b, double padding, hm_piece_cover_path path) {
    containment_search search = {.traversal = {score_unless_covered, stop_unless_covered, 0},
                                 .outer = a,
                                 .padding = padding,
                                 .tries_obbs = b.shape->form != FORM_CONVEX,
                                 .path = path};
    hm_traverse_shape(&search.traversal, b);
    return !search.any_uncovered;
}

bool hm_general_covers(hm_placed a, hm_placed b, double padding) {
    hm_local_pair pair;
    hm_vec any_point;
    hm_pair_localise(&pair, a, b);
    return hm_covers_every_piece(pair.a, pair.b, padding, NULL) &&
           hm_furthest_point(pair.b, vec(1, 0), &any_point);
}
