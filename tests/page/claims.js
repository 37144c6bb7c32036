// What each kind of sentence claims about the picture of its step.
//
// A claim is a pattern and a function. The function states facts. Each fact has a subject, such as "cell 8" or
// "TOP". A step may have several sentences, and then only the last fact about a subject must hold.
const N = "(-?\\d+)";
const H = "(H\\d+)";
const SP = "(?:SP|base_sp)";
const TOP = "(?:TOP|top_sp)";

// A fact is its subject, a question to the picture, and the answer that the sentence gives.
const cellHolds = (address, value) => [`cell ${address}`, (picture) => picture.cell(address)?.value, value];
const isDrawn = (address) => [`cell ${address} is drawn`, (picture) => Boolean(picture.cell(address)), true];
const isNamed = (address, name) => [`name of ${address}`, (picture) => picture.isNamed(address, name), true];
const register = (name, address) => [name, (picture) => picture.hasMark(name, Number(address)), true];
const isRecord = (address) => [`record ${address}`, (picture) => picture.hasRecordAt(Number(address)), true];
const piece = (address, question, answer) => [`${address} ${question}`, (picture) => picture.piece(address)?.[question], answer];
const forget = (...subjects) => subjects.map((subject) => [subject, () => true, true]);
const wasDead = (address) => [`${address} was dead`, (picture) => picture.history.dead.has(address), true];

const claims = [
  // Cells
  [`cells ${N} to ${N}`, (first, last) => [isDrawn(first), isDrawn(last)]],
  [`cell ${N}`, (address) => [isDrawn(address)]],
  [`^([^ ]+) \\(cell ${N}\\) becomes`, (name, address) => [isNamed(address, name)]],
  [`\\(cell ${N}\\)(?:, which)? becomes (.*)\\.$`, (address, value) => [cellHolds(address, value)]],
  [`${H}\\.(\\S+?),? (?:which )?becomes (.*)\\.$`, (block, name, value) => [[`${block}.${name}`, (picture) => picture.attribute(block, name), value]]],
  ["^(\\S+) \\(register R\\) becomes (.*)\\.$", (name, value) => [["result", (picture) => picture.results(name).includes(value), true]]],
  [`stores (?:its own )?(?:\\w+ = )?${N}(?:, the end of its record,)? in cell ${N}`, (value, address) => [cellHolds(address, value)]],
  [`restores \\w+ = ${N} from cell ${N}`, (value, address) => [cellHolds(address, value)]],
  [`copies \\d+ display entr\\w+ from cell ${N} to cell ${N}`, (from, to) => [[`cell ${to}`, (picture) => picture.cell(from)?.value === picture.cell(to)?.value, true]]],
  [`sets display\\[(\\d+)\\] to its own record, at ${N}`, (level, address) => [["display", (picture) => picture.displayEntry(level), address]]],
  [`restores display\\[(\\d+)\\] from cell ${N}`, (level, address) => [["display", (picture) => [undefined, picture.cell(address)?.value].includes(picture.displayEntry(level)), true]]],

  // Registers and records
  [`(?:sets ${SP} to|restores ${SP} =|${SP} will go back from) ${N}`, (address) => [register("SP", address)]],
  [`(?:sets ${TOP} to|restores ${TOP} =|${TOP} (?:stays at|goes from -?\\d+ (?:back )?to)|which stays at|and ${TOP} from) ${N}`, (address) => [register("TOP", address)]],
  [`${SP} will go back from -?\\d+ to ${N}`, (address) => [["control link", (picture) => picture.newest.controlLink?.value ?? (!picture.isWhole && address), address]]],
  [`^(.*) is called: its record starts at cell ${N}`, (name, address) => [["newest", (picture) => picture.newest.startsAt(name, Number(address)), true]]],
  [`^The thunk .* starts to run in the record at ${N}`, (address) => [["active", (picture) => picture.isActive(Number(address)), true]]],
  [`in the record at ${N}|to the record at ${N}`, (one, other) => [isRecord(one ?? other)]],
  ["^Control jumps", () => forget("SP", "TOP")],
  ["^Control enters block 1 of (.*?)\\.", (name) => [["body", (picture) => picture.wasNamedAtCall(name), true]]],
  ["^Control (?:enters|leaves) block \\d+", () => []],
  ["^(\\S+) returns (\\S+?)\\.(?: |$)", (name, value) => [["result", (picture) => picture.results(name).includes(value), true]]],
  ["^The array (\\S+?)\\[", (name) => [[`array ${name}`, (picture) => picture.hasArray(name), true]]],

  // Records in a heap, and shallow access
  [`^(.*) is called: its record gets room in the heap, from address ${N}`, (name, address) => [[`record ${address}`, (picture) => picture.recordAt(Number(address))?.startsAt(name, Number(address)), true]]],
  [`^Nothing reaches the record of .* at address ${N}`, (address) => [[`record ${address}`, (picture) => picture.records.some((record) => record.hasReturned && record.holds(Number(address))), false]]],
  [`^A new (\\S+) takes over the static cell. Its old value (.*) is saved in cell ${N}`, (name, value, address) => [cellHolds(address, value), isNamed(address, `saved ${name}`)]],
  [`^The saved value of (\\S+) is restored, so cell ${N} has (.*) again`, (name, address, value) => [cellHolds(address, value), isNamed(address, name)]],

  // The heap
  [`^A new (.*) gets the block at ${H}, of size (\\d+)`, (name, at, size) => [piece(at, "class", name), piece(at, "size", Number(size)), piece(at, "isGarbage", false)]],
  [`^The .* at ${H} is disposed of`, (at) => [piece(at, "isFree", true)]],
  [`^The count of the .* at ${H} is 0`, (at) => [piece(at, "isFree", true)]],
  [`^The .* at ${H} has no mark`, (at) => [piece(at, "isFree", true), wasDead(at)]],
  [`^The .* at ${H} was not copied`, (at) => [piece(at, "isGarbage", true), wasDead(at)]],
  [`\\(cell ${N}\\)\\. It refers to ${H}`, (address, at) => [cellHolds(address, at)]],
  [`\\(cell ${N}\\)\\. It holds an address inside ${H}`, (address, at) => [[`cell ${address}`, (picture) => picture.piece(picture.cell(address)?.value)?.at, at]]],
  [`It (?:refers to|holds an address inside) ${H}`, (at) => [piece(at, "isGarbage", false)]],
  [`^The (.*) at ${H} has been reached`, (name, at) => [piece(at, "class", name), piece(at, "mark", "marked"), piece(at, "isGarbage", false)]],
  [`^The sweep keeps the (.*) at ${H}`, (name, at) => [piece(at, "class", name), piece(at, "mark", ""), piece(at, "isGarbage", false)]],
  [`^The .* at ${H} (?:gets the address|is copied to) ${H}`, (at, to) => [piece(at, "mark", `→ ${to}`), piece(at, "isGarbage", false)]],
  [`^The (.*?) (?:at H\\d+ is copied|moves from H\\d+) to ${H}`, (name, to) => [piece(to, "class", name), piece(to, "isGarbage", false)]],
  [`^The scan comes to the (.*) at ${H}`, (name, at) => [piece(at, "class", name), piece(at, "mark", "scan")]],
  [`^The collector changes .*\\(cell ${N}\\) from H\\d+ to ${H}`, (address, to) => [cellHolds(address, to)]],
  [`^The collector changes ${H}\\.(\\S+) from H\\d+ to ${H}`, (block, name, to) => [[`${block}.${name}`, (picture) => picture.attribute(block, name), to]]],
  ["^The collector changes a reference that the running statement holds", () => []],
  ["^The collection ends. It has freed (\\d+)", (cells) => [["freed", (picture) => picture.freedCells() ?? Number(cells), Number(cells)], ["garbage", (picture) => picture.garbage().length, 0]]],
  ["^The heap grows to size (\\d+)", (size) => [["size", (picture) => picture.heapSize(), Number(size)]]],

  // These have numbers that no picture shows.
  ["^The run stops here|^The thunk .* gives|down to H0\\.$", () => []],
].map(([pattern, facts]) => [new RegExp(pattern, "g"), facts]);

/** The facts of one sentence, or undefined if it has a number that no claim knows. */
export function factsOf(sentence) {
  const text = sentence.replace(/“.*”/s, "“”");
  const found = claims.flatMap(([pattern, facts]) => [...text.matchAll(pattern)].map((match) => facts(...match.slice(1))));

  return found.length || !/\b[H-]?\d/.test(text) ? found.flat() : undefined;
}
