#include "render/prop.h"

#include <vtkActor.h>
#include <vtkCellArray.h>
#include <vtkFloatArray.h>
#include <vtkImageData.h>
#include <vtkMatrix4x4.h>
#include <vtkPointData.h>
#include <vtkPolyData.h>
#include <vtkPolyDataMapper.h>
#include <vtkPolyDataNormals.h>
#include <vtkProperty.h>
#include <vtkRenderer.h>
#include <vtkShaderProperty.h>
#include <vtkTexture.h>
#include <vtkUnsignedCharArray.h>

namespace fourtran {
namespace {

vtkSmartPointer<vtkPolyData> withPoints(Points points) {
  const vtkNew<vtkPoints> converted;
  converted->SetNumberOfPoints(countOf(points));
  for (int index = 0; index < countOf(points); ++index) converted->SetPoint(index, points[index].data());
  const auto data = vtkSmartPointer<vtkPolyData>::New();
  data->SetPoints(converted);
  return data;
}

/// Cells of `corners` points each, taking the points in order.
vtkSmartPointer<vtkCellArray> consecutiveCells(int points, int corners) {
  const auto cells = vtkSmartPointer<vtkCellArray>::New();
  for (int point = 0; point < points; ++point) {
    if (point % corners == 0) cells->InsertNextCell(corners);
    cells->InsertCellPoint(point);
  }
  return cells;
}

vtkSmartPointer<vtkPolyData> toPolyData(const Mesh& mesh) {
  auto data = withPoints(mesh.vertices.points);
  const vtkNew<vtkUnsignedCharArray> colors;
  colors->SetNumberOfComponents(3);
  for (const Color& color : mesh.vertices.colors) colors->InsertNextTuple(Color(255 * color).data());
  data->GetPointData()->SetScalars(colors);
  if (mesh.triangles.empty()) {
    data->SetVerts(consecutiveCells(mesh.vertices.size(), 1));
    return data;
  }
  if (mesh.texture) {
    const vtkNew<vtkFloatArray> coordinates;
    coordinates->SetNumberOfComponents(2);
    // An Image's first row is its top, and a texture's is its bottom.
    for (const Eigen::Vector2f& uv : mesh.textureCoordinates) coordinates->InsertNextTuple2(uv.x(), 1 - uv.y());
    data->GetPointData()->SetTCoords(coordinates);
  }
  const vtkNew<vtkCellArray> triangles;
  for (const Eigen::Vector3i& corners : mesh.triangles) triangles->InsertNextCell({corners[0], corners[1], corners[2]});
  data->SetPolys(triangles);
  return data;
}

vtkSmartPointer<vtkPolyData> withSmoothNormals(vtkPolyData* data) {
  const vtkNew<vtkPolyDataNormals> normals;
  normals->SetInputData(data);
  normals->SetFeatureAngle(40);
  normals->ConsistencyOff();
  normals->Update();
  return normals->GetOutput();
}

vtkSmartPointer<vtkTexture> toTexture(const Image& image) {
  const vtkNew<vtkImageData> pixels;
  pixels->SetDimensions(image.width, image.height, 1);
  pixels->AllocateScalars(VTK_UNSIGNED_CHAR, 3);
  std::ranges::copy(image.rgb, static_cast<std::uint8_t*>(pixels->GetScalarPointer()));
  const auto texture = vtkSmartPointer<vtkTexture>::New();
  texture->SetInputData(pixels);
  texture->InterpolateOn();
  return texture;
}

vtkPolyDataMapper* mapperOf(vtkActor* actor) {
  return vtkPolyDataMapper::SafeDownCast(actor->GetMapper());
}

}  // namespace

Prop::Prop(vtkRenderer* renderer, Finish finish)
    : finish_(finish), renderer_(renderer), actor_(vtkSmartPointer<vtkActor>::New()) {
  const vtkNew<vtkPolyDataMapper> mapper;
  mapper->SetInputData(withPoints({}));
  actor_->SetMapper(mapper);
  vtkProperty& surface = *actor_->GetProperty();
  const bool flat = finish == Finish::Flat || finish == Finish::Outline || finish == Finish::Film;
  surface.SetLighting(!flat);
  surface.SetAmbient(flat ? 1 : finish == Finish::Satin ? 0.36 : finish == Finish::Glossy ? 0.58 : 0.62);
  surface.SetDiffuse(1.15 * (1 - surface.GetAmbient()));
  surface.SetSpecular(finish == Finish::Satin ? 0.16 : finish == Finish::Glossy ? 0.22 : 0);
  surface.SetSpecularPower(30);
  surface.SetPointSize(3);
  surface.SetBackfaceCulling(finish == Finish::Translucent || finish == Finish::Glossy);
  surface.SetFrontfaceCulling(finish == Finish::Outline);
  surface.SetOpacity(finish == Finish::Translucent ? 0.55 : finish == Finish::Film ? 0.82 : 1);
  renderer_->AddActor(actor_);
}

Prop::Prop(vtkRenderer* renderer, Finish finish, const Mesh& mesh) : Prop(renderer, finish) {
  setMesh(mesh);
}

Prop::Prop(const Prop& original, Finish finish) : Prop(original.renderer_, finish) {
  mapperOf(actor_)->SetInputData(mapperOf(original.actor_)->GetInput());
}

Prop::~Prop() {
  renderer_->RemoveActor(actor_);
}

void Prop::setMesh(const Mesh& mesh, Points normals) {
  const auto data = toPolyData(mesh);
  if (!normals.empty()) data->GetPointData()->SetNormals(withPoints(normals)->GetPoints()->GetData());
  const bool curved = !mesh.triangles.empty() && (finish_ == Finish::Satin || finish_ == Finish::Translucent);
  mapperOf(actor_)->SetInputData(curved ? withSmoothNormals(data) : data);
  actor_->SetTexture(mesh.texture ? toTexture(*mesh.texture) : nullptr);
}

void Prop::stackBy(std::span<const float> ranks) {
  const float count = std::ranges::max(ranks) + 1;
  const vtkNew<vtkFloatArray> bands;
  bands->SetName("band");
  bands->SetNumberOfComponents(2);
  // Each rank has a band of the depth buffer, by its middle and half its width.
  for (const float rank : ranks) bands->InsertNextTuple2((2 * rank + 1) / count - 1, 1 / count);
  mapperOf(actor_)->GetInput()->GetPointData()->AddArray(bands);
  vtkShaderProperty& shader = *actor_->GetShaderProperty();
  if (shader.GetNumberOfShaderReplacements() > 0) return;
  mapperOf(actor_)->MapDataArrayToVertexAttribute("band", "band", vtkDataObject::FIELD_ASSOCIATION_POINTS, -1);
  shader.AddVertexShaderReplacement("//VTK::PositionVC::Dec", true, "//VTK::PositionVC::Dec\nin vec2 band;\n", false);
  shader.AddVertexShaderReplacement(
      "//VTK::PositionVC::Impl", true,
      "//VTK::PositionVC::Impl\n"
      "if (abs(gl_Position.z) < gl_Position.w) gl_Position.z = band.x * gl_Position.w + band.y * gl_Position.z;\n",
      false);
}

void Prop::setLines(Points ends, float widthPixels) {
  const auto data = withPoints(ends);
  data->SetLines(consecutiveCells(countOf(ends), 2));
  mapperOf(actor_)->SetInputData(data);
  actor_->GetProperty()->SetLineWidth(widthPixels);
}

void Prop::setColor(const Color& color) {
  actor_->GetMapper()->ScalarVisibilityOff();
  actor_->GetProperty()->SetAmbientColor(color.x(), color.y(), color.z());
  actor_->GetProperty()->SetDiffuseColor(color.x(), color.y(), color.z());
}

void Prop::setTransform(const Eigen::Matrix4d& transform) {
  const vtkNew<vtkMatrix4x4> matrix;
  matrix->DeepCopy(Rows<double>(transform).data());
  actor_->SetUserMatrix(matrix);
}

void Prop::setVisible(bool visible) {
  actor_->SetVisibility(static_cast<vtkTypeBool>(visible));
}

std::optional<Pose> Prop::drawnPose() const {
  if (actor_->GetVisibility() == 0) return {};
  return Pose(Eigen::Matrix4d(Rows<double>::Map(actor_->GetMatrix()->GetData(), 4, 4)));
}

void addCubeFace(Mesh& mesh, const Point& centre, double side, int face, const Color& color) {
  const double half = face < 3 ? side / 2 : -side / 2;
  const Point middle = centre + half * Point::Unit(face % 3);
  const Point u = half * Point::Unit((face + 1) % 3);
  const Point v = side / 2 * Point::Unit((face + 2) % 3);
  const int first = mesh.vertices.size();
  for (const Point& corner : {Point(-u - v), Point(u - v), Point(u + v), Point(v - u)}) {
    mesh.vertices.add(middle + corner, color);
  }
  mesh.triangles.insert(mesh.triangles.end(), {{first, first + 1, first + 2}, {first, first + 2, first + 3}});
}

void addBoxLines(std::vector<Point>& ends, const Eigen::AlignedBox3d& box) {
  const auto corner = [&](int index) { return box.corner(static_cast<Eigen::AlignedBox3d::CornerType>(index)); };
  for (int from = 0; from < 8; ++from) {
    for (const int along : {1, 2, 4}) {
      if ((from & along) == 0) ends.insert(ends.end(), {corner(from), corner(from | along)});
    }
  }
}

void addCube(Mesh& mesh, const Point& centre, double side, const Color& color) {
  for (int face = 0; face < 6; ++face) addCubeFace(mesh, centre, side, face, color);
}

}  // namespace fourtran
