// The diagnostic for a null motor or rig, which is what RP_EDIT gives for a missing component.
#pragma once

#include "base/report.h"
#include "world/engine.h"

static inline void rp_report_missing(const rp_world *world, rp_entity actor, const char *function,
                                     const char *component) {
    char label[160];
    rp_report_error(rp_world_services(world), RP_CODE_BAD_ARGUMENT, RP_NOWHERE,
                    "%s was given a null %s for %s; add a \"%s\" component to the actor that it "
                    "is taken from",
                    function, component, rp_entity_label(world, actor, label), component);
}
