/* The base of hitmask.Array. Before Python 3.12, only C can export a buffer. */
#include "binding.h"

typedef struct {
    PyObject ob_base;
    PyObject *view;
} array_object;

static PyObject *new_array(PyTypeObject *type, PyObject *args, PyObject *Py_UNUSED(keywords)) {
    PyObject *view;
    if (!PyArg_ParseTuple(args, "O!:Array", &PyMemoryView_Type, &view)) {
        return NULL;
    }
    array_object *self = (array_object *)PyType_GenericAlloc(type, 0);
    if (self) {
        self->view = Py_NewRef(view);
    }
    return (PyObject *)self;
}

static void free_array(PyObject *self) {
    Py_DECREF(((array_object *)self)->view);
    free_object(self);
}

static int get_buffer(PyObject *self, Py_buffer *buffer, int flags) {
    return PyObject_GetBuffer(((array_object *)self)->view, buffer, flags);
}

static PyObject *get_view(PyObject *self, void *Py_UNUSED(closure)) {
    return Py_NewRef(((array_object *)self)->view);
}

bool add_array_type(PyObject *module) {
    static PyGetSetDef properties[] = {{"_view", get_view, NULL, NULL, NULL},
                                       {NULL, NULL, NULL, NULL, NULL}};
    static PyType_Slot slots[] = {{Py_tp_new, new_array},
                                  {Py_tp_dealloc, free_array},
                                  {Py_bf_getbuffer, get_buffer},
                                  {Py_tp_getset, properties},
                                  {0, NULL}};
    static PyType_Spec spec = {"hitmask._core.Array", sizeof(array_object), 0,
                               Py_TPFLAGS_BASETYPE | Py_TPFLAGS_IMMUTABLETYPE, slots};
    return add_type(module, &spec) != NULL;
}
