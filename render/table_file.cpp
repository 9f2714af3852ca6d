#include "render/table_file.h"

#include <vtkCellArray.h>
#include <vtkDoubleArray.h>
#include <vtkImageData.h>
#include <vtkPointData.h>
#include <vtkPoints.h>
#include <vtkPolyData.h>
#include <vtkXMLImageDataWriter.h>
#include <vtkXMLPolyDataWriter.h>

#include "model/io/arrays/npz_writer.h"

namespace fourtran {
namespace {

std::string tableAsCsv(const PointTable& table) {
  std::string csv;
  for (const PointTable::Column& column : table.columns) {
    for (const std::string& heading : column.headings) csv += heading + ',';
  }
  csv.back() = '\n';
  for (int row = 0; row < table.columns.front().values.rows(); ++row) {
    for (const PointTable::Column& column : table.columns) {
      for (const double value : column.values.row(row))
        csv += std::isfinite(value) ? std::format("{:.9g},", value) : ",";
    }
    csv.back() = '\n';
  }
  return csv;
}

std::vector<NpzMember> tableAsArrays(const PointTable& table) {
  std::vector<NpzMember> members;
  for (const PointTable::Column& column : table.columns) {
    const Eigen::MatrixXd values = column.values;
    Shape shape{values.rows()};
    if (table.grid) shape = {table.grid->size.x(), table.grid->size.y(), table.grid->size.z()};
    if (values.cols() > 1) shape.push_back(values.cols());
    members.push_back(NpzMember::whole(
        column.name, npyHeader("<f8", shape, ArrayOrder::Fortran)
                         .append(reinterpret_cast<const char*>(values.data()), sizeof(double) * values.size())));
  }
  if (table.grid) {
    const Point origin = table.grid->centreOf(Cell::Zero());
    members.push_back(NpzMember::whole("origin", formatNpy({{3}, {origin.x(), origin.y(), origin.z()}})));
    members.push_back(NpzMember::whole("voxel_size", formatNpy({{}, {table.grid->spacing}})));
  }
  for (const auto& [name, pose] : table.poses) members.push_back(NpzMember::matrix(name, pose.matrix()));
  return members;
}

vtkSmartPointer<vtkDoubleArray> vtkArrayOf(const PointTable::Column& column) {
  const auto array = vtkSmartPointer<vtkDoubleArray>::New();
  array->SetName(column.name.c_str());
  array->SetNumberOfComponents(countOf(column.headings));
  array->SetNumberOfTuples(column.values.rows());
  std::copy_n(column.values.data(), column.values.size(), array->GetPointer(0));
  return array;
}

template <class Writer>
std::string vtkXmlOf(vtkDataSet& data, const PointTable& table) {
  for (const PointTable::Column& column : table.columns | std::views::drop(1))
    data.GetPointData()->AddArray(vtkArrayOf(column));
  data.GetPointData()->SetActiveScalars("probability");
  data.GetPointData()->SetActiveVectors("approach");
  const vtkNew<Writer> writer;
  writer->SetInputData(&data);
  writer->SetDataModeToBinary();
  writer->WriteToOutputStringOn();
  writer->Write();
  return writer->GetOutputString();
}

std::string tableAsVtk(const PointTable& table) {
  if (const std::optional<Lattice>& grid = table.grid) {
    const vtkNew<vtkImageData> image;
    image->SetDimensions(grid->size.data());
    image->SetOrigin(Point(grid->centreOf(Cell::Zero())).data());
    image->SetSpacing(grid->spacing, grid->spacing, grid->spacing);
    return vtkXmlOf<vtkXMLImageDataWriter>(*image, table);
  }
  const vtkNew<vtkPoints> points;
  points->SetData(vtkArrayOf(table.columns.front()));
  const vtkNew<vtkCellArray> vertices;
  for (vtkIdType point = 0; point < points->GetNumberOfPoints(); ++point) vertices->InsertNextCell({point});
  const vtkNew<vtkPolyData> cloud;
  cloud->SetPoints(points);
  cloud->SetVerts(vertices);
  return vtkXmlOf<vtkXMLPolyDataWriter>(*cloud, table);
}

}  // namespace

void writeTable(const Path& path, const PointTable& table) {
  if (extensionOf(path) == ".npz") {
    writeNpz(path, tableAsArrays(table));
  } else {
    writeFile(path, extensionOf(path) == ".csv" ? tableAsCsv(table) : tableAsVtk(table));
  }
}

}  // namespace fourtran
