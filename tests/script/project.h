// A project of scripts in the test's folder, with one actor that has the component `probe`.
#pragma once

#include "reprise/checkpoint.h"
#include "reprise/path.h"
#include "script/engine.h"
#include "support/test.h"

#include <stdio.h>

static const rp_script_limits small_limits = {.steps = 200000, .megabytes = 16};

/// Null if the scripts do not load. `module` may be null.
static inline rp_sim *load_scripts(test *t, const rp_module *module) {
    rp_sim *sim = rp_sim_create(&(rp_sim_desc){.services = &t->services});
    if (sim && ((module && rp_sim_add_module(sim, module) != RP_OK) ||
                rp_scripts_install(sim, test_path(t, ""), small_limits) != RP_OK)) {
        rp_sim_destroy(sim);
        return NULL;
    }
    return sim;
}

static inline rp_entity spawn_with(rp_sim *sim, const char *id, const char *component) {
    rp_world *world = rp_sim_world(sim);
    rp_component_value value = {rp_world_find_type(world, component), NULL};
    require(value.type);
    return rp_actor_spawn(world,
                          &(rp_actor_desc){.id = id, .components = &value, .component_count = 1});
}

/// Writes scripts/probe.lua, whose line 1 is `top`, line 2 its fields and line 3 its update.
static inline void write_probe(test *t, const char *top, const char *fields, const char *update) {
    char text[8192];
    snprintf(text, sizeof text,
             "%s\nreturn { fields = { runs = 0, %s },\n"
             "update = function(self, cx) %s; self.runs = self.runs + 1 end }\n",
             top, fields, update);
    test_write(t, "scripts/probe.lua", text);
}

static inline rp_variant read_path(rp_sim *sim, const char *id, const char *path) {
    rp_variant value;
    assert_ok(rp_path_get(rp_sim_world(sim), rp_actor_find(rp_sim_world(sim), id), path, &value));
    return value;
}

/// Runs the probe for two ticks, and says how often its update got to the end.
static inline int64_t run_probe(test *t, const char *top, const char *fields, const char *update) {
    write_probe(t, top, fields, update);
    rp_sim *sim = load_scripts(t, NULL);
    if (!sim) {
        return -1;
    }
    spawn_with(sim, "a", "probe");
    assert_ok(rp_sim_tick(sim));
    assert_ok(rp_sim_tick(sim));
    int64_t runs = read_path(sim, "a", "probe.runs").as_integer;
    rp_sim_destroy(sim);
    return runs;
}

static inline void assert_works(test *t, const char *top, const char *fields, const char *update) {
    if (run_probe(t, top, fields, update) != 2) {
        fail_msg("%s: %s", update, t->diagnostic_count ? t->diagnostics[0].message : "");
    }
}

static inline void assert_reported(test *t, rp_code code, uint32_t line, const char *part) {
    test_diagnostic diagnostic = take_diagnostic(t, code);
    assert_contains(diagnostic.message, part);
    assert_contains(diagnostic.file, "scripts/probe.lua");
    assert_int_equal(diagnostic.line, line);
}

/// The update must fault, once, on its own line.
static inline void assert_faults(test *t, const char *top, const char *fields, const char *update,
                                 const char *part) {
    if (run_probe(t, top, fields, update) != 0) {
        fail_msg("no fault in: %s", update);
    }
    assert_reported(t, RP_CODE_SCRIPT_FAILED, 3, part);
}

static inline void assert_refused(test *t, const char *top, const char *fields, const char *update,
                                  uint32_t line, const char *part) {
    if (run_probe(t, top, fields, update) != -1) {
        fail_msg("not refused: %s %s %s", top, fields, update);
    }
    assert_reported(t, RP_CODE_BAD_SCRIPT, line, part);
}
