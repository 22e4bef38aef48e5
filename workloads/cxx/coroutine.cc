// Two functions resume one C++20 coroutine in turn. Its body is a function that the compiler made,
// whose mangled name is the coroutine's with a suffix, and whose caller is whoever resumed it.
// build: -std=gnu++20
#include <flametest/workload.h>

#include <coroutine>

struct Task {
    struct promise_type {
        Task get_return_object()
        {
            return {std::coroutine_handle<promise_type>::from_promise(*this)};
        }
        std::suspend_always initial_suspend()
        {
            return {};
        }
        std::suspend_always final_suspend() noexcept
        {
            return {};
        }
        void unhandled_exception()
        {
            ft_broken("the coroutine threw");
        }
    };
    std::coroutine_handle<> handle;
};

static unsigned long rounds_to_spin;

extern "C" {
FT_SPINNER(spin_in_coroutine)

static FT_FRAME void first_resumer(Task task)
{
    task.handle.resume();
}

static FT_FRAME void second_resumer(Task task)
{
    task.handle.resume();
}
}

Task serve_forever()
{
    for (;;) {
        spin_in_coroutine(rounds_to_spin);
        co_await std::suspend_always{};
    }
}

int main(int argc, char **argv)
{
    ft_start(argc, argv);
    Task task = serve_forever();
    ft_gate();
    FT_PHASE ("first", rounds) {
        rounds_to_spin = rounds;
        first_resumer(task);
    }
    FT_PHASE ("second", rounds) {
        rounds_to_spin = rounds;
        second_resumer(task);
    }
    ft_finish();
}
