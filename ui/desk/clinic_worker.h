#pragma once

#include "core/clinic/clinic.h"

#include <QThreadPool>

#include <stop_token>

namespace nico {

/// The one thread from which the window reaches the clinic. Its jobs run in the order in which they came, so a view
/// shows every command that came before it.
class ClinicWorker {
public:
    using Job = std::function<void(Clinic&)>;

    explicit ClinicWorker(std::unique_ptr<Clinic> clinic);
    /// Finishes what has been posted.
    ~ClinicWorker();
    Q_DISABLE_COPY_MOVE(ClinicWorker)

    /// Returns at once. The job must not throw.
    void post(Job job);

    /// Never from the window's thread: returns when the job is done, or throws what it threw. A request to stop cancels
    /// a job that has not begun.
    void call(const Job& job, const std::stop_token& stop = {});

private:
    std::unique_ptr<Clinic> m_clinic;
    QThreadPool m_thread;
};

} // namespace nico
