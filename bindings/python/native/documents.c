/* Plain Python values as the reader's documents, and its results as plain values. A walk stops
 * at the document's first failure, which the reader reports later, or at an exception. */
#include "binding.h"

#include <string.h>

/* A path from the file system may hold bytes that are not UTF-8. */
#define PATH_ERRORS "surrogateescape"

static bool add_text(hm_document *const *document, const char *name, PyObject *text) {
    PyObject *bytes = text ? PyUnicode_AsEncodedString(text, "utf-8", PATH_ERRORS) : NULL;
    bool done = bytes &&
                hm_document_add_text(*document, name, BLOCK(char, bytes), BLOCK_COUNT(char, bytes));
    Py_XDECREF(bytes);
    return done;
}

static bool add_member(hm_document *const *document, PyObject *pair) {
    PyObject *key, *value;
    PyObject *text = PyArg_ParseTuple(pair, "OO", &key, &value) ? PyObject_Str(key) : NULL;
    const char *name = text ? PyUnicode_AsUTF8AndSize(text, NULL) : NULL;
    bool done = name && add_value(document, name, value);
    Py_XDECREF(text);
    return done;
}

/* Takes over a list of an array's values, or of an object's pairs. */
static bool add_children(hm_document *const *document, int32_t type, const char *name,
                         PyObject *list) {
    PyObject *items = list ? PyList_AsTuple(list) : NULL;
    Py_XDECREF(list);
    bool done = items && hm_document_open(*document, type, name, 0);
    for (Py_ssize_t i = 0; done && i < PyTuple_Size(items); i++) {
        PyObject *item = PyTuple_GetItem(items, i);
        done = type == HM_NODE_ARRAY ? add_value(document, NULL, item) : add_member(document, item);
    }
    Py_XDECREF(items);
    return done && hm_document_close(*document);
}

static bool add_number(hm_document *const *document, const char *name, PyObject *value) {
    double number;
    return read_double(value, &number) && hm_document_add_number(*document, name, number);
}

bool add_value(hm_document *const *document, const char *name, PyObject *value) {
    if (value == Py_None) {
        return hm_document_add_null(*document, name);
    }
    if (PyBool_Check(value)) {
        return hm_document_add_bool(*document, name, value == Py_True);
    }
    if (PyLong_Check(value) || PyFloat_Check(value)) {
        return add_number(document, name, value);
    }
    if (PyUnicode_Check(value)) {
        return add_text(document, name, value);
    }
    bool is_list = PyList_CheckExact(value) || PyTuple_CheckExact(value);
    if (!is_list && (PyDict_Check(value) || PyObject_HasAttrString(value, "items"))) {
        return add_children(document, HM_NODE_OBJECT, name, PyMapping_Items(value));
    }
    if (PySequence_Check(value)) {
        return add_children(document, HM_NODE_ARRAY, name, PySequence_List(value));
    }
    if (PyObject_HasAttrString(value, "__fspath__")) {
        PyObject *path = PyOS_FSPath(value);
        bool done = add_text(document, name, path);
        Py_XDECREF(path);
        return done;
    }
    return PyNumber_Check(value) ? add_number(document, name, value)
                                 : wrong_type(value, "a value that JSON can hold");
}

PyObject *text_result(const char *text) {
    return PyUnicode_DecodeUTF8(text, (Py_ssize_t)strlen(text), PATH_ERRORS);
}

static PyObject *object_result(const hm_node *node) {
    PyObject *dict = PyDict_New();
    for (const hm_node *child = node->first; dict && child; child = child->next) {
        PyObject *key = text_result(child->name);
        PyObject *value = key ? node_result(child) : NULL;
        if (!value || PyDict_SetItem(dict, key, value) < 0) {
            Py_CLEAR(dict);
        }
        Py_XDECREF(key);
        Py_XDECREF(value);
    }
    return dict;
}

static PyObject *array_result(const hm_node *node) {
    PyObject *list = PyList_New(0);
    for (const hm_node *child = node->first; list && child; child = child->next) {
        append_result(&list, node_result(child));
    }
    return list;
}

PyObject *node_result(const hm_node *node) {
    switch (node->type) {
    case HM_NODE_BOOL:
        return PyBool_FromLong(node->number != 0);
    case HM_NODE_NUMBER:
        return PyFloat_FromDouble(node->number);
    case HM_NODE_INTEGER:
        return PyLong_FromDouble(node->number);
    case HM_NODE_TEXT:
        return text_result(node->text);
    case HM_NODE_ARRAY:
        return array_result(node);
    case HM_NODE_OBJECT:
        return object_result(node);
    default:
        return Py_NewRef(Py_None);
    }
}
