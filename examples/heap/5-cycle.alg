begin
  comment The program forgets three people. Which of them does counting free?;
  class person; begin ref(person) friend; end;
  ref(person) ann, bob, eve;
  ann :- new person; bob :- new person; eve :- new person;
  ann.friend :- bob;
  bob.friend :- ann;
  eve.friend :- ann;
  ann :- bob :- eve :- none;
  collect
end
