-- Twin of tour.alg. A salesman tries every tour, which exercises own variables and results that are passed by name.

local n, distance, city, count, tours = 9, {}, {}, {}, 0

local function exchange(x, a, b) x[a], x[b] = x[b], x[a] end

local function permute(x, n, first)
  if first then
    for k = 2, n do count[k] = 1 end
  end
  for k = 2, n do
    if count[k] < k then
      exchange(x, k, k % 2 == 0 and count[k] or 1)
      count[k] = count[k] + 1
      return false
    end
    count[k] = 1
  end
  return true
end

for map = 1, 3 do
  for i = 0, n do
    distance[i] = {}
    for j = 0, n do distance[i][j] = 1 + ((i + map) * (j + 7) * 37 + i * i) % 97 end
  end
  for i = 1, n do city[i] = i end
  local first, shortest = true, 1000000
  repeat
    local length = distance[0][city[1]] + distance[city[n]][0]
    for i = 2, n do length = length + distance[city[i - 1]][city[i]] end
    if length < shortest then shortest = length end
    tours = tours + 1
    local last = permute(city, n, first)
    first = false
  until last
  io.write(shortest, " ")
end
io.write(tours, " \n")
