"""flametest-record on kinds of code that no case of the suite has."""
import glob
import os
import re
from pathlib import Path

import pytest

from folded import samples_with, stacks
from support import RECORD, need_tool, run

pytestmark = [pytest.mark.skipif(not RECORD.exists(), reason="flametest-record is not built"),
              pytest.mark.usefixtures("bpf")]
x86_64_only = pytest.mark.skipif(os.uname().machine != "x86_64", reason="it has x86-64 code")

C_PRELUDE = """
    #include <time.h>
    #define APART __attribute__((noinline))
    #define FOR_A_WHILE \\
        for (clock_t end = clock() + CLOCKS_PER_SEC / 3; clock() < end;) \\
            for (volatile int i = 0; i < 200000; i++)
"""
NO_TABLES = ["-fno-asynchronous-unwind-tables", "-fno-unwind-tables"]


def compile_c(source, *flags, compiler="gcc", name="program"):
    Path(f"{name}.c").write_text(C_PRELUDE + source)
    run(compiler, "-O2", "-fno-optimize-sibling-calls", "-o", name, f"{name}.c", *flags)


def record(*command):
    run(RECORD, "-o", "p.folded", "--", *command or ["./program"])


def assert_all_under(callers, function):
    assert samples_with(f"{callers};{function}") == samples_with(function) > 0, stacks()


def assert_whole_or_marked(whole, leaf):
    assert samples_with(whole) > 0, stacks()
    assert all(whole in stack or stack.startswith("[unwind-error:")
               for stack in stacks() if leaf in stack), stacks()


@x86_64_only
@pytest.mark.parametrize("compiler, flags", [
    ("clang", ["-mretpoline"]),
    ("gcc", ["-mindirect-branch=thunk", "-mfunction-return=thunk", "-fcf-protection=none"]),
])
def test_a_retpoline_is_called_once_and_by_its_caller(compiler, flags):
    need_tool(compiler)
    # Some processors never take an interrupt inside a thunk. So one call is made step by step, with
    # a stay in a signal handler at each instruction.
    compile_c("""
        #include <signal.h>
        #define TRAP_FLAG 0x100
        void target(void) {}
        void (*volatile pointer)(void) = target;
        APART void stay(int number) {
            for (clock_t end = clock() + CLOCKS_PER_SEC / 50; clock() < end;)
                for (volatile int i = 0; i < 200000; i++) continue;
        }
        APART void caller(void) {
            FOR_A_WHILE pointer();
            __builtin_ia32_writeeflags_u64(__builtin_ia32_readeflags_u64() | TRAP_FLAG);
            pointer();
            __builtin_ia32_writeeflags_u64(__builtin_ia32_readeflags_u64() & ~TRAP_FLAG);
        }
        int main(void) { signal(SIGTRAP, stay); caller(); }""", *flags, compiler=compiler)
    record()
    thunk = r"__(llvm_retpoline|x86_\w+_thunk)\w*"
    in_thunks = [stack for stack in stacks() if re.search(thunk, stack) and "_[k]" not in stack]
    assert any(stack.endswith(";stay") for stack in in_thunks), stacks()
    # A sample can land in the signal's trampoline, or in the thunk by which the handler returns.
    trampoline = next(stack for stack in in_thunks if stack.endswith(";stay")).split(";")[-2]
    assert not re.fullmatch(rf"{thunk}|caller|target", trampoline)
    for stack in in_thunks:
        interrupted = stack.partition(";main;")[2].split(f";{trampoline}")[0]
        assert re.fullmatch(rf"caller(;target|;{thunk})?", interrupted), stack


def test_follows_frame_pointers_where_there_are_no_tables():
    compile_c("""
        void leaf(void) { for (volatile int i = 0; i < 50000000; i++) continue; }
        void middle(void) { leaf(); }
        int main(void) { middle(); }""", "-O0", *NO_TABLES)
    record()
    assert_all_under("main;middle", "leaf")


@x86_64_only
def test_frame_pointers_hold_across_indirect_calls_old_return_addresses_and_prologues():
    compile_c("""
        void tiny(void) {}
        void (*volatile to_tiny)(void) = tiny;
        void middle(void) {
            void *volatile old[4] = {0, __builtin_return_address(0)};
            FOR_A_WHILE to_tiny();
        }
        void (*volatile to_middle)(void) = middle;
        int main(void) { to_middle(); }""", "-O0", *NO_TABLES)
    record()
    assert_all_under("main;middle", "tiny")


def test_sframe_alone_is_enough():
    if "--gsframe" not in run("as", "--help").stdout:
        pytest.skip("this assembler writes no SFrame")
    compile_c("""
        static APART void by_size(void (*back)(void)) { volatile char room[40000] = {0}; back(); }
        void by_pointer(void (*back)(void), int size) {
            volatile char room[size];
            room[0] = 0;
            by_size(back);
        }""", "-shared", "-fPIC", "-Wa,--gsframe", "-Wl,--no-eh-frame-hdr", name="library.so")
    run("objcopy", "--remove-section", ".eh_frame", "library.so")
    compile_c("""
        void by_pointer(void (*)(void), int);
        void leaf(void) { FOR_A_WHILE continue; }
        int main(void) { by_pointer(leaf, 300); }""", "./library.so")
    record()
    assert_all_under("main;by_pointer;by_size", "leaf")


@x86_64_only
def test_a_call_into_the_vsyscall_page_keeps_its_callers():
    if "[vsyscall]" not in Path("/proc/self/maps").read_text():
        pytest.skip("this kernel has no vsyscall page")
    compile_c("""
        APART void caller(void) {
            while (clock() < CLOCKS_PER_SEC / 3)
                for (int i = 0; i < 1000; i++) ((long (*)(long *))0xffffffffff600400)(0);
        }
        int main(void) { caller(); }""")
    record()
    assert samples_with("main;caller;0xffffffffff600400") > 0.9 * samples_with("0xffffffffff6004")


@x86_64_only
@pytest.mark.parametrize("own, other", [(1, 0), (0, 1)], ids=["upwards", "downwards"])
def test_frame_pointers_lead_from_one_stack_to_another(own, other):
    compile_c(f"""
        #include <pthread.h>
        void call_on(char *top, void (*function)(void));
        __asm__(".text; .type call_on, @function; call_on: .cfi_startproc\\n"
                "push %rbp; .cfi_def_cfa_offset 16; .cfi_offset %rbp, -16\\n"
                "mov %rsp, %rbp; .cfi_def_cfa_register %rbp\\n"
                "mov %rdi, %rsp; call *%rsi; leave; .cfi_def_cfa %rsp, 8\\n"
                "ret; .cfi_endproc; .size call_on, . - call_on");
        _Alignas(4096) char rooms[2][4 << 20];
        APART void leaf(void) {{ FOR_A_WHILE continue; }}
        void *outer(void *unused) {{ call_on(rooms[{other}] + (1 << 20), leaf); return unused; }}
        int main(void) {{
            pthread_attr_t options;
            pthread_t thread;
            pthread_attr_init(&options);
            pthread_attr_setstack(&options, rooms[{own}], 1 << 20);
            pthread_create(&thread, &options, outer, 0);
            pthread_join(thread, 0);
        }}""", "-fno-omit-frame-pointer", "-pthread")
    record()
    # The second stack is copied only once a sample has shown the need.
    assert_whole_or_marked("outer;call_on;leaf", "leaf")


@x86_64_only
@pytest.mark.parametrize("flags", [["-fno-omit-frame-pointer", "-DCLOBBER="],
                                   ["-fomit-frame-pointer",
                                    '-DCLOBBER=asm("xor %%ebp, %%ebp":::"rbp")']])
def test_a_stack_of_several_segments_with_large_frames_is_whole(flags):
    compile_c("""
        #define ROOM(size) volatile char room[size]; room[0] = 0
        APART void leaf(void) {
            ROOM(900000);
            CLOBBER;
            for (volatile long i = 0; i < 1000000; i++) continue;
        }
        APART void inner(void) { ROOM(300000); leaf(); }
        APART void outer(void) { ROOM(100000); inner(); }
        __attribute__((no_split_stack)) int main(void) {
            for (clock_t end = clock() + CLOCKS_PER_SEC / 2; clock() < end;) outer();
        }""", "-fsplit-stack", *flags)
    record()
    assert_whole_or_marked("main;__morestack;outer;__morestack;inner;__morestack;leaf", ";leaf")


RETURN_PROBES = """
    #include <linux/perf_event.h>
    #include <stdio.h>
    #include <stdlib.h>
    #include <sys/syscall.h>
    #include <unistd.h>
    extern char __executable_start[];
    void probe(void (*function)(void)) {
        struct perf_event_attr event = {.size = sizeof event, .config = 1};
        event.uprobe_path = (unsigned long)realpath("/proc/self/exe", 0);
        event.probe_offset = (char *)function - __executable_start;
        FILE *type = fopen("/sys/bus/event_source/devices/uprobe/type", "r");
        if (!type || fscanf(type, "%u", &event.type) != 1 ||
            syscall(SYS_perf_event_open, &event, 0, -1, -1, 0) < 0)
            exit(77);
    }
"""


def record_probed():
    if run(RECORD, "-o", "p.folded", "--", "./program", status=None).returncode == 77:
        pytest.skip("no uprobe can be set here")


def test_nested_return_probes_hide_no_caller():
    compile_c(RETURN_PROBES + """
        APART void leaf(void) { FOR_A_WHILE continue; }
        APART void inner(void) { leaf(); }
        APART void outer(void) { inner(); }
        int main(void) { probe(outer); probe(inner); outer(); }""")
    record_probed()
    assert_all_under("main;outer;inner", "leaf")


def test_a_sample_in_a_probe_itself_is_whole_or_marked():
    compile_c(RETURN_PROBES + """
        APART void leaf(void) { for (volatile int i = 0; i < 300; i++) continue; }
        APART void probed(void) { leaf(); }
        APART void caller(void) { for (int i = 0; i < 1000; i++) probed(); }
        APART void outer(void) {
            for (clock_t end = clock() + CLOCKS_PER_SEC / 3; clock() < end;) caller();
        }
        int main(void) { probe(probed); outer(); }""", "-fno-omit-frame-pointer")
    record_probed()
    assert_whole_or_marked("main;outer;caller;probed", "[uprobes")


JIT_PRELUDE = r"""
    #include <fcntl.h>
    #include <stdio.h>
    #include <stdlib.h>
    #include <string.h>
    #include <sys/inotify.h>
    #include <sys/mman.h>
    #include <sys/stat.h>
    #include <sys/wait.h>
    #include <unistd.h>
    #define COUNT_DOWN "\x48\xff\xcf\x75\xfb"
    #define FRAMED "\x55\x48\x89\xe5" COUNT_DOWN "\x5d\xc3"
    #define FRAMELESS COUNT_DOWN "\xc3"
    #define FRESH_PAGE mmap(0, 4096, 7, MAP_PRIVATE | MAP_ANON, -1, 0)
    #define GENERATE(text) memcpy(FRESH_PAGE, text, sizeof text)
    APART void enter(void (*code)(long)) {
        for (clock_t end = clock() + CLOCKS_PER_SEC / 4; clock() < end;) code(1000000);
    }
    void name(void *code, const char *name) {
        char path[32];
        sprintf(path, "/tmp/perf-%d.map", getpid());
        printf("%s\n", path);
        fflush(stdout);
        dprintf(open(path, O_CREAT | O_WRONLY | O_APPEND, 0600), "%p 10 %s\n", code, name);
    }
"""


def record_jit(body):
    compile_c(f"{JIT_PRELUDE} int main(void) {{ {body} }}", "-fno-omit-frame-pointer")
    done = run(RECORD, "-o", "p.folded", "--", "./program")
    for path in set(done.stdout.split()):
        os.remove(path)
    return done.stderr


@x86_64_only
def test_a_perf_map_older_than_its_process_names_nothing():
    said = record_jit("""
        void *code = mmap(0, 4096, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANON, -1, 0);
        char command[64];
        name(memcpy(code, FRAMED, sizeof FRAMED), "of_the_dead");
        sprintf(command, "touch -d '1 hour ago' /tmp/perf-%d.map", getpid());
        system(command);
        mprotect(code, 4096, PROT_READ | PROT_EXEC);
        enter(code);""")
    assert samples_with("main;enter;[anon]") > 0 == samples_with("of_the_dead")
    assert said.count("is older than the process") == 1


@x86_64_only
@pytest.mark.parametrize("owner, is_trusted", [(0, True), (1, False)])
def test_the_perf_map_of_another_users_process_may_be_roots(owner, is_trusted):
    if os.geteuid() != 0:
        pytest.skip("this needs root")
    said = record_jit(f"""
        void *code = mmap(0, 4096, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANON, -1, 0);
        seteuid({owner});
        name(memcpy(code, FRAMED, sizeof FRAMED), "made");
        seteuid(0);
        setuid(65534);
        mprotect(code, 4096, PROT_READ | PROT_EXEC);
        enter(code);""")
    assert samples_with("main;enter;made" if is_trusted else "main;enter;[anon]") > 0
    assert ("belongs neither to the process's user nor to root" in said) != is_trusted


@x86_64_only
def test_generated_code_without_a_frame_keeps_its_caller():
    record_jit('void *code = GENERATE(FRAMELESS); name(code, "made"); enter(code);')
    assert_all_under("main;enter", "made")


@x86_64_only
def test_a_deep_stack_of_generated_code_costs_no_look_at_the_map_for_each_frame():
    """A folder in the map's place is opened and refused at each look, which inotify counts."""
    record_jit(r"""
        // Calls itself as often as its third argument says, and then its second with its first.
        #define DESCEND "\x55\x48\x89\xe5\x48\xff\xca\x74\x07\xe8\xf2\xff\xff\xff\x5d\xc3" \
                        "\xff\xd6\x5d\xc3"
        void (*descend)(void *, void *, long) = GENERATE(DESCEND);
        char path[32];
        struct inotify_event events[256];
        long looks = 0, size;
        int watch = inotify_init1(IN_NONBLOCK);
        sprintf(path, "/tmp/perf-%d.map", getpid());
        mkdir(path, 0700);
        inotify_add_watch(watch, path, IN_OPEN | IN_CLOSE);
        descend(GENERATE(FRAMED), enter, 1000);
        while ((size = read(watch, events, sizeof events)) > 0) looks += size / sizeof *events / 2;
        rmdir(path);
        dprintf(open("looks", O_CREAT | O_WRONLY, 0600), "%ld", looks);""")
    assert any(stack.startswith("_start;") and stack.count("[anon]") > 1000 for stack in stacks())
    assert 0 < int(Path("looks").read_text()) < 2 * sum(stacks().values())


@x86_64_only
def test_a_perf_map_may_be_written_at_exit():
    record_jit('void *code = GENERATE(FRAMED); enter(code); name(code, "made");')
    assert samples_with("main;enter;made") > 0 == samples_with("[anon]")


@x86_64_only
def test_a_child_keeps_the_names_from_before_the_fork_and_no_later_ones():
    record_jit("""
        void *early = GENERATE(FRAMED), *late = GENERATE(FRAMED);
        name(early, "early");
        if (fork() == 0) {
            enter(early);
            kill(getppid(), SIGUSR1);
            enter(late);
            _exit(0);
        }
        signal(SIGUSR1, (void (*)(int))getpid);
        pause();
        name(late, "parents_own");
        wait(0);""")
    assert samples_with("main;enter;early") > 0 == samples_with("parents_own")
    assert samples_with("main;enter;[anon]") > 0


@x86_64_only
def test_generated_code_is_named_from_a_jitdump():
    record_jit("""
        void *code = GENERATE(FRAMED);
        int fd = open("jit-1.dump", O_CREAT | O_RDWR, 0600);
        unsigned header[10] = {0x4a695444, 1, sizeof header, 62};
        struct { unsigned kind, size, rest[4]; void *mapped, *start; long length, number;
                 char name[8]; } load = {0, sizeof load, {0}, code, code, 16, 1, "dumped"};
        write(fd, header, sizeof header);
        mmap(0, 4096, PROT_READ | PROT_EXEC, MAP_PRIVATE, fd, 0);
        write(fd, &load, sizeof load);
        enter(code);""")
    assert samples_with("main;enter;dumped") > 0 == samples_with("[anon]")


@x86_64_only
def test_a_buffered_jitdump_names_the_code_that_it_had_by_then():
    record_jit("""
        struct load { unsigned kind, size; long time, ids; void *mapped, *start;
                      long length, number; char name[8]; };
        #define LOAD(code, name) fwrite(&(struct load){0, sizeof(struct load), \\
            now.tv_sec * 1000000000, 0, code, code, 16, 1, name}, sizeof(struct load), 1, dump)
        struct timespec now;
        clock_gettime(CLOCK_MONOTONIC, &now);
        FILE *dump = fopen("jit-1.dump", "w+");
        fwrite((unsigned[10]){0x4a695444, 1, 40, 62}, 40, 1, dump);
        mmap(0, 4096, PROT_READ | PROT_EXEC, MAP_PRIVATE, fileno(dump), 0);
        void *first = GENERATE(FRAMED), *held = GENERATE(FRAMED);
        LOAD(first, "first");
        fflush(dump);
        LOAD(held, "held");
        enter(held);""")
    assert samples_with("main;enter;held") > 0 == samples_with("[anon]")


# The script stops the profiler, so that it reads the last samples only after the rewrite.
@pytest.mark.parametrize("is_parsed", [True, False], ids=["parsed", "not yet opened"])
def test_a_program_that_is_written_over_never_gets_the_new_names(is_parsed):
    source = """
        #include <signal.h>
        #include <stdlib.h>
        const char ballast[2 << 20] = {1};
        APART void BUILD_first(void) { FOR_A_WHILE continue; }
        APART void BUILD_last(void) { FOR_A_WHILE __asm__("nop"); }
        int main(int count, char **words) {
            if (count > 1) { BUILD_first(); kill(atoi(words[1]), SIGSTOP); }
            BUILD_last();
        }"""
    for build in "old", "new":
        compile_c(source.replace("BUILD", build), name=build)
    start = "./old $PPID" if is_parsed else "kill -STOP $PPID; ./old"
    record("sh", "-c", f"{start}; cat new >old; kill -CONT $PPID")
    assert samples_with("new_first") + samples_with("new_last") == 0 < samples_with("old+0x")


def test_a_short_run_has_the_inlined_calls_of_large_compressed_dwarf():
    Path("filler.s").write_text('.section .debug_str,"",@progbits\n.fill 24 << 20, 1, 0\n'
                                '.section .note.GNU-stack,"",@progbits\n')
    compile_c("""
        static inline __attribute__((always_inline)) void inlined(void) { FOR_A_WHILE continue; }
        int main(void) { inlined(); }""", "-g", "filler.s", "-Wl,--compress-debug-sections=zlib")
    record()
    assert samples_with("main;inlined") > 0


GO_PROGRAM = """
    package main

    import (
        "runtime"
        "syscall"
    )

    func usedMicroseconds() int64 {
        var usage syscall.Rusage
        syscall.Getrusage(syscall.RUSAGE_SELF, &usage)
        return (usage.Utime.Nano() + usage.Stime.Nano()) / 1000
    }

    var sum int

    //go:noinline
    func leaf() {
        for i := 0; i < 1000000; i++ {
            sum += i
        }
    }

    //go:noinline
    func onSystemStack() {
        var callers [16]uintptr
        for i := 0; i < 3000; i++ {
            runtime.Callers(0, callers[:])
        }
    }

    func main() {
        for usedMicroseconds() < 600000 {
            leaf()
            onSystemStack()
        }
    }
"""


@pytest.mark.parametrize("flags", [[], ["-ldflags=-s -w"]], ids=["whole", "stripped"])
def test_go_is_named_and_unwound_by_its_own_table(flags, monkeypatch):
    need_tool("go")
    monkeypatch.delenv("XDG_CACHE_HOME")  # with an empty cache, Go would compile its runtime first
    Path("main.go").write_text(GO_PROGRAM)
    run("go", "build", *flags, "-o", "program", "main.go", timeout=600)
    record()
    assert_all_under("runtime.goexit;runtime.main;main.main", "main.leaf")
    walks = {stack for stack in stacks() if "runtime.callers.func1" in stack
             and "runtime.mProf_Malloc" not in stack}  # the heap profiler walks stacks too
    whole = {stack for stack in walks if not stack.startswith("[unwind-error:")}
    assert all("main.main;main.onSystemStack;" in stack for stack in whole)
    assert whole


DEBIANS_GO = "/usr/lib/go/bin/go"
GO_AND_C = """
    package main

    // void in_c(int calls_back);
    import "C"
    import "runtime"

    //export inGo
    func inGo() {
        var callers [16]uintptr
        for i := 0; i < 200000; i++ {
            runtime.Callers(0, callers[:])
        }
        C.in_c(0)
    }

    func main() { C.in_c(1) }
"""


@x86_64_only
@pytest.mark.parametrize("go", ["go", DEBIANS_GO], ids=["usual", "debian"])
def test_go_keeps_its_callers_through_c_and_the_system_stack(go, monkeypatch):
    """Debian 12 has Go 1.19, whose functions that switch stacks have no frame."""
    need_tool(go)
    monkeypatch.delenv("XDG_CACHE_HOME")
    monkeypatch.delenv("GOROOT", raising=False)
    Path("go.mod").write_text("module both\ngo 1.18\n")
    Path("main.go").write_text(GO_AND_C)
    Path("in_c.c").write_text(C_PRELUDE + """
        void inGo(void);
        APART void spin(void) { FOR_A_WHILE continue; }
        void in_c(int calls_back) { calls_back ? inGo() : spin(); __asm__("nop"); }""")
    run(go, "build", "-buildvcs=false", "-o", "program", timeout=600)
    record()
    callers = r"runtime\.goexit;runtime\.main;main\.main;.*;in_c;.*;main\.inGo;"
    for leaf in "in_c;spin", "runtime.systemstack;runtime.callers.func1":
        whole = [stack for stack in stacks() if leaf in stack and "mProf_Malloc" not in stack
                 and not stack.startswith("[unwind-error:")]
        assert whole and all(re.match(callers, stack) for stack in whole), stacks()


def test_the_line_of_an_inlined_call_in_go_follows_a_line_directive(monkeypatch):
    need_tool(DEBIANS_GO)
    monkeypatch.delenv("XDG_CACHE_HOME")
    monkeypatch.delenv("GOROOT", raising=False)
    program = GO_PROGRAM.replace("600000", "100000").replace("  leaf()", "  outer()")
    Path("main.go").write_text(program + "func inner() { leaf() }\n//line made.y:700\n"
                               "func outer() { inner() }\n")
    run(DEBIANS_GO, "build", "-o", "program", "main.go", timeout=600)
    run(RECORD, "-o", "p.pb.gz", "--", "./program")
    traces = run(DEBIANS_GO, "tool", "pprof", "-symbolize=none", "-traces", "-lines", "p.pb.gz")
    assert set(re.findall(r"main\.outer \S*made\.y:(\d+)", traces.stdout)) == {"700"}


def test_gos_table_needs_no_section_and_is_not_used_if_its_header_lies(monkeypatch):
    need_tool("go")
    monkeypatch.delenv("XDG_CACHE_HOME")
    Path("main.go").write_text(GO_PROGRAM.replace("600000", "150000"))
    run("go", "build", "-ldflags=-s -w", "-o", "program", "main.go", timeout=600)
    program = bytearray(Path("program").read_bytes())
    program[40:48], program[60:64] = bytes(8), bytes(4)  # no section headers
    Path("program").write_bytes(program)
    record()
    assert_all_under("runtime.goexit;runtime.main;main.main", "main.leaf")
    names = re.search(rb"[\xf0\xf1]\xff{3}\0\0[\1\4]\x08", program).start() + 32
    program[names] ^= 8  # each name would start eight letters off
    Path("program").write_bytes(program)
    record()
    frames = {frame for stack in stacks() for frame in stack.split(";")}
    assert {frame for frame in frames if frame.startswith("program+0x")}
    assert all(re.match(r"program\+0x|\[|.*_\[k\]$|.*vdso|.*clock_gettime", frame)
               for frame in frames), frames


def test_gos_table_is_found_inside_a_larger_section(monkeypatch):
    """There the system's linker puts it in a position-independent program, before Go 1.26."""
    go = min(glob.glob("/usr/lib/go-1.*/bin/go"), default="go")
    need_tool(go)
    monkeypatch.delenv("XDG_CACHE_HOME")
    monkeypatch.delenv("GOROOT", raising=False)
    Path("main.go").write_text(GO_PROGRAM)
    run(go, "build", "-buildmode=pie", "-ldflags=-s -w -linkmode=external", "-o", "program",
        "main.go", timeout=600)
    record()
    assert_all_under("runtime.goexit;runtime.main;main.main", "main.leaf")
