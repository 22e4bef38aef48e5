"""Prints which stacks a Python workload can have, from its sources: calls.py LIBRARY SOURCE...

docs/writing-a-case.md describes the rows. Functions are told apart by name alone, and whatever
cannot be told is left open.
"""
import ast
import os
import re
import sys
from typing import Iterator, Optional, Union

Definition = Union[ast.FunctionDef, ast.AsyncFunctionDef]

# The interpreter's own functions on the way from one Python function to the next.
GLUE = [r"_?Py.*", r"_TAIL_CALL_.*", r"py_trampoline.*", r"(trace_)?call_function", "do_call_core",
        "function_code_fastcall", "method_vectorcall",
        "<shim>", "<interpreter trampoline>", "__annotate__",
        "<generic parameters of .*>"]
MAKES_CODE = {"exec", "eval", "compile", "CodeType", "FunctionType", "co_name", "co_qualname",
              "co_filename", "altered", "marshal", "py_compile", "zipfile", "copyfile", "symlink",
              "__file__", "spec_from_file_location", "SourceFileLoader", "run_path", "write_text",
              "path_hooks"}
REWRITES_CODE = {"replace", "CodeType", "altered"}
SETS_HOOKS = {"signal", "settrace", "setprofile", "monitoring", "callbacks", "weakref",
              "addaudithook", "settrace_all_threads", "setprofile_all_threads", "trace", "bdb"}
LOOKS_UP_NAMES = {"globals", "locals", "vars", "getattr", "modules", "unittest", "inspect"}
NUMBERS = {"int", "float", "bool"}
ARITHMETIC = (ast.BinOp, ast.UnaryOp, ast.BoolOp, ast.Compare, ast.AugAssign)
INSTANT = (ast.Name, ast.Constant, ast.Expr, ast.Return, ast.Pass, ast.Break, ast.Continue,
           ast.Global, ast.Nonlocal, ast.Assign, ast.AnnAssign, ast.keyword)
# Those that have a frame.
COMPREHENSIONS: dict[type[ast.AST], str] = {ast.GeneratorExp: "<genexpr>"}
if sys.version_info < (3, 12):
    COMPREHENSIONS.update({ast.ListComp: "<listcomp>", ast.SetComp: "<setcomp>",
                           ast.DictComp: "<dictcomp>"})


def row(*fields: object) -> str:
    return "\t".join(map(str, fields))


def lines(first: ast.AST, last: Optional[ast.AST] = None) -> str:
    return row(getattr(first, "lineno"), getattr(last or first, "end_lineno"))


def name_of(node: Optional[ast.AST]) -> str:
    return str(getattr(node, "id", None) or getattr(node, "attr", ""))


def callee_of(node: ast.AST) -> str:
    return name_of(node.func) if isinstance(node, ast.Call) else ""


def is_one_word(name: str) -> bool:
    return name.startswith("_") or not re.search(r"_|[a-z][A-Z]|[^\0-\x7f]", name)


def own_nodes(node: ast.AST) -> Iterator[ast.AST]:
    for child in ast.iter_child_nodes(node):
        yield child
        if not isinstance(child, (ast.FunctionDef, ast.AsyncFunctionDef, ast.Lambda)):
            yield from own_nodes(child)


def is_resumable(node: ast.AST) -> bool:
    return isinstance(node, ast.AsyncFunctionDef) or any(
        isinstance(inner, (ast.Yield, ast.YieldFrom)) for inner in own_nodes(node))


class Names:
    """What each name of one file stands for, in whichever scope."""

    def __init__(self, tree: ast.Module) -> None:
        self.values: dict[str, list[Optional[ast.AST]]] = {}
        self.words: set[str] = set()
        assigned: dict[ast.AST, Optional[ast.AST]] = {}
        for node in ast.walk(tree):
            if isinstance(node, ast.Assign):
                assigned.update(dict.fromkeys(node.targets, node.value))
            elif isinstance(node, (ast.AnnAssign, ast.AugAssign)):
                assigned[node.target] = node.value
            elif isinstance(node, ast.For) and callee_of(node.iter) in ("range", "phase"):
                assigned[node.target] = ast.Constant(0)
            elif isinstance(node, ast.ClassDef):
                assigned.update(dict.fromkeys(node.body))
            self.note(node, assigned.get(node, node))
        self.numbers = set(self.values)
        while others := {name for name in self.numbers
                         if not all(map(self.is_number, self.values[name]))}:
            self.numbers -= others

    def note(self, node: ast.AST, value: Optional[ast.AST]) -> None:
        self.words |= {name_of(node), getattr(node, "arg", None) or ""}
        name = getattr(node, "asname", None) or getattr(node, "name", None)
        if isinstance(node, ast.Constant) and isinstance(node.value, str):
            self.words |= {node.value} if node.value.startswith("co_") else set()
        elif isinstance(node, ast.arg):
            name = node.arg
            value = ast.Constant(0) if name_of(node.annotation) in NUMBERS else None
        elif isinstance(node, ast.Name) and not isinstance(node.ctx, ast.Load):
            name, value = node.id, None if value is node else value
        if isinstance(name, str):
            self.values.setdefault(name, []).append(value)

    def definitions(self, name: str) -> list[ast.FunctionDef]:
        """Empty unless a call of this name can only run one of them."""
        values = self.values.get(name, [])
        found = [value for value in values
                 if isinstance(value, ast.FunctionDef) and not value.decorator_list]
        return found if len(found) == len(values) else []

    def is_number(self, node: Optional[ast.AST]) -> bool:
        if isinstance(node, ast.Call) and isinstance(node.func, ast.Name):
            found = self.definitions(node.func.id)
            return bool(found) and all(name_of(one.returns) in NUMBERS for one in found)
        if isinstance(node, ARITHMETIC):
            return all(self.is_number(child) for child in ast.iter_child_nodes(node)
                       if isinstance(child, ast.expr))
        if isinstance(node, ast.Constant):
            return node.value is None or isinstance(node.value, (int, float))
        return isinstance(node, ast.Name) and node.id in self.numbers


class Workload:
    """What all its files say together."""

    def __init__(self) -> None:
        self.rows: list[str] = []
        self.marks: dict[str, set[str]] = {"escapes": set(), "generated": set(),
                                           "interrupts": set()}
        self.called: set[str] = set()
        self.started: set[str] = set()  # called, and not at once awaited or yielded from
        self.resumable: set[str] = set()
        self.methods: set[str] = set()
        self.copied: set[str] = set()  # its __code__ is taken
        self.unplain: set[str] = set()  # an attribute of this name may be no plain method
        self.words_of_texts: set[str] = set()
        self.defined: set[str] = set()
        self.words: set[str] = set()

    def finish(self) -> list[str]:
        escapes = self.marks["escapes"]
        if self.words & MAKES_CODE:
            escapes |= self.words_of_texts
        escapes |= (self.resumable & self.started) | (self.methods - self.called)
        if self.words & {"close", "aclose", "throw", "athrow"}:  # these may link no frames
            escapes |= self.resumable
        if self.words & REWRITES_CODE:
            self.marks["generated"] |= escapes if self.copied - self.defined else self.copied
        plain = self.methods - self.unplain - self.resumable - escapes
        rows = [row("glue", *GLUE), *(
            re.sub("^method", "calls" if text.split("\t")[-1] in plain else "reaches", text)
            for text in self.rows)]
        if self.words & LOOKS_UP_NAMES:
            rows.append(row("mark", "escapes", "*"))
        if self.words & SETS_HOOKS:
            self.marks["interrupts"] |= escapes
            rows += [row("mark", "interrupts", "<lambda>"), "hooks"]
        if self.words & MAKES_CODE:
            rows.append("open")
        return rows + [row("mark", trait, *sorted(names & self.defined))
                       for trait, names in self.marks.items()]


class Function:
    """A function, or another scope that has a frame."""

    def __init__(self, file: "File", prefix: str, is_class_with_bases: Optional[bool] = None):
        self.file, self.names, self.workload = file, file.names, file.workload
        self.prefix = prefix  # of the qualified names in it
        self.is_class_with_bases = is_class_with_bases  # None if it is no class
        self.sites: dict[str, None] = {}

    def add(self, *fields: object) -> None:
        self.sites[row(*fields)] = None

    def read(self, name: str, qualified: str, span: str, traits: list[str],
             body: list[ast.AST]) -> None:
        for node in body:
            self.visit(node)
        traits += ["library"] * self.file.is_library + ["common"] * is_one_word(name)
        self.workload.defined.add(name)
        self.workload.rows += [row("function", name, self.file.name, span, " ".join(traits),
                                   qualified, name), *self.sites]

    def read_inner(self, node: ast.AST, name: str, traits: list[str], body: list[ast.AST]) -> None:
        qualified = self.prefix + name
        if isinstance(node, ast.ClassDef):
            inner = Function(self.file, f"{qualified}.", bool(node.bases))
        else:
            inner = Function(self.file, qualified + (
                "." if type(node) in COMPREHENSIONS else ".<locals>."))
        if type(node) in COMPREHENSIONS or isinstance(node, ast.ClassDef):
            inner.add("reaches", lines(node))
        if type(node) in COMPREHENSIONS:
            inner.add("loops", lines(node))
        first = [*getattr(node, "decorator_list", []), node][0]
        inner.read(name, qualified, lines(first, node), traits, body)

    def visit_definition(self, node: Definition) -> None:
        name, traits = node.name, []
        if any(name_of(one) not in ("staticmethod", "classmethod") for one in node.decorator_list):
            traits.append("escapes")
        if name.startswith("__"):
            traits.append("interrupts escapes" if name == "__del__" else "escapes")
        if self.is_class_with_bases is not None:
            traits.append("common")
            self.workload.methods.add(name)
            if not self.file.is_library and (self.is_class_with_bases or is_one_word(name)):
                traits.append("escapes")
        if node.decorator_list or "escapes" in traits:
            self.workload.unplain.add(name)
        if is_resumable(node):
            self.workload.resumable.add(name)
            if any(isinstance(inner, (ast.Try, ast.With)) for inner in own_nodes(node)):
                traits.append("interrupts")  # when it is freed before its end
        for outer in [*node.decorator_list, *node.args.defaults, *node.args.kw_defaults]:
            if outer:
                self.add("reaches", lines(outer, node), name_of(outer))
                self.visit(outer)
        self.read_inner(node, name, traits, [*node.body])

    def visit_call(self, node: ast.Call, is_resumed: bool = False) -> None:
        name, is_bare = name_of(node.func), isinstance(node.func, ast.Name)
        found = self.names.definitions(name) if is_bare else []
        self.workload.called.add(name)
        if not is_resumed:
            self.workload.started.add(name)
        if name == "altered":  # the library's way to copy a function's code
            self.workload.copied.update(map(name_of, node.args[:1]))
        if found:
            self.add("calls", lines(node), name)
            # Freeing what it returns can take long.
            if any(not one.returns or (name_of(one.returns) not in NUMBERS and
                                       not isinstance(one.returns, ast.Constant)) for one in found):
                self.add("works", lines(node))
        elif is_bare and name == "range" and all(map(self.names.is_number, node.args)):
            self.add("works", lines(node))
        elif name_of(getattr(node.func, "value", None)) in ("self", "case"):
            self.add("method", lines(node), name)
            self.add("works", lines(node))
        else:
            self.add("reaches", lines(node), name)
        callee = [] if is_bare else [node.func.value if name else node.func]  # type: ignore
        for child in [*callee, *node.args, *node.keywords]:
            self.visit(child)

    def note_name(self, node: ast.AST) -> None:
        escapes = self.workload.marks["escapes"]
        if isinstance(node, (ast.Name, ast.Attribute)) and isinstance(node.ctx, ast.Load):
            escapes.add(name_of(node))
        elif isinstance(node, ast.Attribute):
            self.workload.unplain.add(node.attr)
        if isinstance(node, ast.Attribute) and node.attr == "__code__":
            self.workload.copied.add(name_of(node.value))
            if isinstance(node.ctx, ast.Store):
                self.workload.words |= REWRITES_CODE
        elif isinstance(node, ast.alias) and node.asname:
            escapes.add(node.name)
        elif isinstance(node, ast.Constant) and isinstance(node.value, str):
            escapes.add(node.value)
            self.workload.words_of_texts.update(re.findall(r"\w+", node.value))
            self.workload.marks["generated"].update(re.findall(r"\bdef (\w+)", node.value))

    def note_time(self, node: ast.AST) -> None:
        if isinstance(node, (ast.For, ast.AsyncFor, ast.While, ast.ListComp, ast.SetComp,
                             ast.DictComp)):
            is_paced = isinstance(node, ast.For) and callee_of(node.iter) == "phase"
            self.add("works" if is_paced or self.file.is_library else "loops", lines(node))
        if isinstance(node, ast.For):
            if callee_of(node.iter) != "range" or not isinstance(node.target, ast.Name):
                self.add("reaches", lines(node, node.iter))
        elif isinstance(node, (ast.If, ast.While, ast.IfExp)):
            if not self.names.is_number(node.test):
                self.add("reaches", lines(node, node if isinstance(node, ast.IfExp) else node.test))
        elif isinstance(node, ARITHMETIC) and self.names.is_number(node):
            has_constant = isinstance(getattr(node, "right", None), ast.Constant)
            if isinstance(node, (ast.BinOp, ast.AugAssign)) and (
                    not has_constant or isinstance(node.op, (ast.Pow, ast.LShift))):
                self.add("works", lines(node))
        elif not isinstance(node, INSTANT) and hasattr(node, "lineno"):
            self.add("reaches", lines(node))

    def visit(self, node: ast.AST) -> None:
        children = list(ast.iter_child_nodes(node))
        if isinstance(node, (ast.FunctionDef, ast.AsyncFunctionDef)):
            self.visit_definition(node)
        elif isinstance(node, ast.Call):
            self.visit_call(node)
        elif isinstance(node, (ast.Await, ast.YieldFrom)) and isinstance(node.value, ast.Call):
            self.add("reaches", lines(node), callee_of(node.value))
            self.visit_call(node.value, is_resumed=True)
        elif isinstance(node, ast.Lambda):
            self.visit(node.args)
            self.read_inner(node, "<lambda>", ["escapes"], [node.body])
        elif isinstance(node, ast.ClassDef):
            self.add("reaches", lines([*node.decorator_list, node][0], node), node.name)
            for child in [*node.decorator_list, *node.bases, *node.keywords]:
                self.visit(child)
            self.read_inner(node, node.name, ["common escapes"], [*node.body])
        elif type(node) in COMPREHENSIONS:
            self.add("reaches", lines(node))
            self.visit(getattr(node, "generators")[0].iter)
            self.read_inner(node, COMPREHENSIONS[type(node)], ["escapes"], children)
        elif not (isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)):
            self.note_name(node)
            self.note_time(node)
            for child in children:
                self.visit(child)


class File:
    def __init__(self, workload: Workload, path: str, is_library: bool, is_main: bool) -> None:
        with open(path, "rb") as source:
            tree = ast.parse(source.read(), path)
        self.workload, self.name, self.is_library = workload, os.path.basename(path), is_library
        self.names = Names(tree)
        if not is_library:
            workload.words |= self.names.words
        last = tree.body[-1].end_lineno if tree.body else 1
        Function(self, "").read("<module>", "<module>", row(1, last),
                                ["root optional" if is_main else "escapes"], [*tree.body])


def main() -> None:
    sys.setrecursionlimit(20_000)
    workload = Workload()
    for index, path in enumerate(sys.argv[1:]):
        if path.endswith(".py"):
            File(workload, path, is_library=index == 0, is_main=index == 1)
    sys.stdout.buffer.write("\n".join([*workload.finish(), ""]).encode(errors="replace"))


if __name__ == "__main__":
    main()
