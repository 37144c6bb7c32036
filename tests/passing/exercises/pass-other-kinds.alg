begin
  comment Unspecified formals that stand for a string, a procedure, a switch or a label are left alone;
  switch exits := first, second;
  procedure greet(text); string text;
    outstring(1, text);
  procedure p(text, job, ways, way, far); value far; Boolean far;
  begin
    job(text); goto if far then ways[2] else way
  end;
  p("a", greet, exits, first, false);
first:
  p("b", greet, exits, first, true);
  outstring(1, "not reached");
second:
  outstring(1, "c")
end
