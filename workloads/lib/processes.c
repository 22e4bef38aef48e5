// Children and exec. Each child has a socket to its parent: it sends a byte when its work is done,
// and exits when the parent closes the other end, or dies. One thread a process may use this.
#include "processes.h"

#include "ending.h"
#include "phases.h"
#include "state.h"
#include "threads.h"

#include <fcntl.h>
#include <stdio.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    MAX_LIVE_CHILDREN = 1024
};

static struct Child {
    pid_t pid;
    int link;
    bool done;
} children[MAX_LIVE_CHILDREN];
static int child_count;

static void become_child(const char *role, int link)
{
    while (child_count > 0)
        close(children[--child_count].link);
    if (ft_local.parent_link >= 0)
        close(ft_local.parent_link);
    ft_local.parent_link = link;
    ft_local.pid = getpid();
    snprintf(ft_local.step, sizeof ft_local.step, "%s", role);
    ft_threads_forget();
}

static pid_t fork_cold(const char *role, pid_t (*like_fork)(void))
{
    FT_PROVE(child_count < MAX_LIVE_CHILDREN, "more than %d live children", MAX_LIVE_CHILDREN);
    int link[2];
    FT_CHECK(socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, link) == 0);
    pid_t pid = like_fork();
    FT_CHECK(pid >= 0);
    close(link[pid == 0 ? 0 : 1]);
    if (pid == 0) {
        become_child(role, link[1]);
    } else {
        // The parent enters it, because in a new pid namespace the child knows another pid.
        ft_process_add(role, pid);
        children[child_count++] = (struct Child){.pid = pid, .link = link[0]};
    }
    return pid;
}

pid_t ft_fork(const char *role)
{
    return ft_fork_with(role, fork);
}

pid_t ft_fork_with(const char *role, pid_t (*like_fork)(void))
{
    pid_t pid = fork_cold(role, like_fork);
    if (pid == 0 && ft_shared->gate_passed)
        ft_warm_up_process();
    return pid;
}

pid_t ft_spawn(const char *role, const char *path, const char *step)
{
    pid_t pid = fork_cold(role, fork);
    if (pid == 0)
        ft_exec(path, step);
    return pid;
}

static bool receive_byte(int link)
{
    char byte;
    ssize_t size;
    while ((size = read(link, &byte, 1)) < 0 && errno == EINTR)
        continue;
    return size == 1;
}

void ft_reap(pid_t child)
{
    int status;
    while (waitpid(child, &status, 0) < 0)
        FT_CHECK(errno == EINTR);
    for (int i = 0; i < child_count; i++) {
        if (children[i].pid == child) {
            close(children[i].link);
            children[i] = children[--child_count];
        }
    }
    ft_progress();
    ft_end_if_over();
    if (WIFSIGNALED(status))
        ft_harmed("a child was killed by signal %d (%s)", WTERMSIG(status),
                  strsignal(WTERMSIG(status)));
    if (WEXITSTATUS(status) != 0)
        ft_harmed("a child exited with status %d", WEXITSTATUS(status));
}

void ft_wait(void)
{
    ft_threads_wait();
    // Backwards, because reaping moves the last child into the gap.
    for (int i = child_count - 1; i >= 0; i--) {
        if (children[i].done || receive_byte(children[i].link))
            children[i].done = true;
        else
            ft_reap(children[i].pid);
    }
    ft_end_if_over();
}

void ft_children_release(void)
{
    for (int i = 0; i < child_count; i++)
        shutdown(children[i].link, SHUT_WR);
    while (child_count > 0)
        ft_reap(children[0].pid);
}

void ft_child_linger(void)
{
    if (getpid() == ft_local.pid && send(ft_local.parent_link, "", 1, MSG_NOSIGNAL) == 1)
        receive_byte(ft_local.parent_link);
    ft_children_release();
}

void ft_exec_with(const char *path, const char *step, char *const environment[])
{
    FT_CHECK(fcntl(ft_local.shared_fd, F_SETFD, 0) == 0);
    FT_CHECK(ft_local.parent_link < 0 || fcntl(ft_local.parent_link, F_SETFD, 0) == 0);
    char state[2 * FT_NAME_SIZE];
    snprintf(state, sizeof state, "%d %d %s", ft_local.shared_fd, ft_local.parent_link, step);
    execve(path, (char *[]){(char *)path, "--resume", state, NULL}, environment);
    if (errno == EACCES)
        ft_skip("cannot run %s: is its file system mounted noexec?", path);
    ft_broken("cannot run %s: %s", path, strerror(errno));
}

void ft_exec(const char *path, const char *step)
{
    ft_exec_with(path, step, environ);
}
