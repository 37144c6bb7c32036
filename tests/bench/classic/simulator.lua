-- A small accumulator machine, which counts Collatz steps, exercises dispatch and non-local variables.

local floor = math.floor
local accumulator, counter, address, executed = 0, 0, 0, 0
local order = {1, 4, 6, 1, 3, 2, 1, 5, 2, 3, 4, 6, 1, 3, 3, 3, 2, 7, 1, 2, 7, 8, 8}
local operand = {1, 2, 23, 3, 2, 3, 1, 0, 4, 4, 1, 19, 1, 1, 1, 2, 1, 1, 4, 1, 1, 0, 0}
local store = {0, 1, 0, 0, 0, 0}

local function fetch()
  counter = counter + 1
  executed = executed + 1
  address = operand[counter]
end

local function run()
  counter = 0
  while true do
    fetch()
    local what = order[counter]
    if what == 1 then accumulator = store[address]
    elseif what == 2 then store[address] = accumulator
    elseif what == 3 then accumulator = accumulator + store[address]
    elseif what == 4 then accumulator = accumulator - store[address]
    elseif what == 5 then accumulator = floor(accumulator / 2)
    elseif what == 6 then if accumulator == 0 then counter = address - 1 end
    elseif what == 7 then counter = address - 1
    else return end
  end
end

for start = 1, 10000 do
  store[1] = start
  run()
end
io.write(string.format("%d %d \n", store[3], executed))
