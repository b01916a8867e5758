#pragma once

#include "core/numeric/random.h"
#include "core/records/attempts/outcomes.h"

namespace nico::test {

/// What really happened to a made-up patient, in days from some origin. It knows nothing of how the program stores it.
struct CareStory {
    enum class Start { Agreed, Moved, EnteredLate, StoppedBefore };

    struct Try {
        Start start = Start::Agreed;
        /// The visit at which it was first agreed, and the one at which a moved date was.
        int agreedOn = 0;
        int movedOn = 0;
        int quitDay = 0;
    };
    struct Contact {
        int day = 0;
        std::optional<Amount> sinceGrace;
        std::optional<int> co;
    };

    std::vector<Try> tries;
    /// No two are on one day.
    std::vector<Contact> contacts;
    /// Cigarettes by day.
    std::map<int, int> diary;
    std::optional<int> died;

    static CareStory madeUp(Random& random);

    /// Of one of the tries, once every window has closed, by the manual's table of outcomes.
    [[nodiscard]] Outcome outcome(int index, int weeks) const;
};

} // namespace nico::test
