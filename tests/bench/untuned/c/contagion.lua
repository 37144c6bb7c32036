-- Twin of contagion.c. An illness that spreads through a town exercises an array of structs, an enumeration and
-- small functions.

local people, contacts, town, seed = 2000, 4, {}, 7
local WELL, ILL, IMMUNE = 0, 1, 2
local floor = math.floor

local function chance()
  seed = (seed * 1229 + 351750) % 1664501
  return seed / 1664501.0
end

local function expose(p)
  if p.health ~= WELL or chance() < p.resistance then return 0 end
  p.health = ILL
  p.days_left = 3 + floor(chance() * 5)
  return 1
end

local function live_one_day(p)
  local infected, health = 0, p.health
  if health == ILL then
    for c = 1, contacts do infected = infected + expose(town[p.contacts[c]]) end
    p.days_left = p.days_left - 1
    if p.days_left == 0 then p.health = IMMUNE; p.days_left = 10 end
  elseif health == IMMUNE then
    p.days_left = p.days_left - 1
    if p.days_left == 0 then p.health = WELL end
  end
  return infected
end

for i = 1, people do
  town[i] = { health = WELL, days_left = 0, resistance = 0.6 + 0.35 * chance(), contacts = {} }
  for c = 1, contacts do town[i].contacts[c] = floor(chance() * people) + 1 end
end
local cases, worst = 0, 0
for day = 0, 1199 do
  local today = expose(town[day % people + 1])
  for i = 1, people do today = today + live_one_day(town[i]) end
  cases = cases + today
  if today > worst then worst = today end
end
print(string.format("%d %d", cases, worst))
