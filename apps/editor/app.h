// The editor's window, apart from the platform: what it remembers between frames, and one frame.
//
// Panels only read the world. What they ask for waits until all have been drawn, so no pointer into
// a world or the document goes stale in the middle of a frame.
#pragma once

#include "base/text.h"
#include "edit/catalogue.h"
#include "edit/sight.h"
#include "edit/surveyor.h"
#include "editor/commands.h"
#include "editor/dialogs.h"
#include "editor/picture.h"
#include "editor/preferences.h"
#include "editor/requests.h"
#include "editor/selection.h"
#include "editor/trace.h"
#include "editor/viewport/viewport.h"
#include "editor/widgets.h"
#include "reprise/math.h"

typedef enum ed_tab {
    ED_NO_TAB,
    ED_TAB_INSPECTOR,
    ED_TAB_ENVIRONMENT,
    ED_TAB_PARTITION,
    ED_TAB_PROJECT,
    ED_TAB_ASSETS,
    ED_TAB_CONSOLE,
    ED_TAB_TIMELINE,
    ED_TAB_PROFILER,
    ED_TAB_COUNT,
} ed_tab;

typedef struct ed_live_row {
    uint64_t uid;
    uint32_t depth;
} ed_live_row;

typedef struct ed_hierarchy {
    int move; ///< Rows to move the selection by.
    bool wants_search;
    // In Play the rows are a list, which is made anew from time to time.
    RP_ARRAY(ed_live_row) live;
    rp_map unfolded; ///< By uid.
    uint64_t listed_tick;
    double list_again_at;
    bool is_stale;
} ed_hierarchy;

typedef struct ed_assets {
    rp_items items;
    uint64_t listed_staging; ///< 0 asks for a new list.
    int kind;                ///< 1 more than the one that is shown, or 0 for all.
    char search[128];
    ed_thumbnails thumbnails;
} ed_assets;

typedef struct ed_console {
    bool hides[RP_LOG_KIND_COUNT];
    char search[128];
    uint64_t seen_additions, seen_errors;
    double error_until;
} ed_console;

typedef struct ed_play {
    bool was_running;
    bool has_input; ///< The keys and the mouse are the game's.
    bool is_free;   ///< It is seen through the editor's camera.
    bool is_seeking;
    uint64_t target;
    int search; ///< -1 or 1 while a change of the watch `searched` is being looked for.
    size_t searched;
    bool is_scanning;
    rp_fly_camera parked;
} ed_play;

typedef struct ed_configs {
    uint64_t staging;
    rp_arena arena;
    const rp_json *game, *input;
} ed_configs;

struct ed_app {
    rp_editor *editor;
    const rp_services *services;
    rp_arena arena; ///< For one frame.
    gui_input input;
    double time;
    bool is_busy; ///< Another frame is wanted soon, even with no event.
    bool has_quit, abandons;

    ed_preferences preferences;
    ed_selection selection;
    ed_requests requests;
    ed_widgets widgets;
    ed_dialog dialog;
    ed_painter painter;
    ed_viewport viewport;
    ed_hierarchy hierarchy;
    ed_assets assets;
    ed_console console;
    ed_play play;
    ed_configs configs;
    ed_trace trace;
    rp_surveyor surveyor;

    bool raises[ED_TAB_COUNT];
    bool wants_rename, wants_tags, profiles_detail;
    rp_profile_level profile_level,
        asked_level;        ///< That the panel wants in this frame, and had before.
    uint64_t dragged_actor; ///< Its uid.
    size_t dragged_item;
};

/// With no renderer there are no pictures. `trace` may be null. The GUI's context must exist.
void ed_app_init(ed_app *app, rp_editor *editor, rp_renderer *renderer, const char *trace);
void ed_app_free(ed_app *app);

/// Lets time pass, lays everything out and does what was asked for. gui_render may follow.
void ed_app_frame(ed_app *app, const gui_input *input);

static inline rp_world *ed_world(const ed_app *app) {
    return rp_editor_world(app->editor);
}

/// Null unless Play is running.
static inline rp_host *ed_host(const ed_app *app) {
    return app->editor->play.host;
}

static inline bool ed_is_editing(const ed_app *app) {
    return app->editor->play.state == RP_PLAY_STOPPED;
}
