/* A node is tested on separating axes: the two of the composite, the two of the other shape, and
 * for a sweep the one across the move. */
#include "narrowphase/leaf_search.h"

#include <string.h>

#define FIXED_AXES 4
#define ALL_AXES 5
/* From this many leaves, a node's box is worth a question to a shape that is not convex. */
#define MANY_LEAVES 16

/* Along axis i, the composite's own point (x, y) lies x × per_x[i] + y × per_y[i] − middle[i] from
 * the middle of the other shape. */
typedef struct {
    hm_leaf_search *search;
    const hm_bvh_node *nodes;
    bool sweeps;
    double per_x[ALL_AXES], per_y[ALL_AXES], middle[ALL_AXES], half_width[ALL_AXES];
    double per_speed[FIXED_AXES];
    double skew[2]; /* turns the gaps along a shape's two axes into a bound on the distance */
} leaf_axes;

static void init_bare_convex(hm_shape *shape, hm_aabb box) {
    memset(shape, 0, offsetof(hm_shape, as));
    shape->form = FORM_CONVEX;
    shape->kind = HM_KIND_POLYGON;
    shape->is_convex = true;
    shape->box = box;
}

static const hm_bvh_node *composite_nodes(const hm_shape *shape) {
    return shape->form == FORM_PARTS ? shape->as.parts.tree : shape->as.group.tree;
}

void hm_leaf_at(hm_leaf *leaf, const hm_placed *composite, int32_t node) {
    const hm_shape *shape = composite->shape;
    const hm_bvh_node *stored = composite_nodes(shape) + node;
    leaf->node = node;
    if (shape->form == FORM_GROUP) {
        const hm_member *member = &shape->as.group.members[stored->item];
        leaf->member = stored->item;
        leaf->pose = pose_compose(composite->pose, &member->pose);
        leaf->placed = (hm_placed){member->shape, &leaf->pose, composite->skip_one_way};
        return;
    }
    leaf->member = HM_NO_MEMBER;
    init_bare_convex(&leaf->part, stored->box);
    leaf->part.as.convex = shape->as.parts.parts[stored->item];
    leaf->placed = (hm_placed){&leaf->part, composite->pose, false};
}

/* The unit normal, in the world, of a line with this direction in the shape's own space. */
static inline hm_vec normal_of_direction(const hm_pose *pose, hm_vec direction) {
    hm_vec along = pose_vector(pose, direction);
    double square = vec_dot(along, along);
    return vec_turn_left(fabs(square - 1) < 1e-12 ? along : vec_unit(along));
}

/* The covector that gives a point's place along a world axis, from its own coordinates. */
static inline hm_vec axis_within(const hm_pose *pose, hm_vec axis) {
    return vec(pose->a * axis.x + pose->b * axis.y, pose->c * axis.x + pose->d * axis.y);
}

HM_ALWAYS_INLINE void set_leaf_axis(leaf_axes *axes, int index, hm_vec axis) {
    const hm_placed *other = &axes->search->other;
    const hm_pose *own = axes->search->composite.pose;
    hm_vec along = axis_within(other->pose, axis);
    double middle;
    double half_width;
    if (other->shape->form == FORM_CONVEX && !other->shape->as.convex.stretched) {
        const hm_convex *convex = &other->shape->as.convex;
        double low = vec_dot(convex->corners[0], along);
        double high = low;
        for (int32_t i = 1; i < convex->count; i++) {
            low = min_of(low, vec_dot(convex->corners[i], along));
            high = max_of(high, vec_dot(convex->corners[i], along));
        }
        middle = (low + high) / 2;
        half_width = (high - low) / 2 + convex->radius * vec_length(along);
    } else {
        hm_vec size = aabb_size(other->shape->box);
        middle = vec_dot(aabb_centre(other->shape->box), along);
        half_width = (size.x * fabs(along.x) + size.y * fabs(along.y)) / 2;
    }
    hm_vec per_unit = axis_within(own, axis);
    axes->per_x[index] = per_unit.x;
    axes->per_y[index] = per_unit.y;
    axes->middle[index] =
        middle + vec_dot(vec_sub(pose_origin(other->pose), pose_origin(own)), axis);
    axes->half_width[index] = half_width + HM_LEAF_SLACK;
}

static void set_leaf_axes(leaf_axes *axes) {
    const hm_leaf_search *search = axes->search;
    const hm_shape *other = search->other.shape;
    bool has_edge = other->form == FORM_CONVEX && other->as.convex.count > 1;
    hm_vec first = has_edge ? other->as.convex.normals[0] : vec(1, 0);
    const hm_vec units[FIXED_AXES] = {
        normal_of_direction(search->composite.pose, vec(1, 0)),
        normal_of_direction(search->composite.pose, vec(0, 1)),
        normal_of_direction(search->other.pose, first),
        normal_of_direction(search->other.pose, vec_turn_left(first))};
    for (int i = 0; i < FIXED_AXES; i++) {
        set_leaf_axis(axes, i, units[i]);
    }
    if (!axes->sweeps) {
        axes->skew[0] = 1 / (1 + fabs(vec_dot(units[0], units[1])));
        axes->skew[1] = 1 / (1 + fabs(vec_dot(units[2], units[3])));
        return;
    }
    set_leaf_axis(axes, FIXED_AXES, vec_turn_left(vec_unit(search->move)));
    for (int i = 0; i < FIXED_AXES; i++) {
        double speed = vec_dot(search->move, units[i]);
        axes->per_speed[i] = fabs(speed) > 1e-100 ? 1 / speed : 1e100;
    }
}

/* The square of the least gap, or the earliest time, that any leaf in the box can have. */
HM_ALWAYS_INLINE double score_leaf_box(const leaf_axes *axes, const hm_aabb *box) {
    hm_vec centre = aabb_centre(*box);
    hm_vec half = vec_scale(aabb_size(*box), 0.5);
    double ahead[ALL_AXES];
    double width[ALL_AXES];
    for (int i = 0; i < (axes->sweeps ? ALL_AXES : FIXED_AXES); i++) {
        ahead[i] = centre.x * axes->per_x[i] + centre.y * axes->per_y[i] - axes->middle[i];
        width[i] =
            half.x * fabs(axes->per_x[i]) + half.y * fabs(axes->per_y[i]) + axes->half_width[i];
    }
    if (!axes->sweeps) {
        double squares[FIXED_AXES];
        for (int i = 0; i < FIXED_AXES; i++) {
            double gap = max_of(fabs(ahead[i]) - width[i], 0);
            squares[i] = gap * gap;
        }
        return max_of((squares[0] + squares[1]) * axes->skew[0],
                      (squares[2] + squares[3]) * axes->skew[1]);
    }
    double enters = 0;
    double leaves = 1;
    for (int i = 0; i < FIXED_AXES; i++) {
        double level = ahead[i] * axes->per_speed[i];
        double spread = width[i] * fabs(axes->per_speed[i]);
        enters = max_of(enters, level - spread);
        leaves = min_of(leaves, level + spread);
    }
    return enters <= leaves && fabs(ahead[FIXED_AXES]) <= width[FIXED_AXES] ? enters
                                                                            : (double)INFINITY;
}

static HM_NOINLINE void visit_leaf(hm_leaf_search *search, int32_t node) {
    hm_leaf leaf;
    hm_leaf_at(&leaf, &search->composite, node);
    search->visited++;
    search->visit(search, &leaf);
}

static HM_NOINLINE bool leaf_box_matters(const hm_leaf_search *search, hm_aabb box) {
    /* The padding keeps touching leaves, and the box from collapsing. */
    hm_vec size = aabb_size(box);
    double padding = HM_LEAF_SLACK * (1 + size.x + size.y) +
                     HM_LEAF_SLACK * sqrt(pose_stretch_squared(search->composite.pose)) /
                         fabs(pose_determinant(search->composite.pose));
    hm_convex convex;
    hm_shape shape;
    hm_convex_from_box(&convex, aabb_grown(box, padding));
    hm_shape_init_convex(&shape, &convex, HM_KIND_RECT);
    return search->box_matters(search, placed(&shape, search->composite.pose));
}

/* The node's subtree ends before `end`. */
static void descend_to_leaves(const leaf_axes *axes, int32_t node, int32_t end) {
    hm_leaf_search *search = axes->search;
    int32_t second = axes->nodes[node].second_child;
    if (!second) {
        visit_leaf(search, node);
        return;
    }
    if (end - node >= 2 * MANY_LEAVES - 1 && search->box_matters &&
        search->other.shape->form != FORM_CONVEX &&
        !leaf_box_matters(search, axes->nodes[node].box)) {
        return;
    }
    const int32_t starts[3] = {node + 1, second, end};
    const double scores[2] = {score_leaf_box(axes, &axes->nodes[node + 1].box),
                              score_leaf_box(axes, &axes->nodes[second].box)};
    int child = scores[0] > scores[1];
    for (int i = 0; i < 2; i++, child ^= 1) {
        if (scores[child] <= (axes->sweeps ? search->limit : search->limit * fabs(search->limit))) {
            descend_to_leaves(axes, starts[child], starts[child + 1]);
        }
    }
}

/* The last node of a BVH is its last leaf. */
static int32_t count_bvh_nodes(const hm_bvh_node *nodes) {
    int32_t last = 0;
    while (nodes[last].second_child) {
        last = nodes[last].second_child;
    }
    return last + 1;
}

void hm_search_leaves(hm_leaf_search *search) {
    leaf_axes axes;
    axes.search = search;
    axes.nodes = composite_nodes(search->composite.shape);
    axes.sweeps = !vec_equal(search->move, vec(0, 0));
    if (aabb_is_none(axes.nodes->box) || aabb_is_none(search->other.shape->box)) {
        return;
    }
    if (!axes.nodes->second_child) {
        visit_leaf(search, 0);
        return;
    }
    set_leaf_axes(&axes);
    descend_to_leaves(&axes, 0, count_bvh_nodes(axes.nodes));
}
