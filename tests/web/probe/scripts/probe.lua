-- Counts what reaches it, plays music, and changes a setting when it is paused.
return {
  fields = { ticks = 0, presses = 0, is_held = false, up = 0.0 },

  start = function(_, cx) cx:play_music("asset://./fire") end,

  update = function(self, cx)
    self.ticks = self.ticks + 1
    self.presses = self.presses + (cx:pressed("act") and 1 or 0)
    self.is_held, self.up = cx:held("act"), cx:input("up")
    cx:set_score(self.ticks)
    if cx:pressed("fall") and cx.tick > 120 then cx:spawn { components = { physics = {} } } end
    assert(not cx:pressed("fail") or cx.tick <= 120, "<b>Oops</b>")
    if cx:pressed("finish") then cx:end_run("<b>Done</b>") end
  end,

  frame = function(self, cx)
    if cx:run_state() == "playing" and self.ticks < 20 then print("volume", cx:setting("audio.voice")) end
    if cx:run_state() == "paused" then
      cx:set_setting("audio.voice", 0.5)
      print("quieter")
    end
    if self.presses > 0 then cx:ask_run("resume") end -- Which must not end a shell's pause.
  end,
}
