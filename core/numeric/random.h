#pragma once

#include <boost/random/mersenne_twister.hpp>
#include <boost/random/normal_distribution.hpp>
#include <boost/random/uniform_01.hpp>
#include <boost/random/uniform_int_distribution.hpp>

#include "core/numeric/seed.h"

#include <utility>
#include <vector>

namespace nico {

/// Boost's distributions give the same draws on every standard library; those of `<random>` do not.
class Random {
public:
    explicit Random(Seed seed) : m_engine(seed) {}

    /// One of 0 ... bound - 1.
    int below(int bound) { return boost::random::uniform_int_distribution<int>(0, bound - 1)(m_engine); }
    double uniform(double low = 0, double high = 1)
    {
        return low + (high - low) * boost::random::uniform_01<double>()(m_engine);
    }
    double normal(double mean = 0, double sd = 1)
    {
        return mean + sd * boost::random::normal_distribution<double>()(m_engine);
    }
    bool chance(double probability) { return uniform() < probability; }

    template <class T>
    void shuffle(std::vector<T>& values)
    {
        for (int i = static_cast<int>(values.size()) - 1; i > 0; --i)
            std::swap(values[i], values[below(i + 1)]);
    }

private:
    boost::random::mt19937 m_engine;
};

} // namespace nico
