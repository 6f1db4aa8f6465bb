-- Follows the player's input from side to side.
local REACH = 6

---@type bowl.script
return {
  fields = { speed = field.f32(8, { unit = "m/s" }) },

  update = function(self, cx)
    local position = cx.entity.transform.position
    local speed = cx:held("dash") and 2 * self.speed or self.speed
    local x = position.x + cx:input("move") * speed * cx.dt
    cx.entity.transform.position = vec3(math.min(math.max(x, -REACH), REACH), position.y, 0)
  end,
}
