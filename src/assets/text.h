/* From the bytes of a text to its document. */
#ifndef HM_ASSETS_TEXT_H
#define HM_ASSETS_TEXT_H

#include "formats/document.h"

#define NOT_UTF8 "it has a byte that is not UTF-8; save it as UTF-8"
#define CUT_OFF "the file is cut off"

/* "UTF-16LE" or "UTF-16BE" for a text that starts with that byte-order mark; else NULL. */
const char *hm_utf16_encoding(hm_bytes text);
/* Replaces a text in that encoding with UTF-8, in the arena. */
bool hm_convert_to_utf8(hm_bytes *text, const char *encoding, hm_arena *arena, hm_error *error);
/* The text after UTF-8's byte-order mark and any blanks. Adds the lines that it skips to `*line`.
 */
hm_bytes hm_skip_to_content(hm_bytes text, int32_t *line);

typedef struct {
    size_t depth, values, objects;
} hm_json_limits;

/* Each of these leaves its error in the document. */

/* A whole file in UTF-8 or UTF-16: XML, JSON, or else one text. */
bool hm_parse_file(hm_document *document, hm_bytes bytes);
/* The text starts on `line`. Unless `is_utf8`, XML may declare another encoding. */
bool hm_parse_xml(hm_document *document, hm_bytes text, int32_t line, bool is_utf8);
/* A document with no path is a query or a scene, in which a repeated key is an error. */
bool hm_parse_json(hm_document *document, hm_bytes text, int32_t line, hm_json_limits limits);

#endif
