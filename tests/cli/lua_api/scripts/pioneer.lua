-- Calls the methods of layers, streaming and runtime geometry. test_streaming.py runs it, in a
-- partitioned scene with 10 m cells, beside a scene "inn".

---@type table<integer, fun(cx: Context)>
local steps = {}

steps[0] = function(cx)
  assert(cx:is_warming_up() and cx:set_stream_focus({ 5, 0, 5 }))
  cx:load_layer("inn", { mode = "additive", gated = true, priority = 1 })
  cx:load_layer("nowhere")
  assert(cx:cancel_layer("nowhere") and cx:layer_status("inn").state == "queued")
end

steps[20] = function(cx)
  local stream, inn = cx:stream_status(), cx:layer_status("inn")
  assert(not stream.is_warming_up and stream.focus_cell == vec3() and stream.pending == 0)
  assert(cx:is_resident(vec3(5, 0, 5)) and not cx:is_resident(vec3(95, 0, 5)))
  assert(inn.state == "waiting" and inn.stage == "gpu" and cx:present_layer("inn"))
  assert(cx:stream_adopt(cx:spawn { id = "dropped", position = { 6, 0, 6 } }))
end

steps[22] = function(cx)
  local guest = cx:spawn { id = "guest" }
  assert(cx:layer_adopt(guest, "inn") and cx:layer_of(guest) == "inn" and not cx:layer_of(cx.entity))
  assert(cx:unload_layer("inn") and cx:set_stream_focus({ 95, 0, 5 }))
  cx:warm_up()
end

steps[40] = function(cx)
  assert(not cx:find("guest") and not cx:find("dropped") and cx:stream_status().kept == 1)
  cx:forget_changes()
  assert(cx:stream_status().kept == 0)
end

steps[41] = function(cx)
  local size = vec3(10, 0, 10)
  local cell = cx:cell_of(vec3(-1, 7, 25), size)
  assert(cell == vec3(-1, 0, 2) and cx:cell_distance(cell, vec3()) == 2)
  cx:define_streamer("land", { cell_size = size, load_radius = 1, budget = 2 })
  local loads, unloads = cx:update_streamer("land", vec3(-1, 7, 25))
  assert(#loads == 2 and #unloads == 0 and loads[1] == cell and cx:cell_state("land", cell) == "loading")
  cx:note_cell("land", cell, "loaded")
  assert(cx:streamer_status("land").resident == 1)
  cx:remove_streamer("land")
  assert(not cx:streamer_status("land").is_defined)

  cx:overlay_put("edits", cell, "a\0b")
  cx:overlay_put("edits", vec3(), "c")
  assert(cx:overlay_get("edits", cell) == "a\0b" and cx:overlay_take("edits", vec3()) == "c")
  assert(#cx:overlay_cells("edits") == 1)
  cx:overlay_clear("edits")
  assert(not cx:overlay_get("edits", cell))
end

steps[42] = function(cx)
  local chunk = cx:spawn { id = "chunk", components = { physics = { collider_shape = "Mesh" } } }
  local kinds, heights = {}, {}
  for i = 1, 16 * 16 * 16 do kinds[i] = i <= 256 and 2 or 0 end
  for i = 1, 16 * 16 do heights[i] = 4 end
  assert(cx:set_chunk(chunk, kinds) and cx:pile_chunk(chunk, heights, 1))
  assert(cx:generate_mesh(cx:spawn(), "", "") and not cx:is_geometry_ready(chunk))
end

steps[43] = function(cx)
  assert(cx:get_voxel(vec3(1, 0.5, 1)) == 2 and cx:get_voxel(vec3(1, 3.5, 1)) == 1)
  assert(not cx:get_voxel(vec3(-5, 0, 0)) and cx:set_voxel(vec3(1.5, 4.5, 1.5), 3) == 1)
  assert(cx:fill_voxels(vec3(4, 4, 4), vec3(6, 5, 6), 3) == 4)
  assert(cx:dig_voxels(vec3(8.5, 3.5, 8.5), 0.6) == 1)
end

steps[55] = function(cx)
  local hit = assert(cx:cast { origin = { 8.5, 9, 8.5 }, direction = { 0, -1, 0 } })
  assert(cx:is_geometry_ready(hit.entity) and math.abs(hit.point.y - 3) < 1e-3)
end

---@type pioneer.script
return {
  fields = { passed = 0 },

  update = function(self, cx)
    if steps[cx.tick] then
      steps[cx.tick](cx)
      self.passed = self.passed + 1
    end
  end,
}
