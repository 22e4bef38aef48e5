#include "harness/run/profiler/served_counters.h"

#include "harness/formats/formats.h"
#include "harness/run/profiler/profiler_output.h"
#include "lib/files.h"
#include "lib/input/limits.h"

#include <event2/buffer.h>
#include <event2/event.h>
#include <event2/http.h>

enum {
    ANSWER_SECONDS = 30,
    LOOK_INTERVAL_US = 1000,
};

typedef struct {
    struct event_base *loop;
    bool is_over, is_too_long;
    int status; // 0 without an answer
    struct evbuffer *body;
} Answer;

static void take_answer(struct evhttp_request *request, void *data)
{
    Answer *answer = data;
    if (request) {
        answer->status = evhttp_request_get_response_code(request);
        evbuffer_add_buffer(answer->body, evhttp_request_get_input_buffer(request));
    }
    answer->is_over = true;
}

static void note_failure(enum evhttp_request_error failure, void *data)
{
    ((Answer *)data)->is_too_long = failure == EVREQ_HTTP_DATA_TOO_LONG;
}

static bool refuse_page(const LoopbackUrl *url, GError **error)
{
    error_input(error, "the page of counters at %s is larger than the limit of %u MiB", url->text,
                (unsigned)(LIMIT_COUNTERS_BYTES / MIB));
    return error_blame_limit(error);
}

// The run's own events come in between, or a server that stalls would hold up an interruption.
static void await_answer(Targets *targets, const Answer *answer)
{
    int64_t end_us = g_get_monotonic_time() + (int64_t)ANSWER_SECONDS * G_USEC_PER_SEC;
    do
        event_base_loop(answer->loop, EVLOOP_NONBLOCK);
    while (!answer->is_over && g_get_monotonic_time() < end_us &&
           targets_wait_for_event(targets, g_get_monotonic_time() + LOOK_INTERVAL_US));
}

// libevent follows no redirection and knows no proxy, so the request stays on this machine.
static bool fetch(Targets *targets, const LoopbackUrl *url, const char *path, GError **error)
{
    Answer answer = {.loop = event_base_new(), .body = evbuffer_new()};
    struct evhttp_connection *connection =
        evhttp_connection_base_new(answer.loop, NULL, url->address, url->port);
    evhttp_connection_set_timeout(connection, ANSWER_SECONDS);
    evhttp_connection_set_max_body_size(connection, LIMIT_COUNTERS_BYTES);
    struct evhttp_request *request = evhttp_request_new(take_answer, &answer);
    evhttp_request_set_error_cb(request, note_failure);
    evhttp_add_header(evhttp_request_get_output_headers(request), "Host", "localhost");
    if (evhttp_make_request(connection, request, EVHTTP_REQ_GET, url->target) == 0)
        await_answer(targets, &answer);

    bool is_saved = false;
    if (answer.status == HTTP_OK)
        is_saved = files_replace(path, evbuffer_pullup(answer.body, -1),
                                 evbuffer_get_length(answer.body), error);
    else if (answer.is_too_long)
        refuse_page(url, error);
    else if (answer.status)
        error_input(error, "it served no counters: %s answered with status %d", url->text,
                    answer.status);
    else
        error_input(error, "it served no counters: %s gave no answer", url->text);
    evhttp_connection_free(connection);
    evbuffer_free(answer.body);
    event_base_free(answer.loop);
    return is_saved;
}

static Counters *read_page(const Adapter *adapter, const char *path, GError **error)
{
    Counters *counters = formats_read_counters(path, adapter->counters, error);
    if (!counters)
        g_prefix_error(error, "it served counters that cannot be read: ");
    return counters;
}

bool served_counters_note_start(Targets *targets, const Adapter *adapter, const char *folder,
                                GError **error)
{
    g_autofree char *path = g_build_filename(folder, COUNTERS_BEFORE_FILE, NULL);
    return fetch(targets, &adapter->counter_server.url, path, error);
}

bool served_counters_write_rise(Targets *targets, const Adapter *adapter, const char *folder,
                                const char *path, GError **error)
{
    g_autofree char *before_path = g_build_filename(folder, COUNTERS_BEFORE_FILE, NULL);
    g_autofree char *after_path = g_build_filename(folder, COUNTERS_AFTER_FILE, NULL);
    if (!fetch(targets, &adapter->counter_server.url, after_path, error))
        return false;
    g_autoptr(Counters) before = read_page(adapter, before_path, error);
    g_autoptr(Counters) rise = before ? read_page(adapter, after_path, error) : NULL;
    if (!rise)
        return false;
    counters_subtract(rise, before);
    json_auto_t *document = counters_to_json(rise);
    g_autofree char *text = json_dumps(document, JSON_INDENT(1));
    return files_replace(path, text, strlen(text), error);
}
