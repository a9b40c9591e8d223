/* The reader of atlases, maps and queries. The package meets its needs, and lets one thread at a
 * time use it, which is what keeps the results that it lends alive. */
#include "binding.h"

typedef struct {
    PyObject ob_base;
    hm_reader *reader;
    hm_document *file;    /* the reader's, while it is being filled; any other call may free it */
    PyObject *image_data; /* a list of the bytes that the reader borrows */
} reader_object;

static PyTypeObject *reader_type;

static void free_reader(PyObject *object) {
    reader_object *self = (reader_object *)object;
    hm_reader_free(self->reader);
    Py_XDECREF(self->image_data);
    free_object(object);
}

static PyObject *new_reader(PyTypeObject *type, PyObject *args, PyObject *Py_UNUSED(keywords)) {
    uint32_t max_pixels, max_cells;
    int join_chunks;
    hm_error error;
    if (!PyArg_ParseTuple(args, "O&O&p", read_uint32, &max_pixels, read_uint32, &max_cells,
                          &join_chunks)) {
        return NULL;
    }
    hm_reader_options options = {.size = sizeof options,
                                 .join_chunks = join_chunks,
                                 .max_pixels = max_pixels,
                                 .max_cells = max_cells};
    reader_object *self = (reader_object *)PyType_GenericAlloc(type, 0);
    if (!self) {
        return NULL;
    }
    self->reader = hm_reader_new(&options, &error);
    self->image_data = self->reader ? PyList_New(0) : raise_error(&error);
    if (!self->image_data) {
        Py_DECREF((PyObject *)self);
        return NULL;
    }
    return (PyObject *)self;
}

bool add_reader_type(PyObject *module) {
    static PyType_Slot slots[] = {{Py_tp_new, new_reader}, {Py_tp_dealloc, free_reader}, {0, NULL}};
    static PyType_Spec spec = {"hitmask._core.Reader", sizeof(reader_object), 0,
                               Py_TPFLAGS_IMMUTABLETYPE, slots};
    reader_type = add_type(module, &spec);
    return reader_type != NULL;
}

#define READER "O!"
#define READER_INTO(it) reader_type, &(it)

static hm_reader *enter_reader(reader_object *self) {
    self->file = NULL;
    return self->reader;
}

/* ---- Calls that can have needs: each gives None when it has ---- */

static PyObject *none_if_needy(const hm_error *error) {
    return error->code == HM_ERROR_NEEDS ? Py_NewRef(Py_None) : raise_error(error);
}

FUNCTION(reader_describe) {
    reader_object *self;
    const char *path;
    int is_map;
    hm_error error;
    if (!PyArg_ParseTuple(args, READER "yp", READER_INTO(self), &path, &is_map)) {
        return NULL;
    }
    const hm_node *node = (is_map ? hm_reader_describe_map
                                  : hm_reader_describe_atlas)(enter_reader(self), path, &error);
    return node ? node_result(node) : none_if_needy(&error);
}

/* The arguments (reader, value), with the value as a document that the caller frees. */
static hm_document *read_request(PyObject *args, reader_object **self) {
    PyObject *value;
    hm_error error;
    if (!PyArg_ParseTuple(args, READER "O", READER_INTO(*self), &value)) {
        return NULL;
    }
    hm_document *request = hm_document_new(&error);
    if (!request) {
        raise_error(&error);
    } else if (!add_value(&request, NULL, value) && PyErr_Occurred()) {
        hm_document_free(request);
        request = NULL;
    }
    return request;
}

FUNCTION(reader_query) {
    reader_object *self;
    hm_error error;
    hm_document *request = read_request(args, &self);
    if (!request) {
        return NULL;
    }
    const hm_node *node = hm_reader_query(enter_reader(self), request, &error);
    PyObject *answer = node ? node_result(node) : none_if_needy(&error);
    hm_document_free(request);
    return answer;
}

FUNCTION(reader_shape) {
    reader_object *self;
    hm_pose pose;
    hm_error error;
    hm_document *request = read_request(args, &self);
    if (!request) {
        return NULL;
    }
    hm_shape *shape = hm_reader_shape(enter_reader(self), request, &pose, &error);
    hm_document_free(request);
    return shape ? Py_BuildValue("NN", shape_result(shape, &error), pose_result(pose))
                 : none_if_needy(&error);
}

int read_map(PyObject *fields, void *out) {
    const hm_map **map = out;
    reader_object *self;
    const char *path;
    hm_error error;
    if (!PyTuple_Check(fields)) {
        return wrong_type(fields, "a tuple");
    }
    if (!PyArg_ParseTuple(fields, READER "y", READER_INTO(self), &path)) {
        return false;
    }
    *map = hm_reader_map(enter_reader(self), path, &error);
    return *map || raise_error(&error);
}

/* ---- Needs ---- */

FUNCTION(reader_needs) {
    reader_object *self;
    PyObject *list = PyArg_ParseTuple(args, READER, READER_INTO(self)) ? PyList_New(0) : NULL;
    for (int32_t i = 0; list && i < hm_reader_need_count(self->reader); i++) {
        const hm_need *need = hm_reader_need(self->reader, i);
        append_result(&list, Py_BuildValue("iyy#sn", need->kind, need->path,
                                           (const char *)need->bytes, (Py_ssize_t)need->byte_count,
                                           need->compression, (Py_ssize_t)need->inflated_count));
    }
    return list;
}

/* Starts a file's document, for the four calls that follow to fill. */
FUNCTION(reader_add_document) {
    reader_object *self;
    const char *path;
    hm_error error;
    if (!PyArg_ParseTuple(args, READER "y", READER_INTO(self), &path)) {
        return NULL;
    }
    self->file = hm_reader_add_document(enter_reader(self), path, &error);
    return done_or_raise(self->file != NULL, &error);
}

FUNCTION(document_add_value) {
    reader_object *self;
    PyObject *value;
    if (PyArg_ParseTuple(args, READER "O", READER_INTO(self), &value)) {
        add_value(&self->file, NULL, value);
    }
    return PyErr_Occurred() ? NULL : Py_NewRef(Py_None);
}

/* Gives whether the document is still sound. The attributes are names and values by turns. */
FUNCTION(document_open_element) {
    reader_object *self;
    const char *name;
    PyObject *attributes;
    int line;
    if (!PyArg_ParseTuple(args, READER "sO!i", READER_INTO(self), &name, &PyList_Type, &attributes,
                          &line)) {
        return NULL;
    }
    bool sound = hm_document_open(self->file, HM_NODE_ELEMENT, name, line);
    for (Py_ssize_t i = 0; sound && i + 1 < PyList_Size(attributes); i += 2) {
        const char *key = PyUnicode_AsUTF8AndSize(PyList_GetItem(attributes, i), NULL);
        sound = key && add_value(&self->file, key, PyList_GetItem(attributes, i + 1));
    }
    return PyErr_Occurred() ? NULL : PyBool_FromLong(sound);
}

FUNCTION(document_add_content) {
    reader_object *self;
    const char *text;
    Py_ssize_t length;
    if (!PyArg_ParseTuple(args, READER "s#", READER_INTO(self), &text, &length)) {
        return NULL;
    }
    return PyBool_FromLong(hm_document_add_content(self->file, text, (size_t)length));
}

FUNCTION(document_close) {
    reader_object *self;
    return PyArg_ParseTuple(args, READER, READER_INTO(self))
               ? PyBool_FromLong(hm_document_close(self->file))
               : NULL;
}

FUNCTION(reader_add_image) {
    reader_object *self;
    const char *path;
    PyObject *fields;
    image_view image;
    hm_error error;
    if (!PyArg_ParseTuple(args, READER "yO", READER_INTO(self), &path, &fields) ||
        !read_image(fields, &image)) {
        return NULL;
    }
    /* The reader borrows the pixels for good, and only a bytes object stays as it is. */
    PyObject *data = PyBytes_CheckExact(image.view.obj)
                         ? Py_NewRef(image.view.obj)
                         : PyBytes_FromStringAndSize(image.view.buf, image.view.len);
    PyBuffer_Release(&image.view);
    PyObject *result = NULL;
    if (data && PyList_Append(self->image_data, data) == 0) {
        image.pixels.data = BLOCK(char, data);
        result = done_or_raise(hm_reader_add_image(enter_reader(self), path, &image.pixels, &error),
                               &error);
    }
    Py_XDECREF(data);
    return result;
}

FUNCTION(reader_add_inflated) {
    reader_object *self;
    const char *path;
    PyObject *bytes;
    hm_error error;
    if (!PyArg_ParseTuple(args, READER "yS", READER_INTO(self), &path, &bytes)) {
        return NULL;
    }
    return done_or_raise(hm_reader_add_inflated(enter_reader(self), path, BLOCK(char, bytes),
                                                BLOCK_COUNT(char, bytes), &error),
                         &error);
}

/* With the code HM_OK, it only warns. */
FUNCTION(reader_refuse) {
    reader_object *self;
    const char *path, *cause;
    int code, line;
    hm_error error;
    if (!PyArg_ParseTuple(args, READER "yiiy", READER_INTO(self), &path, &code, &line, &cause)) {
        return NULL;
    }
    hm_reader *reader = enter_reader(self);
    return done_or_raise(code == HM_OK ? hm_reader_warn(reader, path, line, cause, &error)
                                       : hm_reader_refuse(reader, path, code, line, cause, &error),
                         &error);
}

static PyObject *list_texts(PyObject *args, int32_t (*count)(const hm_reader *),
                            const char *(*text)(const hm_reader *, int32_t)) {
    reader_object *self;
    PyObject *list = PyArg_ParseTuple(args, READER, READER_INTO(self)) ? PyList_New(0) : NULL;
    for (int32_t i = 0; list && i < count(self->reader); i++) {
        append_result(&list, text_result(text(self->reader, i)));
    }
    return list;
}

FUNCTION(reader_warnings) {
    return list_texts(args, hm_reader_warning_count, hm_reader_warning);
}

FUNCTION(reader_paths) {
    return list_texts(args, hm_reader_path_count, hm_reader_path);
}

PyMethodDef reader_functions[] = {
    ENTRY(reader_describe),       ENTRY(reader_query),         ENTRY(reader_shape),
    ENTRY(reader_needs),          ENTRY(reader_add_document),  ENTRY(document_add_value),
    ENTRY(document_open_element), ENTRY(document_add_content), ENTRY(document_close),
    ENTRY(reader_add_image),      ENTRY(reader_add_inflated),  ENTRY(reader_refuse),
    ENTRY(reader_warnings),       ENTRY(reader_paths),         END_OF_ENTRIES};
