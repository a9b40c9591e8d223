#include "query.h"

#include "command.h"
#include "input.h"
#include "output.h"

#include <stdlib.h>

/* Prints the reply to one line, or with none, the failure. False if that is an error. */
static bool print_reply(FILE *out, const hm_node *reply, size_t number, hm_failure *why) {
    const hm_node *error = hm_node_get(reply, "error");
    bool is_answer = reply && !error;
    json_t *printed = reply ? node_json(reply) : json_object();
    if (error) {
        hm_reject(why, "%s", error->text);
    }
    if (!is_answer) {
        hm_reject_in(why, "line %zu", number);
    }
    bool ok = printed && (is_answer || put(printed, "error", text_json(why->text), why));
    if (ok) {
        print_json(out, printed);
    } else {
        fprintf(out, "{\"error\":\"line %zu: out of memory\"}\n", number);
    }
    json_decref(printed);
    fflush(out);
    return ok && is_answer;
}

static bool answer_line(hm_assets *files, const text *line, size_t number, FILE *out) {
    hm_failure why = {0};
    hm_document query;
    hm_document_init(&query);
    const hm_node *reply = text_parse(line, &query, &why)
                               ? hm_reader_query(&files->reader, &query, &why.library)
                               : NULL;
    hm_document_clear(&query);
    bool is_blank = !reply && !hm_failure_text(&why)[0];
    return is_blank || print_reply(out, reply, number, &why);
}

bool answer_queries(hm_assets *files, FILE *in, FILE *out) {
    text line = {0};
    bool all_good = true;
    for (size_t number = 1; !ferror(out) && text_read_line(&line, in); number++) {
        all_good &= answer_line(files, &line, number, out);
    }
    free(line.bytes);
    return all_good;
}

static int run_query(const arguments *given, hm_assets *files, hm_failure *why) {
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
