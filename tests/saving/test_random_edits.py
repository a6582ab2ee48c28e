"""Edits generators at random, and holds Load and `schema --check` to a model of the manual's rules.

MOVENEXT_RANDOM_OPERATIONS sets the number of generators, and MOVENEXT_RANDOM_SEED the seed.
"""
import os
import random
import re
import unittest
from collections import Counter
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Optional, Union

from toolbox import CLANG, INCLUDE, RUNTIME, TOOL, ScratchTest, run

PATCHES = Path(__file__).resolve().parent / "patches"
# Each lasts one frame.
WAITS = ["nullptr", "mn::WaitForFrames(1)", "mn::WaitForFrames(0)", "mn::WaitForSeconds(0.1)",
         "mn::WaitForSeconds(0.2)", "mn::WaitForSeconds(0.1 + 0.1)"]
TYPES = ["int", "long long", "short", "std::string", "guard"]
BITS = {"short": 16, "int": 32, "long long": 64}


@dataclass(frozen=True)
class Wait:
    mark: int
    operand: str
    label: str


@dataclass(frozen=True)
class Local:
    name: str
    type: str
    value: int


Statement = Union[Wait, Local]
Body = list[Statement]


def new_statement(dice: random.Random, mark: int) -> Statement:
    if dice.random() < 0.55:
        return Wait(mark, dice.choice(WAITS), f"p{mark}" if dice.random() < 0.3 else "")
    return Local(f"v{mark}", dice.choice(TYPES), dice.choice([7, 70_000]))


def edited(dice: random.Random, body: Body) -> Body:
    body = list(body)
    for mark in range(100, 100 + dice.randrange(3)):
        place = dice.randrange(len(body))
        old = body[place]
        edit = dice.randrange(5)
        if edit == 0:
            body.insert(place, new_statement(dice, mark))
        elif edit == 1 and len(body) > 1:
            del body[place]
        elif edit == 2:
            body.insert(dice.randrange(len(body)), body.pop(place))
        elif isinstance(old, Local):
            body[place] = replace(old, type=dice.choice(TYPES), value=9)
        else:
            body[place] = replace(old, operand=dice.choice(WAITS)) if edit == 3 else replace(old, label=f"p{mark}")
    return body if waits_of(body) else [*body, Wait(99, "nullptr", "")]


def waits_of(body: Body) -> list[Wait]:
    return [each for each in body if isinstance(each, Wait)]


def locals_before(body: Body, wait: Optional[Wait]) -> dict[str, Local]:
    return {each.name: each for each in body[:body.index(wait) if wait else None] if isinstance(each, Local)}


def value_of(local: Local) -> int:
    return local.value % 10_000 if local.type == "short" else local.value


def text_of(body: Body) -> str:
    lines = []
    for each in body:
        if isinstance(each, Wait):
            point = f'MN_POINT("{each.label}") ' if each.label else ""
            lines.append(f"{point}co_yield {each.operand}; log.Add({each.mark});")
        elif each.type == "guard":
            lines.append(f'const mn::Finally {each.name}{{[&] {{ log.Add("{each.name}"); }}}};')
        else:
            quote = '"' if each.type == "std::string" else ""
            lines.append(f"{each.type} {each.name} = {quote}{value_of(each)}{quote};")
    lines += [f"log.Add({name});" for name, each in locals_before(body, None).items() if each.type != "guard"]
    return "\n".join(lines)


def without_literals(body: Body) -> list[str]:
    text = re.sub(r'MN_POINT\("\w+"\)', "", text_of(body))
    return re.sub(r"\b\d[\d.]*", "0", re.sub(r'"\w*"', '""', text)).split()


def counterpart(saved: Wait, old: Body, new: Body) -> Optional[Wait]:
    if saved.label:
        return next((each for each in waits_of(new) if each.label == saved.label), None)
    were, are = ([each for each in waits_of(body) if each.operand == saved.operand] for body in (old, new))
    found = set(are) if len(were) == len(are) == 1 else set()
    if without_literals(old) == without_literals(new):
        found.add(waits_of(new)[waits_of(old).index(saved)])
    return found.pop() if len(found) == 1 else None


def foresee(saved: Wait, old: Body, new: Body) -> tuple[str, Optional[str]]:
    """What --check says of that suspension, and the log after a load if there is one."""
    wait = counterpart(saved, old, new)
    if wait is None or wait.operand.split("(")[0] != saved.operand.split("(")[0]:
        return "cannot load", None
    had, has = locals_before(old, saved), locals_before(new, wait)
    if any(each.type == "guard" and name not in has for name, each in had.items()) or not all(
            name in had and (had[name].type == each.type or {had[name].type, each.type} <= set(BITS))
            for name, each in has.items()):
        return "cannot load", None
    narrowed = [name for name, each in has.items() if BITS.get(each.type, 0) < BITS.get(had[name].type, 0)]
    verdict = "may not load" if narrowed else ""
    if any(value_of(had[name]) >> (BITS[has[name].type] - 1) for name in narrowed):
        return verdict, None
    final = locals_before(new, None)
    log = [str(each.mark) for each in waits_of(new[new.index(wait):])]
    log += [str(value_of(had[name] if name in has else each)) for name, each in final.items() if each.type != "guard"]
    return verdict, " ".join(log + [name for name in reversed(final) if final[name].type == "guard"])


def program(bodies: list[Body], main: str) -> str:
    functions = (f"MN_GENERATOR MN_SAVEABLE mn::Routine<> F{number}(Log& log) {{\n{text_of(body)}\n}}\n"
                 for number, body in enumerate(bodies))
    return f'#include "session.hpp"\n{"".join(functions)}int main(int count, char** words) {{ {main} }}\n'


class RandomEdits(ScratchTest):
    def test_a_load_resumes_at_the_counterpart_or_refuses_as_foretold(self) -> None:
        dice = random.Random(int(os.environ.get("MOVENEXT_RANDOM_SEED", "1")))
        olds: list[Body] = [[*(new_statement(dice, mark) for mark in range(dice.randrange(1, 7))),
                             Wait(9, "nullptr", "")]
                            for _ in range(int(os.environ.get("MOVENEXT_RANDOM_OPERATIONS", "60")))]
        news = [edited(dice, body) for body in olds]
        saves = f"""int number = 0;
            for (auto script : {{{", ".join(f"F{number}" for number in range(len(olds)))}}}) {{
              Session session;
              session.scheduler.StartCoroutine(script(session.log));
              for (int point = 1; session.scheduler.Count() != 0; session.Tick())
                session.Save("F" + std::to_string(number) + "." + std::to_string(point++));
              number++;
            }}"""
        loads = "while (--count) Session().Resume(words[count]);"
        for name, bodies, main in ("old", olds, saves), ("new", news, loads):
            source = self.write(f"{name}.cpp", program(bodies, main))
            self.succeed(CLANG, "-std=c++17", f"-I{INCLUDE}", f"-I{PATCHES}", self.lower(source, f"-I{PATCHES}"),
                         RUNTIME, "-pthread", "-o", name)
            self.succeed(TOOL, "schema", source, "-o", f"{name}.json", "--", "-std=c++17", f"-I{PATCHES}")
        self.succeed("./old")
        foreseen = {f"F{number}.{point}": foresee(wait, old, new) for number, (old, new) in enumerate(zip(olds, news))
                    for point, wait in enumerate(waits_of(old), 1)}
        logs = dict(line.split(": ", 1) for line in self.succeed("./new", *foreseen).splitlines())
        check = run(TOOL, "schema", "--check", "old.json", "new.json", cwd=self.folder).stdout
        told = {f"{function}.{point}": verdict for function, point, verdict in
                re.findall(r"^(F\d+)\(.* \((\d+)\): (cannot load|may not load): ", check, re.M)}
        for save, expected in foreseen.items():
            number = int(save[1:].split(".")[0])
            log = None if logs[save].startswith("cannot load") else logs[save]
            self.assertEqual((told.get(save, ""), log), expected,
                             f"{save}: {logs[save]}\n{text_of(olds[number])}\n--- became\n{text_of(news[number])}")
        outcomes = Counter("refused" if log is None else "resumed" for _, log in foreseen.values())
        print(dict(outcomes))
        self.assertEqual(len(outcomes), 2)


if __name__ == "__main__":
    unittest.main()
