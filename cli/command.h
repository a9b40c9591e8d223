/* The tool's commands, and their command lines. */
#ifndef HITMASK_CLI_COMMAND_H
#define HITMASK_CLI_COMMAND_H

#include "library.h"

enum {
    STATUS_OK = 0,
    STATUS_NO_OVERLAP = 1,
    STATUS_ERROR = 2
};

enum {
    MAX_OPERANDS = 2
};

/* Flags are kept as fields under their own names, so that they get the checks that files get. */
typedef struct {
    const hm_node *options;
    size_t count;
    const char *operands[MAX_OPERANDS];
    const hm_node *shape_flags[MAX_OPERANDS]; /* those that follow each operand */
    hm_document option_fields, shape_fields[MAX_OPERANDS];
} arguments;

typedef struct {
    const char *name, *usage, *summary, *help;
    size_t least, most;  /* operands */
    const char *options; /* the flags that it takes, space-separated */
    const char *shape_flags;
    /* Gives the exit status. It fills `why` for an error that it has not reported. */
    int (*run)(const arguments *given, hm_assets *files, hm_failure *why);
} command;

extern const command test_command, show_command, trace_command, scene_command, query_command;

#define SOURCE_FLAGS "threshold key grid cell margin spacing frame "
#define SOURCE_HELP                                                                                \
    "  --threshold N        a pixel is solid when its alpha is above N (default 0)\n"              \
    "  --key RRGGBB         pixels of this colour are clear\n"                                     \
    "  --grid COLUMNS,ROWS  chop the image into frames, or:\n"                                     \
    "  --cell W,H           chop it into frames of this size\n"                                    \
    "  --margin N           pixels round the edge of the sheet\n"                                  \
    "  --spacing N          pixels between frames\n"                                               \
    "  --frame N|NAME       one frame of a sheet (from 0) or of an atlas\n"
#define MAP_FLAGS "layer object solid class property value invert "
#define MAP_HELP                                                                                   \
    "  --layer N|NAME       one layer of a Tiled map\n"                                            \
    "  --object N|NAME      one object of that layer\n"                                            \
    "  --solid WHAT         tiles (the default), pixels, shapes or shapes_or_tiles\n"              \
    "  --class A,B          only the tiles and objects of these classes\n"                         \
    "  --property NAME      only those that have this property set, or:\n"                         \
    "  --value V            that have it with this value\n"                                        \
    "  --invert             the tiles and objects that those leave out\n"

/* Call arguments_free whether or not it succeeds. */
bool arguments_read(const command *of, int count, char **words, arguments *given, hm_failure *why);
void arguments_free(arguments *given);
/* A text option, or NULL. */
const char *option_text(const arguments *given, const char *name);
bool has_option(const arguments *given, const char *name);
/* Reads a flag that may be a name or a number as a number, into a field of the same name. */
bool flag_as_number(const hm_node *flag, hm_node *field, hm_failure *why);
/* Adds each of the numbers in a text such as "40,8". With `pairs`, each two are an array. */
bool add_numbers(hm_document *into, const char *text, bool pairs, hm_failure *why);

#endif
