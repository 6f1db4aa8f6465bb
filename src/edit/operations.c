// The table of operations, and running one.
#include "base/report.h"
#include "base/text.h"
#include "edit/operating.h"

// clang-format off
#define IDS {"id", RP_TAKES_IDS, RP_REQUIRED, "The actor, or several"}
#define ONE_ID {"id", RP_TAKES_TEXT, RP_REQUIRED, "The actor"}
#define FIELD_OWNER {"id", RP_TAKES_IDS, RP_OPTIONAL, "The actor, or several. A resource takes none."}
#define COMPONENT {"component", RP_TAKES_TEXT, RP_REQUIRED, "Its name"}
#define TAG {"tag", RP_TAKES_TEXT, RP_REQUIRED, "Its id"}
#define VALUE_OR_RESET {"value", RP_TAKES_ANY, RP_OPTIONAL, "With none, it goes back to its default"}

static const rp_operation operations[] = {
    {"add", "Add actor", "Adds an actor. The arguments are the keys of an actor in a scene.",
     RP_TARGETS_OWN, RP_PARAMETERS(
        {"id", RP_TAKES_TEXT, RP_OPTIONAL, "By default a free one, made from the name"},
        {"name", RP_TAKES_TEXT, RP_OPTIONAL, "For people to read"},
        {"archetype", RP_TAKES_TEXT, RP_OPTIONAL, "Such as camera or light"},
        {"prefab", RP_TAKES_TEXT, RP_OPTIONAL, "To place an instance of"},
        {"parent_id", RP_TAKES_TEXT_OR_NULL, RP_OPTIONAL, "Its parent"},
        {"parent_joint", RP_TAKES_TEXT, RP_OPTIONAL, "The joint of the parent that it hangs from"},
        {"active", RP_TAKES_BOOL, RP_OPTIONAL, "Its own switch"},
        {"domain", RP_TAKES_TEXT, RP_OPTIONAL, "Both, Client or Server"},
        {"tags", RP_TAKES_TEXTS, RP_OPTIONAL, "From the project's catalogue"},
        {"partition", RP_TAKES_OBJECT, RP_OPTIONAL, "pinned, grid and persist"},
        {"transform", RP_TAKES_OBJECT, RP_OPTIONAL, "position, rotation_euler or rotation, and scale"},
        {"components", RP_TAKES_OBJECT, RP_OPTIONAL, "Component name to fields"},
        {"overrides", RP_TAKES_OBJECT, RP_OPTIONAL, "With a prefab: inner id to changes"}),
     rp_op_add},
    {"remove", "Delete", "Removes actors with their descendants, and clears the fields that name them.",
     RP_TARGETS_OWN, RP_PARAMETERS(IDS), rp_op_remove},
    {"duplicate", "Duplicate", "Copies actors with their descendants. References among them follow the copies.",
     RP_TARGETS_OWN, RP_PARAMETERS(IDS), rp_op_duplicate},
    {"paste", "Paste", "Adds the actors of a scene or a piece of one, with new ids where theirs are taken.",
     RP_TARGETS_OWN, RP_PARAMETERS({"text", RP_TAKES_TEXT, RP_REQUIRED, "JSON"}), rp_op_paste},
    {"set_parent", "Reparent", "Gives actors another parent, or another place among their siblings.",
     RP_TARGETS_ACTORS, RP_PARAMETERS(IDS,
        {"parent_id", RP_TAKES_TEXT_OR_NULL, RP_REQUIRED, "Null makes them roots"},
        {"keep", RP_TAKES_TEXT, RP_OPTIONAL, "The transform that stays: world, the default, or local"},
        {"before", RP_TAKES_TEXT, RP_OPTIONAL, "An actor that they are to come just before in the file"},
        {"after", RP_TAKES_TEXT, RP_OPTIONAL, "Or just after"}),
     rp_op_set_parent},
    {"set_joint", "Attach to joint", "Hangs actors from a joint of their parent's model.",
     RP_TARGETS_ACTORS, RP_PARAMETERS(IDS, {"joint", RP_TAKES_TEXT, RP_REQUIRED, "Empty for none"}),
     rp_op_set_joint},
    {"set_id", "Change id", "Gives an actor another id, in every place of the scene that names it.",
     RP_TARGETS_ACTORS, RP_PARAMETERS(ONE_ID, {"new_id", RP_TAKES_TEXT, RP_REQUIRED, "A free one"}),
     rp_op_set_id},
    {"set_name", "Rename", "Names actors for people. Their ids stay.",
     RP_TARGETS_ANY, RP_PARAMETERS(IDS, {"name", RP_TAKES_TEXT, RP_REQUIRED, "Empty for none"}),
     rp_op_set_name},
    {"set_active", "Switch actor", "Switches actors on or off, and their descendants with them.",
     RP_TARGETS_ANY, RP_PARAMETERS(IDS, {"active", RP_TAKES_BOOL, RP_REQUIRED, "Their own switch"}),
     rp_op_set_active},
    {"set_domain", "Set domain", "Says on which side of a network actors run.",
     RP_TARGETS_ANY, RP_PARAMETERS(IDS, {"domain", RP_TAKES_TEXT, RP_REQUIRED, "Both, Client or Server"}),
     rp_op_set_domain},
    {"set_archetype", "Set archetype", "Changes what actors start from. Their own components stay.",
     RP_TARGETS_ACTORS, RP_PARAMETERS(IDS, {"archetype", RP_TAKES_TEXT, RP_REQUIRED, "Its name"}),
     rp_op_set_archetype},
    {"set_transform", "Transform", "Sets the parts of a transform that are given.",
     RP_TARGETS_ANY, RP_PARAMETERS(IDS,
        {"position", RP_TAKES_VEC3, RP_OPTIONAL, "In metres"},
        {"rotation_euler", RP_TAKES_VEC3, RP_OPTIONAL, "Pitch, yaw and roll in degrees"},
        {"rotation", RP_TAKES_VEC4, RP_OPTIONAL, "Or a quaternion"},
        {"scale", RP_TAKES_VEC3, RP_OPTIONAL, "On each axis"},
        {"space", RP_TAKES_TEXT, RP_OPTIONAL, "local, the default, or world"}),
     rp_op_set_transform},
    {"set_field", "Set field", "Sets a field of a component, which is added if it is missing, or of a resource.",
     RP_TARGETS_ANY, RP_PARAMETERS(FIELD_OWNER,
        {"path", RP_TAKES_TEXT, RP_REQUIRED, "Such as physics.mass, physics.velocity.y or bag.items[2]"},
        {"value", RP_TAKES_ANY, RP_REQUIRED, "As a scene writes it"}),
     rp_op_set_field},
    {"reset_field", "Reset field", "Gives a field the value of the prefab, the archetype or the default again.",
     RP_TARGETS_ANY, RP_PARAMETERS(FIELD_OWNER,
        {"path", RP_TAKES_TEXT, RP_REQUIRED, "A component and a whole field, such as physics.mass"}),
     rp_op_set_field},
    {"add_component", "Add component", "Gives actors a component that they lack.",
     RP_TARGETS_ANY, RP_PARAMETERS(IDS, COMPONENT,
        {"fields", RP_TAKES_OBJECT, RP_OPTIONAL, "Those that are not to have their defaults"}),
     rp_op_add_component},
    {"remove_component", "Remove component", "Takes a component away, also one that is inherited.",
     RP_TARGETS_ANY, RP_PARAMETERS(IDS, COMPONENT), rp_op_remove_component},
    {"add_tag", "Add tag", "Gives actors a tag from the project's catalogue.",
     RP_TARGETS_ANY, RP_PARAMETERS(IDS, TAG), rp_op_add_tag},
    {"remove_tag", "Remove tag", "Takes a tag away, also one that is inherited.",
     RP_TARGETS_ANY, RP_PARAMETERS(IDS, TAG), rp_op_remove_tag},
    {"make_prefab", "Make prefab",
     "Writes an actor and its descendants to prefabs/NAME.json, and puts an instance in their place. "
     "Undoing leaves the file.",
     RP_TARGETS_ACTORS, RP_PARAMETERS(ONE_ID, {"name", RP_TAKES_TEXT, RP_REQUIRED, "Such as props/lamp"}),
     rp_op_make_prefab},
    {"set_environment", "Set environment", "Sets the sky.",
     RP_TARGETS_OWN, RP_PARAMETERS(
        {"path", RP_TAKES_TEXT, RP_REQUIRED, "source, or a field such as skybox.primary or atmosphere.time_of_day"},
        VALUE_OR_RESET),
     rp_op_set_environment},
    {"set_partition", "Set partition", "Sets how the world is divided for streaming.",
     RP_TARGETS_OWN, RP_PARAMETERS(
        {"path", RP_TAKES_TEXT, RP_REQUIRED,
         "enabled, cell_size, load_radius, unload_padding, far_radius, grid_count, or grids[n] with a "
         "dot and name or one of those four"},
        {"value", RP_TAKES_ANY, RP_REQUIRED, "A larger grid_count adds grids named grid_n"},
        {"index", RP_TAKES_WHOLE, RP_OPTIONAL, "The one axis of a cell_size to set, or n in a path such as grids.name"}),
     rp_op_set_partition},
    {"remove_grid", "Remove grid", "Removes a named grid. Its actors go to the default one.",
     RP_TARGETS_OWN, RP_PARAMETERS({"grid", RP_TAKES_TEXT, RP_REQUIRED, "Its name"}), rp_op_remove_grid},
    {"set_pinned", "Pin", "Keeps the hierarchies of actors always loaded.",
     RP_TARGETS_ACTORS, RP_PARAMETERS(IDS, {"pinned", RP_TAKES_BOOL, RP_REQUIRED, "Whether to"}),
     rp_op_set_pinned},
    {"set_grid", "Set grid", "Puts root actors on a grid.",
     RP_TARGETS_ACTORS, RP_PARAMETERS(IDS, {"grid", RP_TAKES_TEXT, RP_REQUIRED, "Empty for the default one"}),
     rp_op_set_grid},
    {"set_persist", "Set persistence", "Says whether root actors keep their changes when their cell unloads.",
     RP_TARGETS_ACTORS, RP_PARAMETERS(IDS, {"persist", RP_TAKES_BOOL, RP_REQUIRED, "Whether they do"}),
     rp_op_set_persist},
    {"define_tag", "Define tag", "Adds a tag to the project's catalogue, or relabels one. The file is written at once.",
     RP_TARGETS_OWN, RP_PARAMETERS(TAG, {"label", RP_TAKES_TEXT, RP_OPTIONAL, "For people to read"}),
     rp_op_define_tag},
    {"delete_tag", "Delete tag", "Takes a tag out of the catalogue. The file is written at once.",
     RP_TARGETS_OWN, RP_PARAMETERS(TAG,
        {"retire", RP_TAKES_BOOL, RP_OPTIONAL, "Keeps its id from being used again"}),
     rp_op_delete_tag},
    {"set_setting", "Set project setting", "Sets a key of a file in configs/, which is written at once.",
     RP_TARGETS_OWN, RP_PARAMETERS(
        {"file", RP_TAKES_TEXT, RP_REQUIRED, "game, input, render or audio"},
        {"path", RP_TAKES_TEXT, RP_REQUIRED, "Keys with dots between them, such as window.width or actions.jump"},
        VALUE_OR_RESET),
     rp_op_set_setting},
};
// clang-format on

const rp_operation *rp_operation_at(size_t index) {
    return index < RP_COUNT(operations) ? &operations[index] : NULL;
}

static const rp_operation *find_operation(const rp_services *services, const rp_json *edit) {
    rp_suggestion suggestion = {.word = rp_argument_text(edit, "op", NULL)};
    if (!suggestion.word) {
        rp_report_error(services, RP_CODE_MISSING_KEY, RP_NOWHERE,
                        "an edit is an object whose \"op\" names an operation, such as \"add\"");
        return NULL;
    }
    for (size_t i = 0; i < RP_COUNT(operations); i++) {
        if (strcmp(operations[i].name, suggestion.word) == 0) {
            return &operations[i];
        }
    }
    for (size_t i = 0; i < RP_COUNT(operations); i++) {
        rp_suggestion_offer(&suggestion, operations[i].name);
    }
    rp_report_error(services, RP_CODE_UNKNOWN_CHOICE, RP_NOWHERE,
                    "there is no operation \"%.200s\"%s", suggestion.word,
                    rp_suggestion_hint(&suggestion));
    return NULL;
}

static rp_status run_on_targets(rp_operating *op, const rp_operation *operation) {
    if (operation->targets == RP_TARGETS_OWN || !rp_json_find(op->arguments, "id")) {
        return operation->run(op);
    }
    const char *id;
    for (size_t i = 0; (id = rp_argument_id_at(op->arguments, "id", i)); i++) {
        rp_arena_reset(&op->arena);
        RP_TRY(rp_op_aim(op, id, operation->targets == RP_TARGETS_ANY));
        RP_TRY(operation->run(op));
    }
    return RP_OK;
}

rp_status rp_operation_run(rp_editor *editor, const rp_json *edit, const rp_operation **operation) {
    const rp_services *services = editor->services;
    *operation = find_operation(services, edit);
    RP_TRY(*operation ? rp_parameters_check(services, (*operation)->name, (*operation)->parameters,
                                            edit, "op")
                      : RP_BAD_INPUT);
    rp_operating op = rp_operating_make(editor);
    op.arguments = edit;
    rp_status status = run_on_targets(&op, *operation);
    rp_arena_free(&op.arena);
    return status == RP_OK && op.is_out_of_memory ? rp_report_out_of_memory(services) : status;
}
