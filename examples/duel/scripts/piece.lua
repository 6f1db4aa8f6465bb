-- Whatever goes back to its place for each round.

---@type piece.script
return {
  fields = { home = field.vec3({ 0, 0, 0 }, { transient = true }) },

  start = function(self, cx)
    self.home = cx.entity.transform.position
  end,

  on_message = function(self, cx, message)
    if message.name ~= "round" then return end
    local body = cx.entity.physics
    cx.entity.transform.position, cx.entity.transform.rotation = self.home, quat()
    body.velocity, body.angular_velocity = vec3(0, 0, 0), vec3(0, 0, 0)
  end,
}
