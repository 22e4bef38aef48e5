// To keep the DWARF small, it has no mangled names for functions that have a symbol. It calls both
// methods plain `advance`. A profiler that prefers that to the symbol shows two functions as one.
// compiler: clang
// build: -mllvm -dwarf-linkage-names=Abstract
// then: names=$(readelf -p .debug_str "$out") && [[ $names == *advance* && $names != *7advance* ]]
#include <flametest/workload.h>

namespace physics
{
struct World {
    static void advance(unsigned long rounds);
};

FT_FRAME void World::advance(unsigned long rounds)
{
    FT_SPIN(rounds);
}
} // namespace physics

namespace audio
{
struct Mixer {
    static void advance(unsigned long rounds);
};

FT_FRAME void Mixer::advance(unsigned long rounds)
{
    FT_SPIN(rounds);
}
} // namespace audio

int main(int argc, char **argv)
{
    ft_start(argc, argv);
    ft_gate();
    FT_PHASE ("world", rounds)
        physics::World::advance(rounds);
    FT_PHASE ("mixer", rounds)
        audio::Mixer::advance(rounds);
    ft_finish();
}
