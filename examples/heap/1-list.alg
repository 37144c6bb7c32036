begin
  comment The procedure returns, and its record is gone. Where are the nodes that it made?;
  class node(key, next); integer key; ref(node) next; ;
  ref(node) procedure countdown(n); value n; integer n;
    countdown :- if n = 0 then none else new node(n, countdown(n - 1));
  ref(node) list, p;
  list :- countdown(3);
  for p :- list, p.next while p =/= none do outinteger(1, p.key)
end
