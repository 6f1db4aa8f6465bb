// The official TypeScript SDK's client builds a scene and plays it, in each era of the protocol.
import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import process from "node:process";
import { test } from "node:test";

import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";

const reprise = process.env.REPRISE ?? join(import.meta.dirname, "../../build/reprise");

const files = {
  "scenes/main.json": '{"kind": "reprise.scene", "version": 1, "actors": []}\n',
  "configs/input.json": '{"actions": {"jump": "key:space"}}\n',
  "scripts/jumper.lua": `
    return {
      fields = { jumps = 0 },
      update = function(self, cx)
        if cx:pressed("jump") then
          self.jumps = self.jumps + 1
          cx.entity.physics.velocity.y = 6
        end
      end,
    }`,
};

function makeProject(t) {
  const folder = mkdtempSync(join(tmpdir(), "reprise mcp "));
  t.after(() => rmSync(folder, { recursive: true }));
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), text);
  }
  return folder;
}

async function build(call) {
  const { operations } = await call("schemas");
  assert.ok(JSON.stringify(operations).includes("set_transform"));
  const solid = (mesh, physics) => ({ render: { mesh: `asset://./models/${mesh}` }, physics });
  await call("scene_edit", {
    edits: [
      { op: "add", id: "camera", archetype: "camera", transform: { position: [0, 2, 8] } },
      { op: "add", id: "sun", archetype: "light", transform: { rotation_euler: [-50, 30, 0] } },
      { op: "add", id: "floor", components: solid("cube", {}) },
      { op: "set_transform", id: "floor", position: [0, -0.5, 0], scale: [10, 1, 10] },
      { op: "add", id: "ball", components: solid("sphere", { collider_shape: "Sphere" }) },
      { op: "set_field", id: "ball", path: "physics.body_type", value: "Dynamic" },
      { op: "set_field", id: "ball", path: "transform.position.y", value: 3 },
      { op: "add_component", id: "ball", component: "jumper" },
    ],
  });
  await call("scene_edit", { op: "remove", id: "floor" });
  await call("undo");
  const { actors } = await call("scene_get");
  assert.deepEqual(
    actors.map((actor) => actor.id),
    ["camera", "sun", "floor", "ball"],
  );
}

async function play(call) {
  const height = async () =>
    (await call("query", { id: "ball", path: "transform.position.y" })).value;
  await call("play");
  const landed = await call("step", { ticks: 120 });
  assert.ok(Math.abs((await height()) - 0.5) < 0.05);
  await call("input", { action: "jump", value: 1 });
  const end = await call("step", { ticks: 30 });
  assert.ok((await height()) > 2);

  assert.equal((await call("rewind", { id: "ball", path: "jumper.jumps" })).tick, 121);
  assert.equal((await call("rewind", { tick: 120 })).hash, landed.hash);
  assert.equal((await call("step", { ticks: 30 })).hash, end.hash);
  await call("tool", {
    name: "set_field",
    arguments: { actor: "ball", path: "transform.position.y", value: 9 },
  });
  assert.equal(await height(), 9);
  return landed.hash;
}

for (const mode of ["legacy", "auto", { pin: "2026-07-28" }]) {
  test(`it builds and plays a scene, negotiating by ${JSON.stringify(mode)}`, async (t) => {
    const folder = makeProject(t);
    const env = { ...process.env, DISPLAY: "" };
    const client = new Client({ name: "test", version: "1" }, { versionNegotiation: { mode } });
    await client.connect(
      new StdioClientTransport({ command: reprise, args: ["mcp", folder], env }),
    );
    try {
      const call = async (name, given = {}) => {
        const result = await client.callTool({ name, arguments: given });
        assert.equal(result.isError, false, result.content[0].text);
        return result.structuredContent;
      };
      const { tools } = await client.listTools();
      assert.ok(tools.some((tool) => tool.name === "scene_edit"));
      await build(call);
      const hash = await play(call);

      const shot = await client.callTool({
        name: "screenshot",
        arguments: { width: 96, height: 54 },
      });
      const png = Buffer.from(shot.content[1].data, "base64");
      assert.deepEqual(
        [png.toString("latin1", 1, 4), png.readUInt32BE(16), png.readUInt32BE(20)],
        ["PNG", 96, 54],
      );
      await call("stop");
      await call("save");
      const run = execFileSync(reprise, ["run", folder, "--headless", "--ticks", "120", "--json"]);
      assert.equal(JSON.parse(run).hash, hash);
    } finally {
      await client.close();
    }
  });
}
