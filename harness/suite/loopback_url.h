// A URL that can lead only to this machine.
#pragma once

#include "lib/error.h"

typedef struct {
    char *text;    // as it was written; NULL if there is none
    char *address; // in digits, so that no name is ever looked up
    int port;
    char *target; // the path and the query
} LoopbackUrl;

// Fails on anything but http:// with a loopback address or "localhost".
bool loopback_url_parse(LoopbackUrl *url, const char *text, GError **error);
void loopback_url_clear(LoopbackUrl *url);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(LoopbackUrl, loopback_url_clear)
