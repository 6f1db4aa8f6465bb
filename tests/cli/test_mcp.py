"""`reprise mcp`, spoken to line by line. tests/mcp has the official client."""

import json
import subprocess
import unittest

from harness import FALLING_BOX, REPRISE, Case, environment

PRINTS = 'if (self->count++ == 0) { puts("not JSON"); }'


class Mcp(Case):
    def serve(self, project="game"):
        pipe = subprocess.PIPE
        command = [REPRISE, "mcp", project]
        self.server = subprocess.Popen(
            command, cwd=self.folder, env=environment(), stdin=pipe, stdout=pipe, stderr=pipe
        )
        self.addCleanup(self.server.kill)

    def end(self):
        out, err = self.server.communicate(timeout=100)
        self.assertEqual((self.server.returncode, out), (0, b""), err)

    def send(self, line):
        self.server.stdin.write(
            (line if isinstance(line, bytes) else json.dumps(line).encode()) + b"\n"
        )
        self.server.stdin.flush()

    def ask(self, line):
        self.send(line)
        return json.loads(self.server.stdout.readline())

    def attempt(self, tool, **arguments):
        params = {"name": tool, "arguments": arguments}
        return self.ask({"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": params})[
            "result"
        ]

    def call(self, tool, **arguments):
        result = self.attempt(tool, **arguments)
        self.assertFalse(result["isError"], result)
        self.assertEqual(json.loads(result["content"][0]["text"]), result["structuredContent"])
        return result["structuredContent"]

    def refusal(self, tool, **arguments):
        result = self.attempt(tool, **arguments)
        self.assertTrue(result["isError"], result)
        return result["content"][0]["text"]

    def serve_box(self):
        self.write("game/scenes/main.json", FALLING_BOX)
        self.serve()

    def test_malformed_requests_get_protocol_errors_and_the_server_goes_on(self):
        self.serve_box()
        request = {"jsonrpc": "2.0", "id": 7}
        call = request | {"method": "tools/call"}
        future = {"_meta": {"io.modelcontextprotocol/protocolVersion": "2999-01-01"}}
        for line, code in [
            (b'{"jsonrpc": ', -32700),
            (b"\xff\xfe\x00", -32700),
            (b"[" * 100000, -32700),
            (3, -32600),
            ([], -32600),
            (request, -32600),
            (request | {"method": "ping", "id": {}}, -32600),
            (request | {"method": "ping", "jsonrpc": "1.0"}, -32600),
            (request | {"method": "dance"}, -32601),
            (request | {"method": "initialize"}, -32602),
            (call, -32602),
            (call | {"params": [1]}, -32602),
            (call | {"params": {"name": "%s%n"}}, -32602),
            (call | {"params": {"name": "undo", "arguments": 3}}, -32602),
            (request | {"method": "tools/list", "params": future}, -32022),
        ]:
            with self.subTest(line=str(line)[:80]):
                self.assertEqual(self.ask(line)["error"]["code"], code)
        self.send({"jsonrpc": "2.0", "method": "notifications/unheard_of"})
        self.assertEqual(self.ask(request | {"method": "ping"}), request | {"result": {}})
        self.end()

    def test_wrong_arguments_of_every_tool_are_refused_by_name(self):
        self.serve_box()
        tools = self.ask({"jsonrpc": "2.0", "id": 1, "method": "tools/list"})["result"]["tools"]
        for tool in tools:
            name = tool["name"]
            self.assertIn(
                '"op"' if name == "scene_edit" else "colour", self.refusal(name, colour=1)
            )
            for key, schema in tool["inputSchema"]["properties"].items():
                if schema.get("type") in ("string", "integer", "boolean"):
                    self.refusal(name, **{key: [[]]})
        self.end()

    def test_a_refused_edit_leaves_the_scene_and_its_history(self):
        self.serve_box()
        self.call("scene_edit", op="set_name", id="box", name="Box")
        before = self.call("scene_get")
        edits = [
            {"op": "remove", "id": "floor"},
            {"op": "set_field", "id": "box", "path": "physics.mas", "value": 2},
        ]
        self.assertIn('did you mean "mass"', self.refusal("scene_edit", edits=edits))
        self.assertEqual(self.call("scene_get"), before)
        self.assertFalse(self.call("undo")["modified"])
        self.end()

    def test_it_touches_no_file_outside_the_project(self):
        secret = self.write("outside/secret.json", FALLING_BOX)
        self.serve_box()
        (self.folder / "game/link").symlink_to(secret.parent)
        self.call("scene_get")
        (self.folder / "empty").mkdir()
        (self.folder / "game/prefabs").symlink_to(self.folder / "empty")
        for path in ["../outside/secret", "link/secret", "link/new", str(secret.with_suffix(""))]:
            self.assertIn("inside the project", self.refusal("open", path=path + ".json"))
            self.assertIn(
                "inside the project", self.refusal("save", path=path + ".json", overwrite=True)
            )
            self.assertIn("inside the project", self.refusal("play", recording=path + ".rec"))
            self.refusal("scene_edit", op="make_prefab", id="box", name=path)
        self.assertEqual(list((self.folder / "empty").iterdir()), [])
        self.call("play")
        self.assertIn("inside the project", self.refusal("save_recording", path="link/new.rec"))
        self.end()
        self.assertEqual(list(secret.parent.iterdir()), [secret])
        self.assertEqual(json.loads(secret.read_text()), FALLING_BOX)

    def test_play_keeps_printing_off_the_channel_and_its_recording_replays(self):
        self.make_game(PRINTS, before="#include <stdio.h>")
        self.serve()
        self.assertIn("counter", self.call("schemas")["components"])
        self.call("play", seed=5)
        self.assertEqual(self.call("step", ticks=10)["messages"], ["not JSON"])
        self.assertIn("Play", self.refusal("scene_edit", op="remove", id="box"))
        self.call(
            "tool",
            name="set_field",
            arguments={"actor": "box", "path": "counter.count", "value": 100},
        )
        end = self.call("step", ticks=2)
        changes = self.call("history", id="box", path="counter.count", **{"from": 10})["changes"]
        self.assertEqual([change["tick"] for change in changes], [10, 11, 12])
        self.call("save_recording", path="run.rec")
        self.end()
        self.assertEqual(self.result("replay", "game/run.rec", "--headless")["hash"], end["hash"])

    def test_the_options_of_lua_fields_are_described_and_heeded(self):
        speed = 'field.f32(1, { label = "Pace", category = "Feel", step = 0.5, widget = "slider" })'
        serial = "field.i32(7, { read_only = true, hidden = true, order = 3 })"
        self.write(
            "game/scripts/door.lua",
            f"return {{ fields = {{ speed = {speed}, serial = {serial} }} }}",
        )
        self.write(
            "game/scripts/stun.lua", "return { runtime_only = true, fields = { left = 1.0 } }"
        )
        self.serve_box()
        (door,) = self.call("schemas", name="door")["components"]
        fields = {field["name"]: field for field in door["fields"]}
        self.assertEqual((fields["speed"]["label"], fields["speed"]["category"]), ("Pace", "Feel"))
        edit = {"op": "set_field", "id": "box", "value": 2}
        self.call("scene_edit", **edit, path="door.speed")
        self.assertIn("read-only", self.refusal("scene_edit", **edit, path="door.serial"))
        self.assertIn("run time", self.refusal("scene_edit", **edit, path="stun.left"))
        self.end()

    def test_recovered_work_is_not_saved_over_a_newer_file(self):
        self.serve_box()
        self.call("scene_edit", op="remove", id="box")
        self.end()
        self.write("game/scenes/main.json", FALLING_BOX | {"name": "Theirs"})
        self.serve()
        self.assertTrue(self.call("recover")["changed_on_disk"])
        self.assertIn("changed on disk", self.refusal("save"))
        self.end()

    def test_opening_the_oldest_run_keeps_it(self):
        self.serve_box()
        for _ in range(10):
            self.call("play")
            self.call("step", ticks=3)
        self.call("stop")
        runs = sorted((self.folder / "game/.reprise/play").glob("*.rec"))
        self.assertEqual(len(runs), 8)
        self.assertEqual(self.call("play", recording=str(runs[0]))["last_tick"], 3)
        self.end()
        self.assertTrue(all(run.exists() for run in runs))

    def test_a_save_cannot_break_the_rest_of_the_project(self):
        self.serve_box()
        self.assertIn("other files", self.refusal("save", path="configs/audio.json"))
        self.call("scene_edit", op="add", id="lid", parent_id="box")
        self.call("scene_edit", op="make_prefab", id="box", name="chest")
        self.call("scene_edit", op="set_name", id="box/lid", name="Lid")
        self.call("save")
        self.call("open", path="prefabs/chest.json")
        self.call("scene_edit", op="add", id="lock")
        self.call("save")
        self.call("scene_edit", op="remove", id="lid")
        self.assertIn("scenes/main.json", self.refusal("save"))
        self.end()
        self.assertEqual(self.actors("game", "--ticks", 0)["box/lock"]["parent_id"], "box")

    def test_an_actor_that_is_cut_and_pasted_keeps_its_uid(self):
        self.serve_box()
        text = json.dumps({"actors": [{"id": "key", "uid": "77"}]})
        self.call("scene_edit", edits=[{"op": "paste", "text": text}] * 2)
        uids = [actor.get("uid") for actor in self.call("scene_get", filter="key")["actors"]]
        self.assertEqual(uids, ["77", None])
        self.end()

    def test_a_history_says_from_where_changed_code_differs(self):
        self.make_game("self->count++;")
        self.serve()
        self.call("play")
        self.call("step", ticks=20)
        history = self.call("history", id="box", path="physics.body_type")
        self.assertEqual(history, {"changes": [{"tick": 0, "value": "Dynamic"}], "total": 1})
        self.call("save_recording", path="run.rec")
        self.call("stop")
        self.make_game("self->count += self->count < 10 ? 1 : 2;")
        self.call("play", recording="run.rec")
        self.assertEqual(
            self.call("history", id="box", path="counter.count")["differs_from_tick"], 11
        )
        self.end()

    def test_it_runs_the_playtests_and_leaves_unsaved_work_to_recover(self):
        for name, height in (("falls", 2), ("floats", -9)):
            expect = [{"actor": "box", "path": "transform.position.y", "less": height}]
            self.write(
                f"game/tests/{name}.json",
                {"kind": "reprise.playtest", "version": 1, "ticks": 90, "expect": expect},
            )
        self.serve_box()
        results = self.call("test")
        self.assertEqual((results["passed"], results["failed"]), (1, 1), results)
        self.call("scene_edit", op="remove", id="box")
        self.end()

        self.serve()
        self.assertTrue(self.call("scene_get")["recoverable"])
        self.call("recover")
        self.assertEqual(self.call("scene_get")["total"], 2)
        self.end()


if __name__ == "__main__":
    unittest.main()
