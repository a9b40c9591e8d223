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

/* Flags are kept as JSON under their own names, so that they get the checks that files get. */
typedef struct {
    json_t *options;
    size_t count;
    const char *operands[MAX_OPERANDS];
    json_t *shape_flags[MAX_OPERANDS]; /* those that follow each operand */
} arguments;

typedef struct {
    const char *name, *usage, *summary, *help;
    size_t least, most;  /* operands */
    const char *options; /* the flags that it takes, space-separated */
    const char *shape_flags;
    /* Gives the exit status. It fills `why` for an error that it has not reported. */
    int (*run)(const arguments *given, library *files, failure *why);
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
#define MAP_FLAGS "layer solid "
#define MAP_HELP                                                                                   \
    "  --layer NAME         one layer of a Tiled map\n"                                            \
    "  --solid WHAT         of that layer: tiles (the default), pixels or shapes\n"

/* Call arguments_free whether or not it succeeds. */
bool arguments_read(const command *of, int count, char **words, arguments *given, failure *why);
void arguments_free(arguments *given);
/* A text option, or NULL. */
const char *option_text(const arguments *given, const char *name);
/* Turns a flag that may be a name or a number, if it was given, into a number. */
bool flag_to_number(json_t *flags, const char *name, failure *why);
/* A list from text such as "40,8". */
json_t *numbers_from_text(const char *text, failure *why);

#endif
