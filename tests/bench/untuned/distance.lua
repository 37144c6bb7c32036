local seed, total, s, t = 1, 0, {}, {}
local function spell(word, length)
  for i = 1, length do seed = (seed * 75 + 74) % 65537; word[i] = math.floor(seed / 16385) end
end
local function lower(best, other) if other < best then return other end return best end
local function distance(a, b, m, n)
  local d = {}
  for i = 0, m do d[i + 1] = {i} end
  for j = 0, n do d[1][j + 1] = j end
  for i = 1, m do for j = 1, n do
    local cost = d[i][j] + (a[i] == b[j] and 0 or 1)
    cost = lower(cost, d[i][j + 1] + 1); cost = lower(cost, d[i + 1][j] + 1)
    d[i + 1][j + 1] = cost
  end end
  return d[m + 1][n + 1]
end
for _ = 1, 400 do spell(s, 120); spell(t, 100); total = total + distance(s, t, 120, 100) end
io.write(total, " \n")
