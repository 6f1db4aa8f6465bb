// One running game: a simulation, where its journal comes from, and what is done with each tick.
#pragma once

#include "host/frontend.h"
#include "host/project.h"
#include "host/recording.h"
#include "reprise/actor.h"
#include "reprise/checkpoint.h"
#include "reprise/observer.h"

#define RP_ENDLESS UINT64_MAX
#define RP_UNTIL_SCRIPT_ENDS (UINT64_MAX - 1)

typedef enum rp_reload_event {
    RP_RELOAD_BEGUN, ///< A build, or the loading of files, is about to report its problems.
    RP_RELOAD_DONE,
    RP_RELOAD_FAILED,
} rp_reload_event;

typedef struct rp_host_desc {
    const rp_project *project; ///< Must outlive the host, as must all the paths here.
    uint32_t threads;          ///< 0 is one for each core.
    uint32_t read_delay;       ///< Each read of a layer takes up to so many milliseconds longer.

    // Where it starts: at a tick of a recording, or else a save, or else a scene.
    const rp_recording *replay; ///< Also gives the journal and the hashes to check.
    uint64_t replay_from;
    struct rp_replay_review *review; ///< See replaying.h. May be null.
    const char *reviewed;            ///< A recording that is to be the timeline, from its start.
    const char *save;
    const char *scene; ///< Null is the project's start-up scene.
    uint64_t seed;     ///< For a scene.
    rp_domain domain;  ///< Likewise.

    const char *input_script;      ///< Takes the place of the devices.
    const rp_input_script *script; ///< The same, already read.
    /// With no script: presses and releases every action at random, by the seed and the tick.
    bool has_random_input;
    bool is_physics_only;  ///< See rp_sim_run_physics_only.
    rp_observer *observer; ///< Samples every tick. May be null.
    const char *record_to;
    bool records_sparsely; ///< With no keyframe but the first, for a recording that is in memory.
    bool keeps_timeline;   ///< See timeline.h. It takes the place of the rewind history.
    bool is_shared; ///< See sharing.h. Nothing but its conductor pauses, rewinds or restarts it.
    uint64_t ticks; ///< After which the run is over, or one of the two values above.

    /// `project` again, to reload it whenever its files are saved, as real time passes. The host
    /// unloads its code once that has been replaced. Null in a replay.
    rp_project *watched;
    /// May be null.
    void (*on_reload)(void *listener, const rp_host *host, rp_reload_event event);
    void *listener;
    bool has_restarted; ///< `save` is from rp_host_save_for_restart, and the recording goes on.

    /// Whether a late layer is postponed even in a run with no player, a script or a set length.
    /// Those otherwise wait for it, and so always have one result. A replay ignores this.
    bool postpones;

    bool has_player;  ///< A platform will drive it in real time, and it can be rewound.
    bool is_unpaced;  ///< Ticks run as fast as they can, with a frame now and then.
    bool warms_up;    ///< Loading ends only with RP_COMMAND_WARMED.
    bool is_exported; ///< Of the shortcuts, only those work that the project binds itself.
    bool cannot_quit; ///< As in a page, which only the player can close.
    double speed;     ///< Of real time. 0 means 1.
    /// With one, a player's run waits for its start. With none, the host draws cards of its own.
    rp_shell shell;
    const char *player_folder; ///< For the player's settings. With none, they are not kept.

    /// Called before each tick, with its number. Returning false ends the run.
    bool (*goes_on)(void *user, uint64_t tick);
    void *user;
    /// Where the reporter counts errors, for rp_host_errors_of_failed_calls. May be null.
    const uint64_t *error_count;
} rp_host_desc;

/// A host that has loaded nothing yet, and waits for RP_COMMAND_LOAD. Null on failure.
rp_host *rp_host_open(const rp_host_desc *desc);

/// Opens a host, launches the game, fills its world and attaches to it. Only a player's assets and
/// first picture may be left to load as real time passes. Null on failure.
rp_host *rp_host_create(const rp_host_desc *desc);

/// Terminates the game, unless that has been done, and tells the shell nothing. A recording that
/// was not finished is left as one that was cut short. Null is ignored.
void rp_host_destroy(rp_host *host);

/// A reload replaces both. Null before loading has made them, and after a dispose.
rp_sim *rp_host_sim(const rp_host *host);
rp_world *rp_host_world(const rp_host *host);
uint64_t rp_host_tick(const rp_host *host);

/// The tick at which the run is over, or RP_ENDLESS.
uint64_t rp_host_last_tick(const rp_host *host);

bool rp_host_has_ended(const rp_host *host);

/// Runs one tick on its journal, and then checks, records and keeps the result. With a script or
/// a replay, the world may have been restored to an earlier tick.
rp_status rp_host_step(rp_host *host);

/// For a host with no player: begins another run from a checkpoint of its world, with no faults
/// and this seed. `record_to` may be null, and must last until rp_host_finish.
rp_status rp_host_start_over(rp_host *host, const rp_checkpoint *start, uint64_t seed,
                             const char *record_to);

/// Runs a tool at once, paused or not, with a JSON object of arguments or null for none. A call
/// that succeeds joins the next tick's journal, and so is in a recording once that tick has run.
/// One that fails has been reported and has changed nothing, and the game goes on. A replay
/// refuses.
rp_status rp_host_call_tool(rp_host *host, const char *name, const char *arguments);

/// Gives an action a value from the next tick on, in a run that has neither devices nor a script.
rp_status rp_host_set_action(rp_host *host, const char *name, float value);

/// Has the frames from now on go through a lens, which must stay valid. Null ends that.
struct rp_lens;
void rp_host_use_lens(rp_host *host, const struct rp_lens *lens);

/// Lets go of every control that the game sees as held.
void rp_host_release_input(rp_host *host);

/// How many tool calls of a script or a replay have failed.
uint64_t rp_host_failed_calls(const rp_host *host);

/// How much of the description's `error_count` is from scripted tool calls that failed.
uint64_t rp_host_errors_of_failed_calls(const rp_host *host);

/// Whether a step has failed, which may have left the world in the middle of a tick.
bool rp_host_has_failed(const rp_host *host);

/// Whether a replay has ended because a hash was not the recorded one. That has been reported.
bool rp_host_has_diverged(const rp_host *host);

/// Why the files as they were last saved are not the ones running, as lines of text. Empty if they
/// are. Valid until real time next passes.
const char *rp_host_reload_problems(const rp_host *host);

/// Whether the run is over so that another process can go on with it.
bool rp_host_must_restart(const rp_host *host);

/// Writes the save for that process. Call it after rp_host_finish.
rp_status rp_host_save_for_restart(rp_host *host, const char *path);

/// Writes the player's settings and ends the recording. Fails if the latter does, or if any step
/// did.
rp_status rp_host_finish(rp_host *host);

/// The scene whose edits a reloading host applies, for a restart to go on with. May be null.
const char *rp_host_watched_scene(const rp_host *host);

/// Where the present run is recorded: each run after the first has a file of its own. May be null.
const char *rp_host_recording_path(const rp_host *host);

/// Appends the present run's recording, whole up to this tick, to `bytes`. The run goes on.
rp_status rp_host_copy_recording(rp_host *host, rp_buffer *bytes);
