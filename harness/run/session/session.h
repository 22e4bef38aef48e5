// Where the profiles of a batch come from. Each kind of source fills in these functions, and
// nothing else knows which kind it has.
#pragma once

#include "harness/run/session/recording.h"

typedef struct Session Session;
struct Session {
    // Gives the recording its profiler, and says where its output will be.
    bool (*prepare)(Session *session, Recording *recording, GError **error);
    // Afterwards the workloads wait at their first gate, and the profiler samples them.
    void (*begin)(Session *session, Recording *recording);
    // After the work: brings all its samples and counters to the recording's output.
    void (*collect)(Session *session, Recording *recording);
    // Even after a mishap: ends all processes that the next recording does not need, and the meter.
    void (*release)(Session *session, Recording *recording);
    // Frees what the kind has added. May be NULL.
    void (*clear)(Session *session);

    // The latest profiler, and the folders that go when it does. Any may be NULL.
    Supervisor *supervisor;
    Profiler *profiler;
    char *temp, *cgroup;
};

// Whether its profiler has been started, and is not killed yet.
bool session_has_profiler(const Session *session);

// For `prepare`: replaces the profiler by one that is not started yet, and writes into `folder`.
bool session_renew_profiler(Session *session, const Recording *recording, const char *folder,
                            const char *name, GError **error);

// Takes a prepared recording from the start of its workloads to their end. Check the supervisor for
// an interruption afterwards.
void session_record(Session *session, Recording *recording);

// Stops the profiler if it has outlived this recording. False if that went wrong, which the
// recording's evidence then tells.
bool session_end(Session *session, Recording *recording);

// Kills the profiler, and all other children, if it still runs.
void session_free(Session *session);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Session, session_free)
