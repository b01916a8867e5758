#pragma once

#include "core/table/readers/read_options.h"

#include <map>

namespace nico {

struct ImportKind;

/// The meaning of a coded value that says nothing.
inline constexpr QStringView missingMeaning = u"missing";

/// All that the user has said about how to read a file.
struct ImportChoices {
    ReadOptions reading;
    /// By field. With no columns, the file lacks it.
    std::map<QString, QStringList> columns;
    /// Those that hold nothing to be read.
    QStringList ignored;
    /// By field, and then by the folded value.
    std::map<QString, std::map<QString, QString>> meanings;
    std::map<QString, QString> settings;

    /// These, and where they say nothing the others.
    [[nodiscard]] ImportChoices over(ImportChoices others) const;

    /// What holds for other files with the same columns too; empty if nothing does.
    [[nodiscard]] QString toRemember(const ImportKind& kind) const;
    static ImportChoices fromRemembered(const QString& text);
};

} // namespace nico
