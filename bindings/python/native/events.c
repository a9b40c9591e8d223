/* What an update finds, as tables whose layouts the package knows. */
#include "binding.h"

/* A row of four 64-bit words for each pair: two ids and two user values. */
FUNCTION(world_pairs) {
    world_object *self;
    size_t count;
    if (!PyArg_ParseTuple(args, "O&", read_world, &self)) {
        return NULL;
    }
    const hm_pair *pairs = hm_world_pairs(enter_world(self), &count);
    const hm_user_pair *users = hm_world_pair_users(self->world, &count);
    PyObject *block = new_block(count, 4 * sizeof(uint64_t));
    uint64_t *row = block ? BLOCK(uint64_t, block) : NULL;
    for (size_t i = 0; row && i < count; i++, row += 4) {
        row[0] = pairs[i].a;
        row[1] = pairs[i].b;
        row[2] = users[i].a;
        row[3] = users[i].b;
    }
    return block;
}

/* Eight 64-bit words, without hm_event's padding. */
typedef struct {
    uint64_t a, b, user_a, user_b;
    double time, x, y;
    uint64_t swept;
} event_row;

FUNCTION(world_events) {
    world_object *self;
    int kind;
    size_t count = 0;
    if (!PyArg_ParseTuple(args, "O&i", read_world, &self, &kind)) {
        return NULL;
    }
    const hm_event *events = hm_world_events(enter_world(self), kind, &count);
    PyObject *block = new_block(count, sizeof(event_row));
    event_row *rows = block ? BLOCK(event_row, block) : NULL;
    for (size_t i = 0; rows && i < count; i++) {
        const hm_event *it = &events[i];
        rows[i] = (event_row){it->a,    it->b,       it->user_a,  it->user_b,
                              it->time, it->point.x, it->point.y, it->swept};
    }
    return block;
}

typedef struct {
    uint64_t a, b, user_a, user_b;
    double time, x, y, normal_x, normal_y;
    int32_t member_a, member_b;
    bool swept;
    char padding[7];
} member_event_row;

FUNCTION(world_member_events) {
    world_object *self;
    int kind;
    size_t count = 0;
    if (!PyArg_ParseTuple(args, "O&i", read_world, &self, &kind)) {
        return NULL;
    }
    const hm_member_event *events = hm_world_member_events(enter_world(self), kind, &count);
    PyObject *block = new_block(count, sizeof(member_event_row));
    member_event_row *rows = block ? BLOCK(member_event_row, block) : NULL;
    for (size_t i = 0; rows && i < count; i++) {
        const hm_member_event *it = &events[i];
        rows[i] =
            (member_event_row){it->a,        it->b,       it->user_a,   it->user_b,   it->time,
                               it->point.x,  it->point.y, it->normal.x, it->normal.y, it->member_a,
                               it->member_b, it->swept,   {0}};
    }
    return block;
}

FUNCTION(world_contact) {
    body it;
    hm_id other;
    hm_contact found;
    hm_error error;
    if (!PyArg_ParseTuple(args, BODY "O&", BODY_INTO(it), read_uint64, &other)) {
        return NULL;
    }
    if (!hm_world_contact(BODY_ARGUMENTS(it), other, &found, &error)) {
        return none_or_raise(&error);
    }
    return Py_BuildValue("NNdNNN", vec_result(found.normal), vec_result(found.point), found.depth,
                         member_result(found.member_a), member_result(found.member_b),
                         PyBool_FromLong(found.swept));
}

PyMethodDef event_functions[] = {ENTRY(world_pairs), ENTRY(world_events),
                                 ENTRY(world_member_events), ENTRY(world_contact), END_OF_ENTRIES};
