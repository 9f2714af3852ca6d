#include "app/bench/benchmarks.h"
#include "app/commands/commands.h"

namespace fourtran {

Command addBench(CLI::App& app) {
  using Jobs = std::map<std::string, Json (*)()>;
  static const Jobs quick{
      {"pick_place", benchPickPlace},    {"planar_pick_place", benchPlanarPickPlace}, {"check", benchCheck},
      {"field_scan", benchFieldScan},    {"wigner_table", benchWignerTable},          {"mollweide", benchMollweide},
      {"voxel_change", benchVoxelChange}};
  static const Jobs all = [] {
    Jobs jobs{{"band_limits", benchBandLimits}, {"roofline", benchRoofline},        {"launch", benchLaunch},
              {"training", benchTraining},      {"large_inputs", benchLargeInputs}, {"drag", benchDrag}};
    jobs.insert_range(quick);
    return jobs;
  }();
  const auto chosen = std::make_shared<std::vector<std::string>>();
  app.add_subcommand("bench", "Time what users do")
      ->add_option("JOB", *chosen, "By default, those that give one median in milliseconds")
      ->check(CLI::IsMember(all));
  return [chosen] {
    Json figures;
    for (const auto& [name, run] : all) {
      if (chosen->empty() ? quick.contains(name) : std::ranges::contains(*chosen, name)) figures[name] = run();
    }
    return figures;
  };
}

}  // namespace fourtran
