/* The reader's calls that take a query or a shape. */
#include "query.h"

static hm_document *start_reply(hm_reader *reader, const hm_node *query) {
    hm_document *out = &reader->result;
    hm_document_clear(out);
    hm_document_open(out, HM_NODE_OBJECT, NULL, 0);
    const hm_node *id = query && query->type == HM_NODE_OBJECT ? hm_node_get(query, "id") : NULL;
    if (id) {
        hm_document_add_copy(out, "id", id);
    }
    return out;
}

static bool answer_query(hm_reader *reader, const hm_node *query, hm_failure *why) {
    if (!hm_check_keys(query, "a b ask move id note want convex", why)) {
        return false;
    }
    hm_query_pair two;
    bool ok = hm_query_pair_read(reader, query, &two, why) &&
              hm_answer_questions(&two, hm_node_get(query, "ask"), start_reply(reader, query), why);
    hm_query_pair_free(&two);
    return ok;
}

const hm_node *hm_reader_query(hm_reader *reader, const hm_document *query, hm_error *error) {
    if (!is_given(reader, "reader", error) || !is_given(query, "query", error)) {
        return NULL;
    }
    hm_begin_call(reader);
    hm_failure why = {0};
    const hm_node *root = hm_document_root(query, &why.library);
    bool answered = root && answer_query(reader, root, &why);
    if (!hm_end_call(reader, error)) {
        return NULL;
    }
    if (!answered) {
        hm_document_add_string(start_reply(reader, root), "error", hm_failure_text(&why));
    }
    hm_document_close(&reader->result);
    return hm_document_root(&reader->result, error);
}

hm_shape *hm_reader_shape(hm_reader *reader, const hm_document *shape, hm_pose *pose,
                          hm_error *error) {
    const hm_node *root = is_given(reader, "reader", error) ? hm_document_root(shape, error) : NULL;
    if (!root) {
        return NULL;
    }
    hm_begin_call(reader);
    hm_failure why = {0};
    hm_figure read;
    if (!hm_figure_read(reader, root, &read, &why)) {
        hm_report_at(error, hm_library_failed(&why) ? why.library.code : HM_ERROR_ARGUMENT,
                     whole_file(NULL), "%s", hm_failure_text(&why));
    } else if (pose) {
        *pose = read.pose;
    }
    hm_end_call(reader, error);
    return read.shape;
}
