-- Particles. They are part of the world, so a rewind draws them back in.
local GRAVITY = vec3(0, -14, 0)
local SHRINKING = 0.4

---@type Script
return {
  swarms = {
    spark = {
      capacity = 2000,
      fields = { position = vec3(), velocity = vec3(), size = field.f32(0.3), color = color(1, 1, 1) },
      drawn = { position = "position", velocity = "velocity", scale = "size", color = "color" },
      integrate = function(swarm, cx)
        cx:add_to_column(swarm, "velocity", GRAVITY, cx.dt)
        cx:add_to_column(swarm, "position", "velocity", cx.dt)
        cx:add_to_column(swarm, "size", -SHRINKING * cx.dt)
        cx:retire_outside(swarm, "size", 0.02)
      end,
    },
  },
}
