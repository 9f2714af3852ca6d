#include "widgets/panel_menu.h"

#include <QDockWidget>
#include <QStatusBar>
#include <QTabBar>
#include <QToolButton>

#include "widgets/style.h"

namespace fourtran {

PanelMenu::PanelMenu(QMainWindow& window) : QMenu("Pa&nels", &window) {
  connect(this, &QMenu::aboutToShow, this, [this, &window] {
    clear();
    qDeleteAll(findChildren<QMenu*>(Qt::FindDirectChildrenOnly));
    for (const QDockWidget* dock : window.findChildren<QDockWidget*>()) list(*dock->widget(), dock->windowTitle());
    list(*window.centralWidget(), "Steps");
    list(*window.statusBar(), "Work under way");
  });
}

void PanelMenu::list(const QWidget& panel, const QString& title) {
  auto menu = std::make_unique<QMenu>(title, this);
  const auto add = [&](const QString& text, QWidget* control, std::optional<bool> checked, const auto& use) {
    QAction* action = menu->addAction(menuText(text), control, use);
    action->setCheckable(checked.has_value());
    action->setChecked(checked.value_or(false));
    action->setEnabled(control->isEnabled());
    return action;
  };
  for (QTabBar* tabs : panel.findChildren<QTabBar*>()) {
    for (int tab = 0; tab < tabs->count() && tabs->isVisible(); ++tab) {
      add(tabs->tabText(tab), tabs, tab == tabs->currentIndex(), [tabs, tab] {
        tabs->setCurrentIndex(tab);
      })->setEnabled(tabs->isTabEnabled(tab));
    }
    menu->addSeparator();
  }
  for (QAbstractButton* button : panel.findChildren<QAbstractButton*>()) {
    const auto* tool = qobject_cast<QToolButton*>(button);
    // One that stands for an action is in that action's menu already.
    if (!button->isVisible() || button->text().isEmpty() || (tool != nullptr && tool->defaultAction() != nullptr))
      continue;
    const QString name = button->accessibleName().isEmpty() ? button->text() : button->accessibleName();
    const bool opensMenu = tool != nullptr && tool->menu() != nullptr;
    add(opensMenu ? name + "…" : name, button,
        button->isCheckable() ? std::optional(button->isChecked()) : std::nullopt,
        [button, opensMenu] { opensMenu ? static_cast<QToolButton*>(button)->showMenu() : button->click(); });
  }
  if (!std::ranges::all_of(menu->actions(), &QAction::isSeparator)) addMenu(menu.release());
}

}  // namespace fourtran
