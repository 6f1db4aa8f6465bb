-- Goes when the explorer takes it. Its cell remembers that, with no help from here.

---@type crystal.script
return {
  on_collision = function(self, cx, collision)
    if not collision.other.explorer then return end
    cx:send(cx.the_game, "found_crystal")
    cx:despawn(cx.entity)
  end,
}
