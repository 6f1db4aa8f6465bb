// The two forms of an asset's address: asset://./PATH and asset://PACK/PATH.
#pragma once

#include "reprise/base.h"

#define RP_ADDRESS_SCHEME "asset://"

/// It points into the text that it was read from.
typedef struct rp_address {
    const char *pack; ///< With no terminator. Null for whichever pack owns the path.
    size_t pack_length;
    const char *path;
} rp_address;

typedef enum rp_address_form {
    RP_ADDRESS_FINE,
    RP_ADDRESS_MALFORMED,
    RP_ADDRESS_LEAVES, ///< It tries to name something outside the project.
} rp_address_form;

/// Whatever the form, `address->path` is the part of the text that is most like a path.
rp_address_form rp_address_read(const char *text, rp_address *address);

/// Whether a path is relative, and never steps up.
bool rp_path_stays_inside(const char *path);
