begin
  comment The cells of the first account are given out again. What does q.balance give?;
  class account(balance); integer balance; ;
  ref(account) p, q;
  p :- new account(100);
  q :- p;
  dispose(p);
  p :- new account(7);
  outinteger(1, q.balance)
end
