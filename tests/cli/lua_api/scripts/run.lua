-- Calls every method for the run. With no shell, it is playing from the first tick to the last.
---@type run.script
return {
  update = function(_, cx)
    cx:set_score(cx.tick)
    if cx.tick == 50 then cx:end_run("Fifty") end
  end,

  frame = function(_, cx)
    assert(cx:run_state() == "playing" and cx:hud_opacity() == 1)
    assert(cx:local_player() == 1 and cx:player_count() == 1)
    assert(cx:is_present(1) and not cx:is_present(2) and not cx:held("jump", 2))
    if cx:wants_options() then
      cx:close_options()
      cx:ask_run("resume")
    end
  end,
}
