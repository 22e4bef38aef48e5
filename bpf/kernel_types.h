// The few kernel types that the BPF program reads. libbpf fits the offsets to the running kernel.
#pragma once

#include <linux/types.h>

#define RELOCATED __attribute__((preserve_access_index))

struct ns_common {
    unsigned int inum;
} RELOCATED;

struct pid_namespace {
    struct ns_common ns;
} RELOCATED;

struct upid {
    int nr;
    struct pid_namespace *ns;
} RELOCATED;

struct pid {
    unsigned int level;
    struct upid numbers[];
} RELOCATED;

struct xol_area {
    unsigned long vaddr; // of the page that starts with the trampoline of return probes
} RELOCATED;

struct uprobes_state {
    struct xol_area *xol_area;
} RELOCATED;

struct return_instance {
    unsigned long stack, orig_ret_vaddr;
    struct return_instance *next;
} RELOCATED;

struct uprobe_task {
    struct return_instance *return_instances;
} RELOCATED;

struct mm_struct {
    unsigned long start_stack;
    struct uprobes_state uprobes_state;
} RELOCATED;

#define USER32_CS 0x23
#define USER32_SS 0x2b

#if defined(__TARGET_ARCH_x86)
struct thread_struct {
    unsigned long fsbase, gsbase;
} RELOCATED;
#define THREAD_POINTER(task) ((task)->thread.fsbase ?: (task)->thread.gsbase) // 64 or 32 bits
#define PT_REGS_WORDS 21
#define PT_REGS_FP 4
#define PT_REGS_GOROUTINE 1 // r14
#define PT_REGS_SP 19
#define PT_REGS_MODE 17 // the code segment
#define MODE_IS_32_BIT(mode) ((__u16)(mode) == USER32_CS)
#define MODE_IS_USER(mode) (((mode)&3) != 0)
#define RED_ZONE 128
#define UC_STACK_TO_SP 144 // in a ucontext, from uc_stack to the interrupted stack pointer
#elif defined(__TARGET_ARCH_arm64)
struct thread_struct {
    struct {
        unsigned long tp_value;
    } RELOCATED uw;
} RELOCATED;
#define THREAD_POINTER(task) ((task)->thread.uw.tp_value)
#define PT_REGS_WORDS 34
#define PT_REGS_FP 29
#define PT_REGS_GOROUTINE 28
#define PT_REGS_SP 31
#define PT_REGS_MODE 33 // PSTATE
#define MODE_IS_32_BIT(mode) ((mode)&0x10)
#define MODE_IS_USER(mode) (((mode)&0xf) == 0)
#define RED_ZONE 128 // there is none, but a rule may still name a slot that was just popped
#define UC_STACK_TO_SP 416
#endif

#define INITIAL_PID_NAMESPACE 0xeffffffc // its inode number

#define PF_IO_WORKER 0x10
#define PF_KTHREAD 0x200000

struct task_struct {
    unsigned int flags;
    int pid, tgid;
    unsigned in_execve : 1;
    struct mm_struct *mm;
    struct task_struct *group_leader;
    struct pid *thread_pid;
    unsigned long sas_ss_sp, sas_ss_size;
    struct uprobe_task *utask;
    struct thread_struct thread;
} RELOCATED;
