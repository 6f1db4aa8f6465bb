return {
  update = function(self) self.count = self.count + 1 end,
}
