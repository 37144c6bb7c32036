begin
  comment Only one buffer is in use at a time. Is a heap of 20 cells enough?;
  ref(block) buffer;
  integer i;
  for i := 1 step 1 until 5 do
  begin
    buffer :- new block(6);
    outinteger(1, i)
  end
end
