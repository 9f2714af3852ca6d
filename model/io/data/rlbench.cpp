#include "model/io/data/rlbench.h"

#include "model/io/arrays/pickled_arrays.h"
#include "model/io/fields/rotation_arrays.h"
#include "model/io/image_file.h"

namespace fourtran {
namespace {

constexpr const char* kRlbenchLogName = "low_dim_obs.pkl";

RlbenchLog readRlbenchLog(const Path& folder) {
  return aboutFile(folder / kRlbenchLogName, [&] { return RlbenchLog(readFile(folder / kRlbenchLogName)); });
}

Image readImage(const Path& path) {
  return aboutFile(path, [&] { return decodeImage(readFile(path)); });
}

void addCameraPoints(const Path& folder, const RlbenchLog::Camera& camera, int frame, Cloud& cloud) {
  const auto imagePath = [&](const char* kind) { return folder / (camera.name + kind) / std::format("{}.png", frame); };
  if (!isFolder(imagePath("_depth").parent_path())) return;
  const Image depth = readImage(imagePath("_depth"));
  const bool hasColors = isFolder(imagePath("_rgb").parent_path());
  const Image colors = hasColors ? readImage(imagePath("_rgb"))
                                 : Image{depth.width, depth.height, std::vector<std::uint8_t>(depth.rgb.size(), 178)};
  if (colors.width != depth.width || colors.height != depth.height) {
    throw FileError(imagePath("_rgb"), "its size is not that of its depth image");
  }
  const Eigen::Matrix3d& lens = camera.intrinsics;
  for (int v = 0; v < depth.height; ++v) {
    for (int u = 0; u < depth.width; ++u) {
      const std::size_t at = 3 * (static_cast<std::size_t>(v) * depth.width + u);
      const double share = (65536.0 * depth.rgb[at] + 256.0 * depth.rgb[at + 1] + depth.rgb[at + 2]) / (0x1p24 - 1);
      const double z = camera.near + share * (camera.far - camera.near);
      // The focal lengths are negative, and their sign is meant.
      const Eigen::Vector4d seen((u - lens(0, 2)) * z / lens(0, 0), (v - lens(1, 2)) * z / lens(1, 1), z, 1);
      const Point point = (camera.extrinsics * seen).head<3>();
      if (point.norm() < 1e4) cloud.add(point, Color(colors.rgb[at], colors.rgb[at + 1], colors.rgb[at + 2]) / 255);
    }
  }
}

}  // namespace

bool isRlbenchEpisode(const Path& folder) {
  return isFile(folder / kRlbenchLogName);
}

RlbenchLog::RlbenchLog(std::string bytes)
    : pickle_(std::move(bytes)),
      observations_(pickle_.root().kind == Pickled::Kind::Sequence ? &pickle_.root()
                                                                   : &pickle_.root().at("_observations")) {
  if (observations_->items.empty() || observations_->items.size() > 100'000) {
    throw InputError("an episode must have from 1 to 100,000 frames");
  }
  bool wasOpen = false;
  int openSince = 0;
  bool holding = false;
  for (const Pickled* observation : observations_->items) {
    const int frame = frames();
    const std::vector<double> pose = numbers(*observation, "gripper_pose", 7);
    grippers_.push_back(poseOf(Point(pose.data()), rotationFromQuaternion({pose[6], pose[3], pose[4], pose[5]})));
    const bool open = numbers(*observation, "gripper_open", 1).front() > 0.5;
    if (wasOpen && !open) grasps_.push_back({openSince, frame, frame});
    if (holding) grasps_.back().place = frame;
    holding = !open && (holding || wasOpen);
    if (open && !wasOpen) openSince = frame;
    wasOpen = open;
  }
}

std::vector<double> RlbenchLog::numbers(const Pickled& holder, const std::string& key, int count) const {
  std::vector<double> values = pickledNumbers(pickle_, holder.at(key), key).values;
  if (countOf(values) != count || !std::ranges::all_of(values, [](double value) { return std::abs(value) < 1e9; })) {
    throw InputError(std::format("\"{}\" must be {} finite numbers", key, count));
  }
  return values;
}

int RlbenchLog::clearestFrame(const Grasp& grasp) const {
  const auto clearance = [&](int frame) {
    return std::min(gapBetween(gripper(frame), gripper(grasp.pick)).metres,
                    gapBetween(gripper(frame), gripper(grasp.place)).metres);
  };
  int clearest = grasp.start;
  for (int frame = grasp.start; grasp.start > 0 && frame < grasp.pick; ++frame) {
    if (clearance(frame) > clearance(clearest)) clearest = frame;
  }
  return clearest;
}

std::vector<RlbenchLog::Camera> RlbenchLog::cameras(int frame) const {
  const Pickled& misc = observations_->item(frame).at("misc");
  std::vector<Camera> cameras;
  for (const std::string name : {"front", "left_shoulder", "right_shoulder", "overhead", "wrist"}) {
    if (misc.find(name + "_camera_extrinsics") == nullptr) continue;
    cameras.push_back({name, Rows<double>::Map(numbers(misc, name + "_camera_extrinsics", 16).data(), 4, 4),
                       Rows<double>::Map(numbers(misc, name + "_camera_intrinsics", 9).data(), 3, 3),
                       numbers(misc, name + "_camera_near", 1).front(),
                       numbers(misc, name + "_camera_far", 1).front()});
  }
  return cameras;
}

int countRlbenchSteps(const Path& folder) {
  return std::max(1, countOf(readRlbenchLog(folder).grasps()));
}

Step readRlbenchStep(const Path& folder, int step, std::optional<int> frame) {
  const RlbenchLog log = readRlbenchLog(folder);
  return aboutFile(folder, [&] {
    Step read{.record = {.frames = log.frames()},
              .region = Eigen::AlignedBox3d(Point(-0.3, -0.5, 0.6), Point(0.7, 0.5, 1.6))};
    if (step < countOf(log.grasps())) {
      const RlbenchLog::Grasp& grasp = log.grasps()[step];
      read.record.pick = log.gripper(grasp.pick);
      read.record.place = log.gripper(grasp.place);
      read.record.frame = log.clearestFrame(grasp);
    } else if (step > 0) {
      throw InputError(std::format("there is no step {}: the gripper closes {} times", step, log.grasps().size()));
    }
    read.record.frame = requireFrame(frame.value_or(read.record.frame), log.frames());
    for (const RlbenchLog::Camera& camera : log.cameras(read.record.frame)) {
      addCameraPoints(folder, camera, read.record.frame, read.cloud);
    }
    if (read.cloud.size() == 0) throw InputError("the episode has no depth images, in a folder such as front_depth");
    return read;
  });
}

}  // namespace fourtran
