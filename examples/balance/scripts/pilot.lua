-- Says where the robot is to go, and how well it is doing that. Its policy does the driving.
local TOP_SPEED, TOP_TURN = 1.2, 2.0
local FALLEN = 0.6 -- The cosine of its tilt.

---@param cx Context
local function ease(cx, from, to)
  return from + (to - from) * math.min(4 * cx.dt, 1)
end

---@type pilot.script
return {
  fields = {
    -- In training, nobody is at the keys, so it makes up a new wish every two seconds.
    wanders = false,
    wish = vec2(0, 0),
    speed = 0.0,
    turn = 0.0,
    reward = 0.0,
    has_fallen = false,
  },

  update = function(self, cx)
    if not self.wanders then
      self.wish = vec2(cx:input("turn"), cx:input("drive"))
    elseif cx.tick % 100 == 0 then
      self.wish = vec2(cx:random_range(-1, 1), cx:random_range(-1, 1))
    end
    self.speed = ease(cx, self.speed, self.wish.y * TOP_SPEED)
    self.turn = ease(cx, self.turn, -self.wish.x * TOP_TURN)

    local robot = cx.entity
    local speed_error = (cx:robot_sensor(robot, "speed", 2) - self.speed) / TOP_SPEED
    local turn_error = (cx:robot_sensor(robot, "spin", 3) - self.turn) / TOP_TURN
    self.reward = 1 / (1 + 4 * speed_error * speed_error + 4 * turn_error * turn_error)
    self.has_fallen = cx:robot_sensor(robot, "up", 3) < FALLEN
    if self.has_fallen and not self.wanders then
      cx:end_run("It fell over")
    end
  end,
}
