// The messages between rp_import_file and the program that it runs, over a socket.
#include "cook/import_wire.h"

#include <errno.h>
#include <sys/socket.h>

typedef struct header {
    uint64_t type, size;
} header;

static bool send_all(int socket, const char *bytes, size_t size) {
    for (size_t done = 0; done < size;) {
        ssize_t count = send(socket, bytes + done, size - done, MSG_NOSIGNAL);
        if (count < 0 && errno != EINTR) {
            return false;
        }
        done += count < 0 ? 0 : (size_t)count;
    }
    return true;
}

static bool receive_all(int socket, char *bytes, size_t size) {
    for (size_t done = 0; done < size;) {
        ssize_t count = recv(socket, bytes + done, size - done, MSG_WAITALL);
        if (count == 0 || (count < 0 && errno != EINTR)) {
            return false;
        }
        done += count < 0 ? 0 : (size_t)count;
    }
    return true;
}

bool rp_wire_send(int socket, rp_wire_type type, const void *bytes, size_t size) {
    header head = {type, size};
    return send_all(socket, (const char *)&head, sizeof head) && send_all(socket, bytes, size);
}

bool rp_wire_receive(int socket, rp_wire_type *type, rp_buffer *message) {
    header head = {0};
    rp_buffer_clear(message);
    if (!receive_all(socket, (char *)&head, sizeof head) || head.type > RP_WIRE_FAILED) {
        return false;
    }
    *type = (rp_wire_type)head.type;
    char *bytes = rp_buffer_extend(message, head.size);
    return bytes && receive_all(socket, bytes, head.size);
}
