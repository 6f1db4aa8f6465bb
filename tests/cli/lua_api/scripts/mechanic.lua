-- Calls the methods of robots. test_robots.py runs it, on the robot of examples/balance.
---@type mechanic.script
return {
  fields = { angle = 0.0, spin = 0.0, up = 0.0, link = "" },

  update = function(self, cx)
    assert(cx:set_robot_control(cx.entity, "left", 0.25))
    assert(not pcall(cx.robot_sensor, cx, cx.entity, "up", 4))
    self.angle = cx:robot_joint_position(cx.entity, "left")
    self.spin = cx:robot_joint_velocity(cx.entity, "left")
    self.up = cx:robot_sensor(cx.entity, "up", 3)
    self.link = cx:robot_link(cx.entity, "left_wheel").actor.id
  end,
}
