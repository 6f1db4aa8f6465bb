// Processes, through posix_spawn.
#include "base/process.h"

#include <errno.h>
#include <spawn.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

static int start(const char *const *arguments, int output, rp_process *process) {
    posix_spawn_file_actions_t actions;
    int error = posix_spawn_file_actions_init(&actions);
    if (error) {
        return error;
    }
    pid_t id = 0;
    error = posix_spawn_file_actions_adddup2(&actions, output, STDOUT_FILENO);
    error = error ? error : posix_spawn_file_actions_adddup2(&actions, output, STDERR_FILENO);
    error =
        error ? error
              : posix_spawnp(&id, arguments[0], &actions, NULL, (char *const *)arguments, environ);
    posix_spawn_file_actions_destroy(&actions);
    *process = (rp_process){id, output};
    return error;
}

int rp_process_start(const char *const *arguments, rp_process *process) {
    return start(arguments, STDERR_FILENO, process);
}

// Unlike a pipe, a file in memory never makes the process wait for a reader.
int rp_process_start_kept(const char *const *arguments, rp_process *process) {
    int output = memfd_create("output", MFD_CLOEXEC);
    if (output < 0) {
        return errno;
    }
    int error = start(arguments, output, process);
    if (error) {
        close(output);
    }
    return error;
}

int rp_process_wait(rp_process process) {
    int status;
    while (waitpid(process.id, &status, 0) < 0) {
        if (errno != EINTR) {
            return 128;
        }
    }
    return WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
}

int rp_process_wait_kept(rp_process process, rp_buffer *output) {
    int status = rp_process_wait(process);
    char bytes[4096];
    ssize_t size;
    for (off_t at = 0; (size = pread(process.output, bytes, sizeof bytes, at)) > 0; at += size) {
        rp_buffer_append(output, bytes, (size_t)size);
        (void)!write(STDERR_FILENO, bytes, (size_t)size);
    }
    close(process.output);
    return status;
}

int rp_process_replace(const char *const *arguments) {
    execv(arguments[0], (char *const *)arguments);
    return errno;
}
