// Resetting, stepping, judging and recording one world.
#include "train/episode.h"

#include "base/report.h"
#include "host/faults.h"
#include "reprise/math.h"
#include "reprise/run.h"

static size_t count_numbers(const rp_probe *probe, const rp_world *world) {
    return rp_probe_read(probe, world, (rp_entity){0}, 0, NULL, 0);
}

static rp_status choose(rp_episode *episode, rp_probe *probe, rp_chosen_field field) {
    const rp_world *world = rp_host_world(episode->host);
    rp_path_problem problem;
    probe->arena.allocator = &episode->services->allocator;
    if (field.text && !(rp_probe_add(probe, world, field.text, &problem) &&
                        rp_probe_fix(probe, world, &problem))) {
        rp_report_error(episode->services, problem.code, field.place, "%s", problem.message);
        return RP_BAD_INPUT;
    }
    return RP_OK;
}

// After the first tick, so that what the game has made by then can be named.
static rp_status choose_fields(rp_episode *episode) {
    const rp_training_config *config = episode->config;
    const rp_allocator *allocator = &episode->services->allocator;
    const rp_world *world = rp_host_world(episode->host);
    size_t judged = config->term_count + config->ending_count;
    episode->judged = rp_allocate_zeroed(allocator, judged, sizeof(rp_probe));
    RP_TRY(episode->judged ? RP_OK : rp_report_out_of_memory(episode->services));
    rp_status status = RP_OK;
    for (size_t i = 0; i < config->observation_count; i++) {
        status = rp_first_failure(status,
                                  choose(episode, &episode->observations, config->observations[i]));
    }
    for (size_t i = 0; i < judged; i++) {
        rp_chosen_field field = i < config->term_count
                                    ? config->terms[i].field
                                    : config->endings[i - config->term_count].field;
        status = rp_first_failure(status, choose(episode, &episode->judged[i], field));
        episode->number_room =
            RP_MAX(episode->number_room, count_numbers(&episode->judged[i], world));
    }
    RP_TRY(status);
    episode->observation_size = count_numbers(&episode->observations, world);
    episode->before = rp_allocate_zeroed(allocator, config->term_count, sizeof(double));
    episode->numbers = rp_allocate_zeroed(allocator, episode->number_room, sizeof(double));
    return episode->before && episode->numbers ? RP_OK : rp_report_out_of_memory(episode->services);
}

rp_status rp_episode_open(rp_episode *episode, const rp_project *project,
                          const rp_training_config *config) {
    *episode = (rp_episode){.config = config, .services = &project->services};
    episode->host = rp_host_create(&(rp_host_desc){.project = project,
                                                   .threads = 1,
                                                   .scene = config->scene,
                                                   .is_physics_only = config->is_physics_only,
                                                   .ticks = RP_ENDLESS});
    RP_TRY(episode->host ? RP_OK : RP_BAD_INPUT);
    episode->start = rp_world_checkpoint(rp_host_world(episode->host));
    RP_TRY(episode->start ? rp_episode_reset(episode, 0) : RP_OUT_OF_MEMORY);
    return choose_fields(episode);
}

void rp_episode_close(rp_episode *episode) {
    if (!episode->config) {
        return;
    }
    const rp_allocator *allocator = &episode->services->allocator;
    for (size_t i = 0;
         episode->judged && i < episode->config->term_count + episode->config->ending_count; i++) {
        rp_probe_free(&episode->judged[i]);
    }
    rp_probe_free(&episode->observations);
    rp_free(allocator, episode->judged);
    rp_free(allocator, episode->before);
    rp_free(allocator, episode->numbers);
    RP_ARRAY_FREE(allocator, &episode->progress.actions);
    rp_checkpoint_destroy(episode->start);
    rp_host_destroy(episode->host);
}

static rp_status begin(rp_episode *episode, const char *record_to) {
    RP_TRY(rp_host_start_over(episode->host, episode->start, episode->progress.seed, record_to));
    return rp_host_step(episode->host);
}

// With its code disabled, a world would go on to give rewards that mean nothing.
static rp_status end_if_failed(rp_episode *episode, rp_status status) {
    status = status == RP_OK && rp_host_fault_count(episode->host) > 0 ? RP_REFUSED : status;
    episode->progress.is_terminated |= status != RP_OK;
    return status;
}

rp_status rp_episode_reset(rp_episode *episode, uint64_t seed) {
    rp_progress *progress = &episode->progress;
    progress->seed = seed;
    progress->steps = 0;
    progress->actions.count = 0;
    progress->is_terminated = progress->is_truncated = false;
    return end_if_failed(episode, begin(episode, NULL));
}

static size_t read_judged(const rp_episode *episode, size_t index, double missing) {
    return rp_probe_read(&episode->judged[index], rp_host_world(episode->host), (rp_entity){0},
                         missing, episode->numbers, episode->number_room);
}

// NaN if its actor is gone.
static double measure(const rp_episode *episode, size_t term) {
    int32_t form = episode->config->terms[term].form;
    double sum = episode->config->terms[term].field.text ? 0 : 1;
    for (size_t i = 0, count = read_judged(episode, term, RP_NAN); i < count; i++) {
        double value = episode->numbers[i];
        sum += form == RP_REWARD_SQUARE     ? value * value
               : form == RP_REWARD_ABSOLUTE ? rp_abs_f64(value)
                                            : value;
    }
    return sum;
}

static bool has_ended(const rp_episode *episode) {
    const rp_training_config *config = episode->config;
    bool is_over = RP_GET_RESOURCE(rp_host_world(episode->host), rp_result)->is_over;
    for (size_t i = 0; i < config->ending_count && !is_over; i++) {
        for (size_t at = 0, count = read_judged(episode, config->term_count + i, RP_NAN);
             at < count; at++) {
            double value = episode->numbers[at];
            is_over |= !(value >= config->endings[i].below && value <= config->endings[i].above);
        }
    }
    return is_over;
}

static size_t action_size(const rp_training_config *config) {
    return config->choice_count ? 1 : config->action_count;
}

// The step ends early with its episode.
static rp_status act(rp_episode *episode, const float *actions, bool *is_over) {
    const rp_training_config *config = episode->config;
    for (size_t i = 0; i < config->action_count; i++) {
        float value = config->choice_count
                          ? config->choices[(size_t)actions[0] * config->action_count + i]
                          : rp_clamp(actions[i], config->lows[i], config->highs[i]);
        RP_TRY(rp_host_set_action(episode->host, config->actions[i], value));
    }
    *is_over = false;
    for (uint32_t tick = 0; tick < config->ticks_per_step && !*is_over; tick++) {
        RP_TRY(rp_host_step(episode->host));
        *is_over = has_ended(episode);
    }
    return RP_OK;
}

rp_status rp_episode_step(rp_episode *episode, const float *actions, double *reward) {
    const rp_training_config *config = episode->config;
    rp_progress *progress = &episode->progress;
    size_t size = action_size(config);
    *reward = 0;
    if (!RP_ARRAY_RESERVE(&episode->services->allocator, &progress->actions,
                          progress->actions.count + size)) {
        return rp_report_out_of_memory(episode->services);
    }
    memcpy(progress->actions.items + progress->actions.count, actions, size * sizeof *actions);
    progress->actions.count += size;
    for (size_t i = 0; i < config->term_count; i++) {
        episode->before[i] = config->terms[i].form == RP_REWARD_CHANGE ? measure(episode, i) : 0;
    }
    RP_TRY(end_if_failed(episode, act(episode, actions, &progress->is_terminated)));
    for (size_t i = 0; i < config->term_count; i++) {
        double term = config->terms[i].weight * (measure(episode, i) - episode->before[i]);
        *reward += rp_is_finite_f64(term) ? term : 0;
    }
    progress->is_truncated = ++progress->steps >= config->most_steps && config->most_steps > 0;
    return RP_OK;
}

void rp_episode_observe(const rp_episode *episode, double *observation) {
    rp_probe_read(&episode->observations, rp_host_world(episode->host), (rp_entity){0}, 0,
                  observation, episode->observation_size);
}

static rp_status play_again(rp_episode *episode, const char *path) {
    const rp_progress *progress = &episode->progress;
    bool is_over;
    RP_TRY(begin(episode, path));
    for (size_t at = 0; at < progress->actions.count; at += action_size(episode->config)) {
        RP_TRY(act(episode, progress->actions.items + at, &is_over));
    }
    return rp_host_finish(episode->host);
}

rp_status rp_episode_record(rp_episode *episode, const char *path) {
    rp_world *world = rp_host_world(episode->host);
    uint64_t hash = rp_world_hash(world);
    rp_checkpoint *now = rp_world_checkpoint(world);
    RP_TRY(now ? RP_OK : RP_OUT_OF_MEMORY);
    rp_status status = play_again(episode, path);
    if (status == RP_OK && rp_world_hash(world) != hash) {
        rp_report_error(episode->services, RP_CODE_DIVERGED, rp_place_of_file(path),
                        "the episode's actions led elsewhere the second time; `reprise verify` "
                        "finds what makes a game do that");
        status = RP_REFUSED;
    }
    rp_status restored = rp_host_start_over(episode->host, now, episode->progress.seed, NULL);
    rp_checkpoint_destroy(now);
    return rp_first_failure(status, restored);
}
