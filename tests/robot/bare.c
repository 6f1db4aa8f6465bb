// usage: bare_mujoco MODEL STEPS
//
// For each row of controls on standard input, takes so many steps, and prints the positions and the
// velocities exactly.
#include <mujoco/mujoco.h>
#include <stdio.h>
#include <stdlib.h>

int main(int count, char **arguments) {
    char text[1000] = "usage: bare_mujoco MODEL STEPS";
    mjModel *model = count == 3 ? mj_loadXML(arguments[1], NULL, text, sizeof text) : NULL;
    if (!model) {
        fprintf(stderr, "%s\n", text);
        return 2;
    }
    mjData *data = mj_makeData(model);
    while (fgets(text, sizeof text, stdin)) {
        char *at = text;
        for (int i = 0; i < model->nu; i++) {
            data->ctrl[i] = strtod(at, &at);
        }
        for (long step = strtol(arguments[2], NULL, 10); step > 0; step--) {
            mj_step(model, data);
        }
        for (int i = 0; i < model->nq + model->nv; i++) {
            printf("%a ", i < model->nq ? data->qpos[i] : data->qvel[i - model->nq]);
        }
        putchar('\n');
    }
    mj_deleteData(data);
    mj_deleteModel(model);
    return 0;
}
