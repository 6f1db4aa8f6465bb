-- A lantern. The hero's next life begins at the last one that was touched.
local effects = require "lib.effects"

---@type checkpoint.script
return {
  fields = { lamp = field.entity(), is_lit = false },

  on_collision = function(self, cx, collision)
    local hero = collision.other.hero
    if not hero then return end
    hero.home = cx.entity.transform.position + vec3(0, 1, 0)
    self.is_lit = true
  end,

  on_message = function(self, cx, message)
    if message.name == "restart" then self.is_lit = false end
  end,

  on_changed = function(self, cx)
    self.lamp.render.emission = self.is_lit and 3 or 0
    if self.is_lit then effects.burst(cx, "mint", cx:world_transform(self.lamp).position) end
  end,
}
