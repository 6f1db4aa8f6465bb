// Keeping the devices bound as the player wants them.
#include "host/player_bindings.h"

#include "base/hash.h"
#include "host/state.h"
#include "settings/store.h"

const rp_bindings *rp_host_bindings(const rp_host *host) {
    const rp_player_bindings *own = &host->audience.controls;
    return own->hash && !own->is_stale ? &own->bindings : &host->desc.project->bindings;
}

rp_status rp_host_follow_bindings(rp_host *host) {
    rp_player_bindings *own = &host->audience.controls;
    const char *text = rp_document_load_override(host->audience.settings, "input");
    uint64_t hash = text ? rp_hash_text(text) | 1 : 0;
    if (hash == own->hash && !(hash && own->is_stale)) {
        return RP_OK;
    }
    rp_player_bindings before = *own;
    *own = (rp_player_bindings){.hash = hash};
    if (text) {
        rp_bindings_override(rp_settings_lenient_services(host->audience.settings), text,
                             &host->desc.project->bindings, &own->bindings);
    }
    rp_devices *devices = rp_devices_rebind(host->devices, rp_host_bindings(host));
    if (!devices) {
        rp_bindings_free(&own->bindings);
        *own = before;
        return RP_OUT_OF_MEMORY;
    }
    rp_bindings_free(&before.bindings);
    rp_devices_destroy(host->devices);
    host->devices = devices;
    host->must_catch_up = true;
    return RP_OK;
}
