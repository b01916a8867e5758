#include "ui/desk/clinic_worker.h"

#include <future>

namespace nico {

ClinicWorker::ClinicWorker(std::unique_ptr<Clinic> clinic) : m_clinic(std::move(clinic))
{
    m_thread.setMaxThreadCount(1);
    m_thread.setExpiryTimeout(-1);
}

ClinicWorker::~ClinicWorker()
{
    post([this](Clinic&) { m_clinic.reset(); });
    m_thread.waitForDone();
}

void ClinicWorker::post(Job job)
{
    m_thread.start([this, job = std::move(job)] { job(*m_clinic); });
}

void ClinicWorker::call(const Job& job, const std::stop_token& stop)
{
    struct Call {
        /// By the worker or by the request to stop, whichever comes first.
        std::atomic<bool> isTaken = false;
        std::promise<void> done;
    };
    const auto pending = std::make_shared<Call>();
    std::future<void> done = pending->done.get_future();
    post([pending, &job](Clinic& clinic) {
        if (pending->isTaken.exchange(true))
            return;
        try {
            job(clinic);
            pending->done.set_value();
        } catch (...) {
            pending->done.set_exception(std::current_exception());
        }
    });
    const std::stop_callback cancel(stop, [&] {
        if (!pending->isTaken.exchange(true))
            pending->done.set_exception(std::make_exception_ptr(Error(ErrorKind::Cancelled, "Cancelled.")));
    });
    done.get();
}

} // namespace nico
