#pragma once

#include "core/base/text/text.h"

#include <functional>
#include <optional>
#include <vector>

// What each kind of import declares. One importer does the rest, for the window and for the command line.
namespace nico {

class MappedTable;

/// One of the things that a coded value can stand for.
struct Meaning {
    QString key;
    QString label;
    /// As for `Vocabulary`.
    const char* words = "";
};

/// "no" and "yes", so that a position is the answer.
std::vector<Meaning> noAndYes();

struct ImportField {
    enum class Type { Text, Number, Date, Time, Code };
    /// What comes of a column that may hold the field, and is not plainly so. Also of a code that is not known, which
    /// spoils its row unless the field is minor.
    enum class Weight {
        Minor,  ///< The user is told.
        Useful, ///< They are asked whether to go on without it.
        Grave,  ///< They must say what it is.
    };
    enum Trait {
        TakesSeveral = 1 << 0,
        /// Only the user can give it a column.
        NeverGuessed = 1 << 1,
        /// The one column that `looksLike` it is taken, whatever its heading.
        FoundByContent = 1 << 2,
        /// The same, if the heading at least mentions it and nothing else.
        FoundByMention = 1 << 3,
        /// A cell may list several codes.
        ListsCodes = 1 << 4,
        /// Any number is one, so none stands for a missing value.
        HasNoMissingCodes = 1 << 5,
        /// A label above its heading, such as "12 weeks", counts for `allowsHeading`.
        StandsInGroups = 1 << 6,
        /// A date without a year is the latest such day.
        MayLackYear = 1 << 7,
    };

    /// As in `--map`.
    QString key;
    QString label;
    /// As for `Vocabulary`.
    std::vector<const char*> headings;
    Type type = Type::Text;
    Weight weight = Weight::Minor;
    int traits = 0;
    double lowest = 0;
    double highest = 0;
    std::vector<Meaning> meanings;
    /// A further condition on a heading.
    std::function<bool(const QString&)> allowsHeading;
    /// Whether a cell can stand under its heading, in place of its type's rule.
    std::function<bool(const QString&)> allowsCell;
    /// Whether a cell suggests the field by itself.
    std::function<bool(const QString&)> looksLike;
    /// The meanings of a no and a yes, under a heading that asks a plain question.
    std::function<std::optional<std::array<int, 2>>(const QString& heading)> answers;
    /// Its columns, where only all headings together show them.
    std::function<std::vector<int>(const QStringList&)> findColumns;

    [[nodiscard]] bool is(Trait trait) const { return (traits & trait) != 0; }
};

/// Something else that the user may have to say, such as the unit of time.
struct ImportSetting {
    /// The option's name, without its dashes.
    QString key;
    QString label;
    /// With none, it is typed, or picked from what the file offers.
    std::vector<Meaning> choices;
    QString example;
};

struct ImportKind {
    enum class BadRows {
        Skipped, ///< They are listed, and the rest is taken.
        Asked,
        AskedByCommand,
    };

    /// Choices are remembered under it.
    QString name;
    std::vector<ImportField> fields;
    std::vector<ImportSetting> settings;
    BadRows badRows = BadRows::Asked;
    /// Turns the rows into its result, anew after each change of the choices. It may run on any thread.
    std::function<void(MappedTable&)> read;

    /// By its key, or else by one of its headings. Throws an error that lists the keys.
    [[nodiscard]] const ImportField& field(const QString& key) const;
};

/// A front end: it reads the file as that kind, with whatever the user chooses. It throws unless they go on.
using Importer = std::function<void(const QString& path, const ImportKind&)>;

} // namespace nico
