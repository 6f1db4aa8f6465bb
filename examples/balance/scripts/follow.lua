-- Keeps the camera behind the robot.
---@type follow.script
return {
  fields = { offset = field.vec3({ 1.3, 1.2, 2.2 }, { unit = "m" }) },

  late_update = function(self, cx)
    local body = cx:find("scooter/body")
    if not body then return end
    local aim, position = body.transform.position, cx.entity.transform.position
    local share = math.min(3 * cx.dt, 1)
    position.x = position.x + (aim.x + self.offset.x - position.x) * share
    position.z = position.z + (aim.z + self.offset.z - position.z) * share
    position.y = self.offset.y
  end,
}
