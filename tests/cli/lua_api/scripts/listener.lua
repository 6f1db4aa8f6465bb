---@type listener.script
return {
  fields = { heard = "", timer = field.entity() },
  messages = { damage = { fields = { amount = 1, kind = "blunt" } }, ring = {}, beat = {} },

  start = function(self, cx)
    cx:after(0.1, "damage", { amount = 7 })
    self.timer = cx:every(0.25, "beat")
    assert(cx:is_timer_running(self.timer) and math.abs(cx:timer_left(self.timer) - 0.25) < 1e-6)
  end,

  on_message = function(self, cx, message)
    local payload = message.payload
    local detail = message.name == "damage" and payload.amount .. payload.kind or ""
    self.heard = ("%s%s%s@%d "):format(self.heard, message.name, detail, cx.tick)
    if message.name == "beat" and cx.tick >= 30 then
      assert(cx:cancel_timer(self.timer) and not cx:cancel_timer(self.timer))
      assert(not cx:is_timer_running(self.timer) and cx:timer_left(self.timer) == 0)
    end
  end,
}
