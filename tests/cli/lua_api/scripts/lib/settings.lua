-- Calls the methods for settings and documents. It needs a frame hook.
local function fails(part, method, ...)
  local ok, message = pcall(method, ...)
  assert(not ok and message:find(part, 1, true), message)
end

local function check_settings(cx)
  cx:reset_settings()
  assert(cx:setting("audio.music") == 1 and cx:setting_override("audio.music") == nil)
  assert(not cx:set_setting("audio.music", 0.5) and cx:setting_override("audio.music") == 0.5)
  assert(cx:apply_settings { ["render.bloom"] = "high", ["render.preset"] = "low", ["window.high_dpi"] = false })
  assert(cx:setting("render.bloom") == "high" and cx:setting("render.preset") == "low")
  assert(math.type(cx:setting("window.width")) == "integer" and cx:settings_need_restart())
  cx:reset_settings("window.high_dpi")
  assert(not cx:settings_need_restart() and cx:frame_rate() >= 0)

  fails('did you mean "render.bloom"', cx.setting, cx, "render.blom")
  fails("one of off, low, medium, high", cx.set_setting, cx, "render.bloom", true)
  fails("must be a number", cx.apply_settings, cx, { ["audio.muted"] = true, ["audio.voice"] = 0 / 0 })
  assert(cx:setting("audio.muted") == false)

  local first = cx:list_settings()[1]
  assert(first.name == "render.preset" and first.type == "choice" and first.values[4] == "ultra")
  cx:reset_settings()
end

local function check_documents(cx)
  assert(cx:load_document("input").actions and cx:document_override("input") == nil)
  cx:save_document("own", { list = { 1, 2.0, "é\n" }, empty = {}, on = false, big = math.mininteger })
  local own = cx:document_override("own")
  assert(math.type(own.list[1]) == "integer" and math.type(own.list[2]) == "float" and own.list[3] == "é\n")
  assert(next(own.empty) == nil and own.on == false and own.big == math.mininteger)

  own.self = own
  fails("hold itself", cx.save_document, cx, "own", own)
  fails("must be a sequence", cx.save_document, cx, "own", { 1, a = 2 })
  fails("no function", cx.save_document, cx, "own", { fails })
  fails("cannot be a document", cx.load_document, cx, "../own")
  assert(cx:load_document("own").on == false)
  cx:reset_document("own")
  assert(cx:load_document("own") == nil)
end

return function(cx)
  check_settings(cx)
  check_documents(cx)
end
