-- Twin of stack.alg. A stack machine that sums a series exercises a dispatch through a switch in a loop.

local code = { 2, 1, 1, 31, 5, 2, 2, 4, 6, 3, 1, 2, 2, 1, 1, 4, 3, 2, 2, 2, 2, 3, 7, 8, 1, 9 }
local stack, memory, total = {}, {}, 0
for run = 1, 700 do
  memory[1], memory[2], memory[3] = run, 0, 1000
  local pc, sp = 1, 0
  while true do
    local order = code[pc]
    pc = pc + 1
    if order == 1 then sp = sp + 1; stack[sp] = code[pc]; pc = pc + 1
    elseif order == 2 then sp = sp + 1; stack[sp] = memory[code[pc]]; pc = pc + 1
    elseif order == 3 then memory[code[pc]] = stack[sp]; sp = sp - 1; pc = pc + 1
    elseif order == 4 then sp = sp - 1; stack[sp] = stack[sp] + stack[sp + 1]
    elseif order == 5 then sp = sp - 1; stack[sp] = stack[sp] * stack[sp + 1]
    elseif order == 6 then stack[sp] = stack[sp] % 10007
    elseif order == 7 then sp = sp - 1; stack[sp] = stack[sp] < stack[sp + 1] and 1 or 0
    elseif order == 8 then sp = sp - 1; pc = stack[sp + 1] ~= 0 and code[pc] or pc + 1
    else break end
  end
  total = total + memory[1]
end
io.write(string.format("%d \n", total))
