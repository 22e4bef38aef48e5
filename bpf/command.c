#include "bpf/command.h"

#include <errno.h>
#include <poll.h>
#include <signal.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    GRACE_MS = 2000,
    STATUS_NOT_EXECUTABLE = 126,
    STATUS_NOT_FOUND = 127,
    STATUS_SIGNAL_BASE = 128,
};

G_GNUC_NORETURN static void run_when_released(int gate_fd, char **words)
{
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    char go;
    if (read(gate_fd, &go, 1) != 1)
        _exit(EXIT_FAILURE);
    execvp(words[0], words);
    int cause = errno;
    send(gate_fd, "", 1, MSG_NOSIGNAL); // an exec would have closed it in silence
    g_printerr("flametest-record: cannot run %s: %s\n", words[0], g_strerror(cause));
    _exit(cause == ENOENT ? STATUS_NOT_FOUND : STATUS_NOT_EXECUTABLE);
}

bool command_fork(Command *command, char **words, GError **error)
{
    int gate[2];
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, gate) != 0)
        return error_system(error, "cannot start %s", words[0]);
    pid_t pid = fork();
    if (pid == 0) {
        close(gate[1]);
        run_when_released(gate[0], words);
    }
    if (pid > 0) {
        *command = (Command){pid, gate[1]};
        signal(SIGCHLD, SIG_DFL); // if our parent ignored it, the status would be thrown away
    } else {
        error_system(error, "cannot start %s", words[0]);
        close(gate[1]);
    }
    close(gate[0]);
    return pid > 0;
}

bool command_release(Command *command)
{
    if (command->pid == 0)
        return true;
    char failure;
    bool has_failed =
        write(command->gate_fd, "", 1) != 1 || read(command->gate_fd, &failure, 1) == 1;
    close(command->gate_fd);
    command->gate_fd = -1;
    return !has_failed;
}

static void wait_a_moment(pid_t pid)
{
    struct pollfd exit = {(int)syscall(SYS_pidfd_open, pid, 0), POLLIN, 0};
    poll(&exit, 1, GRACE_MS);
    if (exit.fd >= 0)
        close(exit.fd);
}

int command_end(Command *command, int signal)
{
    if (command->pid == 0)
        return 0;
    if (command->gate_fd >= 0)
        close(command->gate_fd);
    // Until it is reaped its pid is safe to use, and a signal to a zombie does nothing.
    kill(command->pid, signal);
    wait_a_moment(command->pid);
    kill(command->pid, SIGKILL);
    int status = 0;
    waitpid(command->pid, &status, 0);
    *command = (Command){0, -1};
    return WIFSIGNALED(status) ? STATUS_SIGNAL_BASE + WTERMSIG(status) : WEXITSTATUS(status);
}
