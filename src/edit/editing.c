// Transactions: applying operations, taking them back if one is refused, undo and redo.
#include "base/report.h"
#include "edit/editor.h"
#include "edit/operations.h"

#include <stdio.h>

rp_status rp_editor_require_stopped(const rp_editor *editor) {
    if (editor->play.state == RP_PLAY_STOPPED) {
        return RP_OK;
    }
    rp_report_error(editor->services, RP_CODE_EDIT_REFUSED, RP_NOWHERE,
                    "the scene cannot be edited during Play; stop first");
    return RP_REFUSED;
}

static bool has_files(rp_sweep sweep, bool with_new) {
    for (size_t i = 0; i < sweep.count; i++) {
        if (sweep.deltas[i].kind == RP_DELTA_FILE ||
            (with_new && sweep.deltas[i].kind == RP_DELTA_NEW_FILE)) {
            return true;
        }
    }
    return false;
}

// Has the edit world follow deltas that the document has had. That is also what validates them.
static rp_status follow(rp_editor *editor, rp_sweep sweep, bool with_new) {
    if (sweep.count == 0) {
        return RP_OK;
    }
    if (has_files(sweep, with_new)) {
        return rp_editor_change_files(editor, sweep, with_new);
    }
    bool loads = editor->needs_load;
    rp_status status = loads ? rp_stage_load_document(editor->stage, editor->document)
                             : rp_stage_follow(editor->stage, editor->document, sweep);
    if (status == RP_OK) {
        rp_editor_note_change(editor, loads ? NULL : &sweep);
    }
    editor->needs_load |= status != RP_OK && status != RP_BAD_INPUT;
    return status;
}

// Takes back the open step's deltas from `first` on. The edit world has followed those before
// `followed`.
static void take_back(rp_editor *editor, size_t first, size_t followed) {
    rp_edit_history *history = &editor->history;
    rp_sweep all = rp_sweep_reverse(rp_history_since(history, first));
    rp_sweep seen = {all.deltas, followed - first, true};
    rp_sweep_apply(all, editor->document);
    if (follow(editor, seen, true) != RP_OK) {
        editor->needs_load = true;
    }
    if (editor->needs_load && rp_stage_load_document(editor->stage, editor->document) == RP_OK) {
        rp_editor_note_change(editor, NULL);
    }
    rp_editor_note_change(editor, &all);
    rp_history_drop(history, first);
}

static void commit(rp_editor *editor) {
    const rp_step *step = rp_history_commit(&editor->history);
    editor->history.open.label[0] = '\0';
    if (step) {
        rp_recovery_add(&editor->recovery,
                        (rp_sweep){step->deltas.items, step->deltas.count, false},
                        !rp_editor_is_modified(editor));
    }
}

rp_status rp_editor_apply(rp_editor *editor, const rp_json *edits) {
    RP_TRY(rp_editor_require_stopped(editor));
    rp_edit_history *history = &editor->history;
    bool is_many = edits->type == RP_JSON_ARRAY;
    size_t first = history->open.deltas.count, followed = first;
    const char *title = NULL;
    editor->made.count = 0;
    for (uint32_t i = 0; i < (is_many ? edits->count : 1u); i++) {
        const rp_operation *operation;
        rp_status status = rp_operation_run(editor, is_many ? &edits->items[i] : edits, &operation);
        status =
            status == RP_OK ? follow(editor, rp_history_since(history, followed), true) : status;
        if (status != RP_OK) {
            take_back(editor, first, followed);
            editor->made.count = 0;
            editor->refused_edit = i;
            return status;
        }
        followed = history->open.deltas.count;
        title = title ? title : operation->title;
    }
    if (title && !history->open.label[0]) {
        snprintf(history->open.label, sizeof history->open.label, "%s", title);
    }
    if (editor->is_in_gesture) {
        rp_history_merge(history);
    } else {
        commit(editor);
    }
    return RP_OK;
}

rp_status rp_editor_apply_text(rp_editor *editor, const char *json) {
    rp_json_document document;
    rp_json_open_text(&document, editor->services, NULL, json, strlen(json), RP_JSON_SINGLE);
    rp_status status = document.root && rp_json_is_valid(&document)
                           ? rp_editor_apply(editor, document.root)
                           : RP_OK;
    return rp_first_failure(rp_json_close(&document), status);
}

void rp_editor_begin_gesture(rp_editor *editor) {
    editor->is_in_gesture = true;
}

void rp_editor_end_gesture(rp_editor *editor) {
    if (editor->is_in_gesture) {
        editor->is_in_gesture = false;
        commit(editor);
    }
}

void rp_editor_cancel_gesture(rp_editor *editor) {
    if (editor->is_in_gesture) {
        take_back(editor, 0, editor->history.open.deltas.count);
        rp_editor_end_gesture(editor);
    }
}

const char *rp_editor_undo_label(const rp_editor *editor) {
    const rp_edit_history *history = &editor->history;
    return history->done > 0 ? history->steps.items[history->done - 1].label : NULL;
}

const char *rp_editor_redo_label(const rp_editor *editor) {
    const rp_edit_history *history = &editor->history;
    return history->done < history->steps.count ? history->steps.items[history->done].label : NULL;
}

static rp_status travel(rp_editor *editor, bool goes_back) {
    rp_edit_history *history = &editor->history;
    RP_TRY(rp_editor_require_stopped(editor));
    rp_editor_end_gesture(editor);
    if (!(goes_back ? rp_editor_undo_label : rp_editor_redo_label)(editor)) {
        rp_report_error(editor->services, RP_CODE_EDIT_REFUSED, RP_NOWHERE,
                        "there is nothing to %s", goes_back ? "undo" : "redo");
        return RP_REFUSED;
    }
    const rp_step *step = &history->steps.items[history->done - goes_back];
    rp_sweep sweep = {step->deltas.items, step->deltas.count, goes_back};
    rp_sweep_apply(sweep, editor->document);
    rp_status status = follow(editor, sweep, false);
    if (status != RP_OK) {
        // The project may have changed since, so that the scene of that time no longer loads.
        rp_sweep_apply(rp_sweep_reverse(sweep), editor->document);
        rp_editor_note_change(editor, &sweep);
        return status;
    }
    history->done += goes_back ? -1ul : 1;
    rp_recovery_add(&editor->recovery, sweep, !rp_editor_is_modified(editor));
    return RP_OK;
}

rp_status rp_editor_undo(rp_editor *editor) {
    return travel(editor, true);
}

rp_status rp_editor_redo(rp_editor *editor) {
    return travel(editor, false);
}
