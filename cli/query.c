#include "query.h"

#include "command.h"
#include "fields.h"
#include "input.h"
#include "output.h"
#include "pair.h"

#include <stdlib.h>

static bool answer_list(pair *two, const json_t *ask, json_t *answers, failure *why) {
    if (!ask) {
        return pair_answer_usual(two, answers, why);
    }
    bool names = json_is_array(ask);
    for (size_t i = 0; names && i < json_array_size(ask); i++) {
        const char *question = json_string_value(json_array_get(ask, i));
        names = question != NULL;
        if (names && !pair_answer(two, question, answers, why)) {
            return false;
        }
    }
    return names || fail(why, "\"ask\" must be a list of names, such as [\"overlaps\", \"area\"]");
}

static bool answer_query(library *files, json_t *query, json_t *answers, failure *why) {
    if (!check_keys(query, "a b ask move id note want convex", why)) {
        return false;
    }
    pair two;
    bool ok = pair_read(files, query, &two, why) &&
              answer_list(&two, json_object_get(query, "ask"), answers, why);
    pair_free(&two);
    return ok;
}

static json_t *reply_to(const json_t *query) {
    return json_pack("{sO*}", "id", json_object_get(query, "id"));
}

static void print_error(FILE *out, const json_t *query, size_t number, failure *why) {
    fail_in(why, "line %zu", number);
    json_t *reply = reply_to(query);
    if (put(reply, "error", text_json(failure_text(why)), why)) {
        print_json(out, reply);
    } else {
        fprintf(out, "{\"error\":\"line %zu: out of memory\"}\n", number);
    }
    json_decref(reply);
}

static bool answer_line(library *files, const text *line, size_t number, FILE *out) {
    failure why = {0};
    json_t *query = text_parse(line, &why);
    json_t *reply = reply_to(query);
    bool ok = query && (reply ? answer_query(files, query, reply, &why) : fail_memory(&why));
    if (ok) {
        print_json(out, reply);
    } else {
        print_error(out, query, number, &why);
    }
    json_decref(reply);
    json_decref(query);
    return ok;
}

bool answer_queries(library *files, FILE *in, FILE *out) {
    text line = {0};
    reader from = {.file = in};
    bool all_good = true;
    for (size_t number = 1; !ferror(out) && text_read_line(&line, &from); number++) {
        if (!text_is_blank(&line)) {
            all_good &= answer_line(files, &line, number, out);
            fflush(out);
        }
    }
    free(line.bytes);
    return all_good;
}

static int run_query(const arguments *given, library *files, failure *why) {
    const char *path = given->count ? given->operands[0] : "-";
    FILE *in = input_open(path, why);
    if (!in) {
        return STATUS_ERROR;
    }
    bool all_good = answer_queries(files, in, stdout);
    return input_close(in, path, why) && all_good ? STATUS_OK : STATUS_ERROR;
}

const command query_command = {
    .name = "query",
    .usage = "hitmask query [FILE]",
    .summary = "answer questions given as JSON, one a line, for scripts",
    .help =
        "Reads one JSON object a line from FILE or standard input, and answers each on a line.\n\n"
        "  \"a\", \"b\"  the shapes: point, segment, circle, ellipse, capsule, rect, polygon,\n"
        "            pixels, image, atlas, map or group, placed by at, angle, scale and pivot\n"
        "            or by matrix\n"
        "  \"ask\"     a list from: intersects, overlaps, contains, within, encloses (these five\n"
        "            by default), enclosed, area, bounds, distance, nearest, push, depth,\n"
        "            contact, members, time, point, normal, starts_overlapping\n"
        "  \"move\"    [dx, dy], the move of a, which the last four need\n"
        "  \"id\"      anything; it is echoed\n\n"
        "A bad line gets {\"error\":...}, the rest are still answered, and the status is 2.\n\n"
        "Examples:\n"
        "  echo '{\"a\":{\"circle\":[0,0,5]},\"b\":{\"rect\":[3,0,4,4]}}' | hitmask query\n"
        "  echo '{\"a\":{\"point\":[0,24]},\"b\":{\"image\":\"art/rock.png\"},'\\\n"
        "'\"move\":[50,0],\"ask\":[\"time\",\"normal\"]}' | hitmask query\n",
    .most = 1,
    .options = "",
    .shape_flags = "",
    .run = run_query,
};
