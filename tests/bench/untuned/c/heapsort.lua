-- Twin of heapsort.c. Heapsort exercises an array that is passed as a pointer, and a function that swaps two of its elements.

local count, numbers, seed, check = 20000, {}, 1, 0

local function swap(t, a, b) t[a], t[b] = t[b], t[a] end

local function sift(heap, root, size)
  while 2 * root <= size do
    local child = 2 * root
    if child < size and heap[child + 1] > heap[child] then child = child + 1 end
    if heap[root] >= heap[child] then return end
    swap(heap, root, child)
    root = child
  end
end

for _ = 1, 12 do
  for i = 1, count do
    seed = (seed * 1229 + 351750) % 1664501
    numbers[i] = seed
  end
  for i = count / 2, 1, -1 do sift(numbers, math.floor(i), count) end
  for i = count, 2, -1 do
    swap(numbers, 1, i)
    sift(numbers, 1, i - 1)
  end
  check = check + numbers[math.floor(count / 3) + 1]
end
print(string.format("%d", check))
