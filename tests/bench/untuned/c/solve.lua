-- Twin of solve.c. Gaussian elimination exercises arrays of variable length with two subscripts, as parameters too.

local function eliminate(n, a)
  local logarithm = 0
  for k = 1, n do
    logarithm = logarithm + math.log(math.abs(a[k][k]))
    for i = k + 1, n do
      local factor = a[i][k] / a[k][k]
      for j = k, n do a[i][j] = a[i][j] - factor * a[k][j] end
    end
  end
  return logarithm
end

local total = 0
for n = 10, 114 do
  local a = {}
  for i = 1, n do
    a[i] = {}
    for j = 1, n do a[i][j] = i == j and n + 0.0 or 1.0 / (i + 2 * j - 2) end
  end
  total = total + eliminate(n, a)
end
print(string.format("%.3f", total))
