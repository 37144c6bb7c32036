begin
  comment Two of the four nodes are garbage. Where do the other two end up?;
  class node(key, next); integer key; ref(node) next; ;
  ref(node) list, junk;
  junk :- new node(1, none);
  list :- new node(2, none);
  junk :- new node(3, junk);
  list :- new node(4, list);
  junk :- none;
  collect
end
