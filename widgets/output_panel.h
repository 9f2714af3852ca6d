#pragma once

#include <QPlainTextEdit>
#include <QStringDecoder>

namespace fourtran {

/// What the user's Python command prints, as plain text.
class OutputPanel : public QPlainTextEdit {
 public:
  OutputPanel();

  /// A piece of its UTF-8 stream.
  void add(std::string_view bytes);

 private:
  QStringDecoder decoder_{QStringDecoder::Utf8};
};

}  // namespace fourtran
