// Going through a document for its survey.
#include "edit/surveyor.h"

#include "edit/outline.h"

rp_home rp_editor_home(const rp_editor *editor, const rp_node *node) {
    const rp_world *world = editor->stage->world;
    const rp_node *root = rp_node_root(node);
    rp_placement placement = {
        .position =
            rp_actor_world_transform(world, rp_actor_find(world, root->excerpt->id)).position,
        .is_pinned = root->pins > 0,
    };
    if (root->excerpt->grid) {
        rp_partition_find_level(&editor->partition, root->excerpt->grid, &placement.level);
    }
    return rp_partition_home(&editor->partition, placement);
}

bool rp_surveyor_step(rp_surveyor *surveyor, const rp_editor *editor, size_t actors) {
    const rp_allocator *allocator = &editor->services->allocator;
    const rp_world *world = editor->stage->world;
    if (surveyor->revision == editor->revision) {
        return true;
    }
    if (surveyor->coming_revision != editor->revision) {
        rp_survey_free(allocator, &surveyor->coming);
        surveyor->coming = (rp_survey){.partition = editor->partition};
        surveyor->coming_revision = editor->revision;
        surveyor->next = editor->partition.is_enabled ? editor->document->first : NULL;
    }
    for (; surveyor->next && actors > 0; actors--, surveyor->next = surveyor->next->next) {
        if (!rp_survey_add(&surveyor->coming, world,
                           rp_actor_find(world, surveyor->next->excerpt->id),
                           rp_editor_home(editor, surveyor->next))) {
            surveyor->coming_revision = 0;
            return false;
        }
    }
    if (surveyor->next) {
        return false;
    }
    rp_survey_sort(&surveyor->coming);
    rp_survey_free(allocator, &surveyor->survey);
    *surveyor = (rp_surveyor){.survey = surveyor->coming, .revision = editor->revision};
    return true;
}

void rp_surveyor_free(const rp_allocator *allocator, rp_surveyor *surveyor) {
    rp_survey_free(allocator, &surveyor->survey);
    rp_survey_free(allocator, &surveyor->coming);
}
