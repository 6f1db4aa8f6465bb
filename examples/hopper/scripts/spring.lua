-- Throws the hero upwards.
local ease = require "lib.ease"
local effects = require "lib.effects"

---@type spring.script
return {
  fields = { model = field.entity(), speed = field.f32(24, { unit = "m/s" }) },

  update = function(self, cx)
    local scale = self.model.transform.scale
    scale.y = ease.approach(scale.y, 1, 0.15, cx.dt)
  end,

  on_collision = function(self, cx, collision)
    if not collision.other.hero then return end
    self.model.transform.scale.y = 2.4
    effects.burst(cx, "dust", cx.entity.transform.position)
    cx:send(collision.other, "launch", { speed = self.speed })
  end,
}
