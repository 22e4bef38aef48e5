#include "harness/suite/loopback_url.h"

#include <arpa/inet.h>

enum {
    HTTP_PORT = 80
};

static bool is_loopback(const char *address)
{
    struct in_addr four;
    struct in6_addr six;
    if (inet_pton(AF_INET, address, &four) == 1)
        return ntohl(four.s_addr) >> IN_CLASSA_NSHIFT == IN_LOOPBACKNET;
    return inet_pton(AF_INET6, address, &six) == 1 && IN6_IS_ADDR_LOOPBACK(&six);
}

bool loopback_url_parse(LoopbackUrl *url, const char *text, GError **error)
{
    g_autoptr(GUri) uri = g_uri_parse(text, G_URI_FLAGS_ENCODED, NULL);
    const char *host = uri ? g_uri_get_host(uri) : NULL;
    if (!host || !g_str_equal(g_uri_get_scheme(uri), "http") || g_uri_get_userinfo(uri))
        return error_input(error, "'%s' is not a URL like http://127.0.0.1:8888/metrics", text);
    const char *address = g_ascii_strcasecmp(host, "localhost") == 0 ? "127.0.0.1" : host;
    if (!is_loopback(address))
        return error_input(error, "'%s' is not a loopback address, and flametest contacts no other",
                           host);
    const char *path = g_uri_get_path(uri), *query = g_uri_get_query(uri);
    *url = (LoopbackUrl){
        .text = g_strdup(text),
        .address = g_strdup(address),
        .port = g_uri_get_port(uri) < 0 ? HTTP_PORT : g_uri_get_port(uri),
        .target = g_strconcat(*path ? path : "/", query ? "?" : NULL, query, NULL),
    };
    return true;
}

void loopback_url_clear(LoopbackUrl *url)
{
    g_free(url->text);
    g_free(url->address);
    g_free(url->target);
    *url = (LoopbackUrl){0};
}
