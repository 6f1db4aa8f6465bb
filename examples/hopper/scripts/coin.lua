-- Spins until the hero takes it.
local effects = require "lib.effects"

---@type coin.script
return {
  fields = { spin = field.f32(140, { unit = "degrees/s" }) },

  update = function(self, cx)
    local transform = cx.entity.transform
    transform.rotation = quat.from_euler(vec3(0, self.spin * cx.time + 20 * transform.position.x, 0))
  end,

  on_collision = function(self, cx, collision)
    if not collision.other.hero then return end
    effects.burst(cx, "gold", cx.entity.transform.position)
    cx:send(cx.the_game, "collected")
    cx:set_active(cx.entity, false)
  end,
}
