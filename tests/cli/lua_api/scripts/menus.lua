-- Calls every method for the canvas and for menus. tests/script/test_menus.c works them.
return {
  resources = { hud = { presentation = true, fields = { width = field.vec2(), shown = 0.0 } } },

  frame = function(_, cx)
    local hud = cx:resource("hud")
    hud.width = cx:spring(hud.width, cx:measure_text { text = "Go!" }.x, { bounce = 0.3 })
    hud.shown = cx:transition(hud.shown, not cx:is_motion_reduced(), 0.2)
    cx:opacity(cx:ease(hud.shown, "out"), function()
      cx:image { texture = "", size = { hud.width.x, 0 } }
      cx:panel({ anchor = "bottom_left" }, function()
        cx:row(function()
          cx:picture { texture = "", size = { 24, 24 } }
          cx:space()
          cx:column(function() cx:progress_bar("Health", 0.5) end)
        end)
      end)
    end)
    if cx:back() then cx:open_menu("cheats") end
    if cx:is_menu_open("cheats") then
      cx:menu("cheats", { title = "Cheats" }, function()
        cx:heading("The patient")
        cx:label("Nobody will know.", { is_faint = true })
        local amount, has_slid = cx:slider("Heal", 0, { max = 10, step = 1 })
        if has_slid then cx:call_tool("heal", { target = cx:find("patient"), amount = amount }) end
        if cx:toggle("Jump", false) then cx:tap_action("jump") end
        cx:set_action("jump", cx:choice("Hold", 1, { "No", "Yes" }) - 1)
        cx:list(200, function() cx:settings_controls() end)
        cx:enable_controls(true)
        cx:prefer_next()
        if cx:button("Close") then cx:close_menu("cheats") end
      end)
    end
    cx:options_menu()
  end,
}
