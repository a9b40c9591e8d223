#include "base/error.h"

#include <math.h>
#include <stdarg.h>
#include <string.h>

typedef struct {
    char *next;
    char *last;
} message_writer;

static void put_char(message_writer *writer, char letter) {
    if (writer->next < writer->last) {
        *writer->next++ = letter;
    }
}

static void put_text(message_writer *writer, const char *text) {
    while (*text) {
        put_char(writer, *text++);
    }
}

static void put_unsigned(message_writer *writer, unsigned long long value) {
    if (value >= 10) {
        put_unsigned(writer, value / 10);
    }
    put_char(writer, (char)('0' + value % 10));
}

/* Up to six decimals, without trailing zeros. */
static void put_decimal(message_writer *writer, double value) {
    unsigned long long millionths = (unsigned long long)(value * 1e6 + 0.5);
    unsigned long long rest = millionths % 1000000;
    put_unsigned(writer, millionths / 1000000);
    if (rest) {
        put_char(writer, '.');
    }
    for (; rest; rest = rest % 100000 * 10) {
        put_char(writer, (char)('0' + rest / 100000));
    }
}

static void put_number(message_writer *writer, double value) {
    if (value < 0) {
        put_char(writer, '-');
        value = -value;
    }
    if (!isfinite(value)) {
        put_text(writer, isnan(value) ? "NaN" : "infinity");
    } else if (value == 0 || (value >= 1e-3 && value < 1e12)) {
        put_decimal(writer, value);
    } else {
        unsigned exponent = 0;
        bool large = value > 1;
        for (; value >= 9.9999995 || value < 0.99999995; exponent++) {
            value = large ? value / 10 : value * 10;
        }
        put_decimal(writer, value);
        put_text(writer, large ? "e" : "e-");
        put_unsigned(writer, exponent);
    }
}

void hm_report(hm_error *error, int32_t code, const char *format, ...) {
    if (!error) {
        return;
    }
    message_writer writer = {error->message, error->message + sizeof error->message - 1};
    va_list values;
    va_start(values, format);
    for (; *format; format++) {
        if (*format != '%' || *++format == '%') {
            put_char(&writer, *format);
        } else if (*format == 's') {
            put_text(&writer, va_arg(values, const char *));
        } else if (*format == 'd') {
            put_number(&writer, (double)va_arg(values, int));
        } else if (*format == 'g') {
            put_number(&writer, va_arg(values, double));
        } else if (*format == 'z') {
            put_unsigned(&writer, va_arg(values, size_t));
            format += strlen("u");
        } else {
            put_unsigned(&writer, va_arg(values, unsigned long long));
            format += strlen("lu");
        }
    }
    va_end(values);
    *writer.next = '\0';
    error->code = code;
}

static bool check_field(double value, double limit, const char *name, const char *field,
                        hm_error *error) {
    if (fabs(value) <= limit) {
        return true;
    }
    if (!isfinite(value)) {
        return hm_fail(error, HM_ERROR_ARGUMENT, "%s%s is %g, not a finite number", name, field,
                       value);
    }
    return hm_fail(error, HM_ERROR_RANGE, "%s%s is %g, out of range: the limit is %g either way",
                   name, field, value, limit);
}

bool hm_check_number(double value, double limit, const char *name, hm_error *error) {
    return check_field(value, limit, name, "", error);
}

bool hm_check_coordinate(double value, const char *name, hm_error *error) {
    return check_field(value, HM_MAX_COORDINATE, name, "", error);
}

bool hm_check_length(double value, const char *name, hm_error *error) {
    return hm_check_coordinate(value, name, error) &&
           (value >= 0 ||
            hm_fail(error, HM_ERROR_ARGUMENT, "%s is %g, and must not be negative", name, value));
}

bool hm_check_point(hm_vec point, const char *name, hm_error *error) {
    return check_field(point.x, HM_MAX_COORDINATE, name, ".x", error) &&
           check_field(point.y, HM_MAX_COORDINATE, name, ".y", error);
}

bool hm_check_move(hm_vec move, const char *name, hm_error *error) {
    return check_field(move.x, HM_MAX_MOVE, name, ".x", error) &&
           check_field(move.y, HM_MAX_MOVE, name, ".y", error);
}

bool hm_check_pose(const hm_pose *pose, const char *name, hm_error *error) {
    return !pose || (check_field(pose->a, HM_MAX_COORDINATE, name, ".a", error) &&
                     check_field(pose->b, HM_MAX_COORDINATE, name, ".b", error) &&
                     check_field(pose->c, HM_MAX_COORDINATE, name, ".c", error) &&
                     check_field(pose->d, HM_MAX_COORDINATE, name, ".d", error) &&
                     hm_check_point((hm_vec){pose->x, pose->y}, name, error));
}

bool hm_read_options(void *out, size_t size, size_t first_size, const void *options,
                     const char *name, hm_error *error) {
    const size_t largest_plausible = 4096;
    memset(out, 0, size);
    if (!options) {
        return true;
    }
    uint32_t stated;
    memcpy(&stated, options, sizeof stated);
    size_t given = stated ? stated : first_size;
    if (given < sizeof stated || given > largest_plausible) {
        return hm_fail(error, HM_ERROR_ARGUMENT, "%s.size is %zu; set it to the struct's sizeof",
                       name, given);
    }
    for (size_t i = size; i < given; i++) {
        if (((const unsigned char *)options)[i]) {
            return hm_fail(error, HM_ERROR_ARGUMENT, "%s sets a field that hitmask %s lacks", name,
                           hm_version());
        }
    }
    memcpy(out, options, given < size ? given : size);
    return true;
}
