// Reading and running policies.
#include "robot/policy.h"

#include "base/json/read.h"
#include "base/report.h"
#include "reprise/math.h"
#include "world/engine.h"
#include "world/probe.h"

typedef enum activation {
    LINEAR,
    TANH,
    RELU,
} activation;

typedef struct layer {
    size_t inputs, outputs;
    double *weights; ///< A row for each output.
    double *biases, *values;
    int32_t activation;
} layer;

struct rp_policy {
    rp_probe probe; ///< Its arena has the rest too.
    double *inputs;
    layer *layers;
    size_t layer_count;
};

static void read_numbers(rp_json_document *document, const rp_json *array, size_t count,
                         double *numbers) {
    if (!rp_json_expect(document, array, RP_JSON_ARRAY)) {
        return;
    }
    if (array->count != count) {
        rp_json_error(document, array->offset, RP_CODE_OUT_OF_RANGE,
                      "this has %u numbers, and must have %zu", array->count, count);
        return;
    }
    RP_JSON_EACH(item, array) {
        rp_json_read_f64(document, item, RP_JSON_ANY, numbers++);
    }
}

static bool is_table(rp_json_document *document, const rp_json *rows) {
    bool has_rows = rp_json_expect(document, rows, RP_JSON_ARRAY);
    for (uint32_t i = 0; has_rows && i < RP_MAX((uint32_t)rows->count, 1u); i++) {
        if (rows->count == 0 || rows->items[i].type != RP_JSON_ARRAY ||
            rows->items[i].count != rows->items[0].count) {
            return rp_json_refuse(document, rows, RP_CODE_WRONG_TYPE,
                                  "a row for each output, all of one length");
        }
    }
    return has_rows;
}

// `before` is null for the first.
static void read_layer(rp_json_document *document, rp_arena *arena, const rp_json *value,
                       const layer *before, layer *to) {
    static const char *const keys[] = {"weights", "biases", "activation", NULL};
    static const char *const activations[] = {"linear", "tanh", "relu", NULL};
    const rp_json *found[RP_COUNT(keys)];
    if (!rp_json_read_object(document, value, keys, found)) {
        return;
    }
    rp_json_require(document, value, found[0], keys[0]);
    rp_json_read_choice(document, found[2], activations, &to->activation);
    if (!is_table(document, found[0])) {
        return;
    }
    to->outputs = found[0]->count;
    to->inputs = found[0]->items[0].count;
    if (before && before->outputs != to->inputs) {
        rp_json_error(document, found[0]->offset, RP_CODE_OUT_OF_RANGE,
                      "each row must have a weight for each of the %zu outputs of the layer before",
                      before->outputs);
    }
    to->weights = rp_arena_zeroed(arena, (to->inputs + 2) * to->outputs, sizeof(double));
    if (!to->weights) {
        rp_json_out_of_memory(document);
        return;
    }
    to->biases = to->weights + to->inputs * to->outputs;
    to->values = to->biases + to->outputs;
    for (size_t row = 0; row < to->outputs; row++) {
        read_numbers(document, &found[0]->items[row], to->inputs, to->weights + row * to->inputs);
    }
    read_numbers(document, found[1], to->outputs, to->biases);
}

static void read_layers(rp_json_document *document, rp_policy *policy, const rp_json *layers) {
    rp_arena *arena = &policy->probe.arena;
    if (layers->count == 0) {
        rp_json_error(document, layers->offset, RP_CODE_OUT_OF_RANGE, "there must be a layer");
        return;
    }
    policy->layer_count = layers->count;
    policy->layers = rp_arena_zeroed(arena, layers->count, sizeof(layer));
    for (size_t i = 0; policy->layers && i < layers->count && rp_json_is_valid(document); i++) {
        read_layer(document, arena, &layers->items[i], i ? &policy->layers[i - 1] : NULL,
                   &policy->layers[i]);
    }
    policy->inputs = policy->layers
                         ? rp_arena_zeroed(arena, policy->layers[0].inputs + 1, sizeof(double))
                         : NULL;
    if (!policy->inputs) {
        rp_json_out_of_memory(document);
    }
}

static void read_policy(rp_json_document *document, const rp_world *world, rp_policy *policy) {
    static const char *const keys[] = {"inputs", "layers", "kind", "version", NULL};
    const rp_json *found[RP_COUNT(keys)];
    if (!rp_json_read_kind(document, (rp_json_kind){"reprise.policy", NULL, 1}) ||
        !rp_json_read_object(document, document->root, keys, found)) {
        return;
    }
    rp_json_require(document, document->root, found[0], keys[0]);
    rp_json_require(document, document->root, found[1], keys[1]);
    if (rp_json_expect(document, found[0], RP_JSON_ARRAY)) {
        RP_JSON_EACH(input, found[0]) {
            const char *text;
            rp_path_problem problem;
            if (rp_json_read_string(document, input, &text) &&
                !rp_probe_add(&policy->probe, world, text, &problem)) {
                rp_json_error(document, input->offset, problem.code, "%s", problem.message);
            }
        }
    }
    if (rp_json_expect(document, found[1], RP_JSON_ARRAY)) {
        read_layers(document, policy, found[1]);
    }
}

rp_policy *rp_policy_load(const rp_services *services, const rp_world *world, const char *path) {
    const rp_allocator *allocator = &rp_world_services(world)->allocator;
    rp_policy *policy = RP_NEW(allocator, rp_policy);
    if (!policy) {
        rp_report_out_of_memory(services);
        return NULL;
    }
    policy->probe.arena.allocator = allocator;
    rp_json_document document;
    rp_json_open_file(&document, services, path, RP_JSON_SINGLE);
    read_policy(&document, world, policy);
    if (rp_json_close(&document) != RP_OK) {
        rp_policy_destroy(policy);
        return NULL;
    }
    return policy;
}

void rp_policy_destroy(rp_policy *policy) {
    if (policy) {
        const rp_allocator *allocator = policy->probe.arena.allocator;
        rp_probe_free(&policy->probe);
        rp_free(allocator, policy);
    }
}

size_t rp_policy_output_count(const rp_policy *policy) {
    return policy->layers[policy->layer_count - 1].outputs;
}

static void run_layer(const layer *self, const double *inputs) {
    for (size_t row = 0; row < self->outputs; row++) {
        double sum = self->biases[row];
        for (size_t i = 0; i < self->inputs; i++) {
            sum += self->weights[row * self->inputs + i] * inputs[i];
        }
        self->values[row] = self->activation == TANH   ? rp_tanh_f64(sum)
                            : self->activation == RELU ? rp_max_f64(0, sum)
                                                       : sum;
    }
}

bool rp_policy_add(rp_policy *policy, const rp_world *world, rp_entity robot, double *controls,
                   size_t count) {
    size_t wanted = policy->layers[0].inputs;
    if (count != rp_policy_output_count(policy) ||
        rp_probe_read(&policy->probe, world, robot, 0, policy->inputs, wanted) != wanted) {
        return false;
    }
    const double *values = policy->inputs;
    for (size_t i = 0; i < policy->layer_count; values = policy->layers[i++].values) {
        run_layer(&policy->layers[i], values);
    }
    for (size_t i = 0; i < count; i++) {
        controls[i] += values[i];
    }
    return true;
}
