// Reading addresses.
#include "assets/address.h"

#include "base/text.h"

#include <string.h>

// Backslashes and drive letters count too, so that a project means the same on every system.
bool rp_path_stays_inside(const char *path) {
    for (const char *part = path;; part++) {
        size_t length = strcspn(part, "/\\");
        if (length == 2 && part[0] == '.' && part[1] == '.') {
            return false;
        }
        part += length;
        if (*part == '\0') {
            return path[0] != '/' && path[0] != '\\' && !(path[0] && path[1] == ':');
        }
    }
}

rp_address_form rp_address_read(const char *text, rp_address *address) {
    bool has_scheme = rp_text_starts_with(text, RP_ADDRESS_SCHEME);
    const char *pack = has_scheme ? text + strlen(RP_ADDRESS_SCHEME) : text;
    const char *slash = has_scheme ? strchr(pack, '/') : NULL;
    *address = (rp_address){.path = slash ? slash + 1 : pack};
    if (!rp_path_stays_inside(pack) || !rp_path_stays_inside(address->path)) {
        return RP_ADDRESS_LEAVES;
    }
    if (!slash || !slash[1]) {
        return RP_ADDRESS_MALFORMED;
    }
    if (slash != pack + 1 || pack[0] != '.') {
        address->pack = pack;
        address->pack_length = (size_t)(slash - pack);
    }
    return RP_ADDRESS_FINE;
}
