/* Two placed shapes and what can be asked about them. */
#ifndef HITMASK_CLI_PAIR_H
#define HITMASK_CLI_PAIR_H

#include "shapes.h"

typedef struct {
    figure a, b;
    bool moves;
    hm_vec move;
    unsigned measured, found; /* a bit for each measure that was taken, and that was not "none" */
    hm_shared_result shared;
    hm_distance_result gap;
    hm_push_result push;
    hm_hit hit;
} pair;

/* Reads "a", "b" and "move". Call pair_free whether or not it succeeds. */
bool pair_read(library *files, json_t *query, pair *two, failure *why);
void pair_free(pair *two);

/* These add answers to the object `answers`. Each measure is taken once, and only if needed. */
bool pair_answer(pair *two, const char *question, json_t *answers, failure *why);
/* The five relations that a query gets when it names no question. */
bool pair_answer_usual(pair *two, json_t *answers, failure *why);
/* Every question that applies to this pair. */
bool pair_answer_all(pair *two, json_t *answers, failure *why);

#endif
