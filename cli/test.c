#include "formats/placement.h"
#include "operand.h"
#include "output.h"
#include "pair_picture.h"
#include "stage.h"

static bool says(const json_t *answers, const char *question) {
    return json_is_true(json_object_get(answers, question));
}

static bool is_none(const json_t *answers, const char *question) {
    return json_is_null(json_object_get(answers, question));
}

/* The strongest thing that can be said of the pair. */
static const char *verdict_of(const json_t *answers) {
    if (is_none(answers, "distance")) {
        return "a or b is empty";
    }
    if (says(answers, "contains")) {
        return says(answers, "within")     ? "a and b are the same"
               : says(answers, "encloses") ? "a encloses b"
                                           : "a contains b";
    }
    if (says(answers, "within")) {
        return says(answers, "enclosed") ? "b encloses a" : "b contains a";
    }
    return says(answers, "overlaps")     ? "a and b overlap"
           : says(answers, "intersects") ? "a and b only touch"
                                         : "a and b are apart";
}

static void print_relations(const json_t *answers) {
    const char *names[] = {"intersects", "overlaps", "contains", "within", "encloses"};
    fputs(" ", stdout);
    for (size_t i = 0; i < sizeof names / sizeof *names; i++) {
        printf("%s %s: %s", i ? "," : "", names[i], says(answers, names[i]) ? "yes" : "no");
    }
    fputs("\n", stdout);
}

static void print_sweep(const hm_query_pair *two, const json_t *answers) {
    const hm_hit *hit = &two->hit;
    print_words("  sweep     moving by (#, #), a ", (double[]){two->move.x, two->move.y});
    if (is_none(answers, "time")) {
        puts("never overlaps b");
    } else if (hit->starts_overlapping) {
        puts("overlaps b from the start");
    } else {
        print_words(
            "hits b at time #, at (#, #), with normal (#, #)\n",
            (double[]){hit->time, hit->point.x, hit->point.y, hit->normal.x, hit->normal.y});
    }
}

static void print_measures(const hm_query_pair *two, const json_t *answers) {
    hm_box box = two->shared.bounds;
    const hm_distance_result *gap = &two->gap;
    const hm_push_result *push = &two->push;
    if (!is_none(answers, "bounds")) {
        print_words("  area      #, within # x # at (#, #)\n",
                    (double[]){two->shared.area, box.width, box.height, box.x, box.y});
    }
    if (gap->distance > 0) {
        print_words("  distance  #, from (#, #) on a to (#, #) on b\n",
                    (double[]){gap->distance, gap->on_a.x, gap->on_a.y, gap->on_b.x, gap->on_b.y});
    } else if (says(answers, "intersects") && !says(answers, "overlaps")) {
        print_words("  distance  0, at (#, #)\n", (double[]){gap->on_b.x, gap->on_b.y});
    }
    if (!is_none(answers, "push")) {
        print_words("  push      # deep: move a by (#, #), and it touches b at (#, #)\n",
                    (double[]){push->depth, push->push.x, push->push.y, push->contacts[0].x,
                               push->contacts[0].y});
    }
    if (two->moves) {
        print_sweep(two, answers);
    }
}

static bool report(const hm_query_pair *two, json_t *answers, const arguments *given,
                   hm_assets *files, hm_failure *why) {
    const char *verdict = verdict_of(answers);
    if (option_text(given, "picture") && !draw_pair(two, answers, verdict, given, files, why)) {
        return false;
    }
    if (has_option(given, "json")) {
        print_json(stdout, answers);
    } else {
        printf("%s.\n", verdict);
        print_relations(answers);
        print_measures(two, answers);
    }
    return true;
}

static bool read_pair(const arguments *given, hm_assets *files, hm_query_pair *two,
                      hm_failure *why) {
    hm_document query;
    hm_document_init(&query);
    hm_document_open(&query, HM_NODE_OBJECT, NULL, 0);
    if (has_option(given, "move")) {
        hm_document_add_copy(&query, "move", hm_node_get(given->options, "move"));
    }
    bool ok = add_operand(&query, "a", files, given, 0, why) &&
              add_operand(&query, "b", files, given, 1, why) &&
              hm_query_pair_read(&files->reader, query.root, two, why);
    hm_document_clear(&query);
    return ok;
}

static json_t *every_answer(hm_query_pair *two, hm_failure *why) {
    hm_document out;
    hm_document_init(&out);
    hm_document_open(&out, HM_NODE_OBJECT, NULL, 0);
    bool answered = hm_answer_everything(two, &out, why);
    json_t *answers = answered ? node_json(out.root) : NULL;
    if (answered && !answers) {
        hm_reject_memory(why);
    }
    hm_document_clear(&out);
    return answers;
}

static int run_test(const arguments *given, hm_assets *files, hm_failure *why) {
    hm_query_pair two = {0};
    bool ok = read_pair(given, files, &two, why) &&
              library_spares(files, option_text(given, "picture"), why);
    json_t *answers = ok ? every_answer(&two, why) : NULL;
    ok = answers && report(&two, answers, given, files, why);
    int status = !ok ? STATUS_ERROR : says(answers, "overlaps") ? STATUS_OK : STATUS_NO_OVERLAP;
    hm_query_pair_free(&two);
    json_decref(answers);
    return status;
}

const command test_command = {
    .name = "test",
    .usage = "hitmask test A [FLAGS FOR A] B [FLAGS FOR B] [OPTIONS]",
    .summary = "say how two images or shapes relate, and draw them",
    .help =
        "Says how A and B relate. The status is 0 if they overlap, 1 if not and 2 for an error.\n\n"
        "Each is an image, atlas or map file, a shape in JSON as hitmask query takes it, or:\n"
        "  point:X,Y  segment:X1,Y1,X2,Y2  circle:X,Y,R  ellipse:X,Y,RX,RY\n"
        "  capsule:X1,Y1,X2,Y2,R  rect:X,Y,W,H  polygon:X,Y,X,Y,...\n\n"
        "Flags, for the shape that they follow:\n"
        "  --at X,Y             where its pivot lands\n"
        "  --angle DEGREES      a turn, clockwise on a screen\n"
        "  --scale S|SX,SY      a negative one flips\n"
        "  --pivot X,Y          the point that it turns and scales about (default 0,0)\n"
        "  --matrix A,B,C,D,X,Y any affine map, in place of those four\n" SOURCE_HELP MAP_HELP "\n"
        "Options:\n"
        "  --move DX,DY         sweep A by this much\n"
        "  --json               print every answer as one line of JSON\n" PICTURE_HELP
        "  --mark LIST          what it marks, of: shared,bounds,gap,push,sweep,none\n\n"
        "Examples:\n"
        "  hitmask test art/ship.png --angle 30 art/rock.png --at 10,20 --picture hit.png\n"
        "  hitmask test circle:0,0,5 rect:3,0,4,4 --json\n"
        "  hitmask test art/bullet.png --at 20,90 art/rock.png --move 0,-200\n",
    .least = 2,
    .most = 2,
    .options = "move json picture width mark ",
    .shape_flags = PLACEMENT_KEYS " " SOURCE_FLAGS MAP_FLAGS,
    .run = run_test,
};
