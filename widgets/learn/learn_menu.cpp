#include "widgets/learn/learn_menu.h"

#include "widgets/controls.h"

namespace fourtran {

QAction* LearnMenu::addCommand(const QString& text, const QString& label, const char* keys, const QString& tip,
                               const std::function<void(bool)>& triggered) {
  QAction* action = withTip(addAction(text, QKeySequence(keys), this, triggered), tip);
  action->setIconText(label);
  return action;
}

LearnMenu::LearnMenu(Intents& intents, QWidget* parent) : QMenu("&Learn", parent) {
  setToolTipsVisible(true);
  const auto opens = [&intents](LearnPanel panel) {
    return [&intents, panel](bool on) { Q_EMIT intents.showPanel(on ? panel : LearnPanel::None); };
  };
  teach = addCommand("&Teach", "Teach", "T", "Show a task with your own objects, and train on it",
                     opens(LearnPanel::Teach));
  addDraftActions(intents);
  addSeparator();
  addTrainingActions(intents);
  addSeparator();
  evaluate = addCommand("&Evaluate", "Evaluate", "E", "How often does the policy succeed, and how does it fail?",
                        opens(LearnPanel::Evaluate));
  run = addCommand("&Run episodes", "Run", "Ctrl+E", "Run the policy on seeded episodes, and judge each", [](bool) {});
  cancelEvaluation = addCommand("Cancel the episodes", "Cancel", "", "Stop, and keep what has been run",
                                [&intents](bool) { Q_EMIT intents.cancelEvaluation(); });
  for (QAction* toggle : {teach, evaluate, grasp, goal, vary}) toggle->setCheckable(true);
}

void LearnMenu::addDraftActions(Intents& intents) {
  const auto turnsTo = [&intents](Teaching tool) {
    return [&intents, tool](bool on) { Q_EMIT intents.setTeaching(on ? tool : Teaching::No); };
  };
  grasp = addCommand("Set the &grasp", "1  Grasp", "Shift+G", "Click an object's surface to put the gripper on it",
                     turnsTo(Teaching::Grasp));
  for (const auto& [text, label, keys, motion] :
       {std::tuple("Grasp deeper", "In", "=", poseOf({0, 0, 0.002})),
        {"Grasp less deep", "Out", "-", poseOf({0, 0, -0.002})},
        {"Twist the gripper left", "↺", "9", poseOf(Point::Zero(), turnZ(radians(-5)))},
        {"Twist the gripper right", "↻", "0", poseOf(Point::Zero(), turnZ(radians(5)))}}) {
    nudges << addCommand(text, label, keys, text, [&intents, motion](bool) { Q_EMIT intents.nudgeGrasp(motion); });
  }
  goal = addCommand("Set the g&oal", "2  Goal", "Shift+O", "Drag the object to where it should end up",
                    turnsTo(Teaching::Goal));
  lower =
      addCommand("&Lower it into contact", "Lower", "Shift+L", "Move the goal straight down until the object touches",
                 [&intents](bool) { Q_EMIT intents.lowerGoal(); });
  add = addCommand("&Add the demonstration", "3  Add", "Ctrl+Return", "Add this grasp and goal to the demonstrations",
                   [&intents](bool) { Q_EMIT intents.addDemonstration(); });
  correct = addCommand("&Correct the answer", "Correct the answer", "Shift+C",
                       "Start a demonstration from what the policy does now",
                       [&intents](bool) { Q_EMIT intents.correctAnswer(); });
  saveDemonstrations =
      addCommand("Save the &demonstrations…", "Save…", "", "As a folder of .npz files, for train --data",
                 [&intents](bool) { Q_EMIT intents.saveDemonstrations(); });
  openDemonstrations = addCommand("O&pen demonstrations…", "Open…", "", "Add those of a folder that was saved here",
                                  [&intents](bool) { Q_EMIT intents.openDemonstrations(); });
}

void LearnMenu::addTrainingActions(Intents& intents) {
  vary = addCommand("&Vary the object", "Other shapes too", "",
                    "Also learn the picked object in other sizes, proportions and colours, at some cost in precision",
                    [](bool) {});
  train = addCommand("Trai&n", "Train", "Ctrl+T", "From scratch, on all the demonstrations",
                     [this, &intents](bool) { Q_EMIT intents.train(false, vary->isChecked()); });
  carryOn = addCommand("Carr&y on training", "Carry on", "Ctrl+Shift+T",
                       "From the window's own checkpoint, on all the demonstrations",
                       [this, &intents](bool) { Q_EMIT intents.train(true, vary->isChecked()); });
  cancelTraining = addCommand("Cancel the training", "Cancel", "", "Stop, and keep the weights so far",
                              [&intents](bool) { Q_EMIT intents.cancelTraining(); });
  shuffle = addCommand("&Shuffle the objects", "Shuffle", "Shift+N", "",
                       [&intents](bool) { Q_EMIT intents.shuffleObjects(); });
  saveCheckpoint = addCommand("Save the chec&kpoint…", "Save weights…", "", "Save the trained weights as a checkpoint",
                              [&intents](bool) { Q_EMIT intents.saveCheckpoint(); });
}

void LearnMenu::display(const Picture& picture, const DocumentState& document) {
  const TeachState& state = document.teach;
  const TrainState& training = document.training;
  teach->setChecked(document.panel == LearnPanel::Teach);
  evaluate->setChecked(document.panel == LearnPanel::Evaluate);
  grasp->setEnabled(state.obstacle.empty());
  grasp->setChecked(picture.teaching == Teaching::Grasp);
  goal->setEnabled(state.hasGrasp);
  goal->setChecked(picture.teaching == Teaching::Goal);
  const bool drafting = picture.teaching != Teaching::No;
  for (QAction* nudge : nudges) nudge->setEnabled(drafting && state.hasGrasp);
  add->setEnabled(drafting && state.hasGoal);
  // In the plane the goal comes to rest by itself.
  lower->setEnabled(add->isEnabled() && !picture.isPlanar());
  correct->setEnabled(state.canCorrect);
  saveDemonstrations->setEnabled(!state.demonstrations.isEmpty());
  train->setEnabled(!state.demonstrations.isEmpty() && !training.running);
  carryOn->setEnabled(train->isEnabled() && training.canCarryOn);
  cancelTraining->setEnabled(training.running);
  saveCheckpoint->setEnabled(training.canSave && !training.running);
  shuffle->setEnabled(state.whyNotShuffled.empty());
  withTip(shuffle, state.whyNotShuffled.empty() ? "Lay the objects out at random"
                                                : "Not here: " + QString::fromStdString(state.whyNotShuffled));
  run->setEnabled(document.evaluation.obstacle.empty() && !document.evaluation.running);
  cancelEvaluation->setEnabled(document.evaluation.running);
}

}  // namespace fourtran
