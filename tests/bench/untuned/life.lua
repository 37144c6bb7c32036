local size, alive, seed = 48, 0, 3
local now, next = {}, {}
local function wrap(k) if k < 0 then return k + size elseif k >= size then return k - size else return k end end
local function neighbours(r, c)
  local count = 0
  for dr = -1, 1 do for dc = -1, 1 do
    if (dr ~= 0 or dc ~= 0) and now[wrap(r + dr) + 1][wrap(c + dc) + 1] then count = count + 1 end
  end end
  return count
end
for i = 1, size do
  now[i], next[i] = {}, {}
  for j = 1, size do seed = (seed * 75 + 74) % 65537; now[i][j] = seed < 24000 end
end
for _ = 1, 180 do
  for i = 1, size do for j = 1, size do
    local n = neighbours(i - 1, j - 1)
    next[i][j] = n == 3 or n == 2 and now[i][j]
  end end
  for i = 1, size do for j = 1, size do
    now[i][j] = next[i][j]
    if now[i][j] then alive = alive + 1 end
  end end
end
io.write(alive, " \n")
