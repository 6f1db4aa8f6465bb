// One scene of a project, open for editing. The editor's window and the MCP server are both views
// of this, and change it only through the operations of operations.h. Call everything on one
// thread.
#pragma once

#include "edit/filter.h"
#include "edit/log.h"
#include "edit/play.h"
#include "edit/recovery.h"
#include "edit/stage.h"
#include "host/saving.h"
#include "scene/partition.h"

/// What the scene's file was when it was last read or written.
typedef struct rp_disk_state {
    bool exists;
    rp_file_info info;
    uint64_t hash;
    bool has_changed; ///< Since then, as of the last look.
    bool is_excused;  ///< The user has chosen to keep the document over what is there now.
    uint64_t changed_hash;
} rp_disk_state;

/// Following changes to the project's code, assets and other files.
typedef struct rp_refresher {
    rp_saving saving;
    rp_background task;
    bool is_working;
    bool has_failed;    ///< The files are not those that the stage has.
    uint64_t failed_at; ///< The editor's revision, if it was the scene that did not load.
    char running_code[PATH_MAX];
    const rp_catalog *running_catalog;
    rp_game_code code; ///< What the task has made.
    const rp_catalog *catalog;
} rp_refresher;

enum {
    RP_KEPT_TOUCHES = 1024
};

typedef struct rp_editor {
    rp_logbook *log;
    const rp_services *services; ///< They report to the log.
    const char *project;         ///< The project's folder, or a lone scene. Absolute.
    const char *folder;          ///< Nothing outside it is touched.
    bool is_lone;
    char path[PATH_MAX]; ///< Of the scene. Absolute.
    const char *scene;   ///< The same, from `folder`.

    rp_document *document;
    rp_stage *stage;
    rp_partition partition; ///< The document's.
    uint64_t revision;      ///< Rises with every change of the edit world.
    uint64_t stagings;      ///< Rises whenever that is another world.
    /// The keys of the latest actors to change, in a ring. When all may have, the count leaps.
    uint64_t touched[RP_KEPT_TOUCHES], touches;
    bool needs_load; ///< Memory ran out while the edit world was following.
    char filter[RP_FILTER_SIZE];

    rp_edit_history history;
    uint64_t saved_version;
    bool is_in_gesture;
    RP_ARRAY(uint64_t) made; ///< The keys of the topmost actors that the last edit added.
    size_t refused_edit;     ///< Which of an array it was, when one was last refused.

    rp_disk_state disk;
    rp_recovery recovery;
    const char *unsaved_folder;
    char abandoned[PATH_MAX]; ///< A recovery file with unsaved work on this scene, or empty.
    rp_refresher refresher;
    rp_play play;
    rp_arena arena;
} rp_editor;

// editor.c

/// Opens a project's folder or a lone scene. `scene` is a path in the project, or null for the
/// start-up scene. It need not exist. Null on failure.
rp_editor *rp_editor_open(const rp_services *services, const char *project, const char *scene);

/// Unsaved work stays for recovery, unless it `abandons` that. Null is ignored.
void rp_editor_close(rp_editor *editor, bool abandons);

/// Takes up what has happened meanwhile: Play's building, changes on the disk, printed lines. With
/// `waits`, it finishes all that it starts.
void rp_editor_poll(rp_editor *editor, bool waits);

/// The Play world if there is one, and otherwise the edit world.
rp_world *rp_editor_world(const rp_editor *editor);

/// Hides the rows of the outline that do not match. An empty one shows all.
void rp_editor_set_filter(rp_editor *editor, const char *filter);

/// For this layer: call when the edit world has followed these deltas, or with none has been
/// loaded.
void rp_editor_note_change(rp_editor *editor, const rp_sweep *sweep);

// editing.c

/// Does one operation, or an array of them, as one step of the history. If any is refused, the
/// document, the history and the edit world are as they were.
rp_status rp_editor_apply(rp_editor *editor, const rp_json *edits);
rp_status rp_editor_apply_text(rp_editor *editor, const char *json);

/// All that is applied between these is one step. Cancelling takes it back.
void rp_editor_begin_gesture(rp_editor *editor);
void rp_editor_end_gesture(rp_editor *editor);
void rp_editor_cancel_gesture(rp_editor *editor);

/// What the next undo or redo is of. Null if there is none.
const char *rp_editor_undo_label(const rp_editor *editor);
const char *rp_editor_redo_label(const rp_editor *editor);

rp_status rp_editor_undo(rp_editor *editor);
rp_status rp_editor_redo(rp_editor *editor);

/// Refuses, with a report, while Play is under way.
rp_status rp_editor_require_stopped(const rp_editor *editor);

// scene_files.c

bool rp_editor_is_modified(const rp_editor *editor);

/// Takes up another scene, or the same one again, and drops the history and what is unsaved. One
/// that does not exist starts with a camera, a sun and a floor. On failure nothing changes.
rp_status rp_editor_open_scene(rp_editor *editor, const char *path);

/// Writes the document to its file, or to `path`, which is its file from then on. Without
/// `overwrites`, that is refused if it would replace what the editor has not read.
rp_status rp_editor_save(rp_editor *editor, const char *path, bool overwrites);

/// Sets `disk.has_changed`, and warns when it becomes true.
void rp_editor_look_at_disk(rp_editor *editor);

/// Makes the abandoned work the document, unsaved, or removes it.
rp_status rp_editor_recover(rp_editor *editor);
void rp_editor_discard_abandoned(rp_editor *editor);

// save_checks.c

/// Refuses, with a report, to put a text at an absolute path where it would break the project.
rp_status rp_editor_check_save(const rp_editor *editor, const char *path, const rp_buffer *text);

// refresh.c

/// Builds and cooks what has changed in the project, and then makes a new edit world.
void rp_editor_refresh(rp_editor *editor, bool waits);

/// Checks that the project and the document load with the files of these deltas, and only then
/// writes them. Those of RP_DELTA_NEW_FILE count only `with_new`.
rp_status rp_editor_change_files(rp_editor *editor, rp_sweep sweep, bool with_new);
void rp_refresher_free(rp_refresher *refresher);

// playing.c

typedef struct rp_play_desc {
    uint64_t seed;
    const char *recording; ///< To open, in place of playing the document.
    bool has_player;       ///< Real time and devices drive it, and it reloads what is saved.
    bool starts_paused;
} rp_play_desc;

/// Asks for Play, of the document as it is now. rp_editor_poll brings it about.
rp_status rp_editor_play(rp_editor *editor, rp_play_desc desc);

/// Returns at once to the edit world, or withdraws a Play that is still being built.
void rp_editor_stop(rp_editor *editor);

/// Writes the running Play's recording to a file in the project.
rp_status rp_editor_save_recording(rp_editor *editor, const char *path, bool overwrites);
