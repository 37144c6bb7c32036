-- Twin of maze.alg. Searching breadth first exercises a graph that is held in arrays.

local n, seed, total = 3000, 5, 0
local first, target, depth, queue = {}, {}, {}, {}
for i = 1, n + 1 do first[i] = 4 * i - 3 end
for k = 1, 4 * n do
  seed = (seed * 1366 + 150889) % 714025
  target[k] = 1 + math.floor(seed * n / 714025)
end
for source = 1, 700 do
  for i = 1, n do depth[i] = -1 end
  depth[source], queue[1] = 0, source
  local head, tail = 1, 1
  while head <= tail do
    local u = queue[head]
    for e = first[u], first[u + 1] - 1 do
      local v = target[e]
      if depth[v] < 0 then depth[v] = depth[u] + 1; tail = tail + 1; queue[tail] = v end
    end
    total = total + depth[u]
    head = head + 1
  end
end
io.write(string.format("%d \n", total))
