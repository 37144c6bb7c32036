-- Twin of ranking.c. Ranking players exercises qsort with a function that compares, structs, and the functions for strings.

local PLAYERS = 2000
local players = {}
for i = 1, PLAYERS do players[i] = {name = "", score = 0} end

local function by_rank(a, b)
  if a.score ~= b.score then return a.score > b.score end
  return a.name < b.name
end

local seed, check = 1, 0
for round = 1, 100 do
  for i = 1, PLAYERS do
    seed = (seed * 1229 + 351750) % 1664501
    players[i].name = string.format("p%d", i - 1)
    players[i].score = seed % 500
  end
  table.sort(players, by_rank)
  check = check + players[8].score + tonumber(players[PLAYERS // 2 + 1].name:sub(2))
end
print(check)
