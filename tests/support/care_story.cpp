#include "tests/support/care_story.h"

#include "core/base/sequence.h"

namespace nico::test {
namespace {

int beginningOf(const CareStory::Try& one)
{
    return one.start == CareStory::Start::Agreed || one.start == CareStory::Start::Moved ? one.agreedOn : one.quitDay;
}

void addFollowUps(CareStory& story, Random& random, int quitDay, int until)
{
    for (const int weeks : followUpWeeks) {
        // Some fall just outside the window, and some windows get two.
        for (int day = quitDay + 7 * weeks - 5 + random.below(22); day < until && random.chance(0.7);
             day += 1 + random.below(12)) {
            const Amount answer = random.chance(0.7) ? Amount::None : static_cast<Amount>(1 + random.below(2));
            const auto co = random.chance(0.7) ? std::optional(2 + random.below(10)) : std::nullopt;
            if (day < quitDay + 7 * weeks + 25)
                story.contacts.push_back({day, answer, co});
        }
    }
}

} // namespace

CareStory CareStory::madeUp(Random& random)
{
    CareStory story;
    const int count = 1 + random.below(3);
    int day = random.below(30);
    for (int i = 0; i < count; ++i) {
        Try one{static_cast<Start>(random.below(i == 0 ? 4 : 3)), day, day + 2, day + 9 + random.below(10)};
        if (one.start == Start::StoppedBefore)
            one.agreedOn = one.quitDay + 3 + random.below(10);
        story.tries.push_back(one);
        day = i + 1 == count ? 1000 : one.quitDay + 16 + random.below(220);
        addFollowUps(story, random, one.quitDay, day);
        for (int slips = random.below(3); slips > 0; --slips)
            story.diary[one.quitDay + random.below(random.chance(0.5) ? 45 : 200)] = 1 + random.below(5);
    }
    if (random.chance(0.25))
        story.died = story.tries.back().quitDay + 15 + random.below(380);
    return story;
}

Outcome CareStory::outcome(int index, int weeks) const
{
    const int quitDay = tries[index].quitDay, opens = quitDay + 7 * weeks - 3, closes = quitDay + 7 * weeks + 14;
    const int replaced = index + 1 < sizeOf(tries) ? beginningOf(tries[index + 1]) : INT_MAX;
    std::optional<Outcome> best;
    Amount admitted = Amount::None;
    for (const auto& [day, sinceGrace, co] : contacts) {
        if (day < quitDay || day > std::min({replaced, closes, died.value_or(INT_MAX)}))
            continue;
        admitted = std::max(admitted, sinceGrace.value());
        int inDiary = 0;
        for (const auto& [slipDay, cigarettes] : diary)
            inDiary += slipDay >= quitDay + 14 && slipDay <= day ? cigarettes : 0;
        const bool hasQuit =
            weeks < 26 ? admitted == Amount::None && inDiary == 0 : admitted != Amount::More && inDiary <= 5;
        const Outcome quit = co && *co < 10 ? Outcome::Verified : Outcome::SelfReported;
        if (day >= opens)
            best = std::max(best, std::optional(hasQuit ? quit : Outcome::NotQuit));
    }
    if (best)
        return *best;
    if (replaced <= closes)
        return Outcome::NotQuit;
    return weeks >= 26 && died && *died <= closes ? Outcome::Left : Outcome::Lost;
}

} // namespace nico::test
