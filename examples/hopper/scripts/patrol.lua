-- Goes to and fro. Platforms and slimes both carry this script.
local ease = require "lib.ease"

---@type patrol.script
return {
  -- Before physics, so that the body is where the hero sees it.
  group = "pre_physics",
  fields = {
    travel = field.vec3(vec3(4, 0, 0), { unit = "m", doc = "From where it starts to where it turns" }),
    period = field.f32(4, { unit = "s", range = { 0.1, 600 } }),
    progress = field.f64(0, { transient = true, doc = "From 0 to 1 in each round trip" }),
  },

  update = function(self, cx)
    local before = ease.swing(self.progress)
    self.progress = (self.progress + cx.dt / self.period) % 1
    local transform = cx.entity.transform
    transform.position = transform.position + self.travel * (ease.swing(self.progress) - before)
  end,
}
