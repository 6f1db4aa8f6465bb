// Robots in a scene: their links, their clocks, their controllers and what they collide with.
#include "host/game.h"
#include "reprise/reprise.h"
#include "sim/engine.h"

#include <stdio.h>

// A ball that is pushed along its X by one motor and turns an arm with another.
#define CART \
    "<mujoco><option timestep='0.002'/><worldbody><body name='ball' pos='0 0 1'>" \
    "<joint name='x' type='slide' axis='1 0 0' damping='1'/>" \
    "<joint name='y' type='slide' axis='0 1 0'/><joint name='up' type='slide' axis='0 0 1'/>" \
    "<geom size='0.25' mass='2'/><body name='arm' pos='0 0.1 0'><joint name='elbow' axis='0 0 1' " \
    "damping='0.1'/>" \
    "<geom type='capsule' size='0.02' fromto='0 0 0 0 0.1 0'/></body></body></worldbody>" \
    "<actuator><motor name='push' joint='x'/><position name='bend' joint='elbow' " \
    "kp='2'/></actuator>" \
    "<sensor><clock name='clock'/><framepos name='place' objtype='xbody' " \
    "objname='ball'/></sensor>" \
    "<keyframe><key name='high' qpos='0 0 3 0'/><key name='wave.1' ctrl='0 0'/>" \
    "<key name='wave.2' time='1' ctrl='0 1'/><key name='waver' time='5' ctrl='9 " \
    "9'/></keyframe></mujoco>"

#define ROBOT(more) "{\"id\": \"r\", \"components\": {\"robot\": {\"model\": \"cart.xml\"" more "}}"
#define CONTROLLED(fields) ROBOT("}, \"robot_controller\": {" fields) "}"
#define FLOOR \
    ",{\"id\": \"floor\", \"transform\": {\"position\": [0, -0.5, 0], \"scale\": [50, 1, 50]}, " \
    "\"components\": {\"physics\": {\"friction\": 0.01, \"layer\": 2}}}"
#define CRATE(mass) \
    ",{\"id\": \"crate\", \"transform\": {\"position\": [1.5, 0.5, 0]}, \"components\": " \
    "{\"physics\": " \
    "{\"body_type\": \"Dynamic\", \"friction\": 0.01, \"mass\": " mass "}}}"

typedef struct shop {
    rp_project *project;
    rp_sim *sim;
    rp_world *world;
    rp_entity robot;
} shop;

static rp_status try_shop(test *t, shop *self, const char *actors) {
    char scene[4096];
    snprintf(scene, sizeof scene, "{\"kind\": \"reprise.scene\", \"version\": 1, \"actors\": [%s]}",
             actors);
    test_write(t, "game/scenes/main.json", scene);
    test_write(t, "game/robots/cart.xml", CART);
    *self = (shop){.project = rp_project_open(&t->services, test_path(t, "game"))};
    require(self->project);
    self->sim = rp_project_make_sim(self->project, NULL, 7);
    require(self->sim);
    self->world = rp_sim_world(self->sim);
    rp_status status = rp_project_load_scene(self->project, self->world, NULL);
    self->robot = rp_actor_find(self->world, "r");
    return status;
}

static shop open_shop(test *t, const char *actors) {
    shop made;
    assert_ok(try_shop(t, &made, actors));
    return made;
}

static void close_shop(shop *self) {
    rp_sim_destroy(self->sim);
    rp_project_close(self->project);
}

static void run(shop *self, int ticks) {
    for (int i = 0; i < ticks; i++) {
        assert_ok(rp_sim_tick(self->sim));
    }
}

static rp_vec3 place_of(const shop *self, const char *id) {
    rp_entity actor = rp_actor_find(self->world, id);
    assert_false(rp_entity_is_null(actor));
    return rp_actor_world_transform(self->world, actor).position;
}

static double control_of(const shop *self, size_t index) {
    size_t count;
    const rp_robot_state *state = RP_GET(self->world, self->robot, rp_robot_state);
    return RP_LIST_ITEMS(self->world, state->controls, double, &count)[index];
}

TEST(links_are_children_with_z_turned_up_from_the_actors_place) {
    shop s =
        open_shop(t, "{\"id\": \"r\", \"transform\": {\"position\": [5, 0, 0]}, \"components\": "
                     "{\"robot\": {\"model\": \"cart.xml\", \"keyframe\": \"high\"}}}");
    assert_ok(rp_sim_preview(s.sim));
    rp_entity arm = rp_robot_link(s.world, s.robot, "arm");
    assert_true(rp_entity_equals(rp_actor_parent(s.world, arm), s.robot));
    assert_true(rp_vec3_distance(place_of(&s, "r/arm"), rp_vec3_make(5, 4, -0.1f)) < 1e-6f);
    size_t actors = rp_actor_count(s.world);
    run(&s, 30);
    assert_int_equal(rp_actor_count(s.world), actors);
    assert_float_equal(place_of(&s, "r/ball").y, 4 - 9.81 / 8, 0.02);
    assert_ok(RP_REMOVE(s.world, s.robot, rp_robot_state));
    run(&s, 1);
    assert_int_equal(rp_actor_count(s.world), actors);
    assert_float_equal(place_of(&s, "r/ball").y, 4, 0.01);
    assert_ok(RP_REMOVE(s.world, s.robot, rp_robot));
    run(&s, 1);
    assert_int_equal(rp_actor_count(s.world), 1);
    close_shop(&s);
}

TEST(it_rests_on_each_kind_of_collider_unless_its_mask_leaves_that_out) {
    static const struct {
        const char *scene;
        float height;
    } cases[] = {
        {ROBOT("") "}" FLOOR, 0.25f},
        {ROBOT(
             "") "},{\"id\": \"a\", \"components\": {\"physics\": {\"collider_shape\": \"None\"}}},"
                 "{\"id\": \"b\", \"parent_id\": \"a\", \"transform\": {\"position\": [0, -1, 0]}, "
                 "\"components\": {\"collider\": {}}}",
         -0.25f},
        {ROBOT("") "},{\"id\": \"a\", \"transform\": {\"position\": [0.3, 0.1, 0], \"scale\": [9, "
                   "1, 9]}, \"components\": "
                   "{\"physics\": {\"collider_shape\": \"Mesh\"}, \"render\": {\"mesh\": "
                   "\"" RP_MESH_PLANE "\"}}}",
         0.35f},
        {ROBOT("") "},{\"id\": \"a\", \"transform\": {\"scale\": [9, 0.4, 9]}, \"components\": "
                   "{\"physics\": "
                   "{\"collider_shape\": \"Convex\"}, \"render\": {\"mesh\": \"" RP_MESH_CYLINDER
                   "\"}}}",
         0.45f},
        {ROBOT("") "},{\"id\": \"a\", \"transform\": {\"position\": [0, -4, 0], "
                   "\"rotation_euler\": [0, 0, 90]}, \"components\": "
                   "{\"physics\": {\"collider_shape\": \"Capsule\", \"collider_radius\": 4, "
                   "\"collider_height\": 20}}}",
         0.25f},
        {ROBOT(", \"mask\": 1") "}" FLOOR, 1 - 9.81f / 2},
    };
    for (size_t i = 0; i < RP_COUNT(cases); i++) {
        shop s = open_shop(t, cases[i].scene);
        run(&s, 60);
        assert_float_equal(place_of(&s, "r/ball").y, cases[i].height, 0.02);
        assert_int_equal(t->diagnostic_count, 0);
        close_shop(&s);
    }
}

TEST(it_pushes_a_light_body_along_and_a_heavy_one_stops_it) {
    shop s = open_shop(t, CONTROLLED("\"controls\": [30]") FLOOR CRATE("1"));
    run(&s, 120);
    assert_true(place_of(&s, "crate").x > 2.5f && place_of(&s, "r/ball").x > 1.5f);
    assert_true(place_of(&s, "crate").x - place_of(&s, "r/ball").x > 0.6f);
    close_shop(&s);
    s = open_shop(t, CONTROLLED("\"controls\": [30]") FLOOR CRATE("1e5"));
    run(&s, 120);
    assert_float_equal(place_of(&s, "crate").x, 1.5, 0.01);
    assert_float_equal(place_of(&s, "r/ball").x, 0.75, 0.03);
    close_shop(&s);
}

TEST(a_restore_or_a_save_in_the_middle_of_a_push_ends_on_the_same_hash) {
    const char *scene = CONTROLLED("\"controls\": [30], \"motion\": \"wave\"") FLOOR CRATE("3");
    shop s = open_shop(t, scene);
    run(&s, 50);
    rp_checkpoint *middle = rp_world_checkpoint(s.world);
    assert_ok(rp_world_save(s.world, test_path(t, "middle.save")));
    run(&s, 100);
    uint64_t hash = rp_world_hash(s.world);
    assert_ok(rp_entity_despawn(s.world, rp_actor_find(s.world, "crate")));
    run(&s, 5);
    assert_ok(rp_world_restore(s.world, middle));
    run(&s, 100);
    assert_int_equal(rp_world_hash(s.world), hash);
    close_shop(&s);
    s = open_shop(t, scene);
    assert_ok(rp_world_load(s.world, test_path(t, "middle.save")));
    run(&s, 100);
    assert_int_equal(rp_world_hash(s.world), hash);
    close_shop(&s);
}

#define Watcher_FIELDS(F) F(u32, steps, 0) F(f64, worst, 0)
RP_COMPONENT(Watcher);

static void watch(rp_context *cx, Watcher *self) {
    double lag = cx->time - rp_robot_sensor(cx->world, cx->entity, "clock", 0);
    self->worst = rp_max_f64(self->worst, rp_abs_f64(lag - 0.002));
    rp_robot_set_control(cx->world, cx->entity, "bend", ++self->steps);
}
RP_BEHAVIOUR(Watcher, .fixed_update = watch, .clock = "fast");

TEST(a_clock_of_the_games_own_steps_between_the_robots_physics_steps) {
    shop s = open_shop(t, ROBOT("") "}");
    assert_ok(rp_sim_add_clock(s.sim, &(rp_extra_clock){.name = "fast", .rate = 250}));
    assert_ok(rp_sim_add_behaviour(s.sim, &Watcher_behaviour));
    require(RP_ADD(s.world, s.robot, Watcher));
    run(&s, 60);
    assert_int_equal(RP_GET(s.world, s.robot, Watcher)->steps, 250);
    assert_true(RP_GET(s.world, s.robot, Watcher)->worst < 1e-9);
    assert_true(control_of(&s, 1) == 250);
    assert_ok(rp_time_set_scale(s.world, 0));
    run(&s, 10);
    assert_float_equal(rp_robot_sensor(s.world, s.robot, "clock", 0), 0.998, 1e-6);
    close_shop(&s);
}

TEST(controls_change_only_on_the_controllers_clock) {
    shop s = open_shop(t, CONTROLLED("\"rate\": 2, \"actions\": [\"go\"], \"action_scale\": 3"));
    run(&s, 1);
    assert_ok(rp_sim_set_action(s.sim, "go", 1));
    assert_ok(rp_robot_set_control(s.world, s.robot, "bend", 0.5));
    run(&s, 29);
    assert_true(control_of(&s, 0) == 0 && control_of(&s, 1) == 0);
    run(&s, 1);
    assert_true(control_of(&s, 0) == 3 && control_of(&s, 1) == 0.5);
    close_shop(&s);
}

TEST(a_motion_goes_through_its_own_keys_and_loops_or_holds) {
    shop s = open_shop(t, CONTROLLED("\"motion\": \"wave\""));
    run(&s, 31);
    assert_true(control_of(&s, 0) == 0);
    assert_float_equal(control_of(&s, 1), 0.5, 1e-6);
    run(&s, 45);
    assert_float_equal(control_of(&s, 1), 0.26, 1e-6);
    RP_EDIT(s.world, s.robot, rp_robot_controller)->motion_loops = false;
    run(&s, 200);
    assert_true(control_of(&s, 1) == 1);
    assert_float_equal(rp_robot_joint_position(s.world, s.robot, "elbow", 0), 1, 0.01);
    close_shop(&s);
}

TEST(a_policy_reads_fields_and_adds_to_the_controls) {
    test_write(t, "game/robots/home.json",
               "{\"inputs\": [\"robot_state.positions[0]\", \"robot_state.velocities[0..1]\", "
               "\"goal:transform.position.x\"],"
               "\"layers\": [{\"weights\": [[-8, -5, 8], [8, 5, -8]], \"activation\": \"relu\"},"
               "{\"weights\": [[1, -1], [0, 0]], \"biases\": [0, 0.25]}]}");
    shop s = open_shop(
        t, CONTROLLED(
               "\"policy\": \"home.json\", \"controls\": [0, 0.5]") ",{\"id\": \"goal\", "
                                                                    "\"transform\": {\"position\": "
                                                                    "[2, 0, 0]}}");
    run(&s, 400);
    assert_float_equal(place_of(&s, "r/ball").x, 2, 0.01);
    assert_true(control_of(&s, 1) == 0.75);
    close_shop(&s);
}

TEST(what_is_wrong_with_a_robot_is_an_error_at_its_place_in_the_scene) {
    static const char *const cases[][2] = {
        {"\"model\": \"broken.xml\"}", "robots/broken.xml: XML Error: invalid keyword: 'cone'"},
        {"\"model\": \"none.xml\"}", "none.xml"},
        {"\"model\": \"../scenes/main.json\"}", "inside the project's robots/"},
        {"\"model\": \"cart.xml\", \"keyframe\": \"hihg\"}", "did you mean \"high\""},
        {"\"model\": \"cart.xml\"}, \"robot_controller\": {\"controls\": [1, 2, 3]}",
         "the model has 2"},
        {"\"model\": \"cart.xml\"}, \"robot_controller\": {\"policy\": \"bad.json\"}",
         "bad.json:1:13: "},
    };
    test_write(t, "game/robots/broken.xml",
               "<mujoco>\n<worldbody><geom type='cone'/></worldbody></mujoco>");
    test_write(t, "game/robots/bad.json", "{\"inputs\": [\"robot.modle\"], \"layers\": []}");
    for (size_t i = 0; i < RP_COUNT(cases); i++) {
        char actor[256];
        shop s;
        snprintf(actor, sizeof actor, "{\"id\": \"r\", \"components\": {\"robot\": {%s}}",
                 cases[i][0]);
        assert_int_equal(try_shop(t, &s, actor), RP_BAD_INPUT);
        test_diagnostic said = take_diagnostic(t, RP_CODE_BAD_ROBOT);
        assert_contains(said.message, cases[i][1]);
        assert_contains(said.file, "main.json");
        close_shop(&s);
    }
}

TEST(a_model_reads_its_includes_and_meshes_from_the_project) {
    test_write(t, "game/robots/big/parts/rock.obj",
               "v 0 0 0\nv 1 0 0\nv 0 1 0\nv 0 0 1\nf 1 3 2\nf 1 2 4\nf 1 4 3\nf 2 3 4\n");
    test_write(t, "game/robots/assets.xml",
               "<mujoco><compiler meshdir='parts'/><asset><mesh name='rock' "
               "file='rock.obj'/></asset></mujoco>");
    test_write(t, "game/robots/big/main.xml",
               "<mujoco><include file='../assets.xml'/><worldbody><body name='rock' pos='0 0 1'>"
               "<freejoint/><geom type='mesh' mesh='rock'/></body></worldbody></mujoco>");
    shop s = open_shop(
        t, "{\"id\": \"r\", \"components\": {\"robot\": {\"model\": \"big/main.xml\"}}}" FLOOR);
    run(&s, 90);
    assert_float_equal(place_of(&s, "r/rock").y, 0, 0.02);
    rp_entity look = rp_actor_first_child(s.world, rp_robot_link(s.world, s.robot, "rock"));
    assert_true(rp_geometry_is_ready(s.world, look));
    close_shop(&s);
}

TEST(a_wrong_name_is_an_error_and_an_unstable_robot_a_warning) {
    shop s = open_shop(t, ROBOT("") "}");
    run(&s, 1);
    assert_true(rp_robot_sensor(s.world, s.robot, "plaec", 0) == 0);
    assert_contains(take_diagnostic(t, RP_CODE_BAD_ROBOT).message, "did you mean \"place\"");
    assert_true(rp_robot_sensor(s.world, s.robot, "place", 3) == 0);
    take_diagnostic(t, RP_CODE_OUT_OF_RANGE);
    assert_ok(rp_path_set(s.world, s.robot, "robot_state.velocities[0]", RP_NUMBER(1e30)));
    run(&s, 1);
    assert_contains(take_diagnostic(t, RP_CODE_BAD_ROBOT).message, "unstable");
    assert_float_equal(place_of(&s, "r/ball").x, 0, 1e-3);
    close_shop(&s);
}

TEST(an_actor_hangs_from_a_body_by_its_name_and_outlasts_a_fresh_start) {
    shop s = open_shop(t, ROBOT("") "},{\"id\": \"lamp\", \"parent_id\": \"r\", \"parent_joint\": "
                                    "\"ball\", \"transform\": {\"position\": [0, 2, 0]}}");
    for (int start = 0; start < 2; start++) {
        run(&s, 20);
        assert_float_equal(place_of(&s, "lamp").y, place_of(&s, "r/ball").y + 2, 1e-5);
        assert_ok(RP_REMOVE(s.world, s.robot, rp_robot_state));
    }
    run(&s, 1);
    assert_ok(RP_REMOVE(s.world, s.robot, rp_robot));
    run(&s, 1);
    assert_true(place_of(&s, "lamp").y == 2);
    close_shop(&s);
}

TEST(a_mocap_link_is_where_its_own_robot_has_it) {
    test_write(t, "game/robots/mark.xml",
               "<mujoco><worldbody><body name='mark' mocap='true'/></worldbody>"
               "<keyframe><key name='far' mpos='4 0 0'/></keyframe></mujoco>");
    shop s = open_shop(
        t, "{\"id\": \"r\", \"components\": {\"robot\": {\"model\": \"mark.xml\", "
           "\"keyframe\": \"far\"}}},"
           "{\"id\": \"s\", \"components\": {\"robot\": {\"model\": \"mark.xml\"}}}" FLOOR);
    run(&s, 2);
    assert_true(place_of(&s, "r/mark").x == 4 && place_of(&s, "s/mark").x == 0);
    close_shop(&s);
}

TEST(the_models_fluid_leaves_the_scenes_bodies_alone) {
    test_write(t, "game/robots/wet.xml",
               "<mujoco><option density='4000' viscosity='0.1' timestep='0.01'/><worldbody>"
               "<body name='fish' pos='-50 0 0'><joint type='slide'/><geom size='1'/></body>"
               "</worldbody></mujoco>");
    shop s = open_shop(
        t, "{\"id\": \"r\", \"components\": {\"robot\": {\"model\": \"wet.xml\"}}}" CRATE("1"));
    run(&s, 120);
    assert_int_equal(t->diagnostic_count, 0);
    assert_true(place_of(&s, "r/fish").y < -1);
    close_shop(&s);
}

TEST_MAIN(TEST_CASE(an_actor_hangs_from_a_body_by_its_name_and_outlasts_a_fresh_start),
          TEST_CASE(a_mocap_link_is_where_its_own_robot_has_it),
          TEST_CASE(the_models_fluid_leaves_the_scenes_bodies_alone),
          TEST_CASE(links_are_children_with_z_turned_up_from_the_actors_place),
          TEST_CASE(it_rests_on_each_kind_of_collider_unless_its_mask_leaves_that_out),
          TEST_CASE(it_pushes_a_light_body_along_and_a_heavy_one_stops_it),
          TEST_CASE(a_restore_or_a_save_in_the_middle_of_a_push_ends_on_the_same_hash),
          TEST_CASE(a_clock_of_the_games_own_steps_between_the_robots_physics_steps),
          TEST_CASE(controls_change_only_on_the_controllers_clock),
          TEST_CASE(a_motion_goes_through_its_own_keys_and_loops_or_holds),
          TEST_CASE(a_policy_reads_fields_and_adds_to_the_controls),
          TEST_CASE(what_is_wrong_with_a_robot_is_an_error_at_its_place_in_the_scene),
          TEST_CASE(a_model_reads_its_includes_and_meshes_from_the_project),
          TEST_CASE(a_wrong_name_is_an_error_and_an_unstable_robot_a_warning))
