#include "widgets/output_panel.h"

#include <QFontDatabase>
#include <QRegularExpression>
#include <QScrollBar>

namespace fourtran {

OutputPanel::OutputPanel() {
  setReadOnly(true);
  setUndoRedoEnabled(false);
  setFocusPolicy(Qt::ClickFocus);
  setFrameShape(QFrame::NoFrame);
  setLineWrapMode(NoWrap);
  setMaximumBlockCount(2000);
  QFont fixed("monospace");
  fixed.setStyleHint(QFont::Monospace);
  fixed.setPixelSize(12);
  setFont(fixed);
  setPlaceholderText("What a Python command prints appears here. Start one with Policy ▸ Connect to Python.");
}

void OutputPanel::add(std::string_view bytes) {
  constexpr int kLongestLine = 2000;
  static const QRegularExpression terminalCodes(R"(\x1b\[[0-9;?]*[A-Za-z]|[\x00-\x08\x0b-\x1f])");
  const bool atEnd = verticalScrollBar()->value() + 2 >= verticalScrollBar()->maximum();
  QString text = decoder_(QByteArrayView(bytes));
  text.replace("\r\n", "\n").replace('\r', '\n').remove(terminalCodes);
  QTextCursor end(document());
  end.movePosition(QTextCursor::End);
  // One endless line would be laid out again at every piece.
  if (end.positionInBlock() > kLongestLine) end.insertBlock();
  QStringList lines = text.split('\n');
  for (QString& line : lines) line.truncate(kLongestLine);
  end.insertText(lines.mid(std::max<qsizetype>(0, lines.size() - 500)).join('\n'));
  if (atEnd) verticalScrollBar()->setValue(verticalScrollBar()->maximum());
}

}  // namespace fourtran
