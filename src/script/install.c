// Giving a simulation its scripts: run every file, add what they declare, and freeze the rest.
#include "base/files.h"
#include "script/state.h"

enum {
    DEFAULT_STEPS = 20000000,
    DEFAULT_MEGABYTES = 256,
};

static void destroy(void *user) {
    rp_scripts *scripts = user;
    rp_allocator allocator = scripts->services->allocator;
    rp_lua_destroy(scripts);
    RP_ARRAY_FREE(&allocator, &scripts->files);
    rp_arena_free(&scripts->arena);
    rp_free(&allocator, scripts);
}

static bool attempt(rp_scripts *scripts, lua_CFunction step, rp_script_file *file) {
    rp_fault_cause cause;
    scripts->declaring = file;
    bool succeeded = rp_lua_protect(scripts, step, NULL, &cause);
    scripts->declaring = NULL;
    rp_sim_set_runner(scripts->sim, NULL, NULL);
    if (!succeeded) {
        const char *path = cause.file[0] ? cause.file
                                         : rp_path_join(&scripts->arena, scripts->project,
                                                        file ? file->path : "scripts");
        rp_report_error(scripts->services, RP_CODE_BAD_SCRIPT,
                        (rp_place){path, cause.line, cause.line ? 1 : 0}, "%s", cause.message);
    }
    return succeeded;
}

static int load(lua_State *L) {
    rp_lua_push_file(L, rp_lua_scripts(L)->declaring);
    return 0;
}

static int declare(lua_State *L) {
    rp_lua_declare(L, rp_lua_scripts(L)->declaring);
    return 0;
}

static int freeze(lua_State *L) {
    rp_lua_freeze(L);
    lua_gc(L, LUA_GCCOLLECT);
    return 0;
}

static bool for_each_file(rp_scripts *scripts, lua_CFunction step) {
    bool succeeded = true;
    for (size_t i = 0; i < scripts->files.count; i++) {
        succeeded &= attempt(scripts, step, &scripts->files.items[i]);
    }
    return succeeded;
}

static bool has_file(const rp_scripts *scripts, const char *inside) {
    for (size_t i = 0; i < scripts->files.count; i++) {
        if (rp_script_file_is(&scripts->files.items[i], inside)) {
            return true;
        }
    }
    return false;
}

static rp_status check_named_scripts(const rp_scripts *scripts) {
    rp_status status = RP_OK;
    const rp_type *type;
    for (size_t i = 0; (type = rp_world_type_at(scripts->world, i)); i++) {
        if (type->script && !has_file(scripts, type->script)) {
            rp_report_error(scripts->services, RP_CODE_BAD_SCRIPT, RP_NOWHERE,
                            "%s names the script \"%s\", which is not in scripts/", type->name,
                            type->script);
            status = RP_BAD_INPUT;
        }
    }
    return status;
}

static rp_status start(rp_scripts *scripts) {
    RP_TRY(rp_script_files_read(scripts));
    RP_TRY(check_named_scripts(scripts));
    if (scripts->files.count == 0) {
        return RP_OK;
    }
    RP_TRY(rp_lua_create(scripts));
    bool succeeded = for_each_file(scripts, load) && for_each_file(scripts, declare) &&
                     attempt(scripts, freeze, NULL);
    return succeeded ? rp_sim_schedule(scripts->sim) : RP_BAD_INPUT;
}

rp_status rp_scripts_install(rp_sim *sim, const char *project, rp_script_limits limits) {
    rp_world *world = rp_sim_world(sim);
    const rp_services *services = rp_world_services(world);
    rp_scripts *scripts = RP_NEW(&services->allocator, rp_scripts);
    if (!scripts) {
        return rp_report_out_of_memory(services);
    }
    *scripts = (rp_scripts){
        .sim = sim,
        .world = world,
        .services = services,
        .arena = {.allocator = &services->allocator},
        .limits = {limits.steps ? limits.steps : DEFAULT_STEPS,
                   limits.megabytes ? limits.megabytes : DEFAULT_MEGABYTES},
        .frame_random = rp_random_stream(0, 0, 0),
    };
    RP_TRY(rp_sim_extend(
        sim,
        (rp_sim_extension){.name = RP_SCRIPTS_EXTENSION, .destroy = destroy, .user = scripts}));
    scripts->project = rp_arena_text(&scripts->arena, project, strlen(project));
    return scripts->project ? start(scripts) : rp_report_out_of_memory(services);
}
