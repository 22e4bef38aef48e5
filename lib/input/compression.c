#include "lib/input/compression.h"

#include "lib/input/limits.h"

#include <inttypes.h>
#include <zlib.h>
#include <zstd.h>

typedef struct Decoder Decoder;

typedef struct {
    const char *name, *magic;
    // Moves bytes from `in` to `out`. Returns what is wrong with them, or NULL.
    const char *(*step)(Decoder *decoder, ZSTD_inBuffer *in, ZSTD_outBuffer *out);
} Codec;

struct Decoder {
    const Codec *codec;
    bool inside_frame; // files that are joined with cat hold several frames
    z_stream gzip;
    ZSTD_DStream *zstd;
};

static const char *step_gzip(Decoder *decoder, ZSTD_inBuffer *in, ZSTD_outBuffer *out)
{
    z_stream *stream = &decoder->gzip;
    if (!decoder->inside_frame &&
        (stream->state ? inflateReset(stream) : inflateInit2(stream, 16 + MAX_WBITS)) != Z_OK)
        return "out of memory";
    stream->next_in = (Bytef *)in->src;
    stream->avail_in = in->size;
    stream->next_out = out->dst;
    stream->avail_out = out->size;
    int status = inflate(stream, Z_NO_FLUSH);
    in->pos = in->size - stream->avail_in;
    out->pos = out->size - stream->avail_out;
    decoder->inside_frame = status != Z_STREAM_END;
    if (status == Z_OK || status == Z_STREAM_END || status == Z_BUF_ERROR)
        return NULL;
    return stream->msg ? stream->msg : zError(status);
}

static const char *step_zstd(Decoder *decoder, ZSTD_inBuffer *in, ZSTD_outBuffer *out)
{
    if (!decoder->zstd && !(decoder->zstd = ZSTD_createDStream()))
        return "out of memory";
    size_t status = ZSTD_decompressStream(decoder->zstd, out, in);
    decoder->inside_frame = status != 0;
    return ZSTD_isError(status) ? ZSTD_getErrorName(status) : NULL;
}

static const Codec codecs[] = {
    {"gzip", "\x1f\x8b", step_gzip},
    {"zstd", "\x28\xb5\x2f\xfd", step_zstd},
};

static size_t read_decoded(Input *input, void *state, uint8_t *buffer, size_t size)
{
    Decoder *decoder = state;
    Input *inner = input_inner(input);
    ZSTD_outBuffer out = {.dst = buffer, .size = size};
    while (out.pos == 0) {
        Bytes bytes = input_peek(inner, 1);
        if (bytes.size == 0 && !decoder->inside_frame)
            break;
        ZSTD_inBuffer in = {.src = bytes.data, .size = bytes.size};
        const char *fault = decoder->codec->step(decoder, &in, &out);
        input_skip(inner, in.pos);
        if (!fault && bytes.size == 0 && out.pos == 0)
            fault = "it is cut short";
        if (fault)
            return input_fail(input, "byte %" PRIu64 ": cannot decompress the %s data: %s",
                              input_offset(inner), decoder->codec->name, fault);
    }
    return out.pos;
}

static void decoder_free(void *state)
{
    Decoder *decoder = state;
    inflateEnd(&decoder->gzip);
    ZSTD_freeDStream(decoder->zstd);
    g_free(decoder);
}

static const Codec *find_codec(Bytes head)
{
    for (size_t i = 0; i < G_N_ELEMENTS(codecs); i++)
        if (bytes_start_with(head, codecs[i].magic, strlen(codecs[i].magic)))
            return &codecs[i];
    return NULL;
}

bool compression_detect(Bytes head)
{
    return find_codec(head) != NULL;
}

Input *compression_unwrap(Input *input)
{
    static const InputSource source = {read_decoded, decoder_free};
    const Codec *codec;
    for (int layers = 0; (codec = find_codec(input_peek(input, 4))); layers++) {
        if (layers == LIMIT_COMPRESSION_LAYERS) {
            input_refuse(input, "compressed more than the limit of %d times over", layers);
            break;
        }
        input =
            input_filter(input, &source, g_memdup2(&(Decoder){.codec = codec}, sizeof(Decoder)));
    }
    return input;
}
