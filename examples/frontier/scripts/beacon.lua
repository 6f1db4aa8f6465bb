-- Lights when the explorer comes near, and is still alight on the next visit.

---@type beacon.script
return {
  fields = { flame = field.entity(), is_lit = false },

  on_collision = function(self, cx, collision)
    if self.is_lit or not collision.other.explorer then return end
    self.is_lit = true
    self.flame.render.color = { 1, 0.55, 0.15 }
    self.flame.render.emission = 5
    cx:send(cx.the_game, "lit_beacon")
  end,
}
