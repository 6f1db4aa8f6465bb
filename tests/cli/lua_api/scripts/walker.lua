---@type walker.script
return {
  fields = { events = "", held = 0 },

  note = function(self, cx, event) self.events = ("%s%s@%d "):format(self.events, event, cx.tick) end,

  update = function(self, cx)
    local jump = cx:pressed("jump")
    local result = cx:drive(cx.entity, { move = { cx:input("move_x"), 0 }, jump = jump })
    if result.jumped then self:note(cx, "jumped") end
    if cx:released("jump") then self:note(cx, "released") end
    if cx:held("jump") then self.held = self.held + 1 end
    local camera = cx:primary_camera()
    assert(cx:apply_rig(camera, camera, cx.entity, { yaw = 0.5 }))
  end,
}
