local t, total = {}, 0.0
local function sum(from, to, term) local s = 0.0; for index = from, to do s = s + term(index) end return s end
for i = 1, 22 do
  t[i] = {}
  for j = 1, 22 do t[i][j] = {}; for k = 1, 22 do t[i][j][k] = k == 1 and 100.0 or 0.0 end end
end
for _ = 1, 300 do
  for i = 2, 21 do for j = 2, 21 do for k = 2, 21 do
    t[i][j][k] = (t[i - 1][j][k] + t[i + 1][j][k] + t[i][j - 1][k] + t[i][j + 1][k] + t[i][j][k - 1] + t[i][j][k + 1]) / 6
  end end end
  total = total + sum(2, 21, function(i) return sum(2, 21, function(j) return sum(2, 21, function(k) return t[i][j][k] end) end) end)
end
io.write(math.floor(total), " \n")
