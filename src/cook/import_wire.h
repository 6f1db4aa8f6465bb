// The messages between rp_import_file and the program that it runs, over a socket.
#pragma once

#include "base/buffer.h"

typedef enum rp_wire_type {
    RP_WIRE_FILE,    ///< To the program: first the source, and then each file that it asks for.
    RP_WIRE_NO_FILE, ///< To the program: why it cannot have one, as text.
    RP_WIRE_REQUEST, ///< A path from the source's folder.
    RP_WIRE_WARNING, ///< A code, a line and a column, then text.
    RP_WIRE_ADDRESS,
    RP_WIRE_COOKED, ///< The last message of a success.
    RP_WIRE_FAILED, ///< The last message of a failure, which has been explained.
} rp_wire_type;

/// False if the other side has gone.
bool rp_wire_send(int socket, rp_wire_type type, const void *bytes, size_t size);

/// Replaces what is in `message`. False if the other side has gone, or if `message` has failed.
bool rp_wire_receive(int socket, rp_wire_type *type, rp_buffer *message);
