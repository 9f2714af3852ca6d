#pragma once

#include "app/evaluator.h"
#include "app/file_flow.h"
#include "app/inspector.h"
#include "app/lab_jobs.h"
#include "app/policy_flow.h"
#include "app/recovery.h"
#include "app/show/presenter.h"
#include "app/show/sharer.h"
#include "app/step_flow.h"
#include "app/teacher.h"
#include "app/training_job.h"
#include "widgets/main_window.h"

namespace fourtran {

/// The window, connected to a session.
class Studio {
 public:
  enum class Start : std::uint8_t { OnTask, Empty };

  /// `settings` keeps the theme, the layout and the recent files.
  explicit Studio(QSettings& settings, const RunOptions& options = {}, Start start = Start::OnTask);
  ~Studio();

  /// As the command line asks. `command` is served unless it is empty. Work that a crash has left is offered first.
  void start(FileFlow::Request request, const std::string& command);

  Intents& intents() { return intents_; }
  const Session& session() const { return session_; }
  const Inspector& inspector() const { return inspector_; }
  const Lab& lab() const { return lab_; }
  /// As the window last showed them.
  const Picture& picture() const { return picture_; }
  const LabState& labState() const { return document_.lab; }
  const DocumentState& document() const { return document_; }
  const Teacher& teacher() const { return teacher_; }
  MainWindow& window() { return window_; }

 private:
  void connectIntents();
  void connectLab();
  void connectLearning();
  void connectShowing();
  Subject subject() const;
  void showPanel(LearnPanel panel);
  bool mayClose();
  void display();
  /// In the panels alone: drawing three views after each trial would take the cores from the trials.
  void displayProgress();

  QSettings& settings_;
  Intents intents_;
  Session session_;
  Picture picture_;
  DocumentState document_;
  MainWindow window_;
  Inspector inspector_;
  Lab lab_;
  LabJobs labJobs_;
  LearnPanel panel_ = LearnPanel::None;
  Teacher teacher_;
  TrainingJob training_;
  Evaluator evaluator_;
  Viewer viewer_;
  FileFlow files_;
  StepFlow steps_;
  Player player_;
  Presenter presenter_;
  Sharer sharer_;
  Recovery recovery_;
  /// Last, so that it goes first: ending the command frees every thread that waits for it.
  PolicyFlow policies_;
};

}  // namespace fourtran
