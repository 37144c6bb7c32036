-- Romberg integration with non-local counters and a table that outlives the call.

local evaluations, total, scale = 0, 0.0, 0.0
local t = {}

local function romberg(f, a, b, order)
  local h, n = b - a, 1
  t[1] = (f(a) + f(b)) / 2
  for k = 1, order do
    local sum = 0.0
    h = h / 2
    for i = 1, 2 * n - 1, 2 do sum = sum + f(a + i * h) end
    t[k + 1] = (sum / n + t[k]) / 2
    local power = 1.0
    for j = k, 1, -1 do
      power = 4 * power
      t[j] = t[j + 1] + (t[j + 1] - t[j]) / (power - 1)
    end
    n = 2 * n
  end
  return t[1] * (b - a)
end

local function witch(x)
  evaluations = evaluations + 1
  return scale / (1 + x * x)
end

for pass = 1, 40000 do
  scale = pass / 10000
  total = total + romberg(witch, 0.0, 1.0, 7)
end
io.write(string.format("%.12g %d \n", total, evaluations))
