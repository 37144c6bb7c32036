local found, missing, state, key = 0, 0, 0, {}
local function random() state = (state * 421 + 54773) % 259200; return state + 1 end
local function search(wanted)
  local slot = wanted % 4093
  while true do
    if key[slot + 1] == 0 then return slot, false end
    if key[slot + 1] == wanted then return slot, true end
    slot = slot == 4092 and 0 or slot + 1
  end
end
for _ = 1, 250 do
  for k = 1, 4093 do key[k] = 0 end
  for _ = 1, 9000 do
    local word = math.floor(random() / 80) * 977 + 1
    local where, present = search(word)
    if present then found = found + 1 else key[where + 1] = word; missing = missing + 1 end
  end
end
io.write(found, " ", missing, " \n")
