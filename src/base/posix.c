// The default services: the POSIX file system beside the default allocator and reporter.
#include "base/memory.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#ifdef _WIN32
#define RP_RENAMES_FILE_CALLS
#include "base/windows/files.h"
#define CHANGED_AT(file) ((uint64_t)(file).st_mtime * 1000000000)
#else
// Unlike the time of modification, this one cannot be set back by a copy.
#define CHANGED_AT(file) \
    ((uint64_t)(file).st_ctim.tv_sec * 1000000000 + (uint64_t)(file).st_ctim.tv_nsec)
#endif

static int result_of(int returned) {
    return returned < 0 ? errno : 0;
}

static int open_file(void *user, const char *path, rp_file_mode mode, rp_file *file) {
    (void)user;
    int flags = mode == RP_FILE_READ     ? O_RDONLY
                : mode == RP_FILE_STREAM ? O_WRONLY
                                         : O_WRONLY | O_CREAT | O_EXCL;
    int descriptor = open(path, flags | O_CLOEXEC, 0666);
    *file = descriptor;
    return result_of(descriptor);
}

static int read_file(void *user, rp_file file, void *bytes, size_t capacity, size_t *size) {
    (void)user;
    ssize_t count;
    do {
        count = read((int)file, bytes, capacity);
    } while (count < 0 && errno == EINTR);
    *size = count < 0 ? 0 : (size_t)count;
    return count < 0 ? errno : 0;
}

static int seek_file(void *user, rp_file file, uint64_t offset) {
    (void)user;
    return lseek((int)file, (off_t)offset, SEEK_SET) < 0 ? errno : 0;
}

static int write_file(void *user, rp_file file, const void *bytes, size_t size) {
    (void)user;
    for (size_t done = 0; done < size;) {
        ssize_t count = write((int)file, (const char *)bytes + done, size - done);
        if (count < 0 && errno != EINTR) {
            return errno;
        }
        done += count < 0 ? 0 : (size_t)count;
    }
    return 0;
}

static int sync_file(void *user, rp_file file) {
    (void)user;
    int error = result_of(fsync((int)file));
    return error == EINVAL ? 0 : error; // A stream has nothing to sync.
}

static int close_file(void *user, rp_file file) {
    (void)user;
    return result_of(close((int)file));
}

// A file that is replaced keeps its permissions, and a link to it stays a link. A device or a
// pipe is never replaced.
static int replace_file(void *user, const char *from, const char *to) {
    (void)user;
    struct stat old;
    if (stat(to, &old) != 0) {
        return result_of(rename(from, to));
    }
    if (!S_ISREG(old.st_mode)) {
        return S_ISDIR(old.st_mode) ? EISDIR : ENOTSUP;
    }
    char *target = realpath(to, NULL);
    chmod(from, old.st_mode & 0777); // Some file systems have no permissions.
    int error = result_of(rename(from, target ? target : to));
    free(target);
    return error;
}

static int remove_file(void *user, const char *path) {
    (void)user;
    return result_of(remove(path));
}

static int inspect(void *user, const char *path, rp_file_info *info) {
    (void)user;
    struct stat found;
    if (stat(path, &found) != 0) {
        return errno;
    }
    bool is_folder = S_ISDIR(found.st_mode);
    *info = (rp_file_info){
        .is_folder = is_folder,
        .is_stream = !is_folder && !S_ISREG(found.st_mode),
        .size = (uint64_t)found.st_size,
        .changed_at = CHANGED_AT(found),
    };
    return 0;
}

static int make_folder(void *user, const char *path) {
    (void)user;
    return result_of(mkdir(path, 0777));
}

static int list_folder(void *user, const char *path, void (*found)(void *, const char *),
                       void *context) {
    (void)user;
    DIR *folder = opendir(path);
    if (!folder) {
        return errno;
    }
    for (const struct dirent *entry; (entry = readdir(folder));) {
        if (strcmp(entry->d_name, ".") != 0 && strcmp(entry->d_name, "..") != 0) {
            found(context, entry->d_name);
        }
    }
    return result_of(closedir(folder));
}

rp_services rp_services_default(void) {
    return (rp_services){
        .allocator = rp_allocator_default(),
        .files = {open_file, read_file, write_file, sync_file, close_file, replace_file,
                  remove_file, inspect, make_folder, list_folder, seek_file, NULL},
        .reporter = rp_reporter_default(),
    };
}
