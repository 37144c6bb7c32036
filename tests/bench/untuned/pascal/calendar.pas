{ A walk through the calendar exercises enumerations, subranges, case statements and records as parameters. }
program Calendar(output);
type
  months = (jan, feb, mar, apr, may, jun, jul, aug, sep, oct, nov, dec);
  weekdays = (mon, tue, wed, thu, fri, sat, sun);
  date = record year: integer; month: months; day: 1..31; weekday: weekdays end;
var
  today: date;
  thirteenths: array[weekdays] of integer;
  w: weekdays;
  working: integer;

function IsLeap(year: integer): boolean;
begin
  IsLeap := (year mod 4 = 0) and ((year mod 100 <> 0) or (year mod 400 = 0))
end;

function DaysIn(month: months; year: integer): integer;
begin
  case month of
    apr, jun, sep, nov: DaysIn := 30;
    feb: if IsLeap(year) then DaysIn := 29 else DaysIn := 28;
    jan, mar, may, jul, aug, oct, dec: DaysIn := 31
  end
end;

function IsHoliday(d: date): boolean;
begin
  IsHoliday := (d.weekday in [sat, sun]) or ((d.day = 1) and (d.month in [jan, may]))
end;

procedure Advance(var d: date);
begin
  with d do
  begin
    if weekday = sun then weekday := mon else weekday := succ(weekday);
    if day < DaysIn(month, year) then day := day + 1
    else
    begin
      day := 1;
      if month = dec then begin month := jan; year := year + 1 end else month := succ(month)
    end
  end
end;

begin
  for w := mon to sun do thirteenths[w] := 0;
  today.year := 2001; today.month := jan; today.day := 1; today.weekday := mon;
  working := 0;
  while today.year <= 8000 do
  begin
    if today.day = 13 then thirteenths[today.weekday] := thirteenths[today.weekday] + 1;
    if not IsHoliday(today) then working := working + 1;
    Advance(today)
  end;
  for w := mon to sun do write(thirteenths[w], ' ');
  writeln(working)
end.
