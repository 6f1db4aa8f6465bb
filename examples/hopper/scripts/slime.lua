-- An enemy: harmless from above, and deadly from the side.
local effects = require "lib.effects"

---@type slime.script
return {
  fields = { model = field.entity(), bounce = field.f32(14, { unit = "m/s" }) },

  update = function(self, cx)
    local wobble = 0.08 * math.sin(9 * cx.time)
    local patrol = cx.entity.patrol
    local heading = patrol and math.sin(patrol.progress * 2 * math.pi) or 0
    self.model.transform.scale = { 1 - wobble, 1 + wobble, 1 }
    self.model.transform.rotation = quat.from_euler(vec3(0, 40 * heading, 0))
  end,

  on_collision = function(self, cx, collision)
    local other = collision.other
    if not other.hero then return end
    local position = cx.entity.transform.position
    if other.character.grounded or other.transform.position.y < position.y + 0.6 then
      cx:send(other, "hurt")
      return
    end
    effects.burst(cx, "slime", position)
    cx:send(other, "launch", { speed = self.bounce })
    cx:send(cx.the_game, "stomped")
    cx:set_active(cx.entity, false)
  end,
}
