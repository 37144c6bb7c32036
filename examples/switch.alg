comment A switch is a table of labels. This one drives a stack machine through
  the code for (2 + 3) * 7;
begin
  integer array program[1:10], stack[1:4];
  integer pc, top, word;
  switch operation := push, add, multiply, show, halt;

  pc := 0;
  for word := 1, 2, 1, 3, 2, 1, 7, 3, 4, 5 do
  begin
    pc := pc + 1;
    program[pc] := word
  end;
  pc := top := 0;

fetch:    pc := pc + 1; goto operation[program[pc]];
push:     pc := pc + 1; top := top + 1; stack[top] := program[pc]; goto fetch;
add:      top := top - 1; stack[top] := stack[top] + stack[top + 1]; goto fetch;
multiply: top := top - 1; stack[top] := stack[top] * stack[top + 1]; goto fetch;
show:     outinteger(1, stack[top]); outstring(1, "\n"); goto fetch;
halt:
end
