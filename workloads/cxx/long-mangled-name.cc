// A function's mangled name is longer than the 1,024 characters that libiberty takes by default.
// build: -g0
#include <flametest/workload.h>

#include <typeinfo>
#include <utility>

template <int number> struct TagWithALongName {
};

template <typename... Tags> struct Bundle {
    static FT_FRAME void spin_in_bundle(unsigned long rounds)
    {
        FT_SPIN(rounds);
    }
};

template <int... numbers> auto bundle_of(std::integer_sequence<int, numbers...> /*unused*/)
{
    return Bundle<TagWithALongName<numbers>...>{};
}

int main(int argc, char **argv)
{
    using Long = decltype(bundle_of(std::make_integer_sequence<int, 150>()));
    ft_start(argc, argv);
    FT_PROVE(strlen(typeid(Long).name()) > 1024, "the name is too short");
    ft_gate();
    FT_PHASE ("long", rounds)
        Long::spin_in_bundle(rounds);
    ft_finish();
}
