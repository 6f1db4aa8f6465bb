// reprise cells
#include "base/json/number.h"
#include "base/json/write.h"
#include "cli/console.h"
#include "cook/survey.h"
#include "host/project.h"

#include <stdio.h>

enum {
    MOST_LISTED = 5
};

typedef struct grid_facts {
    uint32_t cells, actors, ring;
    rp_cell low, high;
} grid_facts;

static grid_facts facts_of(const rp_survey *survey, uint32_t level) {
    const rp_grid *grid = &survey->partition.levels[level];
    grid_facts facts = {.ring = 1};
    for (uint32_t axis = 0; axis < rp_grid_divided_axes(grid); axis++) {
        facts.ring *= 2 * (uint32_t)grid->load_radius + 1;
    }
    for (size_t i = 0; i < survey->cells.count; i++) {
        rp_cell at = survey->cells.items[i].home.cell;
        if (survey->cells.items[i].home.level == level) {
            rp_cell low = facts.cells ? facts.low : at, high = facts.cells ? facts.high : at;
            facts.low = (rp_cell){RP_MIN(low.x, at.x), RP_MIN(low.y, at.y), RP_MIN(low.z, at.z)};
            facts.high =
                (rp_cell){RP_MAX(high.x, at.x), RP_MAX(high.y, at.y), RP_MAX(high.z, at.z)};
            facts.cells++;
            facts.actors += survey->cells.items[i].actors;
        }
    }
    return facts;
}

static void put_cell(rp_buffer *out, const char *before, rp_cell cell) {
    rp_buffer_format(out, "%s[%d, %d, %d]", before, cell.x, cell.y, cell.z);
}

static void put_size(rp_buffer *out, const char *before, rp_vec3 size) {
    const float parts[] = {size.x, size.y, size.z};
    for (size_t i = 0; i < RP_COUNT(parts); i++) {
        rp_buffer_format(out, "%s%s", i ? "" : before, i ? ", " : "[");
        rp_json_put_f32(out, parts[i]);
    }
    rp_buffer_append_text(out, "]");
}

static void tell_of_grid(rp_buffer *out, const rp_survey *survey, uint32_t level) {
    const rp_grid *grid = &survey->partition.levels[level];
    grid_facts facts = facts_of(survey, level);
    rp_buffer_format(out, "\nGrid %s", survey->partition.names[level]);
    put_size(out, ", with cells of ", grid->cell_size);
    rp_buffer_format(out, " m\n  %u actors in %u cells", facts.actors, facts.cells);
    if (facts.cells) {
        put_cell(out, ", from ", facts.low);
        put_cell(out, " to ", facts.high);
    }
    rp_buffer_format(out, "\n  %u cells are loaded around the focus", facts.ring);
    put_size(out, ": ", rp_vec3_scale(grid->cell_size, 2 * (float)grid->load_radius + 1));
    rp_buffer_append_text(out, " m\n");
    for (size_t i = 0, listed = 0; i < survey->cells.count && listed < MOST_LISTED; i++) {
        if (survey->cells.items[i].home.level == level) {
            put_cell(out, listed++ ? ", " : "  Fullest: ", survey->cells.items[i].home.cell);
            rp_buffer_format(out, " has %u", survey->cells.items[i].actors);
        }
    }
    rp_buffer_append_text(out, facts.cells ? "\n" : "");
}

static void tell(rp_buffer *out, const rp_survey *survey) {
    rp_buffer_format(out, "%u actors are pinned, and always loaded.\n", survey->pinned);
    for (uint32_t level = 0; level < survey->partition.level_count; level++) {
        tell_of_grid(out, survey, level);
    }
    size_t count = survey->spanning.count, risky = 0;
    while (risky < count && survey->spanning.items[risky].may_pop_in) {
        risky++;
    }
    rp_buffer_format(out, "\n%zu actors reach past their cells, and %zu of them may pop in.\n",
                     count, risky);
    for (size_t i = 0; i < RP_MIN(count, RP_MAX(risky, (size_t)MOST_LISTED)); i++) {
        const rp_spanning_actor *actor = &survey->spanning.items[i];
        rp_buffer_append_text(out, "  ");
        rp_json_put_string(out, actor->id);
        rp_buffer_format(out, " by %d ring%s%s\n", actor->rings, actor->rings == 1 ? "" : "s",
                         i < risky ? ": may pop in" : "");
    }
}

static void put_home(rp_buffer *out, const rp_survey *survey, rp_home home, bool is_first) {
    rp_buffer_format(out, "%s{\"grid\": \"%s\"", is_first ? "" : ", ",
                     survey->partition.names[home.level]);
    put_cell(out, ", \"cell\": ", home.cell);
}

static void put_json(rp_buffer *out, const rp_survey *survey) {
    rp_buffer_format(out, "{\"pinned\": %u, \"cells\": [", survey->pinned);
    for (size_t i = 0; i < survey->cells.count; i++) {
        put_home(out, survey, survey->cells.items[i].home, i == 0);
        rp_buffer_format(out, ", \"actors\": %u}", survey->cells.items[i].actors);
    }
    rp_buffer_append_text(out, "], \"spanning\": [");
    for (size_t i = 0; i < survey->spanning.count; i++) {
        const rp_spanning_actor *actor = &survey->spanning.items[i];
        put_home(out, survey, actor->home, i == 0);
        rp_buffer_format(out, ", \"rings\": %d, \"may_pop_in\": %s, \"id\": ", actor->rings,
                         actor->may_pop_in ? "true" : "false");
        rp_json_put_string(out, actor->id);
        rp_buffer_append_text(out, "}");
    }
    rp_buffer_append_text(out, "]}\n");
}

static rp_status report(const cli_call *call, const rp_project *project, rp_world *world) {
    const rp_allocator *allocator = &call->services->allocator;
    RP_TRY(rp_project_load_whole_scene(project, world, call->text[FLAG_SCENE]));
    rp_arena arena = {.allocator = allocator};
    rp_buffer out = {.allocator = allocator};
    rp_survey survey;
    rp_status status = rp_survey_scene(
        world, rp_project_find_scene(project, &arena, call->text[FLAG_SCENE]), false, &survey);
    if (call->text[FLAG_JSON]) {
        put_json(&out, &survey);
    } else if (survey.partition.is_enabled) {
        tell(&out, &survey);
    } else {
        rp_buffer_append_text(&out,
                              "This scene has no \"partition\", so all of it is always loaded.\n");
    }
    cli_console_clear(call->console);
    fputs(status == RP_OK ? rp_buffer_text(&out) : "", stdout);
    rp_buffer_free(&out);
    rp_survey_free(allocator, &survey);
    rp_arena_free(&arena);
    return status;
}

static cli_exit cells(const cli_call *call) {
    rp_project *project = rp_project_open(call->services, call->operands[0]);
    rp_sim *sim = project ? rp_project_make_sim(project, NULL, 0) : NULL;
    bool is_fine =
        sim && rp_sim_launch(sim) == RP_OK && report(call, project, rp_sim_world(sim)) == RP_OK;
    rp_sim_destroy(sim);
    rp_project_close(project);
    return is_fine ? CLI_FINE : CLI_BAD_INPUT;
}

const cli_command cli_cells = {
    .name = "cells",
    .operands = "PROJECT",
    .summary = "Reports how a partitioned scene falls into cells",
    .details = "For each grid it gives the occupied cells, the ring that is loaded and the fullest "
               "cells.\n"
               "Then it lists the actors that reach past their cells, and those that may pop in.",
    .least_operands = 1,
    .most_operands = 1,
    .flags = {{FLAG_SCENE, "in place of the start-up scene"},
              {FLAG_JSON, "every cell and every such actor, as one line"}},
    .run = cells,
};
