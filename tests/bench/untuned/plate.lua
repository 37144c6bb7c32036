-- Twin of plate.alg. Heat in a plate exercises a stencil over a two-dimensional array.

local t = {}
for i = 1, 62 do
  t[i] = { 100.0 }
  for j = 2, 62 do t[i][j] = 0.0 end
end
for _ = 1, 2500 do
  for i = 2, 61 do
    local above, row, below = t[i - 1], t[i], t[i + 1]
    for j = 2, 61 do row[j] = 0.25 * (above[j] + below[j] + row[j - 1] + row[j + 1]) end
  end
end
io.write(string.format("%d \n", math.floor(t[31][31] * 1000000)))
