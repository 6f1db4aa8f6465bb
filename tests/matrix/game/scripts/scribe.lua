-- All that Lua would otherwise take from the machine: math, orders, and the spelling of numbers.
return {
  fields = { sum = 0.0, text = "", beats = 0 },
  messages = { beat = { fields = { size = 1.0 } } },

  update = function(self, cx)
    local x = cx:random_range(0.1, 9) + cx:input("push") / 20
    local values = {
      sine = math.sin(x * 1e3), power = x ^ 2.7, root = x ^ 0.5, angle = math.atan(x, 3), rest = -x % 0.7,
      exponent = math.exp(x), logarithm = math.log(x, 3), [x] = math.tan(x), [cx.tick] = math.random(),
      whole = (math.maxinteger // (cx.tick + 3)) * 7 >> 40, parsed = tonumber(string.format("%.15g", x / 3)),
    }
    local keys = {}
    for key, value in pairs(values) do
      self.sum = self.sum * 0.99 + value
      keys[#keys + 1] = tostring(key)
    end
    table.sort(keys, function(a, b) return #a < #b end)
    local holes = { 1, 2, nil, 4, [x // 1 + 5] = 1 }
    self.text = string.format("%s %a %5.2f %e %d", table.concat(keys), x, 0 / 0, x * 1e300, #holes)
    self.text = self.text .. string.format(" %a %s", x * 1e-320, math.log(x, 2) + tonumber("0x1.8p3"))
    self.sum = self.sum + string.unpack("<i4", string.pack("<f", x)) % 97 + self.text:byte(#self.text // 2)
    local spin = quat.from_euler(vec3(x, x * 20, 5))
    cx:send(cx.entity, "beat", { size = (spin * vec3(1, 2, 3)):normalized().y })
  end,

  on_message = function(self, _, message)
    self.beats = self.beats + 1
    self.sum = self.sum + message.payload.size
  end,
}
