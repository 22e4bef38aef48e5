// The matrix as one page that works offline: the files of page/, and the data as JSON.
#include "harness/report/page_data.h"
#include "harness/report/render.h"

#include <libdeflate.h>
#include <string.h>

// mk/report.mk turns the files into lists of bytes, each with a NUL at its end.
static const unsigned char template[] = {
#include "harness/report/page.html.inc"
};
static const unsigned char style[] = {
#include "harness/report/page.css.inc"
};
static const unsigned char script[] = {
#include "harness/report/page.js.inc"
};

// How a Content-Security-Policy names the one style sheet or script that it allows.
static char *policy_hash(const unsigned char *text)
{
    g_autoptr(GChecksum) checksum = g_checksum_new(G_CHECKSUM_SHA256);
    guint8 digest[32];
    gsize size = sizeof digest;
    g_checksum_update(checksum, text, -1);
    g_checksum_get_digest(checksum, digest, &size);
    return g_base64_encode(digest, size);
}

enum {
    LARGEST_PLAIN_DATA = 2 << 20,
    COMPRESSION_LEVEL = 6,
};

// A JSON string that holds the text, gzipped. Runs differ so little that it shrinks to a twentieth.
static char *packed(const char *text)
{
    struct libdeflate_compressor *compressor = libdeflate_alloc_compressor(COMPRESSION_LEVEL);
    size_t room = libdeflate_gzip_compress_bound(compressor, strlen(text));
    g_autofree guchar *bytes = g_malloc(room);
    size_t size = libdeflate_gzip_compress(compressor, text, strlen(text), bytes, room);
    libdeflate_free_compressor(compressor);
    g_autofree char *digits = g_base64_encode(bytes, size);
    return g_strconcat("\"", digits, "\"", NULL);
}

// With no "<" in it, the text can neither end its script element nor open a comment.
static char *embeddable_data(const Matrix *matrix)
{
    json_auto_t *data = page_data_from_matrix(matrix);
    g_autofree char *text = json_dumps(data, JSON_COMPACT | JSON_REAL_PRECISION(DBL_DIG));
    if (strlen(text) > LARGEST_PLAIN_DATA)
        return packed(text);
    GString *safe = g_string_sized_new(strlen(text));
    for (const char *at = text; *at; at++) {
        if (*at == '<')
            g_string_append(safe, "\\u003c");
        else
            g_string_append_c(safe, *at);
    }
    return g_string_free(safe, FALSE);
}

GString *render_html(const Matrix *matrix)
{
    g_autofree char *style_hash = policy_hash(style), *script_hash = policy_hash(script);
    g_autofree char *data = embeddable_data(matrix);
    // The data goes in last, so that a placeholder in it stays text.
    const char *const parts[][2] = {
        {"{{style-hash}}", style_hash},
        {"{{script-hash}}", script_hash},
        {"{{style}}", (const char *)style},
        {"{{script}}", (const char *)script},
        {"{{data}}", data},
    };
    GString *page = g_string_new((const char *)template);
    for (size_t i = 0; i < G_N_ELEMENTS(parts); i++)
        g_string_replace(page, parts[i][0], parts[i][1], 1);
    return page;
}
