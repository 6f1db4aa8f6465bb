"""Matches between real processes, over loopback.

REPRISE_SOAK=1 plays the long match at real speed and with the usual window, which takes minutes.
"""

import json
import os
import random
import re
import shutil
import signal
import socket
import subprocess
import unittest

from harness import ROOT, Case, display, environment

PUSHER = """
#include <reprise/reprise.h>
#include <stdio.h>
#include <stdlib.h>
RP_UNCHECKED bool is_planted(void) { return getenv("PLANTED"); }
#define Pusher_FIELDS(F) F(u32, player, 1) F(i32, jumps, 0) F(i32, away, 0) F(entity, spark, {0})
RP_COMPONENT(Pusher);

static void update(rp_context *cx, Pusher *self) {
    const rp_input *input = rp_input_of_player(cx->input, self->player);
    rp_vec3 at = RP_GET(cx->world, cx->entity, rp_transform)->position;
    rp_vec3 force = {20 * rp_input_value(input, "move") - 3 * at.x, 0, -3 * at.z};
    rp_body_add_force(cx->world, cx->entity, force);
    self->away += !rp_input_is_present(input);
    if (rp_input_pressed(input, "jump")) {
        printf("jump of %u\\n", self->player);
        self->jumps++;
        rp_body_add_impulse(cx->world, cx->entity, rp_vec3_make(0, at.y < 1 ? 3 : 0, 1));
        if (rp_entity_is_alive(cx->world, self->spark)) {
            rp_entity_despawn(cx->world, self->spark);
        }
        self->spark = rp_actor_spawn(cx->world, &(rp_actor_desc){.position = at});
    }
    MORE
}
RP_BEHAVIOUR(Pusher, .update = update);
"""

BAD_NETWORK = ("--net-delay", 150, "--net-jitter", 20, "--net-loss", 10)


def pusher(player):
    physics = {"body_type": "Dynamic", "collider_shape": "Sphere"}
    return {
        "id": f"p{player}",
        "transform": {"position": [1.5 * player - 4, 1, 0]},
        "components": {"physics": physics, "pusher": {"player": player}},
    }


class Netplay(Case):
    def make(self, players=2, ticks=300, more="", name="game"):
        floor = {"id": "floor", "components": {"physics": {"collider_box_size": [200, 0.2, 200]}}}
        actors = [
            floor,
            {"id": "camera", "archetype": "camera"},
            *map(pusher, range(1, players + 1)),
        ]
        self.write(
            f"{name}/scenes/main.json", {"kind": "reprise.scene", "version": 1, "actors": actors}
        )
        self.write(f"{name}/src/pusher.c", PUSHER.replace("MORE", more))
        self.write(
            f"{name}/configs/game.json",
            {"players": players, "window": {"width": 320, "height": 200}},
        )
        self.write(
            f"{name}/configs/input.json", {"actions": {"move": "key:d", "jump": "key:space"}}
        )
        chance, lines = random.Random(1), []
        for tick in range(ticks):
            for suffix in ["", *(f"@{n}" for n in range(2, players + 1))]:
                if chance.random() < 0.1:
                    action = chance.choice(["move", "jump"])
                    value = (
                        chance.randint(0, 1)
                        if action == "jump"
                        else round(chance.uniform(-1, 1), 2)
                    )
                    lines.append(
                        json.dumps({"tick": tick, "action": action + suffix, "value": value})
                    )
        self.write("all.jsonl", "\n".join(lines))
        self.play = (name, "--headless", "--input", "all.jsonl", "--ticks", ticks, "--json")
        return self.result("run", *self.play)

    def hear(self, process, pattern):
        while not (found := re.search(pattern, line := process.stderr.readline())):
            self.assertTrue(line, pattern)
        return found

    def host(self, *flags, **variables):
        host = self.start("run", *flags, "--host", "127.0.0.1:0", **variables)
        self.address = self.hear(host, r"127\.0\.0\.1:\d+")[0]
        return host

    def join(self, *flags, **variables):
        return self.start("run", *flags, "--join", self.address, **variables)

    def end(self, process, status=0):
        return json.loads(self.finish(process, status).stdout.splitlines()[-1])

    def test_four_players_on_a_bad_network_agree_with_an_offline_run_and_one_rejoins(self):
        self.make(players=4, ticks=10000)
        pace = () if os.environ.get("REPRISE_SOAK") else ("--speed", 8, "--rollback", 160)
        peers = [self.host(*self.play, "--record", "1.rec", "--patience", 3000, *pace)]
        for player in (2, 3, 4):
            peers.append(
                self.join(*self.play, "--player", player, "--record", f"{player}.rec", *BAD_NETWORK)
            )
        for _ in range(100):
            peers[3].stdout.readline()
        peers[3].kill()
        peers[3].communicate()
        peers[3] = self.join(*self.play, "--player", 4, "--record", "again.rec", *BAD_NETWORK)
        left = int(self.hear(peers[0], r"player 4 has left, as of tick (\d+)")[1])
        back = int(self.hear(peers[0], r"player 4 has joined, as of tick (\d+)")[1])
        ends = [self.end(peer) for peer in peers]
        self.assertEqual(ends, [ends[0]] * 4)
        self.assertEqual(ends[0]["tick"], 10000)

        # The offline run has player 4 away for those ticks, and starting afresh when back.
        def is_lost(entry):
            return entry["action"].endswith("@4") and left <= entry["tick"] < back

        script = [json.loads(line) for line in (self.folder / "all.jsonl").read_text().splitlines()]
        script = [entry for entry in script if not is_lost(entry)]
        changes = [(left, "@away", 1), (left, "move", 0), (left, "jump", 0), (back - 1, "@away", 0)]
        script += [
            {"tick": tick, "action": f"{name}@4", "value": value} for tick, name, value in changes
        ]
        self.write("all.jsonl", script)
        self.assertEqual(self.result("run", *self.play, "--record", "offline.rec"), ends[0])
        for name in ("1", "2", "3"):
            self.reprise("diff", "offline.rec", f"{name}.rec")
        self.assertEqual(self.result("replay", "again.rec", "--headless"), ends[0])

    def test_a_dedicated_host_serves_two_players_and_a_late_spectator_in_lockstep(self):
        offline = self.make(ticks=600)
        printed = self.reprise("run", *self.play).stdout
        host = self.host(*self.play, "--local-players", 0, "--rollback", 0, "--speed", 4)
        both = self.join(*self.play, "--local-players", 2)
        both.stdout.readline()
        spectator = self.join(*self.play, "--local-players", 0)
        self.assertEqual(self.finish(host).stdout, printed)
        self.assertEqual([self.end(both), self.end(spectator)], [offline] * 2)
        self.assertEqual(len(list(self.folder.glob("game/.reprise/matches/*.rec"))), 3)

    def test_the_servers_actors_run_on_a_dedicated_host_alone_and_change_no_hash(self):
        self.make(ticks=120)
        scene = json.loads((self.folder / "game/scenes/main.json").read_text())
        scene["actors"].append({"id": "log", "domain": "Server", "components": {"log": {}}})
        self.write("game/scenes/main.json", scene)
        self.write(
            "game/scripts/log.lua",
            "return { fields = { lines = 0 }, update = function(self)\n"
            "  self.lines = self.lines + 1; print('log ' .. self.lines) end }",
        )
        shared = self.reprise("run", *self.play, "--domain", "shared").stdout
        host = self.host(*self.play, "--local-players", 0, "--speed", 2, "--record", "host.rec")
        players = self.join(*self.play, "--local-players", 2)
        lines = self.finish(host).stdout.splitlines(keepends=True)
        self.assertEqual(self.finish(players).stdout, shared)
        self.assertEqual("".join(line for line in lines if not line.startswith("log")), shared)
        self.assertEqual(
            [line for line in lines if line.startswith("log")],
            [f"log {n + 1}\n" for n in range(120)],
        )
        self.assertEqual(self.result("replay", "host.rec", "--headless"), json.loads(lines[-1]))

    def test_players_beyond_the_matchs_seats_are_never_present(self):
        self.make(players=3, ticks=50)
        host = self.host(*self.play, "--players", 2, "--dump", "end.json")
        self.assertEqual(self.end(self.join(*self.play)), self.end(host))
        actors = json.loads((self.folder / "end.json").read_text())["actors"]
        away = {
            a["id"]: a["components"]["pusher"]["away"]
            for a in actors
            if "pusher" in a["components"]
        }
        self.assertEqual(away, {"p1": 0, "p2": 0, "p3": 50})

    def test_code_that_hangs_only_on_a_wrong_guess_costs_no_one_their_seat(self):
        hang = """self->away = rp_input_held(input, "move") ? self->away + 1 : 0;
                  for (volatile int away = self->away; away > 4;) {}"""
        self.make(more=hang, ticks=1)
        self.play = ("game", "--headless", "--input", "all.jsonl", "--ticks", 150, "--json")
        self.write(
            "all.jsonl", [{"tick": 50 + 3 * i, "action": "move", "value": 1 - i} for i in (0, 1)]
        )
        host = self.host(*self.play, "--speed", 2, "--rollback", 40)
        peer = self.join(*self.play, "--net-delay", 200)
        self.assertEqual([self.end(host), self.end(peer)], [self.result("run", *self.play)] * 2)

    def test_a_host_that_quits_ends_the_match_and_one_with_no_ticks_left_never_begins(self):
        self.make()
        host = self.host("game", "--headless")
        peer = self.join("game", "--headless")
        self.hear(peer, "you are player 2")
        host.send_signal(signal.SIGINT)
        self.finish(host)
        self.assertIn("the host has ended the match", self.finish(peer).stderr)
        idle = self.reprise(
            "run", "game", "--headless", "--ticks", 0, "--host", "127.0.0.1:0", status=2
        )
        self.assertIn("at tick 0 already", idle.stderr)

    def test_each_tick_prints_once_however_often_it_is_predicted(self):
        self.make()
        host = self.host(*self.play, "--speed", 2)
        peer = self.join(*self.play, *BAD_NETWORK)
        self.assertEqual(
            [self.finish(host).stdout, self.finish(peer).stdout],
            [self.reprise("run", *self.play).stdout] * 2,
        )

    def test_a_planted_desync_is_traced_to_its_field(self):
        plant = "self->jumps += self->player == 2 && cx->tick == 200 && is_planted();"
        self.make(ticks=2000, more=plant)
        host = self.host(*self.play, "--record", "a.rec", "--speed", 4)
        peer = self.join(*self.play, "--record", "b.rec", *BAD_NETWORK, PLANTED="1")
        for process in (host, peer):
            self.assertIn("out of step at tick 201", self.finish(process, 1).stderr)
        report = self.reprise("diff", "a.rec", "b.rec", status=1)
        self.assertRegex(report.stdout + report.stderr, r'(?s)tick 201\b.*actor "p2" pusher\.jumps')

    def test_whoever_differs_is_told_in_what_and_the_match_goes_on(self):
        self.make(name="other", more="self->jumps += 0;")
        self.write("other/configs/game.json", {"tick_rate": 30})
        self.write("other/scenes/more.json", [])
        offline = self.make()
        host = self.host(*self.play, "--speed", 8, "--patience", 1000, REPRISE_SECRET="sesame")
        refusals = [
            (self.join("game", "--headless"), "the secrets are not the same"),
            (
                self.join("other", "--headless", REPRISE_SECRET="sesame"),
                r"differ in the code .*; the scenes; the tick rate\n",
            ),
            (
                self.join("game", "--headless", "--player", 1, REPRISE_SECRET="sesame"),
                "no such seat",
            ),
        ]
        for process, reason in refusals:
            self.assertRegex(self.finish(process, 2).stderr, reason)
        with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as noise:
            for size in range(0, 3000, 3):
                noise.sendto(
                    random.Random(size).randbytes(size),
                    ("127.0.0.1", int(self.address.split(":")[1])),
                )
        peer = self.join(*self.play, REPRISE_SECRET="sesame")
        self.assertEqual([self.end(host), self.end(peer)], [offline] * 2)

    def test_cells_stream_in_at_the_same_ticks_on_a_slow_disk(self):
        shutil.copytree(
            ROOT / "examples/frontier",
            self.folder / "frontier",
            ignore=shutil.ignore_patterns(".reprise"),
        )
        play = (
            "frontier",
            "--headless",
            "--input",
            "frontier/tests/play.jsonl",
            "--ticks",
            400,
            "--json",
        )
        host = self.host(*play, "--speed", 4, "--patience", 10000)
        peer = self.join(*play, "--read-delay", 10, "--net-delay", 40)
        ends = [self.end(host), self.end(peer)]
        self.assertEqual(ends, [self.result("run", *play)] * 2)

    def test_the_duel_passes_its_playtest_and_plays_the_same_online(self):
        shutil.copytree(
            ROOT / "examples/duel", self.folder / "duel", ignore=shutil.ignore_patterns(".reprise")
        )
        self.reprise("test", "duel")
        play = ("duel", "--headless", "--input", "duel/tests/play.jsonl", "--ticks", 700, "--json")
        host = self.host(*play, "--speed", 4, "--rollback", 80)
        peer = self.join(*play, *BAD_NETWORK)
        self.assertEqual([self.end(host), self.end(peer)], [self.result("run", *play)] * 2)

    def test_a_window_plays_with_its_keys_as_the_second_player(self):
        self.make(more='if (self->player == 2 && self->jumps == 1) { rp_run_end(cx->world, ""); }')
        host = self.host("game", "--headless", "--json")
        with display() as name:
            peer = self.join("game", "--json", "--net-delay", 60, DISPLAY=name)
            self.hear(peer, "you are player 2")
            self.press(name, "mousemove", "640", "400", "sleep", "0.3", "key", "space")
            ended = self.finish(host).stdout
            self.press(name, "sleep", "0.3", "key", "Escape")
            self.assertEqual(self.finish(peer).stdout, ended)
        self.assertRegex(ended, r'(?s)^jump of 2\n.*"over": true')

    def press(self, name, *words):
        subprocess.run(["xdotool", *words], env=environment(DISPLAY=name), check=True)

    def test_flags_that_make_no_sense_are_refused(self):
        self.make()
        for flags, reason in [
            (("--host", "7777"), "not an address and a port"),
            (("--join", "127.0.0.1:0"), "not an address and a port"),
            (("--join", "127.0.0.1:7", "--rollback", 3), "for the host to give"),
            (("--host", "127.0.0.1:0", "--player", 3), "more than the match's 2"),
            (("--net-loss", 5), "add --host or --join"),
        ]:
            self.assertIn(reason, self.reprise("run", *self.play, *flags, status=2).stderr)


if __name__ == "__main__":
    unittest.main()
