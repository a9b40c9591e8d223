/* A tile layer's compressed cells, through zlib and zstd. */
#include "cache.h"

#include <string.h>
#include <zlib.h>
#include <zstd.h>
#include <zstd_errors.h>

static bool report_failure(bool out_of_memory, bool cut_off, hm_error *error) {
    return out_of_memory ? fail_at(error, HM_ERROR_MEMORY, whole_file(NULL), "out of memory")
                         : fail_at(error, HM_ERROR_FORMAT, whole_file(NULL), "it is %s",
                                   cut_off ? "cut off" : "damaged");
}

static void *on_zlib_alloc(void *user, unsigned count, unsigned size) {
    (void)user;
    return hm_alloc((size_t)count * size, NULL);
}

static void on_zlib_free(void *user, void *block) {
    (void)user;
    hm_free(block);
}

static bool inflate_zlib(const hm_need *need, uint8_t *out, size_t *count, hm_error *error) {
    const int zlib_or_gzip = MAX_WBITS + 32;
    z_stream stream = {.next_in = (Bytef *)need->bytes,
                       .avail_in = (uInt)need->byte_count,
                       .next_out = out,
                       .avail_out = (uInt)need->inflated_count,
                       .zalloc = on_zlib_alloc,
                       .zfree = on_zlib_free};
    if (inflateInit2(&stream, zlib_or_gzip) != Z_OK) {
        return report_failure(true, false, error);
    }
    int status = inflate(&stream, Z_FINISH);
    bool has_more = status == Z_BUF_ERROR && stream.avail_in > 0;
    *count = has_more ? need->inflated_count + 1 : stream.total_out;
    inflateEnd(&stream);
    return has_more || status == Z_STREAM_END ||
           report_failure(status == Z_MEM_ERROR, status == Z_BUF_ERROR, error);
}

static bool inflate_zstd(const hm_need *need, uint8_t *out, size_t *count, hm_error *error) {
    size_t size = ZSTD_decompress(out, need->inflated_count, need->bytes, need->byte_count);
    ZSTD_ErrorCode code = ZSTD_getErrorCode(size);
    *count = code == ZSTD_error_no_error ? size : need->inflated_count + 1;
    return code == ZSTD_error_no_error || code == ZSTD_error_dstSize_tooSmall ||
           report_failure(code == ZSTD_error_memory_allocation, code == ZSTD_error_srcSize_wrong,
                          error);
}

bool hm_inflate(const hm_need *need, uint8_t *out, size_t *count, hm_error *error) {
    return strcmp(need->compression, "zstd") == 0 ? inflate_zstd(need, out, count, error)
                                                  : inflate_zlib(need, out, count, error);
}
