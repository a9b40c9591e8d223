#include <Python.h>

#include "support/pygame.h"

#include <dlfcn.h>

static struct {
    PyObject *image_module, *from_surface;
    void *(*create)(int width, int height);
    void (*release)(void *mask);
    void (*fill)(void *mask);
    void (*draw)(void *onto, const void *mask, int x, int y);
    void (*erase)(void *from, const void *mask, int x, int y);
    int (*overlap)(const void *a, const void *b, int x, int y);
    int (*area)(const void *a, const void *b, int x, int y);
} pygame;

static PyObject *or_fail(PyObject *result) {
    if (!result) {
        PyErr_Print();
        bench_fail("a call to pygame failed; is python3-pygame installed?");
    }
    return result;
}

static void find_function(void *library, const char *name, void *pointer_address) {
    void *function = library ? dlsym(library, name) : NULL;
    if (!function) {
        bench_fail("pygame's mask module does not export %s", name);
    }
    memcpy(pointer_address, &function, sizeof function);
}

/* The Python that the program was linked with, whichever comes first on the PATH. */
static void start_python(void) {
    PyConfig config;
    PyConfig_InitIsolatedConfig(&config);
    PyConfig_SetBytesString(&config, &config.program_name, PYTHON_PROGRAM);
    if (PyStatus_Exception(Py_InitializeFromConfig(&config))) {
        bench_fail("cannot start %s", PYTHON_PROGRAM);
    }
    PyConfig_Clear(&config);
}

static void load_pygame(void) {
    if (pygame.from_surface) {
        return;
    }
    setenv("PYGAME_HIDE_SUPPORT_PROMPT", "1", 1);
    start_python();
    PyObject *mask_module = or_fail(PyImport_ImportModule("pygame.mask"));
    pygame.image_module = or_fail(PyImport_ImportModule("pygame.image"));
    pygame.from_surface = or_fail(PyObject_GetAttrString(mask_module, "from_surface"));
    PyObject *path = or_fail(PyModule_GetFilenameObject(mask_module));
    void *library = dlopen(PyUnicode_AsUTF8(path), RTLD_NOW);
    find_function(library, "bitmask_create", &pygame.create);
    find_function(library, "bitmask_free", &pygame.release);
    find_function(library, "bitmask_fill", &pygame.fill);
    find_function(library, "bitmask_draw", &pygame.draw);
    find_function(library, "bitmask_erase", &pygame.erase);
    find_function(library, "bitmask_overlap", &pygame.overlap);
    find_function(library, "bitmask_overlap_area", &pygame.area);
}

/* Drawn dot by dot from the image, so as to rely on neither pygame's layout nor our mask. */
static void *kernel_mask(const hm_pixels *pixels) {
    void *mask = pygame.create(pixels->width, pixels->height);
    void *dot = pygame.create(1, 1);
    pygame.fill(dot);
    const uint8_t *pixel = pixels->data;
    for (int y = 0; y < pixels->height; y++) {
        for (int x = 0; x < pixels->width; x++, pixel += 4) {
            if (pixel[3]) {
                pygame.draw(mask, dot, x, y);
            }
        }
    }
    pygame.release(dot);
    return mask;
}

pygame_mask *pygame_mask_new(const hm_pixels *rgba) {
    load_pygame();
    return kernel_mask(rgba);
}

void pygame_mask_free(pygame_mask *mask) {
    pygame.release(mask);
}

void pygame_mask_draw(pygame_mask *onto, const pygame_mask *mask, int x, int y) {
    pygame.draw(onto, mask, x, y);
}

void pygame_mask_erase(pygame_mask *from, const pygame_mask *mask, int x, int y) {
    pygame.erase(from, mask, x, y);
}

typedef struct {
    const void *a, *b;
    int x, y;
} kernel_pair;

struct pygame_pairs {
    void **masks;
    size_t mask_count;
    kernel_pair *pairs;
    size_t count;
};

pygame_pairs *pygame_pairs_new(const sprite_pairs *pairs) {
    load_pygame();
    pygame_pairs *peer = bench_alloc(1, sizeof *peer);
    *peer = (pygame_pairs){bench_alloc(pairs->from->count, sizeof *peer->masks), pairs->from->count,
                           bench_alloc(pairs->count, sizeof *peer->pairs), pairs->count};
    for (size_t i = 0; i < peer->mask_count; i++) {
        peer->masks[i] = kernel_mask(&pairs->from->sprites[i].pixels);
    }
    for (size_t i = 0; i < pairs->count; i++) {
        kernel_pair pair = {peer->masks[pairs->sprite_a[i]], peer->masks[pairs->sprite_b[i]],
                            (int)(pairs->at_b[i].x - pairs->at_a[i].x),
                            (int)(pairs->at_b[i].y - pairs->at_a[i].y)};
        if ((pygame.overlap(pair.a, pair.b, pair.x, pair.y) != 0) !=
            hm_overlaps(pairs->a[i], &pairs->at_a[i], pairs->b[i], &pairs->at_b[i])) {
            bench_fail("pygame and hm_overlaps disagree on %s pair %zu", pairs->from->name, i);
        }
        peer->pairs[i] = pair;
    }
    return peer;
}

void pygame_pairs_free(pygame_pairs *pairs) {
    for (size_t i = 0; i < pairs->mask_count; i++) {
        pygame.release(pairs->masks[i]);
    }
    free(pairs->masks);
    free(pairs->pairs);
    free(pairs);
}

static size_t sum_answers(const pygame_pairs *peer,
                          int (*ask)(const void *a, const void *b, int x, int y)) {
    size_t sum = 0;
    const kernel_pair *end = peer->pairs + peer->count;
    for (const kernel_pair *pair = peer->pairs; pair < end; pair++) {
        sum += (size_t)ask(pair->a, pair->b, pair->x, pair->y);
    }
    return sum;
}

static size_t sum_overlaps(void *peer) {
    return sum_answers(peer, pygame.overlap);
}

static size_t sum_areas(void *peer) {
    return sum_answers(peer, pygame.area);
}

bench_job pygame_overlap_job(pygame_pairs *pairs) {
    return (bench_job){sum_overlaps, pairs, pairs->count};
}

bench_job pygame_area_job(pygame_pairs *pairs) {
    return (bench_job){sum_areas, pairs, pairs->count};
}

static size_t masks_from_surfaces(void *argument_lists) {
    Py_ssize_t count = PyList_Size(argument_lists);
    for (Py_ssize_t i = 0; i < count; i++) {
        PyObject *arguments = PyList_GetItem(argument_lists, i);
        Py_DecRef(or_fail(PyObject_CallObject(pygame.from_surface, arguments)));
    }
    return (size_t)count;
}

bench_job pygame_from_surface_job(const sprite_class *from) {
    load_pygame();
    const int threshold = 0;
    PyObject *argument_lists = or_fail(PyList_New((Py_ssize_t)from->count));
    for (size_t i = 0; i < from->count; i++) {
        hm_pixels pixels = from->sprites[i].pixels;
        PyObject *bytes = or_fail(
            PyBytes_FromStringAndSize(pixels.data, (Py_ssize_t)4 * pixels.width * pixels.height));
        PyObject *surface =
            or_fail(PyObject_CallMethod(pygame.image_module, "fromstring", "N(ii)s", bytes,
                                        pixels.width, pixels.height, "RGBA"));
        PyList_SetItem(argument_lists, (Py_ssize_t)i,
                       or_fail(Py_BuildValue("(Ni)", surface, threshold)));
    }
    return (bench_job){masks_from_surfaces, argument_lists, from->count};
}
