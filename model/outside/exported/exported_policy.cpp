#include "model/outside/exported/exported_policy.h"

#include <ATen/Context.h>
#include <torch/csrc/inductor/aoti_package/model_package_loader.h>
#include <torch/csrc/jit/runtime/graph_executor.h>
#include <torch/csrc/jit/serialization/import.h>

#include "model/io/text.h"
#include "model/outside/export_manifest.h"
#include "model/outside/outside_percept.h"
#include "model/policy/tensors.h"

namespace fourtran {
namespace {

using Tensors = std::vector<at::Tensor>;
using Function = std::function<Tensors(const Tensors&)>;

/// LibTorch's errors end with their cause, after a trace of the model's code.
template <class Work>
auto inLibTorch(std::string_view what, Work work) {
  try {
    return work();
  } catch (const InputError&) {
    throw;
  } catch (const std::exception& error) {
    const auto* own = dynamic_cast<const c10::Error*>(&error);
    const std::string_view message = trimmed(own ? own->what_without_backtrace() : error.what());
    throw InputError(std::format("{}: {:.600}", what, message.substr(message.rfind('\n') + 1)));
  }
}

at::Device chooseDevice(const ExportManifest& manifest, const std::string& wanted) {
  const bool hasCuda = at::getNumGPUs() > 0 && at::hasCUDA();
  const bool compiled = manifest.format == ExportFormat::AotInductor;
  const std::string name = wanted != "auto" ? wanted : hasCuda || compiled ? manifest.device : "cpu";
  if (name == "cuda" && !hasCuda) {
    throw InputError(
        "it is to run on CUDA, but this LibTorch has no GPU; use --device cpu with a CPU export, or fourtran.serve");
  }
  if (compiled && name != manifest.device) {
    throw InputError(std::format("it was compiled for {}, and cannot run on {}", manifest.device, name));
  }
  return name == "cuda" ? at::kCUDA : at::kCPU;
}

Function scriptFunction(const torch::jit::Module& module, const std::string& name) {
  return [module, name](const Tensors& inputs) {
    // Profiling and fusing make the first calls many times slower, and change the rounding.
    const torch::jit::GraphOptimizerEnabledGuard asTraced(false);
    const c10::IValue result = module.get_method(name)({inputs.begin(), inputs.end()});
    if (result.isTensor()) return Tensors{result.toTensor()};
    Tensors outputs;
    for (const c10::IValue& output : result.toTupleRef().elements()) outputs.push_back(output.toTensor());
    return outputs;
  };
}

Function compiledFunction(const Path& path, const std::string& name) {
  return [loader = std::make_shared<torch::inductor::AOTIModelPackageLoader>(path.string(), name)](
             const Tensors& inputs) { return loader->run(inputs); };
}

Array arrayOf(const at::Tensor& output, const std::string& name) {
  const auto tensor = std::make_shared<const at::Tensor>(output.cpu().resolve_conj().resolve_neg());
  const auto type = ElementType::named(c10::toString(tensor->scalar_type()));
  if (!type)
    throw InputError(std::format("the output \"{}\" has the type {}", name, c10::toString(tensor->scalar_type())));
  return {*type,
          tensor->sizes().vec(),
          tensor->strides().vec(),
          {tensor, static_cast<const char*>(tensor->const_data_ptr())}};
}

at::Tensor sampleTensor(const NamedArrays& arrays, const char* key, Eigen::Index width) {
  const NumericArray array = arrays.at(key).numbers();
  return toTensor(Rows<double>::Map(array.values.data(), std::ssize(array.values) / width, width).cast<float>());
}

/// One of the model's two functions.
struct Head {
  std::string name;
  std::vector<std::string> outputs;
  Function function;
};

class ExportedModel {
 public:
  ExportedModel(const Path& path, const std::string& device)
      : manifest_(readExportManifest(ByteSource::ofFile(path))), device_(chooseDevice(manifest_, device)) {
    std::optional<torch::jit::Module> module;
    if (manifest_.format == ExportFormat::TorchScript) module = torch::jit::load(path.string(), device_);
    const auto headOf = [&](const std::string& name, const std::vector<std::string>& outputs) {
      return Head{name, outputs, module ? scriptFunction(*module, name) : compiledFunction(path, name)};
    };
    Tensors sample{sampleTensor(manifest_.arrays, "sample/points", 3),
                   sampleTensor(manifest_.arrays, "sample/colors", 3)};
    pick = headOf("pick", manifest_.pickOutputs);
    replay(pick, sample);
    if (manifest_.placeOutputs.empty()) return;
    place = headOf("place", manifest_.placeOutputs);
    sample.push_back(sampleTensor(manifest_.arrays, "sample/pick", 4));
    replay(*place, sample);
  }

  const ExportManifest& manifest() const { return manifest_; }

  OutsideAnswer answer(const Head& head, const Tensors& inputs, const Lattice& workspace, bool precise) const {
    const FieldArrays field(arraysOf(head, run(head, inputs, precise)), {}, workspace);
    OutsideAnswer answer = OutsideAnswer::load(field, {}, 0, {});
    answer.arithmetic = {field.values().type.name(), device_.str()};
    return answer;
  }

  Head pick;
  std::optional<Head> place;

 private:
  Tensors run(const Head& head, Tensors inputs, bool precise = false) const {
    return inLibTorch(std::format("the model's {} failed", head.name), [&] {
      const std::scoped_lock lock(mutex_);
      const at::NoGradGuard noGradients;
      // Convolutions are the one place where LibTorch uses TF32 unasked.
      at::globalContext().setAllowTF32CuDNN(!precise);
      // Copied, since a model may change its input in place.
      for (at::Tensor& input : inputs) input = input.to(device_, at::kFloat, false, true);
      Tensors outputs = head.function(inputs);
      if (outputs.size() != head.outputs.size()) {
        throw InputError(
            std::format("its {} gives {} tensors, and names {}", head.name, outputs.size(), head.outputs.size()));
      }
      return outputs;
    });
  }

  NamedArrays arraysOf(const Head& head, const Tensors& outputs) const {
    NamedArrays arrays = manifest_.arrays.under(head.name + "/");
    for (int index = 0; index < countOf(outputs); ++index) {
      arrays.set(StoredArray::of(head.outputs[index], arrayOf(outputs[index], head.outputs[index])));
    }
    return arrays;
  }

  void replay(const Head& head, const Tensors& sample) const {
    const Tensors outputs = run(head, sample);
    for (int index = 0; index < countOf(outputs); ++index) {
      const std::string key = std::format("expected/{}/{}/", head.name, head.outputs[index]);
      const std::vector<double> where = manifest_.arrays.at(key + "index").numbers().values;
      const std::vector<double> values = manifest_.arrays.at(key + "value").numbers().values;
      const at::Tensor& output = outputs[index];
      const at::Tensor flat =
          (output.is_complex() ? at::view_as_real(output.resolve_conj()) : output).reshape({-1}).cpu();
      const at::Tensor got = flat.index_select(0, at::tensor(where).to(at::kLong)).to(at::kDouble);
      const at::Tensor expected = at::tensor(values);
      const double size = expected.nan_to_num(0, 0, 0).abs().max().item<double>();
      const double tolerance = (flat.element_size() == 2 ? 3e-2 : 2e-3) * size;
      if (!at::allclose(got, expected, 0, tolerance, true)) {
        throw InputError(std::format(
            "replaying its sample on {} does not give what it gave in Python: \"{}\" of the {} is off by {:.3g}, where "
            "its values reach {:.3g}. Export it again, or connect it with fourtran.serve",
            device_.str(), head.outputs[index], head.name, got.sub(expected).nan_to_num().abs().max().item<double>(),
            size));
      }
    }
    // Whatever is wrong with its description shows now too.
    const FieldArrays described(arraysOf(head, outputs), {}, Lattice::standard());
    described.load(0, {});
  }

  ExportManifest manifest_;
  at::Device device_;
  mutable std::mutex mutex_;
};

class ExportedPolicy final : public Policy {
 public:
  explicit ExportedPolicy(std::shared_ptr<const ExportedModel> model)
      : model_(std::move(model)), symmetry_(&RotationGroup::named(model_->manifest().symmetry)) {}

  const RotationGroup& symmetry() const override { return *symmetry_; }

  std::optional<PoseGap> actionResolution() const override { return model_->manifest().resolution; }

  std::unique_ptr<const Percept> perceive(const Observation& observation, std::stop_token stop) const override {
    return run(observation, false, stop);
  }

  std::unique_ptr<const Percept> perceivePrecisely(const Observation& observation,
                                                   std::stop_token stop) const override {
    return run(observation, true, stop);
  }

 private:
  std::unique_ptr<const Percept> run(const Observation& observation, bool precise, const std::stop_token& stop) const {
    if (observation.cloud().size() == 0) throw NoAction("there is nothing to pick: no point is observed");
    const Tensors cloud{toTensor(pointRows(observation.cloud())), toTensor(colorRows(observation.cloud()))};
    OutsidePercept::Place place;
    if (model_->place) {
      place = [model = model_, cloud, workspace = observation.lattice(), precise, stop](const Pose& pick) {
        throwIfStopped(stop);
        return model->answer(*model->place, {cloud[0], cloud[1], toTensor(pick.matrix().cast<float>())}, workspace,
                             precise);
      };
    }
    return std::make_unique<OutsidePercept>(model_->answer(model_->pick, cloud, observation.lattice(), precise), place,
                                            "the policy only picks");
  }

  std::shared_ptr<const ExportedModel> model_;
  const RotationGroup* symmetry_;
};

}  // namespace

std::shared_ptr<const Policy> loadExportedPolicy(const Path& path, const std::string& device) {
  return aboutFile(path, [&] {
    return std::make_shared<ExportedPolicy>(
        inLibTorch("LibTorch cannot load it", [&] { return std::make_shared<const ExportedModel>(path, device); }));
  });
}

}  // namespace fourtran
