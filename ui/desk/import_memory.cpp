#include "ui/desk/import_memory.h"

#include "core/clinic/commands/settings.h"

namespace nico {

ImportMemory importMemoryOf(QWidget* parent, Desk& desk)
{
    return {desk.clinic().importChoices, [parent, &desk](const QString& key, const QString& choices) {
                desk.run(parent, [&](Clinic& clinic) { rememberImportChoices(clinic, key, choices); });
            }};
}

} // namespace nico
