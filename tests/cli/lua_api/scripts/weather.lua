-- Calls the methods of scenery. test_scenery.py runs it, in a scene that has the emitter.
---@type weather.script
return {
  fields = { day = 0.0, night = 0.0, moon = 0.0 },

  update = function(self, cx)
    local sun, moon = cx:sky_bodies()
    if cx.tick == 0 then
      self.day = sun.y
      cx:resource("environment").source = "atmosphere"
      cx:resource("atmosphere").time_of_day = 0
      local burst = cx:burst(cx:find("sparks"), { 1, 2, 3 }, 30)
      assert(burst.particles.burst == 30 and burst.particles.lifetime == 0.25)
      assert(not pcall(cx.burst, cx, cx.entity, { 0, 0, 0 }, 1))
      assert(not pcall(cx.burst, cx, burst, { 0, 0, 0 }, -1))
    else
      self.night, self.moon = sun.y, moon.y
    end
  end,
}
