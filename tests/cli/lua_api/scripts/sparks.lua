---@type Script
return {
  swarms = {
    spark = {
      capacity = 100,
      fields = { position = vec3(), velocity = vec3(0, 6, 0), life = 0.5, row = 0 },
      drawn = { position = "position", velocity = "velocity" },
      integrate = function(swarm, cx)
        cx:add_to_column(swarm, "position", "velocity", cx.dt)
        cx:add_to_column(swarm, "velocity", { 0, -1, 0 }, cx.dt)
        cx:add_to_column(swarm, "life", -cx.dt)
        cx:retire_outside(swarm, "life", 0)
      end,
      update = function(self, cx, row)
        self.row = row
        self.position.x = self.position.x + cx:random()
      end,
    },
    pebble = { capacity = 4, fields = { mass = field.f32(1) } },
  },
}
