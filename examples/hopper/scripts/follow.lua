-- Keeps the camera on the hero, and a little ahead.
local ease = require "lib.ease"

---@type follow.script
return {
  fields = {
    target = field.entity(),
    lead = field.f32(3.5, { unit = "m", doc = "How far ahead of the hero it looks" }),
    height = field.f32(4.2, { unit = "m" }),
  },

  late_update = function(self, cx)
    local hero = self.target and self.target.hero
    if not hero then return end
    local aim, position = self.target.transform.position, cx.entity.transform.position
    position.x = ease.approach(position.x, aim.x + self.lead * hero.facing, 0.3, cx.dt)
    -- It does not go down into the pits.
    position.y = ease.approach(position.y, math.max(aim.y, 0.6) + self.height, 0.45, cx.dt)
  end,
}
