// A function is built from the outside in: each part appends to the prologue, and puts what undoes
// it in front of the epilogue. A line is one instruction and the rules that hold after it.
#include "harness/hunt/write_assembly.h"

#include <string.h>

typedef struct {
    const char *name;
    unsigned number; // in DWARF
} Register;

static const Register preserved[PRESERVED_REGISTERS] = {{"rbp", 6},  {"rbx", 3},  {"r12", 12},
                                                        {"r13", 13}, {"r14", 14}, {"r15", 15}};
static const char *const scratch[SCRATCH_REGISTERS] = {"r10", "r11", "rax", "rcx",
                                                       "rdx", "rsi", "r8",  "r9"};

enum {
    WORD = 8,
    NO_REGISTER = -1,
};

typedef struct {
    const Assembly *assembly;
    GPtrArray *prologue, *epilogue;
    unsigned depth; // from rsp to the CFA, while that is a constant
} Body;

#define ENTER(body, ...) g_ptr_array_add((body)->prologue, g_strdup_printf(__VA_ARGS__))
#define LEAVE(body, ...) g_ptr_array_insert((body)->epilogue, 0, g_strdup_printf(__VA_ARGS__))

typedef struct {
    char text[96];
} Words;

static G_GNUC_PRINTF(1, 2) Words words(const char *format, ...)
{
    Words result;
    va_list arguments;
    va_start(arguments, format);
    g_vsnprintf(result.text, sizeof result.text, format, arguments);
    va_end(arguments);
    return result;
}

// Always two bytes, which hold any depth here, signed or not.
static Words leb128(int value)
{
    return words("%u, %u", ((unsigned)value & 0x7f) | 0x80, (unsigned)value >> 7 & 0x7f);
}

static Words rule_of_cfa(const Body *body)
{
    int depth = (int)body->depth;
    if (body->assembly->encoding == ENCODING_SIGNED) // DW_CFA_def_cfa_offset_sf
        return words(".cfi_escape 0x13, %s", leb128(-depth / WORD).text);
    if (body->assembly->encoding == ENCODING_PADDED)
        return words(".cfi_escape 0, 0x2e, 0; .cfi_def_cfa_offset %d", depth);
    return words(".cfi_def_cfa_offset %d", depth);
}

static Words rule_of_saved(const Body *body, Register saved)
{
    switch (body->assembly->encoding) {
    case ENCODING_SIGNED: // DW_CFA_offset_extended_sf
        return words(".cfi_escape 0x11, %u, %u", saved.number, body->depth / WORD);
    case ENCODING_EXTENDED: // DW_CFA_offset_extended
        return words(".cfi_escape 0x05, %u, %u", saved.number, body->depth / WORD);
    case ENCODING_EXPRESSION: // DW_CFA_expression: DW_OP_const1u, DW_OP_minus
        return words(".cfi_escape 0x10, %u, 3, 0x08, %u, 0x1c", saved.number, body->depth);
    default:
        return words(".cfi_offset %%%s, -%u", saved.name, body->depth);
    }
}

static void save_and_spoil(Body *body, Register saved)
{
    Words restored = body->assembly->encoding == ENCODING_EXTENDED
                         ? words(".cfi_escape 0x06, %u", saved.number)
                         : words(".cfi_restore %%%s", saved.name);
    LEAVE(body, "pop %%%s; %s; %s", saved.name, rule_of_cfa(body).text, restored.text);
    body->depth += WORD;
    ENTER(body, "push %%%s; %s; %s", saved.name, rule_of_cfa(body).text,
          rule_of_saved(body, saved).text);
    ENTER(body, "not %%%s", saved.name);
}

static void spoil_return_slot(Body *body)
{
    ENTER(body, "notq %u(%%rsp)", body->depth - WORD);
    LEAVE(body, "notq %u(%%rsp); .cfi_offset %%rip, -8", body->depth - WORD);
}

static void add_rule(Body *body, const char *keeper)
{
    switch (body->assembly->rule) {
    case RULE_RBP_IN_REGISTER:
        ENTER(body, "mov %%rbp, %%%s; .cfi_register %%rbp, %%%s", keeper, keeper);
        ENTER(body, "not %%rbp");
        LEAVE(body, "mov %%%s, %%rbp; .cfi_same_value %%rbp", keeper);
        break;
    case RULE_RBP_BY_VALUE: // DW_OP_breg6 -24
        ENTER(body, "add $24, %%rbp; .cfi_escape 0x16, 6, 2, 0x76, 0x68");
        LEAVE(body, "sub $24, %%rbp; .cfi_same_value %%rbp");
        break;
    case RULE_RSP_BY_VALUE:
        ENTER(body, "nop; .cfi_escape 0x14, 7, 0");
        break;
    case RULE_RETURN_IN_REGISTER:
        ENTER(body, "mov %u(%%rsp), %%%s; .cfi_register %%rip, %%%s", body->depth - WORD, keeper,
              keeper);
        spoil_return_slot(body);
        break;
    case RULE_RETURN_MOVED:
        LEAVE(body, "add $8, %%rsp; %s", rule_of_cfa(body).text);
        body->depth += WORD;
        ENTER(body, "push %u(%%rsp); %s; .cfi_offset %%rip, -%u", body->depth - 2 * WORD,
              rule_of_cfa(body).text, body->depth);
        spoil_return_slot(body);
        break;
    case RULE_RETURN_BY_EXPRESSION: // DW_OP_lit8, DW_OP_minus
        ENTER(body, "nop; .cfi_escape 0x10, 16, 2, 0x38, 0x1c");
        LEAVE(body, "nop; .cfi_offset %%rip, -8");
        break;
    default:
        break;
    }
}

// It also aligns the stack for a call.
static void make_room(Body *body, unsigned size)
{
    unsigned room = size / 16 * 16 + body->depth % 16;
    if (!room)
        return;
    LEAVE(body, "add $%u, %%rsp; %s", room, rule_of_cfa(body).text);
    body->depth += room;
    ENTER(body, "sub $%u, %%rsp; %s", room, rule_of_cfa(body).text);
}

static void anchor_in(Body *body, const char *base)
{
    ENTER(body, "mov %%rsp, %%%s; .cfi_def_cfa_register %%%s", base, base);
    ENTER(body, "sub $64, %%rsp");
    ENTER(body, "and $-64, %%rsp");
}

static void add_anchor(Body *body, const char *base)
{
    Words depth = leb128((int)body->depth), back = words(".cfi_def_cfa %%rsp, %u", body->depth);
    if (body->assembly->anchor == ANCHOR_EXPRESSION) { // DW_OP_breg7
        ENTER(body, "nop; .cfi_escape 0x0f, 3, 0x77, %s", depth.text);
        LEAVE(body, "nop; %s", back.text);
    } else if (body->assembly->anchor == ANCHOR_STORED) { // and DW_OP_deref, DW_OP_plus_uconst
        anchor_in(body, "rax");
        ENTER(body, "mov %%rax, 8(%%rsp); .cfi_escape 0x0f, 6, 0x77, 8, 0x06, 0x23, %s",
              depth.text);
        LEAVE(body, "mov 8(%%rsp), %%rsp; %s", back.text);
    } else if (base) {
        anchor_in(body, base);
        LEAVE(body, "mov %%%s, %%rsp; .cfi_def_cfa_register %%rsp", base);
    }
}

static int preserved_base(const Assembly *assembly)
{
    if (assembly->anchor == ANCHOR_PRESERVED)
        return 1 + assembly->base_register % (PRESERVED_REGISTERS - 1);
    return assembly->anchor == ANCHOR_RBP ? 0 : NO_REGISTER;
}

static void build_frame(Body *body, unsigned size)
{
    const Assembly *assembly = body->assembly;
    int base = preserved_base(assembly);
    int keeper = base == PRESERVED_REGISTERS - 1 ? base - 1 : PRESERVED_REGISTERS - 1;
    bool needs_keeper =
        assembly->rule == RULE_RBP_IN_REGISTER || assembly->rule == RULE_RETURN_IN_REGISTER;
    if (assembly->layout == LAYOUT_GAP || assembly->layout == LAYOUT_WIDE_GAP)
        ENTER(body, "jmp 3f; .skip %u, 0xcc; 3:", assembly->layout == LAYOUT_GAP ? 300U : 70000U);
    for (int i = 0; i < PRESERVED_REGISTERS; i++)
        if (assembly->saved >> i & 1 || i == base || (needs_keeper && i == keeper))
            save_and_spoil(body, preserved[i]);
    add_rule(body, preserved[keeper].name);
    make_room(body, size);
    if (assembly->anchor == ANCHOR_SCRATCH)
        add_anchor(body, scratch[assembly->base_register % SCRATCH_REGISTERS]);
    else
        add_anchor(body, base == NO_REGISTER ? NULL : preserved[base].name);
}

static Words work_of(const Plan *plan, const Path *path, int index)
{
    if (path_ends_at(path, index))
        return words("1: decq (%%rdi); jnz 1b");
    if (path->steps[index].call == CALL_TRAP)
        return words("ud2");
    return plan_enters_loaded(plan, path, index + 1)
               ? words("call *8(%%rdi)")
               : words("call %s@PLT", step_name(path, index + 1).text);
}

// The symbol ends at label 4. A profiler looks a call up by its last byte, and all else by its
// first.
static Words work_at_edge(const Plan *plan, const Path *path, int index)
{
    const Step *step = &path->steps[index];
    bool is_before = step->assembly.edge == EDGE_BEFORE_WORK;
    if (path_ends_at(path, index)) // `loop .`
        return words("mov (%%rdi), %%rcx; movq $0, (%%rdi); %s",
                     is_before ? "4: loop 4b" : ".byte 0xe2; 4: .byte 0xfe");
    if (is_before)
        return words("nop; 4: %s", work_of(plan, path, index).text);
    return step->call == CALL_TRAP ? words(".byte 0x0f; 4: .byte 0x0b") // `ud2`
                                   : words("%s; 4:", work_of(plan, path, index).text);
}

// Puts `work` before the line at which the count runs out.
static void put_lines(GString *out, const GPtrArray *lines, unsigned *until_work, const char *work)
{
    for (guint i = 0; i < lines->len; i++) {
        if (until_work && (*until_work)-- == 0)
            g_string_append_printf(out, "        \"%s\\n\" // the time is spent here\n", work);
        g_string_append_printf(out, "        \"%s\\n\"\n", (char *)lines->pdata[i]);
    }
}

void write_assembly(GString *out, const Plan *plan, const Path *path, int index)
{
    const Step *step = &path->steps[index];
    g_autoptr(GPtrArray) prologue = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GPtrArray) epilogue = g_ptr_array_new_with_free_func(g_free);
    Body body = {&step->assembly, prologue, epilogue, WORD};
    bool leaves = path_ends_at(path, index) && path_find_call(path, CALL_LAST) >= 0;
    LEAVE(&body, "%s", leaves ? "jmp ft_leave@PLT" : "ret");
    build_frame(&body, step->size);

    StepName name = step_name(path, index);
    Words work = (step->assembly.edge ? work_at_edge : work_of)(plan, path, index);
    unsigned spot = step->assembly.spot;
    unsigned until_work = spot ? (spot - 1) % (prologue->len + epilogue->len) : prologue->len;
    g_string_append_printf(out,
                           "__asm__(\".pushsection .text; .globl %s; .type %s, @function\\n\"\n"
                           "        \"%s: .cfi_startproc\\n\"\n",
                           name.text, name.text, name.text);
    put_lines(out, prologue, &until_work, work.text);
    if (step->assembly.layout == LAYOUT_EARLY_EXIT) {
        g_string_append(out, "        \"test %rdi, %rdi; jnz 2f; .cfi_remember_state\\n\"\n");
        put_lines(out, epilogue, NULL, NULL);
        g_string_append(out, "        \"2: .cfi_restore_state\\n\"\n");
    }
    if (step->call == CALL_LAST)
        g_string_append_printf(out, "        \"%s\\n\"\n", work.text);
    else
        put_lines(out, epilogue, &until_work, work.text);
    g_string_append_printf(out, "        \".cfi_endproc; .size %s, %s - %s; .popsection\");\n",
                           name.text, step->assembly.edge ? "4b" : ".", name.text);
}
