#include "binding.h"

PyObject *core_module;

FUNCTION(set_simd) {
    const char *name;
    hm_error error;
    if (!PyArg_ParseTuple(args, "s:set_simd", &name) || !check_not_filtering()) {
        return NULL;
    }
    begin_editing(false);
    return done_or_raise(hm_set_simd(name, &error), &error);
}

static PyObject *simd(PyObject *Py_UNUSED(module), PyObject *Py_UNUSED(args)) {
    return PyUnicode_FromString(hm_simd());
}

static PyMethodDef module_functions[] = {
    {"simd", simd, METH_NOARGS,
     "simd()\n--\n\nReturn the instruction set in use: 'avx2', 'neon' or 'plain'."},
    {"set_simd", set_simd, METH_VARARGS,
     "set_simd(name, /)\n--\n\n"
     "Force an instruction set, or the best with 'auto'. All give the same answers."},
    END_OF_ENTRIES};

static bool add_functions(PyObject *module) {
    PyMethodDef *const tables[] = {pose_functions,        shape_functions,   mask_functions,
                                   edit_functions,        trace_functions,   tiles_functions,
                                   relation_functions,    measure_functions, world_functions,
                                   world_query_functions, event_functions,   batch_functions,
                                   mover_functions,       sight_functions,   rollback_functions,
                                   reader_functions,      level_functions};
    for (size_t i = 0; i < sizeof tables / sizeof *tables; i++) {
        if (PyModule_AddFunctions(module, tables[i]) < 0) {
            return false;
        }
    }
    return true;
}

static bool add_real(PyObject *module, const char *name, double value) {
    PyObject *number = PyFloat_FromDouble(value);
    bool done = PyModule_AddObjectRef(module, name, number) == 0;
    Py_XDECREF(number);
    return done;
}

static bool add_constants(PyObject *module) {
    return PyModule_AddStringConstant(module, "VERSION", hm_version()) == 0 &&
           add_real(module, "TOUCH", HM_TOUCH) &&
           add_real(module, "MAX_COORDINATE", HM_MAX_COORDINATE) &&
           add_real(module, "MAX_MOVE", HM_MAX_MOVE) && add_real(module, "MAX_TURN", HM_MAX_TURN) &&
           add_real(module, "SLIDE_ZERO", HM_SLIDE_ZERO) &&
           PyModule_AddIntConstant(module, "MAX_TEXT_BYTES", HM_MAX_TEXT_BYTES) == 0 &&
           PyModule_AddIntConstant(module, "MAX_FILE_BYTES", HM_MAX_FILE_BYTES) == 0 &&
           PyModule_AddIntConstant(module, "MAX_IMAGE_PIXELS", HM_MAX_IMAGE_PIXELS) == 0 &&
           PyModule_AddIntConstant(module, "MAX_SIDE", HM_MAX_SIDE) == 0 &&
           PyModule_AddIntConstant(module, "MAX_CELLS", HM_MAX_CELLS) == 0 &&
           PyModule_AddIntConstant(module, "MAX_NESTING", HM_MAX_NESTING) == 0;
}

static bool add_types(PyObject *module) {
    return add_error_types(module) && add_array_type(module) && add_shape_type(module) &&
           add_world_type(module) && add_snapshot_type(module) && add_reader_type(module);
}

PyMODINIT_FUNC PyInit__core(void) {
    static PyModuleDef definition = {PyModuleDef_HEAD_INIT, .m_name = "hitmask._core",
                                     .m_doc = "The C library. Use it through hitmask.",
                                     .m_size = -1, .m_methods = module_functions};
    PyObject *module = PyModule_Create(&definition);
    if (!module || !(gate_init(&shape_gate) && filters_init() && add_types(module) &&
                     add_functions(module) && add_constants(module))) {
        Py_XDECREF(module);
        return NULL;
    }
#ifdef Py_GIL_DISABLED
    PyUnstable_Module_SetGIL(module, Py_MOD_GIL_NOT_USED);
#endif
    core_module = Py_NewRef(module);
    return module;
}
