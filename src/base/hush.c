// Pointing standard output at /dev/null and back.
#include "base/hush.h"

#include <fcntl.h>
#include <stdio.h>
#include <unistd.h>

rp_hush rp_hush_begin(void) {
    fflush(stdout);
#ifdef _WIN32
    rp_hush hush = {dup(STDOUT_FILENO)};
    int nowhere = hush.output < 0 ? -1 : open("NUL", O_WRONLY);
#else
    rp_hush hush = {fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, STDERR_FILENO + 1)};
    int nowhere = hush.output < 0 ? -1 : open("/dev/null", O_WRONLY | O_CLOEXEC);
#endif
    if (nowhere >= 0) {
        dup2(nowhere, STDOUT_FILENO);
        close(nowhere);
    }
    return hush;
}

void rp_hush_end(rp_hush hush) {
    if (hush.output >= 0) {
        fflush(stdout);
        dup2(hush.output, STDOUT_FILENO);
        close(hush.output);
    }
}
