/* Areas, distances, pushes, rays and sweeps. */
#include "binding.h"

FUNCTION(shared) {
    placed a, b;
    hm_shared_result result;
    hm_error error;
    if (!PyArg_ParseTuple(args, PLACED PLACED, PLACED_INTO(a), PLACED_INTO(b))) {
        return NULL;
    }
    call self = begin_reading_pair(&a, &b);
    bool found = hm_shared(PLACED_ARGUMENTS(a), PLACED_ARGUMENTS(b), &result, &error);
    end_call(self);
    return found ? Py_BuildValue("dN", result.area, box_result(result.bounds))
                 : none_or_raise(&error);
}

FUNCTION(shared_point) {
    placed a, b;
    hm_vec point;
    hm_error error;
    if (!PyArg_ParseTuple(args, PLACED PLACED, PLACED_INTO(a), PLACED_INTO(b))) {
        return NULL;
    }
    call self = begin_reading_pair(&a, &b);
    bool found = hm_shared_point(PLACED_ARGUMENTS(a), PLACED_ARGUMENTS(b), &point, &error);
    end_call(self);
    return found ? vec_result(point) : none_or_raise(&error);
}

FUNCTION(distance) {
    placed a, b;
    double limit;
    hm_distance_result result;
    hm_error error;
    if (!PyArg_ParseTuple(args, PLACED PLACED "O&", PLACED_INTO(a), PLACED_INTO(b), read_limit,
                          &limit)) {
        return NULL;
    }
    call self = begin_reading_pair(&a, &b);
    bool found = hm_distance(PLACED_ARGUMENTS(a), PLACED_ARGUMENTS(b), limit, &result, &error);
    end_call(self);
    return found ? distance_result(&result) : none_or_raise(&error);
}

static PyObject *push_result(const hm_push_result *result) {
    const hm_vec *contacts = result->contacts;
    return Py_BuildValue("NNdNNN", vec_result(result->push), vec_result(result->normal),
                         result->depth,
                         Py_BuildValue(result->contact_count == 2 ? "((dd)(dd))" : "((dd))",
                                       contacts[0].x, contacts[0].y, contacts[1].x, contacts[1].y),
                         member_result(result->member_a), member_result(result->member_b));
}

FUNCTION(push) {
    placed a, b;
    hm_push_result result;
    hm_error error;
    if (!PyArg_ParseTuple(args, PLACED PLACED, PLACED_INTO(a), PLACED_INTO(b))) {
        return NULL;
    }
    call self = begin_reading_pair(&a, &b);
    bool found = hm_push(PLACED_ARGUMENTS(a), PLACED_ARGUMENTS(b), &result, &error);
    end_call(self);
    return found ? push_result(&result) : none_or_raise(&error);
}

FUNCTION(smooth_normal) {
    placed it;
    hm_vec point, normal;
    double radius;
    hm_error error;
    if (!PyArg_ParseTuple(args, PLACED "O&d", PLACED_INTO(it), read_vec, &point, &radius)) {
        return NULL;
    }
    begin_reading(false);
    return hm_smooth_normal(PLACED_ARGUMENTS(it), point, radius, &normal, &error)
               ? vec_result(normal)
               : none_or_raise(&error);
}

FUNCTION(sweep) {
    placed a, b;
    hm_vec move_a, move_b;
    hm_hit hit;
    hm_error error;
    if (!PyArg_ParseTuple(args, PLACED "O&" PLACED "O&", PLACED_INTO(a), read_vec, &move_a,
                          PLACED_INTO(b), read_vec, &move_b)) {
        return NULL;
    }
    call self = begin_reading_pair(&a, &b);
    bool found = hm_sweep(PLACED_ARGUMENTS(a), move_a, PLACED_ARGUMENTS(b), move_b, &hit, &error);
    end_call(self);
    return found ? hit_result(&hit) : none_or_raise(&error);
}

FUNCTION(ray) {
    placed it;
    hm_vec from, move;
    hm_hit hit;
    hm_error error;
    if (!PyArg_ParseTuple(args, "O&O&" PLACED, read_vec, &from, read_vec, &move, PLACED_INTO(it))) {
        return NULL;
    }
    begin_reading(false);
    return hm_ray(from, move, PLACED_ARGUMENTS(it), &hit, &error) ? hit_result(&hit)
                                                                  : none_or_raise(&error);
}

FUNCTION(sweep_turning) {
    placed a, b;
    hm_motion motion_a, motion_b;
    double tolerance;
    hm_hit hit;
    hm_error error;
    if (!PyArg_ParseTuple(args, PLACED MOTION PLACED MOTION "d", PLACED_INTO(a),
                          MOTION_INTO(motion_a), PLACED_INTO(b), MOTION_INTO(motion_b),
                          &tolerance)) {
        return NULL;
    }
    call self = begin_reading(a.object->large || b.object->large);
    bool found = hm_sweep_turning(PLACED_ARGUMENTS(a), &motion_a, PLACED_ARGUMENTS(b), &motion_b,
                                  tolerance, &hit, &error);
    end_call(self);
    return found ? hit_result(&hit) : none_or_raise(&error);
}

PyMethodDef measure_functions[] = {ENTRY(shared), ENTRY(shared_point),  ENTRY(distance),
                                   ENTRY(push),   ENTRY(smooth_normal), ENTRY(sweep),
                                   ENTRY(ray),    ENTRY(sweep_turning), END_OF_ENTRIES};
