-- Twin of formula.pas. Evaluating a formula exercises a tree of variant records, case and recursion.

local number, unknown, sum, product = 1, 2, 3, 4
local seed, total, x = 9, 0, 0

local function grow(depth)
  seed = (seed * 1229 + 351750) % 1664501
  if depth == 0 then
    return seed % 2 == 1 and { form = unknown } or { form = number, value = seed % 100 }
  end
  local t = { form = seed % 2 == 1 and sum or product }
  t.left = grow(depth - 1)
  t.right = grow(depth - 1)
  return t
end

local function evaluate(t)
  local form = t.form
  if form == number then return t.value
  elseif form == unknown then return x
  elseif form == sum then return (evaluate(t.left) + evaluate(t.right)) % 10007
  else return evaluate(t.left) * evaluate(t.right) % 10007 end
end

local root = grow(9)
for i = 1, 5000 do
  x = i
  total = total + evaluate(root)
end
print(string.format("%d", total))
