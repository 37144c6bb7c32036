-- Twin of knapsack.pas. Filling a knapsack exercises a table in two dimensions and an array of records.

local items, room, seed, total = 60, 1000, 5, 0
local goods, best = {}, {}
for i = 0, items do
  best[i] = {}
  for w = 0, room do best[i][w] = 0 end
end
for _ = 1, 150 do
  for i = 1, items do
    seed = (seed * 1229 + 351750) % 1664501
    goods[i] = { weight = 1 + seed % 70, worth = seed % 101 }
  end
  for i = 1, items do
    local item, before, row = goods[i], best[i - 1], best[i]
    for w = 0, room do
      if w >= item.weight and before[w - item.weight] + item.worth > before[w] then
        row[w] = before[w - item.weight] + item.worth
      else row[w] = before[w] end
    end
  end
  total = total + best[items][room]
end
print(string.format("%d", total))
