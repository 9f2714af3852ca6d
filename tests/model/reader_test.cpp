#include "model/io/arrays/npz_writer.h"
#include "model/io/text.h"
#include "tests/support/readers.h"
#include "tests/support/suite.h"

namespace fourtran {

/// Seeded properties of the readers. tests/python checks them against files that NumPy and PyTorch write.
class ReaderTest : public QObject {
  Q_OBJECT

  static std::string damaged(std::string bytes, Random& random) {
    const std::size_t at = random.below(countOf(bytes));
    const std::size_t span = 1 + random.below(12);
    switch (random.below(5)) {
      case 0:
        return bytes.substr(0, at);
      case 1:
        return bytes.erase(at, span);
      case 2:
        return bytes.insert(at, bytes.substr(random.below(countOf(bytes)), span));
      case 3:
        bytes[at] = static_cast<char>('0' + random.below(10));
        return bytes;
      default:
        bytes[at] = static_cast<char>(random.below(256));
        return bytes;
    }
  }

  static Cloud randomCloud(Random& random) {
    Cloud cloud;
    for (int index = 0; index < 12; ++index) {
      cloud.add((random.normalVector(200).array().round() + 0.5) / 1000,
                Color::NullaryExpr([&] { return static_cast<float>(20 + random.below(236)) / 255; }));
    }
    return cloud;
  }

  static double gapBetweenClouds(const Cloud& a, const Cloud& b) {
    double gap = a.size() == b.size() ? 0 : 1;
    for (int index = 0; index < std::min(a.size(), b.size()); ++index) {
      gap = std::max({gap, largestGap(a.points[index], b.points[index]), largestGap(a.colors[index], b.colors[index])});
    }
    return gap;
  }

  static std::string rowsOf(const Cloud& cloud, const std::string& separator, const std::string& newline, bool comma) {
    std::string text;
    for (int index = 0; index < cloud.size(); ++index) {
      std::vector<std::string> cells;
      for (const double value : cloud.points[index]) {
        std::ranges::replace(cells.emplace_back(std::format("{}", value)), '.', comma ? ',' : '.');
        if (comma && separator.starts_with(',')) cells.back() = '"' + cells.back() + '"';
      }
      for (const float channel : cloud.colors[index]) cells.push_back(std::to_string(std::lround(255 * channel)));
      text += joined(cells, separator) + newline;
    }
    return text;
  }

  static QString tableRefusal(std::string_view text) {
    return refusalOf([&] { parseTextCloud(".csv", text); });
  }

 private Q_SLOTS:
  void damagedBytesGiveAResultOrAnInputError() {
    Random random(13);
    for (const auto& [name, read] : readers::all()) {
      std::vector<Path> seeds(std::filesystem::directory_iterator(testData("seeds") / name), {});
      std::ranges::sort(seeds);
      QVERIFY2(!seeds.empty(), name.c_str());
      int refused = 0;
      for (const Path& seed : seeds) {
        const std::string bytes = readFile(seed);
        QCOMPARE(refusalOf([&] { read(bytes); }), "(nothing was thrown)");
        // Any other exception ends the test.
        for (int trial = 0; trial < 300; ++trial) {
          refused += static_cast<int>(!refusalOf([&] { read(damaged(bytes, random)); }).startsWith("(nothing"));
        }
      }
      QVERIFY2(refused > 0, name.c_str());
    }
  }

  void tableIsTheSameHoweverItWasSaved() {
    Random random(14);
    const auto pick = [&](const std::vector<std::string>& choices) { return choices[random.below(countOf(choices))]; };
    for (int trial = 0; trial < 600; ++trial) {
      const Cloud cloud = randomCloud(random);
      const std::string separator = pick({" ", "\t", ",", ", ", ";", "|", "   "});
      const std::string newline = pick({"\n", "\r\n", "\r", "\n\n"});
      const std::string header = QString::fromStdString(pick({"X y Z R G B", "x Y z red green blue"}))
                                     .replace(' ', QString::fromStdString(separator))
                                     .toStdString();
      const std::string text = pick({"", "\xEF\xBB\xBF"}) +
                               pick({"", "Scan of 2 January" + newline, "# made by hand" + newline}) +
                               pick({"", header + newline, std::format("//{}{}", header, newline)}) +
                               rowsOf(cloud, separator, newline, random.chance(0.5));
      QVERIFY2(gapBetweenClouds(parseTextCloud(".csv", text), cloud) < 1e-6, text.c_str());
    }
  }

  void tableColumnsFollowTheirHeader() {
    const Cloud expected{{{0.001, 0.002, 0.003}, {0.004, 0.005, 0.0065}}, {{1, 0, 0}, {0, 0.2F, 1}}};
    for (const char* text :
         {"id;B;z (mm);y (mm);x (mm);label;g;r\n7;0;3;2;1;mug;0;255\n;;;;;;;\n8;255;6,5;5;4;mug;51;0\n",
          ",0,1,2,3,4,5\n0,0.001,0.002,0.003,1,0,0\n1,0.004,0.005,0.0065,0,0.2,1\n",
          "x y z nx ny nz r g b\n.001 .002 .003 0 0 1 1 0 0\nnan nan nan 0 0 1 0 0 0\n4e-3 5e-3 6.5e-3 0 0 1 0 .2 1"}) {
      QVERIFY2(gapBetweenClouds(parseTextCloud(".csv", text), expected) < 1e-6, text);
    }
    QCOMPARE_LT(gapBetweenClouds(parseTextCloud(".pts", "2\n.001 .002 .003 -90 255 0 0\n.004 .005 .0065 7 0 51 255\n"),
                                 expected),
                1e-6);
    // Normals are not colours.
    QCOMPARE_LT(
        largestGap(parseTextCloud(".xyz", "0.1 0 0 0 -0.6 0.8\n0 0.1 0 1 0 0\n").colors[1], Color::Constant(0.7F)),
        1e-6);
  }

  void ambiguousTablesNameTheCause() {
    VERIFY_CONTAINS(tableRefusal("0,1,0,2,0,3\n0,4,0,5,0,6\n"), "decimal marks");
    VERIFY_CONTAINS(tableRefusal("x,y,z\n0,1,0,2,0,3\n"), "decimal marks");
    VERIFY_CONTAINS(tableRefusal("1,234;0.5;2.5\n"), "thousands");
    VERIFY_CONTAINS(tableRefusal("0.1 0.2 0.3\n0.4 O.5 0.6\n"), "line 2 has \"O.5\"");
    VERIFY_CONTAINS(tableRefusal("0.1 O.2 0.3\n0.4 0.5 0.6\n"), "first row");
    VERIFY_CONTAINS(tableRefusal("0.1 0.2 0.3\n0.4 0.5"), "truncated");
    VERIFY_CONTAINS(tableRefusal("0.1 0.2 0.3 9 8 7 6\n"), "7 unnamed columns");
    VERIFY_CONTAINS(tableRefusal("a,b,c,d\n0.1,0.2,0.3,0.4\n"), "does not name columns");
    VERIFY_CONTAINS(tableRefusal("x (ft),y (ft),z (ft)\n0.1,0.2,0.3\n"), "\"ft\"");
    VERIFY_CONTAINS(tableRefusal(std::string_view("\xFF\xFE"
                                                  "0\0",
                                                  4)),
                    "UTF-16");
  }

  void pcdIsTheSameInEveryEncoding() {
    const Cloud expected{{{0, 0, 0.5}, {0.25, -0.125, 1}}, {{1, 0, 0}, {0, 0.2F, 1}}};
    for (const auto& seed : std::filesystem::directory_iterator(testData("seeds") / "pcd")) {
      QVERIFY2(gapBetweenClouds(parsePcd(readFile(seed)), expected) < 1e-6, seed.path().c_str());
    }
    const QString text = QString::fromStdString(readFile(testData("seeds") / "pcd" / "ascii.pcd"));
    for (const QString& saved :
         {QString(text).replace("\n", "\r\n"), QChar(0xFEFF) + text, QString(text).replace('.', ','), text.toLower()}) {
      QCOMPARE_LT(gapBetweenClouds(parsePcd(saved.toStdString()), expected), 1e-6);
    }
  }

  void arraysSurviveWritingInAnyShape() {
    Random random(15);
    for (int trial = 0; trial < 50; ++trial) {
      NumericArray written{.shape = Shape(random.below(5))};
      for (std::int64_t& side : written.shape) side = 1 + random.below(4);
      written.values.resize(elementCount(written.shape));
      for (double& value : written.values) value = random.normal();
      const NumericArray read =
          openArrays(ByteSource::of(formatNpz({NpzMember::whole("a", formatNpy(written))}))).at("A").numbers();
      QVERIFY(read.shape == written.shape && read.values == written.values);
    }
  }

  void messagesAreFoundAmongStrayBytesHoweverTheStreamIsCut() {
    Random random(16);
    const std::vector<std::string> sent{"one", "", frameOf("nested"), std::string(5000, '\0')};
    const std::string noise("Welcome!\n\0FOUR\0\0x", 17);
    std::string stream;
    for (const std::string& message : sent) stream += noise + frameOf(message);
    for (int trial = 0; trial < 100; ++trial) {
      std::vector<std::string> heard;
      std::string stray;
      FrameReader reader([&](std::string message) { heard.push_back(std::move(message)); },
                         [&](std::string_view text) { stray += text; });
      for (std::size_t at = 0, piece = 0; at < stream.size(); at += piece) {
        piece = 1 + random.below(30);
        reader.feed(std::string_view(stream).substr(at, piece));
      }
      QVERIFY(heard == sent && stray == std::format("{0}{0}{0}{0}", noise));
    }
  }

  void falseSizesAndDeepNestingAreRefusedWithoutReading() {
    // Any read past the header fails the test, so nothing of that size can have been filled.
    const auto headerOnly = [](const std::string& header, std::uint64_t size) {
      return ByteSource(size, [header](std::uint64_t offset, std::span<char> out, const std::stop_token&) {
        if (offset + out.size() > header.size()) throw std::logic_error("read past the header");
        header.copy(out.data(), out.size(), offset);
      });
    };
    const std::string huge = npyHeader("<f4", {165, 1024, 1024, 1024});
    VERIFY_CONTAINS(refusalOf([&] { openArrays(headerOnly(huge, 4096)); }), "truncated");
    VERIFY_CONTAINS(refusalOf([&] { openArrays(headerOnly(huge, 1ULL << 42)).entries()[0].load({}); }), "16 GiB");
    VERIFY_CONTAINS(refusalOf([&] { FieldArrays(openArrays(headerOnly(huge, 1ULL << 42)), {}, {}); }), "256³");
    VERIFY_CONTAINS(
        refusalOf([&] { readArrayStep(openArrays(headerOnly(npyHeader("<f4", {1 << 26, 3}), 1ULL << 32)), {}); }),
        "50 million");
    const std::string pcd = "FIELDS x y z\nSIZE 4 4 4\nTYPE F F F\nPOINTS 40000000\nDATA ";
    for (const char* rest :
         {"ascii\n1 2 3\n", "binary\n123456789012", "binary_compressed\n\x01\x01\x01\x01\xFF\xFF\xFF\x7F"}) {
      VERIFY_CONTAINS(refusalOf([&] { parsePcd(pcd + rest); }), "truncated");
    }
    VERIFY_CONTAINS(refusalOf([] { readers::container("\x80\x02N" + std::string(100'000, '\x85') + "."); }),
                    "nested more than 64");
    // A list that holds itself.
    QCOMPARE(refusalOf([] { readers::container(std::string("\x80\x02]q\0h\0a.", 9)); }), "(nothing was thrown)");
    VERIFY_CONTAINS(refusalOf([] { readers::frames(frameOf("").substr(0, 10) + std::string(8, '\x7F')); }), "2 GiB");
  }

  void layoutIndicesAndCellsAreInverses() {
    Random random(17);
    for (const Rotation& turn : cubeRotations()) {
      const Eigen::Matrix3i axes = (random.chance(0.5) ? 1 : -1) * turn.cast<int>();
      const ArrayLayout layout = ArrayLayout::of({8, 10, 12}, axes, Point::Zero(), 1);
      QVERIFY(parseAxes(axesText(axes)) == axes && layout.shape() == Cell(8, 10, 12));
      const Cell index = layout.indices().cellOf(random.below(960));
      QVERIFY(layout.indexOf(layout.cellAt(index)) == index);
      QCOMPARE_LT(
          largestGap(layout.centreAt(index), axes.cast<double>() * (index.cast<double>() - Point(3.5, 4.5, 5.5))),
          1e-12);
    }
    VERIFY_CONTAINS(refusalOf([] { parseAxes("x,x,z"); }), "once each");
  }
};

const bool kReaderTestRegistered = registerSuite<ReaderTest>(__FILE__);

}  // namespace fourtran

#include "reader_test.moc"
