#pragma once

#include "ui/desk/desk.h"

namespace nico {

/// Reads one view at a time, without waiting for it. A newer load, or the loader's end, drops the one before.
class Loader {
public:
    using Failure = std::function<void(const QString& message)>;

    /// `failure` hears of it if reading or showing fails.
    Loader(Desk& desk, Failure failure) : m_desk(desk), m_failure(std::move(failure)) {}
    ~Loader() { abandon(); }
    Q_DISABLE_COPY_MOVE(Loader)

    /// `read` runs on the worker and must hold copies of all that it needs. `show` gets its result.
    template <class Read, class Show>
    void load(Read read, Show show)
    {
        start([read = std::move(read), show = std::move(show)](Clinic& clinic, const Progress& progress) -> Action {
            const auto view =
                std::make_shared<decltype(callOnClinic(read, clinic, progress))>(callOnClinic(read, clinic, progress));
            return [show, view] { show(std::move(*view)); };
        });
    }
    void abandon() { m_stop.request_stop(); }

private:
    void start(std::function<Action(Clinic&, const Progress&)> job);

    Desk& m_desk;
    Failure m_failure;
    std::stop_source m_stop;
};

/// Shows a view, and reads it again when it comes into sight or the clinic changes. If that fails, the page shows why
/// and nothing else.
class Page : public QWidget {
    Q_OBJECT

public:
    explicit Page(Desk& desk);

protected:
    virtual void refresh() = 0;
    void showEvent(QShowEvent* event) override;
    void hideEvent(QHideEvent* event) override;

    [[nodiscard]] Desk& desk() const { return m_desk; }
    void setContent(QLayout* content);
    /// After choosing something else to show.
    void refreshIfShown();

    /// As `Loader::load`. The content is on show again once it has been filled.
    template <class Read, class Show>
    void load(Read read, Show show)
    {
        m_loader.load(std::move(read), [this, show = std::move(show)](auto view) {
            show(std::move(view));
            reveal();
        });
    }
    /// Hides the content, which is of something else or out of date.
    void clear(const QString& failure = {});
    void reveal();
    [[nodiscard]] bool hasFailed() const { return !m_notice->isHidden(); }

private:
    Desk& m_desk;
    QWidget* m_content;
    QLabel* m_failure;
    QWidget* m_notice;
    Loader m_loader;
};

} // namespace nico
