-- Fills a strip with copies of a prefab: one layer of the backdrop, or the flowers on a cliff.

---@type scatter.script
return {
  fields = {
    prefab = "scenery/tree",
    count = field.i32(10, { range = { 0, 1000 } }),
    area = field.vec3(vec3(10, 0, 0), { unit = "m", doc = "The extents of the strip, about this actor" }),
    sizes = field.vec2(vec2(0.8, 1.2), { doc = "The least and the greatest scale" }),
  },

  start = function(self, cx)
    for slot = 1, self.count do
      -- One in each slot along X leaves neither clumps nor gaps.
      local place = vec3((slot - cx:random()) / self.count - 0.5, cx:random() - 0.5, cx:random() - 0.5)
      local size = cx:random_range(self.sizes.x, self.sizes.y)
      cx:spawn {
        prefab = self.prefab,
        parent = cx.entity,
        position = place * self.area,
        scale = { size, size, size },
      }
    end
  end,
}
