-- Twin of calendar.pas. A walk through the calendar exercises enumerations, subranges, case statements and records
-- as parameters.

local function is_leap(year) return year % 4 == 0 and (year % 100 ~= 0 or year % 400 == 0) end

local function days_in(month, year)
  if month == 4 or month == 6 or month == 9 or month == 11 then return 30 end
  if month == 2 then return is_leap(year) and 29 or 28 end
  return 31
end

local function is_holiday(d) return d.weekday >= 6 or (d.day == 1 and (d.month == 1 or d.month == 5)) end

local function advance(d)
  d.weekday = d.weekday == 7 and 1 or d.weekday + 1
  if d.day < days_in(d.month, d.year) then d.day = d.day + 1
  else
    d.day = 1
    if d.month == 12 then d.month = 1; d.year = d.year + 1 else d.month = d.month + 1 end
  end
end

local thirteenths, working = { 0, 0, 0, 0, 0, 0, 0 }, 0
local today = { year = 2001, month = 1, day = 1, weekday = 1 }
while today.year <= 8000 do
  if today.day == 13 then thirteenths[today.weekday] = thirteenths[today.weekday] + 1 end
  if not is_holiday(today) then working = working + 1 end
  advance(today)
end
print(table.concat(thirteenths, " ") .. " " .. working)
