-- Calls the methods of debug lines. test_flats.py runs it.

---@type surveyor.script
return {
  update = function(_, cx)
    if cx.tick == 1 then
      cx:debug_line({ -4, 2, 0 }, { 4, 2, 0 }, { color = { 1, 0, 0 }, seconds = 1 })
      cx:debug_arrow({ -4, 1, 0 }, { 4, 1, 0 }, { color = { 0, 0, 1 } })
    end
  end,

  frame = function(_, cx)
    cx:debug_sphere({ -3, -2, 0 }, 1, { is_on_top = true })
    cx:debug_box({ 0, -2, 0 }, { 1, 2, 1 }, { rotation = { 0, 0, 0, 1 } })
    cx:debug_axes({ 3, -2, 0 }, 1)
  end,
}
