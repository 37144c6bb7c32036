local function node(key) return {key = key, count = 1, left = nil, right = nil} end
local Queue = {}
Queue.__index = Queue
function Queue:empty() return self.head == nil end
function Queue:put(n) local l = {item = n, next = nil}; if self:empty() then self.head = l else self.tail.next = l end; self.tail = l end
function Queue:get() local n = self.head.item; self.head = self.head.next; return n end
local function insert(t, k)
  if t == nil then return node(k) end
  local p = t
  while p.key ~= k do
    if k < p.key then if p.left == nil then p.left = node(k) end; p = p.left
    else if p.right == nil then p.right = node(k) end; p = p.right end
  end
  p.count = p.count + 1
  return t
end
local seed, total = 1, 0
for _ = 1, 100 do
  local root
  for _ = 1, 3000 do seed = (seed * 75 + 74) % 65537; root = insert(root, seed) end
  local q = setmetatable({}, Queue)
  q:put(root)
  while not q:empty() do
    local n = q:get()
    total = total + n.count
    if n.left then q:put(n.left) end
    if n.right then q:put(n.right) end
  end
end
io.write(total, " \n")
