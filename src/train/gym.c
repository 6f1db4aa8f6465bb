// Many episodes on a pool of threads.
#include "train/gym.h"

#include "base/hash.h"
#include "base/jobs.h"
#include "base/report.h"
#include "cook/cook.h"
#include "reprise/math.h"
#include "reprise/query.h"
#include "reprise/robot.h"
#include "train/episode.h"
#include "world/engine.h"

#include <stdatomic.h>

enum {
    MOST_WORLDS = 1 << 20
};

struct rp_gym {
    rp_services services;
    rp_project *project;
    rp_training_config config;
    rp_jobs *jobs;
    bool resets, goes_backwards;
    rp_gym_spaces spaces;
    rp_buffer names;
    rp_episode *episodes;
};

struct rp_gym_state {
    const rp_gym *gym;
    uint32_t world;
    rp_checkpoint *checkpoint;
    rp_progress progress;
};

static rp_status first_failure(const rp_gym *gym) {
    rp_status status = RP_OK;
    for (uint32_t i = 0; i < gym->spaces.worlds; i++) {
        status = rp_first_failure(status, gym->episodes[i].status);
    }
    return status;
}

static rp_status describe(rp_gym *gym) {
    const rp_training_config *config = &gym->config;
    const rp_episode *first = &gym->episodes[0];
    const char **names = (const char **)rp_arena_zeroed(&gym->config.arena,
                                                        first->observation_size + 1, sizeof *names);
    rp_probe_put_names(&first->observations, &gym->names);
    if (!names || gym->names.failed) {
        return rp_report_out_of_memory(&gym->services);
    }
    for (size_t i = 0; i < first->observation_size; i++) {
        names[i] = i ? names[i - 1] + strlen(names[i - 1]) + 1 : gym->names.bytes;
    }
    rp_window_settings window = rp_frontend_window(first->host);
    gym->spaces = (rp_gym_spaces){
        .worlds = gym->spaces.worlds,
        .observation_size = (uint32_t)first->observation_size,
        .action_size = config->choice_count ? 1 : config->action_count,
        .choice_count = config->choice_count,
        .width = window.width,
        .height = window.height,
        .steps_per_second = (double)gym->project->config.tick_rate / config->ticks_per_step,
        .action_lows = config->lows,
        .action_highs = config->highs,
        .observation_names = names,
        .action_names = config->actions,
    };
    return RP_OK;
}

// Otherwise some of the agent's actions would never reach the robot.
static void check_control_rates(const rp_gym *gym) {
    rp_world *world = rp_host_world(gym->episodes[0].host);
    rp_query *controllers = RP_QUERY(world, RP_READ(rp_robot_controller));
    for (rp_iterator it = rp_query_iterate(controllers); controllers && rp_iterator_next(&it);) {
        const rp_robot_controller *all = it.columns[0];
        for (uint32_t i = 0; i < it.count; i++) {
            char label[160];
            if (all[i].actions.key && all[i].rate < gym->spaces.steps_per_second) {
                rp_report_warning(&gym->services, RP_CODE_BAD_ROBOT, RP_NOWHERE,
                                  "the controller of %s takes actions %u times a second, and the "
                                  "agent acts %g times; change its rate, or the tick rate",
                                  rp_entity_label(world, it.entities[i], label), all[i].rate,
                                  gym->spaces.steps_per_second);
            }
        }
    }
}

static void open_another(void *context, uint32_t index, uint32_t thread) {
    (void)thread;
    rp_gym *gym = context;
    rp_episode *episode = &gym->episodes[index + 1];
    rp_status status = rp_episode_open(episode, gym->project, &gym->config);
    episode->status = status;
}

static rp_status open_gym(rp_gym *gym, const rp_gym_desc *desc) {
    uint32_t worlds = RP_MAX(desc->worlds, 1u);
    if (!desc->project || worlds > MOST_WORLDS) {
        rp_report_error(&gym->services, RP_CODE_BAD_ARGUMENT, RP_NOWHERE,
                        "a gym needs a project, and has at most %d worlds", MOST_WORLDS);
        return RP_BAD_INPUT;
    }
    gym->project = rp_project_open(&gym->services, desc->project);
    RP_TRY(gym->project ? rp_training_config_load(gym->project, desc->config, &gym->config)
                        : RP_BAD_INPUT);
    gym->config.most_steps = desc->max_steps ? desc->max_steps : gym->config.most_steps;
    gym->jobs = rp_jobs_create(&gym->services, worlds > 1 ? desc->threads : 1);
    RP_TRY(gym->jobs ? RP_OK : RP_BAD_INPUT);
    gym->episodes = rp_allocate_zeroed(&gym->services.allocator, worlds, sizeof(rp_episode));
    RP_TRY(gym->episodes ? RP_OK : rp_report_out_of_memory(&gym->services));
    gym->spaces.worlds = worlds;
    // One goes first, so that each mistake is reported once.
    RP_TRY(rp_episode_open(&gym->episodes[0], gym->project, &gym->config));
    rp_jobs_for(gym->jobs, worlds - 1, open_another, gym);
    RP_TRY(first_failure(gym));
    RP_TRY(describe(gym));
    check_control_rates(gym);
    return RP_OK;
}

rp_gym *rp_gym_create(const rp_gym_desc *desc) {
    rp_services services = desc->services ? *desc->services : rp_services_default();
    services.cooker = services.cooker ? services.cooker : &rp_default_cooker;
    services.profiler = NULL; // It follows one simulation.
    rp_gym *gym = RP_NEW(&services.allocator, rp_gym);
    if (!gym) {
        rp_report_out_of_memory(&services);
        return NULL;
    }
    *gym = (rp_gym){services, .resets = desc->resets, .names.allocator = &gym->services.allocator};
    if (open_gym(gym, desc) != RP_OK) {
        rp_gym_destroy(gym);
        return NULL;
    }
    return gym;
}

void rp_gym_destroy(rp_gym *gym) {
    if (!gym) {
        return;
    }
    rp_allocator allocator = gym->services.allocator;
    for (uint32_t i = 0; i < gym->spaces.worlds; i++) {
        rp_episode_close(&gym->episodes[i]);
    }
    rp_free(&allocator, gym->episodes);
    rp_jobs_destroy(gym->jobs);
    rp_buffer_free(&gym->names);
    rp_arena_free(&gym->config.arena);
    rp_project_close(gym->project);
    rp_free(&allocator, gym);
}

const rp_gym_spaces *rp_gym_describe(const rp_gym *gym) {
    return &gym->spaces;
}

typedef struct gym_round {
    const rp_gym *gym;
    const uint64_t *seeds;
    const bool *which;
    const float *actions;
    rp_gym_results results;
    void (*run)(const struct gym_round *all, uint32_t index);
    struct {
        _Alignas(RP_CACHE_LINE) atomic_uint taken;
    } lanes[RP_MAX_THREADS];
} gym_round;

// A thread steps the same worlds each time, which its core still has in its cache, and then helps
// with those of the others.
static void run_lanes(void *context, uint32_t index, uint32_t thread) {
    (void)index;
    gym_round *all = context;
    uint32_t lanes = rp_jobs_threads(all->gym->jobs), worlds = all->gym->spaces.worlds;
    for (uint32_t i = 0; i < lanes; i++) {
        uint32_t lane = (thread + i) % lanes, first = worlds * lane / lanes;
        uint32_t count = worlds * (lane + 1) / lanes - first;
        for (uint32_t done; (done = all->lanes[lane].taken++) < count;) {
            // Turning round starts with the worlds that were touched last.
            all->run(all, first + (all->gym->goes_backwards ? count - 1 - done : done));
        }
    }
}

static rp_status run_round(rp_gym *gym, gym_round *all) {
    gym->goes_backwards = !gym->goes_backwards;
    rp_jobs_for(gym->jobs, rp_jobs_threads(gym->jobs), run_lanes, all);
    return first_failure(gym);
}

static void observe(const gym_round *all, uint32_t index) {
    rp_episode_observe(&all->gym->episodes[index],
                       all->results.observations +
                           (size_t)index * all->gym->spaces.observation_size);
}

static void reset_one(const gym_round *all, uint32_t index) {
    rp_episode *episode = &all->gym->episodes[index];
    episode->status =
        !all->which || all->which[index] ? rp_episode_reset(episode, all->seeds[index]) : RP_OK;
    observe(all, index);
}

rp_status rp_gym_reset(rp_gym *gym, const uint64_t *seeds, const bool *which,
                       double *observations) {
    gym_round all = {gym, seeds, which, .results.observations = observations, .run = reset_one};
    return run_round(gym, &all);
}

static void step_one(const gym_round *all, uint32_t index) {
    rp_episode *episode = &all->gym->episodes[index];
    const rp_progress *progress = &episode->progress;
    const float *actions = all->actions + (size_t)index * all->gym->spaces.action_size;
    double reward = 0;
    episode->status = all->gym->resets && (progress->is_terminated || progress->is_truncated)
                          ? rp_episode_reset(episode, rp_hash_pair(progress->seed, 1))
                          : rp_episode_step(episode, actions, &reward);
    observe(all, index);
    all->results.rewards[index] = reward;
    all->results.terminated[index] = progress->is_terminated;
    all->results.truncated[index] = progress->is_truncated;
}

static rp_status check_actions(const rp_gym *gym, const float *actions) {
    const rp_gym_spaces *spaces = &gym->spaces;
    for (size_t i = 0; i < (size_t)spaces->worlds * spaces->action_size; i++) {
        float value = actions[i];
        if (!rp_is_finite(value)) {
            rp_report_error(&gym->services, RP_CODE_NOT_FINITE, RP_NOWHERE,
                            "an action of world %zu is not finite", i / spaces->action_size);
            return RP_BAD_INPUT;
        }
        if (spaces->choice_count &&
            (value < 0 || value >= (float)spaces->choice_count || value != rp_trunc(value))) {
            rp_report_error(&gym->services, RP_CODE_OUT_OF_RANGE, RP_NOWHERE,
                            "the action of world %zu must be a whole number from 0 to %u", i,
                            spaces->choice_count - 1);
            return RP_BAD_INPUT;
        }
    }
    return RP_OK;
}

rp_status rp_gym_step(rp_gym *gym, const float *actions, const rp_gym_results *results) {
    RP_TRY(check_actions(gym, actions));
    gym_round all = {gym, .actions = actions, .results = *results, .run = step_one};
    return run_round(gym, &all);
}

rp_host *rp_gym_host(const rp_gym *gym, uint32_t world) {
    if (world >= gym->spaces.worlds) {
        rp_report_error(&gym->services, RP_CODE_OUT_OF_RANGE, RP_NOWHERE,
                        "there is no world %u; the last is %u", world, gym->spaces.worlds - 1);
        return NULL;
    }
    return gym->episodes[world].host;
}

rp_world *rp_gym_world(const rp_gym *gym, uint32_t world) {
    const rp_host *host = rp_gym_host(gym, world);
    return host ? rp_host_world(host) : NULL;
}

static rp_status copy_progress(const rp_gym *gym, rp_progress *to, const rp_progress *from) {
    if (!RP_ARRAY_RESERVE(&gym->services.allocator, &to->actions, from->actions.count)) {
        return rp_report_out_of_memory(&gym->services);
    }
    rp_progress copy = *from;
    copy.actions = to->actions;
    copy.actions.count = from->actions.count;
    rp_copy(copy.actions.items, from->actions.items, from->actions.count * sizeof(float));
    *to = copy;
    return RP_OK;
}

rp_gym_state *rp_gym_save(rp_gym *gym, uint32_t world) {
    rp_world *saved = rp_gym_world(gym, world);
    rp_gym_state *state = saved ? RP_NEW(&gym->services.allocator, rp_gym_state) : NULL;
    if (!state) {
        if (saved) {
            rp_report_out_of_memory(&gym->services);
        }
        return NULL;
    }
    *state = (rp_gym_state){gym, world, .checkpoint = rp_world_checkpoint(saved)};
    if (!state->checkpoint ||
        copy_progress(gym, &state->progress, &gym->episodes[world].progress) != RP_OK) {
        rp_gym_state_destroy(state);
        return NULL;
    }
    return state;
}

rp_status rp_gym_restore(rp_gym *gym, const rp_gym_state *state, double *observation) {
    if (state->gym != gym) {
        rp_report_error(&gym->services, RP_CODE_BAD_ARGUMENT, RP_NOWHERE,
                        "this state was saved from another environment");
        return RP_BAD_INPUT;
    }
    rp_episode *episode = &gym->episodes[state->world];
    RP_TRY(copy_progress(gym, &episode->progress, &state->progress));
    RP_TRY(rp_host_start_over(episode->host, state->checkpoint, state->progress.seed, NULL));
    rp_episode_observe(episode, observation);
    return RP_OK;
}

void rp_gym_state_destroy(rp_gym_state *state) {
    if (state) {
        const rp_allocator *allocator = &state->gym->services.allocator;
        rp_checkpoint_destroy(state->checkpoint);
        RP_ARRAY_FREE(allocator, &state->progress.actions);
        rp_free(allocator, state);
    }
}

rp_status rp_gym_record(rp_gym *gym, uint32_t world, const char *path) {
    return rp_gym_host(gym, world) ? rp_episode_record(&gym->episodes[world], path) : RP_BAD_INPUT;
}

bool rp_gym_has_faulted(const rp_gym *gym, uint32_t world) {
    return world < gym->spaces.worlds && gym->episodes[world].status == RP_REFUSED;
}
