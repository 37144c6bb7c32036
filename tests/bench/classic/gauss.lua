-- Crout's elimination with an inner-product function that takes its term as a closure.

local abs, log, sin = math.abs, math.log, math.sin

local function inner(first, last, term)
  local sum = 0.0
  for k = first, last do sum = sum + term(k) end
  return sum
end

local function decompose(a, n)
  local logarithm = 0.0
  for k = 1, n do
    local pivot = k
    for i = k, n do
      a[i][k] = a[i][k] - inner(1, k - 1, function(p) return a[i][p] * a[p][k] end)
      if abs(a[i][k]) > abs(a[pivot][k]) then pivot = i end
    end
    for j = 1, n do a[k][j], a[pivot][j] = a[pivot][j], a[k][j] end
    logarithm = logarithm + log(abs(a[k][k]))
    for j = k + 1, n do
      a[k][j] = (a[k][j] - inner(1, k - 1, function(p) return a[k][p] * a[p][j] end)) / a[k][k]
    end
  end
  return logarithm
end

local size, total = 60, 0.0
for pass = 1, 100 do
  local matrix = {}
  for row = 1, size do
    matrix[row] = {}
    for column = 1, size do matrix[row][column] = sin(row * column + pass) end
  end
  total = total + decompose(matrix, size)
end
io.write(string.format("%d \n", math.floor(total + 0.5)))
