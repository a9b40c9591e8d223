/* Building and printing JSON. jansson's own printer would write 0.1 as 0.10000000000000001. */
#ifndef HITMASK_CLI_OUTPUT_H
#define HITMASK_CLI_OUTPUT_H

#include "formats/failure.h"

#include <jansson.h>
#include <stdio.h>

/* Each of these makes a new value, or NULL when memory runs out. */
json_t *vec_json(hm_vec vec);
json_t *box_json(hm_box box);
/* A shape's own bounds, or null for an empty one. */
json_t *bounds_json(const hm_shape *shape, const hm_pose *pose);
/* Bytes that are not UTF-8, as a file's name may hold, become question marks. */
json_t *text_json(const char *text);
json_t *node_json(const hm_node *node);

/* Reading back what was built. */
bool has_field(const json_t *object, const char *key);
/* 0 where there is no such number. */
double number_at(const json_t *object, const char *key);

/* These take over `value`, and report a NULL one as lack of memory. */
bool put(json_t *object, const char *key, json_t *value, hm_failure *why);
bool append(json_t *list, json_t *value, hm_failure *why);

/* The shortest form that reads back as the same double, and never -0. */
void print_number(FILE *out, double number);
/* For people: each # in `words` is the next of `numbers`, rounded. */
void print_words(const char *words, const double *numbers);
/* One line. */
void print_json(FILE *out, json_t *value);
/* A name from a user's file, without the control characters that a terminal would obey. */
void print_name(FILE *out, const char *name);

/* Whether a path ends with a dot and one of the space-separated `choices`, in either case. */
bool has_extension(const char *path, const char *choices);
/* A NULL path is standard output. */
FILE *output_open(const char *path, hm_failure *why);
/* False if any write went wrong. */
bool output_close(FILE *file, const char *path, hm_failure *why);

#endif
