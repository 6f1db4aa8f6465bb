// The panels. Each draws into one that has been begun.
#pragma once

#include "editor/commands.h"

// bars.c
void ed_show_menus(ed_app *app);
void ed_show_toolbar(ed_app *app);
void ed_show_status(ed_app *app);
bool ed_has_banner(const ed_app *app);
void ed_show_banner(ed_app *app);

/// The items of the menu that a right click on an actor gives.
void ed_show_actor_menu(ed_app *app);

void ed_show_hierarchy(ed_app *app);
void ed_show_inspector(ed_app *app);
void ed_show_environment(ed_app *app);
void ed_show_partition(ed_app *app);
void ed_show_project(ed_app *app);
void ed_show_assets(ed_app *app);
void ed_show_console(ed_app *app);
void ed_show_timeline(ed_app *app);
void ed_show_profiler(ed_app *app);

/// The message of the log's latest error, for this frame.
const char *ed_latest_error(ed_app *app);

// Parts of the inspector.
void ed_show_actor_tags(ed_app *app);
void ed_show_actor_home(ed_app *app);

// Parts of the project's panel.
void ed_show_tag_catalogue(ed_app *app);
void ed_show_input_bindings(ed_app *app);

/// A null value takes the key away.
void ed_set_setting(ed_app *app, const char *file, const char *path, const char *value);
