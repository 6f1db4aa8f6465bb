-- Falls until it is caught or missed.
local RIM, BOWL_RADIUS = 0.9, 1.4

---@type gem.script
return {
  fields = { speed = field.f32(5, { unit = "m/s" }) },

  update = function(self, cx)
    local transform = cx.entity.transform
    local position = transform.position - vec3(0, self.speed * cx.dt, 0)
    transform.position = position
    transform.rotation = quat.from_euler(vec3(0, 60 * position.y, 0))

    local bowl = cx:find("bowl")
    local is_caught = bowl and math.abs(bowl.transform.position.x - position.x) < BOWL_RADIUS
    if position.y < (is_caught and RIM or 0) then
      cx:send(cx.the_game, is_caught and "caught" or "missed")
      cx:despawn(cx.entity)
    end
  end,
}
