// libFuzzer's entry points. It passes over options that begin with two dashes, so those are ours.
#include "core/base/sequence.h"
#include "core/base/system/files.h"
#include "core/numeric/parallel.h"
#include "core/numeric/random.h"
#include "tests/fuzz/target.h"

#include <nlohmann/json.hpp>

#include <iostream>

namespace {

const nico::fuzz::Target* chosenTarget = nullptr;

void collectParts(nico::Json& json, std::vector<nico::Json*>& parts)
{
    parts.push_back(&json);
    if (json.is_structured())
        for (nico::Json& part : json)
            collectParts(part, parts);
}

/// Gives one part an awkward value or another part's, or makes a list longer or shorter.
void changeOnePart(nico::Json& json, nico::Random random)
{
    using nico::Json;
    static const Json awkward = Json::parse(
        R"([0, -1, 1, 2, 3, 0.5, 1e-40, 100000, 2147483647, 1e12, 3e38, -3e38, 1e300, null, true, "", [], [[]], {}])");
    std::vector<Json*> parts;
    collectParts(json, parts);
    const auto anyOf = [&](auto& values) -> auto& { return values[random.below(nico::sizeOf(values))]; };
    Json& part = *anyOf(parts);
    if (!part.is_array() || part.empty() || random.chance(0.3))
        part = random.chance(0.7) ? anyOf(awkward) : Json(*anyOf(parts));
    else if (random.chance(0.5))
        part.push_back(Json(anyOf(part)));
    else
        part.erase(part.size() - 1);
}

} // namespace

extern "C" size_t LLVMFuzzerMutate(char* bytes, size_t size, size_t room);

/// A changed byte nearly always spoils JSON, and so never gets past the parser to the checks behind it.
extern "C" size_t LLVMFuzzerCustomMutator(char* bytes, size_t size, size_t room, unsigned seed)
{
    const bool tries = size > 0 && bytes[0] == '{' && seed % 4 != 0;
    nico::Json json = tries ? nico::Json::parse(bytes, bytes + size, nullptr, false) : nico::Json();
    if (!json.is_object())
        return LLVMFuzzerMutate(bytes, size, room);
    changeOnePart(json, nico::Random(seed));
    return json.dump().copy(bytes, room);
}

/// With --target=NAME it fuzzes that one, and with --seeds=FOLDER too it writes its seeds. Otherwise it lists the
/// names.
extern "C" int LLVMFuzzerInitialize(const int* count, char*** arguments)
{
    using namespace nico;
    const auto option = [&](const QString& prefix) {
        return QStringList(*arguments, *arguments + *count).filter(prefix).value(0).mid(prefix.size());
    };
    const auto& targets = fuzz::allTargets();
    const auto found = std::ranges::find(targets, option(u"--target="_s), &fuzz::Target::name);
    if (found == targets.end()) {
        for (const fuzz::Target& target : targets)
            std::cout << target.name.toStdString() << '\n';
        std::exit(*count > 1 ? 2 : 0);
    }
    chosenTarget = &*found;
    setThreadLimit(1);
    if (const QString folder = option(u"--seeds="_s); !folder.isEmpty()) {
        int number = 0;
        for (const QByteArray& seed : found->seeds())
            writeFile(u"%1/seed-%2"_s.arg(folder).arg(++number), seed);
        std::exit(0);
    }
    return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const char* bytes, size_t size)
{
    try {
        chosenTarget->read(QByteArray(bytes, static_cast<qsizetype>(size)));
    } catch (const nico::Error&) {
        // A refusal is the right answer to most inputs.
    }
    return 0;
}
