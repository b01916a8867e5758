#include "core/store/sql/migrations.h"

#include "core/base/sequence.h"

namespace nico {

void migrate(Database& database, Migrations migrations, const std::function<std::function<void()>(int)>& backUp)
{
    const auto format = [&] { return static_cast<int>(database.integer("PRAGMA user_version")); };
    if (format() > sizeOf(migrations))
        fail(ErrorKind::Denied, tr("This clinic was saved by a newer Nicoscope. Install that version to open it."));
    if (format() == sizeOf(migrations))
        return;
    const auto lastStep = format() > 0 ? backUp(format()) : nullptr;
    database.transact([&] {
        // Read again under the lock: another program may have got there first.
        for (int step = format(); step < sizeOf(migrations); ++step) {
            database.script(migrations[step]);
            database.script("PRAGMA user_version = " + QByteArray::number(step + 1));
        }
        if (lastStep)
            lastStep();
    });
}

} // namespace nico
