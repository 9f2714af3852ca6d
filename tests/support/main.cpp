#include <QApplication>
#include <iostream>

#include "app/qt_application.h"
#include "tests/support/suite.h"
#include "widgets/main_window.h"

using namespace fourtran;

/// fourtran_tests SUITE [Qt Test's arguments]
int main(int argc, char** argv) {
  const auto suite = argc > 1 ? suites().find(argv[1]) : suites().end();
  if (suite == suites().end()) {
    std::cerr << "Name one suite:\n";
    for (const auto& [name, known] : suites()) std::cerr << "  " << name << '\n';
    return 2;
  }
  const auto run = [&] { return QTest::qExec(suite->second.make().get(), argc - 1, argv + 1); };
  if (suite->second.needs == Needs::Display) {
    MainWindow::prepareOpenGl();
    const QtApplication<QApplication> application;
    return run();
  }
  const auto application = headlessApplication();
  return run();
}
