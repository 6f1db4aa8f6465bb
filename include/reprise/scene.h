// Scene documents: loading them into a world, and writing them in canonical form. docs/scenes.md
// describes the format. Call all of these between ticks.
#pragma once

#include "reprise/actor.h"

// clang-format off
/// What an actor gets when its archetype is unknown.
#define rp_placeholder_FIELDS(F) \
    F(string, archetype, "", .doc = "The archetype that the scene asked for")
// clang-format on
RP_COMPONENT_DECLARE(rp_placeholder);

/// Registers rp_placeholder and defines the archetype "placeholder". Loading a scene does this
/// too; a world that only loads a save needs the call. Calling it again does nothing.
RP_API rp_status rp_scene_register(rp_world *world);

/// A part of the document that is being loaded. It lasts only for the call that receives it.
typedef struct rp_scene_site rp_scene_site;

/// Checks of what only the caller knows. They run before the actor in question is spawned, and may
/// only read the world. Every member may be null.
typedef struct rp_scene_checks {
    /// Called once for each distinct asset address, where the document first has it.
    void (*asset)(void *user, rp_scene_site *site, const char *address);
    /// Called for each component that the document lists, unless it has errors of its own. `type`
    /// is the world's description. `value` is merged, except that entity fields are not yet set.
    void (*component)(void *user, rp_scene_site *site, const rp_type *type, const void *value);
    void *user;
    /// Called in the same way once all of an actor's components are read, if none has errors.
    void (*in_actor)(void *user, rp_scene_site *site, const rp_type *type, const void *value);
    /// Called just before `component`, and may change the value: for fields that exclude each
    /// other.
    void (*settle)(void *user, rp_scene_site *site, const rp_type *type, void *value);
} rp_scene_checks;

/// Whether the document itself gives this field of the component.
RP_API bool rp_scene_site_has(const rp_scene_site *site, const char *field);

/// The world that holds the strings and lists of the site's values.
RP_API const rp_world *rp_scene_site_world(const rp_scene_site *site);

/// For `in_actor`: the actor's component of this name, listed or inherited. Null if it has none.
RP_API const void *rp_scene_site_component(const rp_scene_site *site, const char *name);

/// For `in_actor`: whether the site's component is laid over one from an archetype or a prefab.
RP_API bool rp_scene_site_inherits(const rp_scene_site *site);

/// Adds to the document's diagnostics, at `field` if that is given there and otherwise at the site.
/// An error fails the load.
RP_API void rp_scene_site_report(rp_scene_site *site, const char *field, rp_severity severity,
                                 rp_code code, const char *format, ...) RP_PRINTF(5, 6);

/// Adds a scene's actors to the world, and sets the resources that it lists. Only the first scene
/// that a world gets sets its environment. Register components and define archetypes first.
/// Reports all the file's problems at once, in file order. On any
/// failure the world is as it was. `checks` may be null.
RP_API rp_status rp_scene_load(rp_world *world, const char *path, const rp_scene_checks *checks);

/// The same for `size` bytes in memory, which need no terminator. Diagnostics call them `name`.
RP_API rp_status rp_scene_load_text(rp_world *world, const char *name, const char *text,
                                    size_t size, const rp_scene_checks *checks);

/// Writes a scene in a form that those two load many times as fast, and into the same world. It
/// needs no world, so mistakes in components show only at the load. Null `services` means the
/// defaults.
RP_API rp_status rp_scene_cook(const rp_services *services, const char *path,
                               const char *cooked_path);

/// Defines the archetypes of a "reprise.archetypes" document. If it has errors, none is defined.
RP_API rp_status rp_scene_load_archetypes(rp_world *world, const char *path,
                                          const rp_scene_checks *checks);

/// Defines the tags of a "reprise.gameplay_tags" document. If it has errors, none is defined.
RP_API rp_status rp_scene_load_tags(rp_world *world, const char *path);

/// Defines a prefab for each .json file in and below `folder`, named by its path from there without
/// the ending. Define tags and archetypes first. A file with errors defines nothing, and nor does
/// one that contains it. The world's state stays as it was.
RP_API rp_status rp_scene_load_prefabs(rp_world *world, const char *folder,
                                       const rp_scene_checks *checks);

typedef enum rp_format_mode {
    RP_FORMAT_REWRITE, ///< Replace the file, in one step, if it is not canonical.
    RP_FORMAT_CHECK,   ///< Only find out.
} rp_format_mode;

/// Puts a scene or a prefab in canonical form. Every value, unknown key and comment survives, and
/// doing it again changes no byte. It needs no world. Null `services` means the defaults.
/// `differed`, unless null, tells whether the file was in another form.
RP_API rp_status rp_scene_format(const rp_services *services, const char *path, rp_format_mode mode,
                                 bool *differed);
