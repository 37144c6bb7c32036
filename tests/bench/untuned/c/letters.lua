-- Twin of letters.c. Counting palindromes and letters exercises variables of the type char, and the functions of ctype.h.

local function reverse(s, length)
  local i, j = 1, length
  while i < j do
    s[i], s[j] = s[j], s[i]
    i, j = i + 1, j - 1
  end
end

local function is_alpha(c) return c >= 97 and c <= 122 or c >= 65 and c <= 90 end
local function to_lower(c) return c >= 65 and c <= 90 and c + 32 or c end

local function are_equal(a, b, length)
  for i = 1, length do
    if a[i] ~= b[i] then return false end
  end
  return true
end

local letters = {("aAbB c"):byte(1, 6)}
local word, copy, seed, palindromes, counts = {}, {}, 1, 0, {}
for i = 1, 26 do counts[i] = 0 end
for round = 0, 199999 do
  local length = 3 + round % 8
  for i = 1, length do
    seed = (seed * 1229 + 351750) % 1664501
    word[i] = letters[seed % 6 + 1]
  end
  for i = 1, length do
    local c = word[i]
    if is_alpha(c) then
      word[i] = to_lower(c)
      counts[word[i] - 96] = counts[word[i] - 96] + 1
    end
  end
  table.move(word, 1, length, 1, copy)
  reverse(copy, length)
  if are_equal(copy, word, length) then palindromes = palindromes + 1 end
end
print(palindromes .. " " .. counts[1] .. " " .. counts[3])
