"""Shows movenext's generators and handles in gdb, and adds `mn bt`. Load it with `source movenext.py`.

It only reads memory, so it works on a core file too.
"""
import re
import struct
from typing import Any, Iterator, Optional

import gdb  # type: ignore[import]

Value = Any
RUNNING = -1
WAITS = {"Frame": "the next frame", "FixedUpdate": "a fixed update", "EndOfFrame": "the end of the frame",
         "Condition": "a condition", "FrameTimer": "frames", "ScaledTimer": "seconds", "OwnersTimer": "seconds",
         "RealtimeTimer": "real seconds", "HeldTimer": "the end of a pause", "Completing": "a completion",
         "Group": "a group", "DueTimer": "its turn", "Notified": "its turn", "Woken": "its turn"}
NUMBERS = {"Signed": {1: "b", 2: "h", 4: "i", 8: "q"}, "Unsigned": {1: "B", 2: "H", 4: "I", 8: "Q"},
           "Real": {4: "f", 8: "d"}}


def name_of(enumerator: Value) -> str:
    return str(enumerator).rsplit("::", maxsplit=1)[-1]


def at(address: int, type_name: str) -> Value:
    return gdb.Value(address).cast(gdb.lookup_type(type_name).pointer()).dereference()


def word(address: int, index: int = 0) -> int:
    return int(gdb.Value(address).cast(gdb.lookup_type("char").pointer().pointer())[index])


def read(address: int, size: int) -> bytes:
    return bytes(gdb.selected_inferior().read_memory(address, size))


def text_of(pointer: Value) -> str:
    return str(pointer.string(errors="replace")) if int(pointer) else ""


def element(array: Value, index: int) -> Value:
    """Of a std::array, whichever library's."""
    return array.address.cast(array.type.strip_typedefs().template_argument(0).pointer())[index]


def row_of(column: Value, index: int) -> Value:
    kind = column.type.strip_typedefs()
    chunk, place = divmod(index, int(kind.template_argument(1)))
    return gdb.Value(word(word(int(column["chunks_"].address)), chunk)).cast(kind.template_argument(0).pointer())[place]


def used_rows(table: Value) -> Iterator[int]:
    words = int(table["used_"]["words_"].address)
    for place, (bits,) in enumerate(struct.iter_unpack("=Q", read(word(words), word(words, 1) - word(words)))
                                    if word(words) else []):
        yield from (64 * place + bit for bit in range(64) if bits >> bit & 1)


def value_of(field: Value, address: int) -> str:
    look, size, type_name = name_of(field["look"]["kind"]), int(field["look"]["size"]), text_of(field["typeName"])
    if field["isDependent"] and int(field["type"]["name"]):
        type_name = text_of(field["type"]["name"])
    if field["isReference"]:
        address = word(address)
    if size in NUMBERS.get(look, {}):
        number = struct.unpack("=" + NUMBERS[look][size], read(address, size))[0]
        return f"{number:g}" if look == "Real" else str(number)
    if look == "Text":
        return str(gdb.Value(word(address)).cast(gdb.lookup_type("char").pointer()))
    if look == "Pointer":
        return hex(word(address))
    try:
        return str(at(address, re.sub(r"^const | *&+$", "", type_name)).format_string(max_elements=40, max_depth=2))
    except gdb.error:
        return f"<{type_name}>"


def describe(shape: Value, block: int) -> tuple[str, list[str]]:
    """Gives where a frame is, and its live locals."""
    if not int(shape["lines"]):
        return "a frame with no table", []
    frame = block + int(shape["frameOffset"])
    state = int(at(frame + int(shape["stateOffset"]), "int"))
    function = text_of(shape["function"] - int(shape["scopeSize"]))
    if state < 0:
        return f"{function}, {'running' if state == RUNNING else 'finished'}", []
    fields = [shape["fields"][index] for index in reversed(range(int(shape["fieldCount"])))]
    place = f"{function} at {text_of(shape['file'])}:{int(shape['lines'][state])}"
    return place + (", not started" if state == 0 else ""), [
        f"{text_of(field['name'])} = {value_of(field, frame + int(field['offset']))}" for field in fields
        if int(field["firstState"]) <= state <= int(field["lastState"]) and text_of(field["name"])[:1] not in "("]


class Scheduler:
    def __init__(self, core: Value) -> None:
        self.core = core
        self.table = core["tasks_"]["tasks_"]

    def task(self, index: int) -> Value:
        return row_of(self.table["rows_"], index)

    def frame(self, task: Value) -> tuple[str, list[str]]:
        if not task["isRoutine"]:
            return "a branch", []
        function = self.core["functions_"]["rows_"][int(task["function"])]
        if not int(function["type"]["shape"]["lines"]):
            return text_of(function["id"]["name"]), []
        return describe(function["type"]["shape"], int(task["block"]))

    def children(self, task: Value) -> list[int]:
        wait, position = name_of(task["wait"]), int(task["position"])
        if wait != "Group":
            return [position] if wait == "Child" else []
        ring = [int(row_of(self.core["tasks_"]["groups_"]["rows_"], position)["first"])]
        while ring[0] and int(self.task(ring[-1])["next"]) != ring[0]:
            ring.append(int(self.task(ring[-1])["next"]))
        return ring if ring[0] else []

    def wait(self, task: Value) -> str:
        wait = name_of(task["wait"])
        if task["queued"]:
            return ", waiting for a lock"
        if task["reads"] and wait in ("Listening", "None"):
            return ", waiting for an event"
        if wait == "Listening":
            is_signal = row_of(self.core["listeners_"]["listeners_"]["rows_"], int(task["position"]))["onSignal"]
            return ", waiting for " + ("a signal" if is_signal else "a coroutine")
        return f", waiting for {WAITS[wait]}" if wait in WAITS else ""

    def heading(self, root: Value) -> str:
        """Gives its status, and its owner's name."""
        if name_of(root["status"]) != "Running":
            return name_of(root["status"])
        holder, owners = int(root["holder"]), self.core["owners_"]
        if root["locked"]:
            holder = int(row_of(self.core["locks_"]["locks_"]["rows_"], holder)["owner"])
        row, kind = divmod(holder, 2)
        owner = row_of(element(owners["tables_"], kind)["rows_"], row)
        status = "Paused" if root["paused"] or root["held"] or owner["isPaused"] else "Running"
        name = owner["hasExtras"] and int(row_of(element(owners["extras_"]["columns_"], kind), row)["name"]["node_"])
        return f"{status} on {read(word(name), word(name, 1)).decode(errors='replace')}" if name else status

    def backtrace(self) -> Iterator[str]:
        tasks = [(self.task(index), index) for index in used_rows(self.table)]
        roots = sorted((int(task["order"]), index) for task, index in tasks
                       if task["isRoot"] and name_of(task["status"]) == "Running")
        yield f"scheduler in frame {int(self.core['time']['clock']['frameCount'])}, {len(roots)} coroutines"
        for order, root in roots:
            yield f"  #{order} {self.heading(self.task(root))}"
            pending = [(root, 2)]
            while pending:
                index, depth = pending.pop()
                place, locals_ = self.frame(self.task(index))
                yield f"{'  ' * depth}{place}{self.wait(self.task(index))}"
                yield from (f"{'  ' * depth}  | {local}" for local in locals_)
                pending += [(child, depth + 1) for child in reversed(self.children(self.task(index)))]


class Printer:
    def __init__(self, text: str) -> None:
        self.text = text

    def to_string(self) -> str:
        return self.text


def summary(frame: tuple[str, list[str]]) -> str:
    return frame[0] + (f" {{{', '.join(frame[1])}}}" if frame[1] else "")


def text_of_machine(machine: Value) -> str:
    storage = machine["storage_"]
    if any(field.name == "hasFrame_" for field in storage.type.strip_typedefs().fields()) and not storage["hasFrame_"]:
        return "finished"
    kind = machine.type.strip_typedefs().template_argument(1)
    return f"{kind.name} {storage.address.cast(kind.pointer()).dereference().format_string(max_depth=2)}"


def printer_for(value: Value) -> Optional[Printer]:
    name = value.type.strip_typedefs().unqualified().name or ""
    if name.startswith("mn::Enumerator<"):
        block = value["block_"]
        return Printer(summary(describe(block["operations"]["shape"], int(block)))
                       if int(block) and int(block["step"]) else "finished")
    if name.startswith("mn::Routine<"):
        routine = value["routine_"]
        return Printer(summary(describe(routine["type"]["shape"], int(routine["block"])))
                       if int(routine["block"]) else "empty")
    if name.startswith("mn::detail::MachineOf<") and value.address is not None:
        return Printer(text_of_machine(value))
    if not name.startswith("mn::Coroutine<"):
        return None
    if not int(value["core_"]):
        return Printer("Stopped")
    scheduler = Scheduler(at(int(value["core_"]), "mn::detail::Core"))
    root = scheduler.task(int(value["task_"]))
    return Printer(scheduler.heading(root) + (f": {summary(scheduler.frame(root))}" if root["isRoutine"] else ""))


class Commands(gdb.Command):  # type: ignore[misc]
    """Commands for movenext."""

    def __init__(self) -> None:
        super().__init__("mn", gdb.COMMAND_STACK, prefix=True)


class Backtrace(gdb.Command):  # type: ignore[misc]
    """List every coroutine of every scheduler, with its stack and locals."""

    def __init__(self) -> None:
        super().__init__("mn bt", gdb.COMMAND_STACK)

    def invoke(self, _argument: str, _from_terminal: bool) -> None:
        symbol = gdb.lookup_global_symbol("mn::detail::firstScheduler")
        if symbol is None:
            raise gdb.GdbError("this program has no movenext scheduler, or its debug information has been stripped")
        link = symbol.value()
        if not int(link):
            print("no scheduler")
        while int(link):
            print(*Scheduler(link["core"].dereference()).backtrace(), sep="\n")
            link = link["next"]


Commands()
Backtrace()
gdb.pretty_printers.append(printer_for)
