/* The library's errors as exceptions. */
#include "binding.h"

#include <string.h>

static PyObject *base_error, *range_error, *limit_error, *stale_id_error, *format_error,
    *not_found_error, *file_error;

static bool add_error_type(PyObject *module, PyObject **type, const char *name, PyObject *base,
                           const char *doc) {
    *type = PyErr_NewExceptionWithDoc(name, doc, base, NULL);
    return *type && PyModule_AddObjectRef(module, strchr(name, '.') + 1, *type) == 0;
}

/* One that the matching built-in exception catches too. */
static bool add_mixed_error_type(PyObject *module, PyObject **type, const char *name,
                                 PyObject *built_in, const char *doc) {
    PyObject *bases = PyTuple_Pack(2, base_error, built_in);
    bool done = bases && add_error_type(module, type, name, bases, doc);
    Py_XDECREF(bases);
    return done;
}

bool add_error_types(PyObject *module) {
    return add_error_type(module, &base_error, "hitmask.HitmaskError", PyExc_ValueError,
                          "A call was refused, and changed nothing.") &&
           add_error_type(module, &range_error, "hitmask.RangeError", base_error,
                          "A coordinate or index is out of range.") &&
           add_error_type(module, &limit_error, "hitmask.LimitError", base_error,
                          "More was asked for than a stated limit allows.") &&
           add_error_type(module, &stale_id_error, "hitmask.StaleIdError", base_error,
                          "There is no such body, or it was removed.") &&
           add_error_type(module, &format_error, "hitmask.FormatError", base_error,
                          "A file is damaged, or of a kind that is not supported.") &&
           add_mixed_error_type(
               module, &not_found_error, "hitmask.NotFoundError", PyExc_LookupError,
               "No frame, animation, slice, layer, object or file has that name.") &&
           add_error_type(module, &file_error, "hitmask.FileError", not_found_error,
                          "A file is not there, or cannot be opened.");
}

static PyObject *error_type(const hm_error *error) {
    switch (error->code) {
    case HM_ERROR_RANGE:
        return range_error;
    case HM_ERROR_LIMIT:
        return limit_error;
    case HM_ERROR_STALE_ID:
        return stale_id_error;
    case HM_ERROR_FILE:
        return file_error;
    case HM_ERROR_FORMAT:
        return format_error;
    case HM_ERROR_NOT_FOUND:
        return not_found_error;
    case HM_ERROR_MEMORY:
        return PyExc_MemoryError;
    default:
        return base_error;
    }
}

PyObject *raise_error(const hm_error *error) {
    return PyErr_Format(error_type(error), "%s", error->message);
}

PyObject *raise_entry_error(const hm_error *error, size_t entry) {
    return PyErr_Format(error_type(error), "entry %zu: %s", entry, error->message);
}

PyObject *raise_argument_error(const char *format, ...) {
    va_list values;
    va_start(values, format);
    PyErr_FormatV(base_error, format, values);
    va_end(values);
    return NULL;
}

PyObject *none_or_raise(const hm_error *error) {
    return error->code == HM_OK ? Py_NewRef(Py_None) : raise_error(error);
}

PyObject *done_or_raise(bool done, const hm_error *error) {
    return done ? Py_NewRef(Py_None) : raise_error(error);
}
