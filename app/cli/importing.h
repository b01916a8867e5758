#pragma once

#include "app/cli/command.h"
#include "core/table/import/import_choices.h"
#include "core/table/import/import_kind.h"

// What the commands that read a table share.
namespace nico::cli {

/// Adds the options that say how a file is written.
std::vector<Option> withReadingOptions(std::vector<Option> options);
/// Adds those, and the ones that give columns and values their meaning.
std::vector<Option> withImportOptions(std::vector<Option> options);

ReadOptions readOptionsIn(const Arguments& arguments, const Console& console);

/// It prints how it has read the file, and throws for what the options leave unsettled. With --dry-run it prints the
/// first rows too, and the command should go no further. A clinic remembers the choices.
Importer importerFor(const Arguments& arguments, Console& console, Clinic* clinic = nullptr);

inline bool isDryRun(const Arguments& arguments)
{
    return arguments.has("--dry-run");
}

} // namespace nico::cli
