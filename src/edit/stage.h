// The edit world: a project's simulation that never ticks, and always holds what a load of the
// document would give.
#pragma once

#include "edit/history.h"
#include "edit/shadow.h"
#include "host/project.h"
#include "present/presenter.h"
#include "reprise/checkpoint.h"
#include "scene/decode.h"

typedef struct rp_stage {
    rp_shadow shadow;
    rp_project *project;
    rp_sim *sim;
    rp_world *world;
    rp_presenter *presenter; ///< Made when first needed.
    rp_checkpoint *empty;    ///< From before any scene.
    rp_value_set resources;  ///< Likewise.
    rp_arena arena;
} rp_stage;

/// One with no project yet, so that files can be laid over that first. Null on failure.
rp_stage *rp_stage_create(const rp_services *services);

/// Opens a project or a lone scene, as rp_project_open_cooked does, with no actors.
rp_status rp_stage_open(rp_stage *stage, const char *path, const rp_game_code *code,
                        const rp_catalog *catalog);

/// Null is ignored.
void rp_stage_destroy(rp_stage *stage);

/// Both replace the scene. On failure the world is as it was. `name` may be null.
rp_status rp_stage_load(rp_stage *stage, const char *name, const char *text, size_t size);
rp_status rp_stage_load_document(rp_stage *stage, const rp_document *document);

/// Follows deltas that the document has had, at their cost. With RP_BAD_INPUT they are not valid,
/// and the world is as it was. After any other failure it needs a load.
rp_status rp_stage_follow(rp_stage *stage, const rp_document *document, rp_sweep sweep);

/// Publishes a picture, and returns it. It lasts until the next. Null on failure.
const rp_frame *rp_stage_publish(rp_stage *stage, rp_publish_desc desc);
