#include <QMenuBar>
#include <QTabBar>

#include "tests/support/window_fixture.h"
#include "widgets/panel_menu.h"

namespace fourtran {

/// Every panel on a small screen, in both themes: nothing is cut off, and the keyboard reaches it all.
class FinishTest : public WindowFixture {
  Q_OBJECT

  static QList<QAction*> actionsUnder(const QWidget& menu) {  // NOLINT(misc-no-recursion)
    QList<QAction*> actions = menu.actions();
    for (const QAction* action : menu.actions()) {
      if (action->menu() != nullptr) actions << actionsUnder(*action->menu());
    }
    return actions;
  }

  static QStringList flawsOfButton(const QAbstractButton& button, const QList<QAction*>& inMenus) {
    const auto* tool = qobject_cast<const QToolButton*>(&button);
    const auto standsFor = [&](const QAction* action) {
      if (tool != nullptr &&
          (action == tool->defaultAction() || (tool->menu() != nullptr && action->menu() == tool->menu())))
        return true;
      return action->iconText() == button.text() ||
             (!button.accessibleName().isEmpty() && action->iconText().startsWith(button.accessibleName()));
    };
    QStringList flaws;
    if (button.text().isEmpty()) return flaws;
    if (button.width() < button.minimumSizeHint().width()) flaws << button.text() + " is cut off";
    if (std::ranges::none_of(inMenus, standsFor)) flaws << button.text() + " is in no menu";
    return flaws;
  }

  /// What is wrong with the controls that are shown now.
  QStringList flaws() const {
    for (QMenu* menu : window().findChildren<QMenu*>(Qt::FindDirectChildrenOnly)) {
      if (dynamic_cast<PanelMenu*>(menu) != nullptr) Q_EMIT menu->aboutToShow();
    }
    const QList<QAction*> inMenus = actionsUnder(*window().menuBar());
    QStringList flaws;
    for (const QWidget* widget : window().findChildren<QWidget*>()) {
      if (!widget->isVisible()) continue;
      if (const auto* button = qobject_cast<const QAbstractButton*>(widget)) flaws << flawsOfButton(*button, inMenus);
      if (!widget->inherits("QComboBox") && !widget->inherits("QAbstractSpinBox") && !widget->inherits("QSlider"))
        continue;
      if ((widget->focusPolicy() & Qt::TabFocus) == 0) flaws << widget->objectName() + " takes no keys";
      if (widget->accessibleName().isEmpty() && widget->toolTip().isEmpty())
        flaws << widget->objectName() + " has no label";
    }
    return flaws;
  }

  void lookAt(const QString& name, const QSize& size) {
    QVERIFY(settled());
    QTRY_VERIFY_WITH_TIMEOUT(studio_->lab().isCurrent(), 30'000);
    shoot(qPrintable(QString("finish-%1-%2").arg(QTest::currentDataTag(), name)));
    QCOMPARE(window().size(), size);
    QCOMPARE(flaws().join("; "), "");
  }

 private Q_SLOTS:
  void init() { openWindow(); }
  void cleanup() { studio_.reset(); }

  void noKeyHasTwoMeanings() {
    std::map<QString, const QAction*> meanings;
    for (const QAction* action : actionsUnder(*window().menuBar())) {
      QList<QKeySequence> keys = action->shortcuts();
      if (window().menuBar()->actions().contains(action)) keys << QKeySequence::mnemonic(action->text());
      for (const QKeySequence& key : keys) {
        // Only one of its two meanings is enabled at a time.
        if (key == QKeySequence("Esc")) continue;
        QVERIFY2(meanings.try_emplace(key.toString(), action).first->second == action, qPrintable(key.toString()));
      }
    }
    QCOMPARE_GT(meanings.size(), 60);
  }

  void everyPanelFitsAndIsInReach_data() {
    QTest::addColumn<bool>("dark");
    QTest::newRow("dark") << true;
    QTest::newRow("light") << false;
  }

  void everyPanelFitsAndIsInReach() {
    QFETCH(const bool, dark);
    // At a scale of two it is a whole 4K screen, and otherwise a laptop's, less the desktop's bars.
    const QSize size = window().devicePixelRatio() == 2 ? QSize(1920, 1080) : QSize(1366, 700);
    window().resize(size);
    Q_EMIT studio_->intents().setTheme(dark ? Theme::dark() : Theme::light());
    lookAt("inspector", size);
    for (const auto& [name, key] : {std::pair{"pipeline", "A"}, {"teach", "T"}, {"evaluate", "E"}}) {
      shortcut(key);
      lookAt(name, size);
      shortcut(key);
    }
    shortcut("E");
    shortcut("A");
    lookAt("pipeline", size);
    if (size.height() > 1000) shortcut("A");
    shortcut("Y");
    for (int page = 0; const char* name : {"hand", "sweep", "check"}) {
      child<QTabBar>("lab pages").setCurrentIndex(page++);
      lookAt(name, size);
    }
    shortcut("F5");
    lookAt("present", size);
    shortcut("F5");
    shortcut("Y");
    Q_EMIT studio_->intents().openTask("assembling-kits");
    lookAt("planar", size);
  }
};

const bool kFinishTestRegistered = registerSuite<FinishTest>(__FILE__, Needs::Display);

}  // namespace fourtran

#include "finish_test.moc"
