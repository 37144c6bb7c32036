-- Twin of words.pas. Cutting a text into words exercises characters, sets and short strings.

local line, vowels, letters = {}, { a = true, e = true, i = true, o = true, u = true }, {}
local seed, greatest, count, open = 2, "", 0, 0
for c = 97, 122 do letters[string.char(c)] = true end
for i = 1, 4000 do
  seed = (seed * 1229 + 351750) % 1664501
  line[i] = (seed % 5 == 0 or i % 10 == 0) and " " or string.char(97 + seed % 26)
end
for _ = 1, 900 do
  local current = ""
  for i = 1, 4000 do
    if letters[line[i]] then current = current .. line[i]
    elseif #current > 0 then
      count = count + 1
      if vowels[current:sub(-1)] then open = open + 1 end
      if current > greatest then greatest = current end
      current = ""
    end
  end
end
print(string.format("%d %d %s", count, open, greatest))
