#include "model/outside/served_policy.h"

#include "model/outside/served_answer.h"

namespace fourtran {
namespace {

OutsideAnswer askForAnswer(const std::shared_ptr<Conversation>& conversation, const std::shared_ptr<const int>& request,
                           Json header, std::vector<NpzMember> arrays, const Lattice& workspace,
                           const std::stop_token& stop) {
  const Reply reply = conversation->ask(*request, std::move(header), std::move(arrays), stop);
  OutsideAnswer answer = readServedAnswer(reply, workspace, [=](Json about, std::vector<NpzMember> more) {
    about["of"] = *request;
    return conversation->ask(*conversation->newRequest(), std::move(about), std::move(more), stop);
  });
  if (reply.header.contains("type"))
    answer.arithmetic = {textField(reply.header, "type"), textField(reply.header, "device")};
  return answer;
}

}  // namespace

ServedPolicy::ServedPolicy(const std::string& command, double timeoutSeconds,
                           std::function<void(std::string_view)> onOutput)
    : conversation_(std::make_shared<Conversation>(command, timeoutSeconds, std::move(onOutput))) {}

void ServedPolicy::stop() const {
  conversation_->end("the command was stopped");
}

const RotationGroup& ServedPolicy::symmetry() const {
  return RotationGroup::named(textField(conversation_->greeting({}), "symmetry"));
}

std::optional<PoseGap> ServedPolicy::actionResolution() const {
  return declaredResolution(conversation_->greeting({}));
}

std::unique_ptr<const Percept> ServedPolicy::perceive(const Observation& observation, std::stop_token stop) const {
  return ask(observation, false, stop);
}

std::unique_ptr<const Percept> ServedPolicy::perceivePrecisely(const Observation& observation,
                                                               std::stop_token stop) const {
  return ask(observation, true, stop);
}

std::unique_ptr<const Percept> ServedPolicy::ask(const Observation& observation, bool precise,
                                                 const std::stop_token& stop) const {
  const bool places = field(conversation_->greeting(stop), "places") == true;
  if (observation.cloud().size() == 0) throw NoAction("there is nothing to pick: no point is observed");
  const auto request = conversation_->newRequest();
  OutsideAnswer pick = askForAnswer(conversation_, request, {{"op", "pick"}, {"precise", precise}},
                                    {NpzMember::whole("points", formatNpyFloats(pointRows(observation.cloud()))),
                                     NpzMember::whole("colors", formatNpyFloats(colorRows(observation.cloud())))},
                                    observation.lattice(), stop);
  OutsidePercept::Place place;
  if (places) {
    // The helper still has the points.
    place = [conversation = conversation_, request, workspace = observation.lattice(), precise,
             stop](const Pose& grasp) {
      return askForAnswer(conversation, conversation->newRequest(),
                          {{"op", "place"}, {"of", *request}, {"precise", precise}},
                          {NpzMember::whole("pick", formatNpyFloats(grasp.matrix().cast<float>()))}, workspace, stop);
    };
  }
  return std::make_unique<OutsidePercept>(std::move(pick), std::move(place), "the policy only picks");
}

}  // namespace fourtran
