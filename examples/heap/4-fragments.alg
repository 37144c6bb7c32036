begin
  comment The free chunks have 10, 20 and 15 cells. Which fit can serve all three requests?;
  ref(block) a, b, c;
  a :- new block(12);
  b :- new block(10);
  c :- new block(18);
  outstring(1, "served")
end
