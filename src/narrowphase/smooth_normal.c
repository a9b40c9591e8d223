/* The normal of a blurred shape. The gradient of the blur is the kernel integrated along every
 * edge, and the seams between pieces cancel out of that sum. */
#include "base/error.h"
#include "convex/minkowski.h"
#include "narrowphase/distance.h"
#include "narrowphase/outline.h"
#include "narrowphase/union_parts.h"

/* In radii. The weight is still 0.4 at one radius: a kernel that ended there would see too few
 * stairs at radius 4 to tell a slope of 30 degrees from one of 1 in 2. */
#define KERNEL_RADIUS 1.5

typedef struct {
    double radius, flatness;
    hm_vec gradient;
} blur_search;

/* The integral of the kernel (1 - r²)^1.5 from the middle of a chord, in units of the radius,
 * by three-point Gauss quadrature on each of four steps. */
static double kernel_along_chord(double half_chord, double along) {
    const double offsets[3] = {0.1127016653792583, 0.5, 0.8872983346207417};
    const double weights[3] = {5.0 / 18, 8.0 / 18, 5.0 / 18};
    double step = clamp_to(along, -half_chord, half_chord) / 4;
    double sum = 0;
    for (int i = 0; i < 12; i++) {
        int whole_steps = i / 3;
        double at = step * (whole_steps + offsets[i % 3]);
        double height = max_of(half_chord * half_chord - at * at, 0);
        sum += weights[i % 3] * height * sqrt(height);
    }
    return sum * step;
}

static void add_blurred_edge(void *context, hm_edge edge) {
    blur_search *search = context;
    hm_vec from = vec_scale(edge.from, 1 / search->radius);
    hm_vec to = vec_scale(edge.to, 1 / search->radius);
    hm_vec direction = vec_unit(vec_sub(to, from));
    double aside = vec_cross(from, direction);
    if (fabs(aside) < 1) {
        double half_chord = sqrt(1 - aside * aside);
        double weight = kernel_along_chord(half_chord, vec_dot(to, direction)) -
                        kernel_along_chord(half_chord, vec_dot(from, direction));
        search->gradient = vec_along(search->gradient, vec_turn_right(direction), weight);
    }
}

static bool add_clip_edges(void *context, const hm_clip *clip) {
    for (int32_t i = 0; clip->count > 2 && i < clip->count; i++) {
        add_blurred_edge(context,
                         (hm_edge){clip->corners[i], clip->corners[ring_next(i, clip->count)]});
    }
    return true;
}

static void add_part_edges(void *context, const hm_clip *clip, const hm_convex *round) {
    const blur_search *search = context;
    hm_splitter splitter = {
        .inside = add_clip_edges, .context = context, .flatness = search->flatness};
    if (round) {
        hm_clip_split(clip, round, &splitter);
    } else {
        add_clip_edges(context, clip);
    }
}

/* Pixels and whole cells have an exact outline, which has far fewer edges than their pieces. */
static void add_edges_near(blur_search *search, hm_placed shape, const hm_convex *disc) {
    if (shape.shape->form == FORM_MASK ||
        (shape.shape->form == FORM_TILES && !shape.shape->as.tiles.has_other)) {
        hm_outline(&(hm_outliner){hm_convex_bounds(disc), 0, add_blurred_edge, search}, shape);
        return;
    }
    hm_union_splitter splitter = {shape, search->flatness, add_part_edges, search, NULL};
    hm_clip window;
    hm_clip_around(&window, disc, 0);
    hm_take_union_parts(&splitter, &window);
}

/* A point or segment has no area to blur, so its normal points to the side that was asked about. */
static bool normal_of_thin_piece(hm_placed shape, const hm_convex *disc, hm_vec *normal) {
    hm_shape query;
    hm_witness nearest;
    hm_convex centre = *disc;
    centre.radius = 0;
    hm_shape_init_convex(&query, &centre, HM_KIND_POINT);
    if (!shape.shape->has_thin ||
        !hm_find_nearest(placed(&query, NULL), shape, disc->radius, &nearest) ||
        !convex_is_thin(&nearest.b.convex)) {
        return false;
    }
    *normal = nearest.normal;
    return true;
}

bool hm_smooth_normal(const hm_shape *shape, const hm_pose *pose, hm_vec point, double radius,
                      hm_vec *normal, hm_error *error) {
    if (!hm_check_given(shape, "shape", error) || !hm_check_pose(pose, "pose", error) ||
        !hm_check_point(point, "point", error) || !hm_check_length(radius, "radius", error) ||
        !hm_check_given(normal, "normal", error)) {
        return false;
    }
    clear_error(error);
    hm_pose local_pose;
    hm_placed local = placed_moved(placed(shape, pose), vec_negate(point), &local_pose);
    hm_convex disc = {.count = 1, .radius = KERNEL_RADIUS * max_of(radius, 100 * HM_TOUCH)};
    blur_search search = {disc.radius, disc.radius * 1e-4, {0, 0}};
    add_edges_near(&search, local, &disc);
    *normal = vec(0, 0);
    if (vec_length(search.gradient) > 1e-6) {
        *normal = vec_unit(search.gradient);
        return true;
    }
    return normal_of_thin_piece(local, &disc, normal);
}
