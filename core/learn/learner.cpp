#include "core/learn/learner.h"

#include "core/learn/learners/learners.h"

#include <sstream>

namespace nico {

Settings Settings::with(const Settings& changes) const
{
    Settings result = changes;
    result.values.insert(values.begin(), values.end());
    return result;
}

std::string Settings::describe() const
{
    std::ostringstream text;
    for (const auto& [name, value] : values) {
        text << (text.tellp() > 0 ? ", " : "") << name << '=';
        std::visit([&](const auto& held) { text << held; }, value);
    }
    return text.str();
}

std::span<const Learner> knownLearners()
{
    static const std::vector<Learner> learners{treeLearner(), knnLearner(), svmLearner(), ldaLearner(),
                                               sessionLdaLearner()};
    return learners;
}

const Learner& learnerNamed(std::string_view id)
{
    std::string known;
    for (const Learner& learner : knownLearners()) {
        if (learner.id == id)
            return learner;
        known.append(" ").append(learner.id);
    }
    throw Error(ErrorKind::WrongCall, "There is no model \"" + std::string(id) + "\". The models are:" + known + ".");
}

} // namespace nico
