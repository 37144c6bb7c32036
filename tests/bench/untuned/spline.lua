-- Twin of spline.alg. A cubic spline exercises work arrays in a procedure, a binary search and a function with
-- several statements.

local n, x, y, m = 200, {}, {}, {}
local abs, floor = math.abs, math.floor

local function moments(x, y, m, n)
  local diagonal, right = { [0] = 1.0 }, { [0] = 0.0 }
  for i = 1, n - 1 do
    local before, after = x[i] - x[i - 1], x[i + 1] - x[i]
    local factor = i == 1 and 0.0 or before / diagonal[i - 1]
    diagonal[i] = 2 * (before + after) - factor * before
    right[i] = 6 * ((y[i + 1] - y[i]) / after - (y[i] - y[i - 1]) / before) - factor * right[i - 1]
  end
  m[0], m[n] = 0.0, 0.0
  for i = n - 1, 1, -1 do m[i] = (right[i] - (x[i + 1] - x[i]) * m[i + 1]) / diagonal[i] end
end

local function spline(t)
  local low, high = 0, n
  while high - low > 1 do
    local middle = floor((low + high) / 2)
    if x[middle] > t then high = middle else low = middle end
  end
  local h = x[high] - x[low]
  local a = (x[high] - t) / h
  local b = 1 - a
  return a * y[low] + b * y[high] + ((a * a - 1) * a * m[low] + (b * b - 1) * b * m[high]) * h * h / 6
end

local worst, total = 0.0, 0.0
for trial = 1, 900 do
  for k = 0, n do
    x[k] = k * (k + n) / (2 * n * n)
    y[k] = 1 / (1 + trial * x[k] * x[k])
  end
  moments(x, y, m, n)
  for k = 1, 700 do
    local t = k / 701
    local v = spline(t)
    total = total + v
    local error = abs(v - 1 / (1 + trial * t * t))
    if error > worst then worst = error end
  end
end
io.write(string.format("%d %d \n", floor(total * 1000), floor(worst * 1000000000)))
