-- Twin of chains.c. A hash table with chains exercises malloc and free, and lists of structs.

local buckets, slots, seed, squares = 509, {}, 1, 0
for b = 1, buckets do slots[b] = false end

local function find(key)
  local e = slots[key % buckets + 1]
  while e and e.key ~= key do e = e.next end
  if not e then
    e = { key = key, count = 0, next = slots[key % buckets + 1] }
    slots[key % buckets + 1] = e
  end
  return e
end

for _ = 1, 80 do
  for _ = 1, 20000 do
    seed = (seed * 1229 + 351750) % 1664501
    local e = find(seed % 4000)
    e.count = e.count + 1
  end
  for b = 1, buckets do
    while slots[b] do
      local e = slots[b]
      squares = squares + e.count * e.count
      slots[b] = e.next
    end
  end
end
print(string.format("%d", squares))
