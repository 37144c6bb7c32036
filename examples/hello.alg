comment The smallest useful program. Channel 1 is standard output;
begin
  outstring(1, "Hello, world!\n")
end
