-- Calls the methods of sound. test_sound.py runs it, in a project that has the sounds.
local BEEP = "asset://./sounds/beep"

---@type jukebox.script
return {
  fields = { heard = "" },

  update = function(self, cx)
    if cx.tick == 1 then
      assert(cx:music_time() == 0)
      cx:play_sound(BEEP)
      cx:play_sound(BEEP, { at = { 1, 2, 3 }, volume = 0.5, pitch = 2, bus = "voice", priority = 1 })
      cx:play_sound(BEEP, { on = cx.entity, min_distance = 1, max_distance = 9 })
      cx:play_music("asset://./music/tones", 0.5)
      self.heard = cx:resource("soundtrack").sound
    elseif cx.tick == 4 then
      assert(cx:restart_emitter(cx.entity))
      cx:resource("volumes").music = 0.25
    elseif cx.tick == 8 then
      assert(cx:music_time() == 6 / 60, "it is heard from the tick after the one that chose it")
      cx:stop_music(2)
    end
  end,

  frame = function(_, cx) cx:play_interface_sound(BEEP, { volume = 0.5, pitch = 1.5 }) end,
}
