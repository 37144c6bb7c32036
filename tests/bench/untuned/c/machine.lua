-- Twin of machine.c. A stack machine exercises static variables, a switch in a loop, and small functions that push and pop.

local code = {[0] = 1, 1, 0, 31, 4, 1, 0, 3, 0, 10007, 5, 2, 1, 1, 0, 0, 1, 3, 2, 0, 1, 0, 0, 5000, 6, 7, 0, 8}
local stack, top, pc, memory = {}, 0, 0, {[0] = 0, 0}

local function push(value) top = top + 1; stack[top] = value end
local function pop() top = top - 1; return stack[top + 1] end

local function run()
  pc = 0
  while true do
    local op = code[pc]
    pc = pc + 1
    if op == 0 then push(code[pc]); pc = pc + 1
    elseif op == 1 then push(memory[code[pc]]); pc = pc + 1
    elseif op == 2 then memory[code[pc]] = pop(); pc = pc + 1
    elseif op == 3 then local right = pop(); push(pop() + right)
    elseif op == 4 then local right = pop(); push(pop() * right)
    elseif op == 5 then local right = pop(); push(pop() % right)
    elseif op == 6 then local right = pop(); push(pop() < right and 1 or 0)
    elseif op == 7 then pc = pop() ~= 0 and code[pc] or pc + 1
    else return end
  end
end

for round = 1, 50 do
  memory[0] = 0
  run()
end
print(memory[1])
