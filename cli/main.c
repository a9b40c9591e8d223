#include "command.h"
#include "output.h"

#include <string.h>

static const command *const commands[] = {&test_command, &show_command, &trace_command,
                                          &scene_command, &query_command};

enum {
    COMMAND_COUNT = sizeof commands / sizeof *commands
};

static void print_overview(FILE *out) {
    fputs("hitmask: do these two shapes or sprites touch?\n\n"
          "usage: hitmask COMMAND [ARGUMENTS]\n\n",
          out);
    for (size_t i = 0; i < COMMAND_COUNT; i++) {
        fprintf(out, "  %-7s%s\n", commands[i]->name, commands[i]->summary);
    }
    fputs("\n"
          "  --help       this page; after a command, that command's\n"
          "  --version    the version, and the instruction set in use\n"
          "  --simd NAME  force an instruction set: auto, plain, avx2 or neon\n\n"
          "Examples:\n"
          "  hitmask test art/ship.png --angle 30 art/rock.png --at 10,20 --picture hit.png\n"
          "  hitmask show art/bat_sheet.png --grid 6,1 --picture bats.png\n"
          "  hitmask trace art/ring.png --tolerance 1 --svg\n"
          "  hitmask scene scenes/sprites.json\n",
          out);
}

/* The place of the first of `choices` among the words; 0 if there is none. */
static int find_word(int count, char **words, const char *choices) {
    for (int i = 1; i < count; i++) {
        if (hm_is_one_of(words[i], choices)) {
            return i;
        }
    }
    return 0;
}

/* The place of the command's name, which only --simd, --help and "help" may come before. */
static int find_name(int count, char **words) {
    int at = 1;
    while (at < count && (words[at][0] == '-' || strcmp(words[at], "help") == 0)) {
        at += strcmp(words[at], "--simd") == 0 ? 2 : 1;
    }
    return at < count ? at : 0;
}

static const command *find_command(const char *name, hm_failure *why) {
    char choices[64] = "";
    for (size_t i = 0; i < COMMAND_COUNT; i++) {
        if (strcmp(name, commands[i]->name) == 0) {
            return commands[i];
        }
        size_t used = strlen(choices);
        snprintf(choices + used, sizeof choices - used, "%s%s", i ? " " : "", commands[i]->name);
    }
    hm_reject_unknown(why, "command", name, choices);
    return NULL;
}

static bool choose_simd(const arguments *given, hm_failure *why) {
    const char *name = option_text(given, "simd");
    return !name || hm_set_simd(name, &why->library) || hm_reject_in(why, "--simd");
}

static int run_command(const command *chosen, int count, char **words, hm_failure *why) {
    arguments given;
    int status = STATUS_ERROR;
    if (arguments_read(chosen, count, words, &given, why) && choose_simd(&given, why)) {
        hm_assets *files = hm_assets_new(NULL, &why->library);
        status = files ? chosen->run(&given, files, why) : STATUS_ERROR;
        hm_assets_free(files);
    }
    arguments_free(&given);
    return status;
}

static int print_version(const arguments *given, hm_assets *files, hm_failure *why) {
    (void)given, (void)files, (void)why;
    printf("hitmask %s (%s)\n", hm_version(), hm_simd());
    return STATUS_OK;
}

static const command version_command = {
    .usage = "hitmask --version", .options = "", .shape_flags = "", .run = print_version};

/* Runs a command on all the words but the one that named it. */
static int run_named(const command *chosen, int count, char **words, int name, hm_failure *why) {
    memmove(words + name, words + name + 1, (size_t)(count - name - 1) * sizeof *words);
    return run_command(chosen, count - 2, words + 1, why);
}

static int dispatch(int count, char **words, hm_failure *why) {
    int name = find_name(count, words);
    bool wants_help = find_word(count, words, "--help -h") || find_word(count, words, "help") == 1;
    int version = find_word(count, words, "--version");
    if (!name && version) {
        return run_named(&version_command, count, words, version, why);
    }
    if (!name) {
        print_overview(wants_help ? stdout : stderr);
        return wants_help ? STATUS_OK : STATUS_ERROR;
    }
    const command *chosen = find_command(words[name], why);
    if (chosen && wants_help) {
        printf("usage: %s\n\n%s", chosen->usage, chosen->help);
        return STATUS_OK;
    }
    return chosen ? run_named(chosen, count, words, name, why) : STATUS_ERROR;
}

int main(int count, char **words) {
    hm_failure why = {0};
    int status = dispatch(count, words, &why);
    if (status != STATUS_ERROR && !output_close(stdout, NULL, &why)) {
        status = STATUS_ERROR;
    }
    if (status == STATUS_ERROR && hm_failure_text(&why)[0]) {
        fflush(stdout);
        fputs("hitmask: ", stderr);
        print_name(stderr, hm_failure_text(&why));
        fputs("\n", stderr);
    }
    return status;
}
