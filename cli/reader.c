#include "reader.h"

static int next_unit(const reader *from) {
    int first = getc(from->file);
    int second = first == EOF ? EOF : getc(from->file);
    if (second == EOF) {
        return EOF;
    }
    return from->high_byte_first ? first << 8 | second : second << 8 | first;
}

static int next_from_utf16(reader *from) {
    int code = next_unit(from);
    if (code >= 0xD800 && code < 0xDC00) {
        code = 0x10000 + ((code & 0x3FF) << 10) + (next_unit(from) & 0x3FF);
    }
    int extra = (code >= 0x80) + (code >= 0x800) + (code >= 0x10000);
    for (; from->waiting_count < extra; code >>= 6) {
        from->waiting[from->waiting_count++] = 0x80 | (code & 0x3F);
    }
    return extra ? (0xFF80 >> extra & 0xFF) | code : code;
}

/* The first byte, after a byte-order mark of UTF-16. */
static int start_reading(reader *from) {
    from->started = true;
    int first = getc(from->file);
    if (first != 0xFF && first != 0xFE) {
        return first;
    }
    int second = getc(from->file);
    if (second != (first ^ 1)) {
        from->waiting[from->waiting_count++] = second;
        return first;
    }
    from->is_utf16 = true;
    from->high_byte_first = first == 0xFE;
    return next_from_utf16(from);
}

int reader_next(reader *from) {
    if (from->waiting_count > 0) {
        return from->waiting[--from->waiting_count];
    }
    if (!from->started) {
        return start_reading(from);
    }
    return from->is_utf16 ? next_from_utf16(from) : getc(from->file);
}
